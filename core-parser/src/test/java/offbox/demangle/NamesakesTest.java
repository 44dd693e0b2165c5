package offbox.demangle;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamesakesTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            put(int) ; put(double) | put(int) ; put(double)
            f(int) ; f(int, int) ; f() | f(int) ; f(int, int) ; f()
            A::get(int) ; A::get(int) const | A::get(int) ; A::get(int) const
            std::vector<int, std::allocator<int> >::at(long) ; std::vector<std::pair<a, b>, std::allocator<c> >::at(long) | std::vector<int, ...>::at ; std::vector<std::pair, ...>::at
            B<P<int, int> >::f(char) ; B<P<int, long> >::f(char) ; B<int>::f(char) | B<P<int, int>>::f ; B<P<int, long>>::f ; B<int>::f
            A::operator< <int>(int) ; A::operator< <char>(char) | A::operator< <int> ; A::operator< <char>
            m::{lambda(int)#1}::operator()(int) const ; m::{lambda()#1}::operator()() const | m::{lambda(int)#1}::operator() ; m::{lambda()#1}::operator()
            (anonymous namespace)::f(void (*)(int)) ; (anonymous namespace)::f(int) | (anonymous namespace)::f(void (*)(int)) ; (anonymous namespace)::f(int)
            shop::add::<u8> ; shop::add::<u16> | shop::add::<u8> ; shop::add::<u16>
            <a::Vec<u8> as a::Drop>::drop ; <a::Vec<i8> as a::Drop>::drop | <a::Vec<u8> as a::Drop>::drop ; <a::Vec<i8> as a::Drop>::drop
            same(int) ; same(int) | same ; same
            """)
    void aNameGrowsOnlyByWhatTellsItApart(String signatures, String names) {
        List<String> shortened = Namesakes.shortened(List.of(signatures.split(" ; ", -1)));
        assertThat(shortened).containsExactly(names.split(" ; ", -1));
        assertThat(shortened.stream().map(PlainName::of).distinct()).hasSize(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            helper [one.c] | helper
            f::{lambda}::operator() [a.cpp:5] | f::{lambda}::operator()
            operator new [#2] | operator new
            operator new[](unsigned long) | operator new[]
            [sleeping] | [sleeping]
            """)
    void aPlainNameHasNeitherArgumentsNorLabel(String name, String plain) {
        assertThat(PlainName.of(name)).isEqualTo(plain);
    }

    @Test
    void anyTextHasAPlainName() {
        Random random = new Random(1);
        List<String> pieces = List.of("<", ">", "(", ")", ",", " ", "a", "::<", "operator", "->", " const", "[", "]");
        for (int round = 0; round < 5000; round++) {
            List<String> names = Stream.generate(() -> random.ints(12, 0, pieces.size())
                            .mapToObj(pieces::get)
                            .collect(Collectors.joining()))
                    .limit(2)
                    .toList();
            assertThat(Namesakes.shortened(names)).hasSize(2);
            assertThat(PlainName.of(names.get(0)).length())
                    .isLessThanOrEqualTo(names.get(0).length());
        }
    }
}

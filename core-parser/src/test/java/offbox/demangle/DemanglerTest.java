package offbox.demangle;

import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class DemanglerTest {
    private static final List<String> SEEDS = List.of(
            "_ZNSt6vectorIiSaIiEE17_M_realloc_insertIJRKiEEEvN9__gnu_cxx17__normal_iteratorIPiS1_EEDpOT_.isra.0",
            "_ZZ4mainENKUlRT_E_clIA3_cEEDTcldtfp_4sizeEES0_",
            "_ZThn8_N1AcvPFvM1BKFivEEB3tagEv",
            "_Z1fIiENSt9enable_ifIXsr3std7is_sameIT_lEE5valueEvE4typeEDv4_f",
            "_ZN4core3ptr31drop_in_place$LT$shop..Cart$GT$17h0123456789abcdefE",
            "_RINvMs_NtCs1_4shop4cartNtB5_4Cart3addFG_RL0_hEuDNtB7_1TEL_Kj8_EB7_",
            "_RNvCs1_4shopu9gre_6ka8i");

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            _ZNK4shop4Cart5totalEi | shop::Cart::total(int) const | shop::Cart::total
            _Z3maxIiERKT_S2_S2_ | int const& max<int>(int const&, int const&) | max
            _ZN4shop3BoxIiED2Ev | shop::Box<int>::~Box() | shop::Box::~Box
            _ZN1AltIiEEbT_ | bool A::operator< <int>(int) | A::operator<
            _ZN1AcvT_IiEEv | A::operator int<int>() | A::operator int
            _ZZ4mainENKUliE0_clEi | main::{lambda(int)#2}::operator()(int) const | main::{lambda#2}::operator()
            _ZN12_GLOBAL__N_14nameB5cxx11Ev | (anonymous namespace)::name[abi:cxx11]() | (anonymous namespace)::name
            _Z4pickIiEPFvcEv | void (*pick<int>())(char) | pick
            _Z4workv.isra.0.cold | work() [clone .isra.0] [clone .cold] | work
            _ZThn16_N1A3runEv | non-virtual thunk to A::run() | non-virtual thunk to A::run
            _Znwm@plt | operator new(unsigned long)@plt | operator new@plt
            _ZNSo3putEc | std::basic_ostream<char, std::char_traits<char> >::put(char) | std::ostream::put
            _Z1fITnbLb1EEvv | void f<true>() | f
            _Z1fIiEvT_QrqXplfp_Li1ETPS0_E | void f<int>(int) | f
            _ZN3BoxIiEF5shakeES0_Q1CIT_E | Box<int>::friend shake(Box<int>) | Box::friend shake
            _ZNH4Self6deduceERS_ | Self::deduce(this Self&) | Self::deduce
            _ZW4shop3addii | add(int, int) | add
            _Z1fDB7_ | f(_BitInt(7)) | f
            _ZN4shop4main17h0123456789abcdefE.llvm.77 | shop::main::h0123456789abcdef | shop::main
            _ZN3ptr14drop$LT$u8$GT$17h0123456789abcdefE | ptr::drop<u8>::h0123456789abcdef | ptr::drop
            _RINvCs1_4shop3addhE | shop::add::<u8> | shop::add
            _RNCNvCs1_4shop4main0 | shop::main::{closure#0} | shop::main::{closure#0}
            _RNvXC1aINtB2_3VechENtB2_4Drop4drop | <a::Vec<u8> as a::Drop>::drop | <a::Vec as a::Drop>::drop
            _RNvCs1_4shopu9gre_6ka8i | shop::größe | shop::größe
            Box<Pair<int, int> >::get<long> | Box<Pair<int, int> >::get<long> | Box::get
            Box<int>::operator<< <char> | Box<int>::operator<< <char> | Box::operator<<
            Box<int>::operator<=> | Box<int>::operator<=> | Box::operator<=>
            """)
    void aSymbolHasAFullAndABriefForm(String symbol, String full, String brief) {
        assertThat(Demangler.demangle(symbol)).isEqualTo(new Demangled(full, brief));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"", "main", "sum.isra.0", "_Z", "_Z9cut", "_Reset", "Cart.<init>", "JS:*<anonymous> a.js:1"})
    void anythingElseStaysAsItIs(String symbol) {
        assertThat(Demangler.demangle(symbol)).isEqualTo(new Demangled(symbol, symbol));
    }

    @Test
    void endlessNestingIsRefused() {
        for (String symbol : List.of("_Z1f" + "P".repeat(100_000) + "i", "_R" + "I".repeat(100_000), "_RNvB_1a")) {
            assertThat(Demangler.demangle(symbol).full()).isEqualTo(symbol);
        }
    }

    @Test
    void aNameTooLongToSpellOutKeepsItsBriefForm() {
        StringBuilder doubling = new StringBuilder("_Z1f1AIiiE");
        for (char previous = '0'; previous <= 'Z'; previous = previous == '9' ? 'A' : (char) (previous + 1)) {
            doubling.append("S_IS" + previous + "_S" + previous + "_E");
        }
        assertThat(Demangler.demangle(doubling.toString())).isEqualTo(new Demangled(doubling.toString(), "f"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            sum.constprop.0.isra.0.cold | sum
            sum.llvm.8812@plt | sum@plt
            f[abi:cxx11](int) [clone .part.0] | f(int)
            memcpy@@GLIBC_2.14 | memcpy
            shop::main::h0123456789abcdef | shop::main
            <shop[c90883a8602b1f66]::Cart>::add | <shop::Cart>::add
            JS:*price shop.js:3:1 | price shop.js:3:1
            Shop$$Lambda$14/0x0000000800c03000.run | Shop$$Lambda.run
            main.partition | main.partition
            net.part.Read | net.part.Read
            """)
    void aStableNameHasNothingThatChangesBetweenBuilds(String name, String stable) {
        assertThat(StableName.of(name)).isEqualTo(stable);
    }

    @Test
    void cutOrChangedSymbolsNeverThrow() {
        Random random = new Random(11);
        for (String seed : SEEDS) {
            assertThat(Demangler.demangle(seed).full()).isNotEqualTo(seed);
            for (int round = 0; round < 1000; round++) {
                byte[] changed = bytes(seed.substring(0, round < seed.length() ? round : seed.length()));
                if (round >= seed.length()) {
                    changed[random.nextInt(changed.length)] = (byte) seed.charAt(random.nextInt(changed.length));
                }
                anySymbolGetsBoundedNames(changed);
            }
        }
    }

    @MethodSource("seeds")
    @FuzzTest(maxDuration = "2m")
    void anySymbolGetsBoundedNames(byte[] bytes) {
        Demangled names = Demangler.demangle(new String(bytes, StandardCharsets.ISO_8859_1));
        assertThat(StableName.of(names.brief()).length())
                .isLessThanOrEqualTo(names.brief().length());
        assertThat(names.full().length()).isLessThan(2 * Limits.MAX_LENGTH + 8 * bytes.length);
    }

    static Stream<byte[]> seeds() {
        return SEEDS.stream().map(DemanglerTest::bytes);
    }

    private static byte[] bytes(String symbol) {
        return symbol.getBytes(StandardCharsets.ISO_8859_1);
    }
}

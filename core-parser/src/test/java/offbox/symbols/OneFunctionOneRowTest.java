package offbox.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.pairing.NamedStacks;
import offbox.analysis.diff.pairing.StackPairing;
import offbox.analysis.query.Query;
import offbox.analysis.tree.TopDownTree;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.StackFrame;
import offbox.profile.StackTable;
import offbox.testing.Prerequisites;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("slow")
class OneFunctionOneRowTest {
    private Workshop shop;

    @BeforeEach
    void open(@TempDir Path folder) throws IOException, InterruptedException {
        shop = new Workshop(folder);
    }

    private Profile record(String build) {
        shop.run(build + " -o prog; $RECORD ./prog");
        return shop.load("perf.data");
    }

    private static List<String> named(Profile profile, String part) {
        return Workshop.functionsIn(profile, "prog").stream()
                .filter(name -> name.contains(part))
                .toList();
    }

    @ParameterizedTest
    @CsvSource({
        "-g, helper [a/util.c], helper [b/util.c]",
        "-g -flto, helper [a/util.c], helper [b/util.c]",
        "-g0, helper [util.c], helper [util.c #2]"
    })
    void staticFunctionsOfOneNameStayApart(String flags, String first, String second) throws IOException {
        shop.write(
                "a/util.c", "CALLED static void helper(void) { SPIN } void two(void); int main() { helper(); two(); }");
        shop.write("b/util.c", "CALLED static void helper(void) { SPIN sink++; } void two(void) { helper(); }");
        assertThat(named(record("$CC " + flags + " a/util.c b/util.c"), "helper"))
                .containsExactlyInAnyOrder(first, second);
    }

    @Test
    void aStaticFunctionOfAHeaderIsOneFunction() throws IOException {
        shop.write("shared.h", "CALLED static void shared(void) { SPIN }");
        shop.run(
                "mkdir sub; echo '#include \"shared.h\"\nvoid two(void); int main() { shared(); two(); }' >a.c; echo '#include \"../shared.h\"\nvoid two(void) { shared(); }' >sub/b.c");
        assertThat(named(record("$CC -g a.c sub/b.c"), "shared")).containsExactly("shared");
    }

    @ParameterizedTest
    @ValueSource(strings = {"$CC -g", "$CC", "$CXX -g -x c++"})
    void clonesAreOneFunctionAndFramesKeepTheirSymbols(String compiler) throws IOException {
        shop.write(
                "a.c",
                "CALLED static void work(int n) { SPIN if (n == 3) sink++; else sink--; } int main() { for (int i = 0; i < 2; i++) { work(3); work(7); } }");
        Profile profile = record(compiler + " -O3 --param ipa-cp-eval-threshold=1 a.c");
        assertThat(named(profile, "work")).containsExactly("work");
        assertThat(profile.stacks().frames().stream()
                        .map(StackFrame::symbol)
                        .filter(symbol -> symbol != null && symbol.contains("work") && symbol.contains("constprop"))
                        .distinct())
                .hasSize(2);
    }

    @Test
    void aFunctionAndThePieceThatItCallsAreOneFrame() throws IOException {
        shop.write(
                "a.c",
                "CALLED void piece(void) __asm__(\"work.part.0\"); void piece(void) { SPIN } CALLED void work(void) { piece(); sink++; } int main() { work(); sink++; }");
        TopDownTree tree =
                new Analyzer(record("$CC a.c")).analyze(Query.DEFAULT).byFunction();
        assertThat(IntStream.range(1, tree.size())
                        .filter(node ->
                                tree.functions().get(tree.function(node)).name().equals("work")))
                .hasSize(1);
    }

    @Test
    void overloadsInstancesAndLambdasStayApartAndAnInlinedCopyJoinsItsFunction() throws IOException {
        shop.write("a.cpp", """
        CALLED void put(int) { SPIN }
        CALLED void put(double) { SPIN sink = 1; }
        template <class T> struct Box { CALLED void fill(long) { SPIN sink = sizeof(T); } };
        static inline __attribute__((always_inline)) void both() { SPIN }
        void (*volatile pointer)() = both;
        int main() {
          auto first = []() __attribute__((always_inline)) { SPIN };
          auto second = []() __attribute__((always_inline)) { SPIN };
          put(1); put(1.0); Box<char>().fill(1); Box<int>().fill(1); first(); second(); both(); pointer();
        }
        """);
        assertThat(named(record("$CXX -g a.cpp"), ""))
                .contains(
                        "put(int)",
                        "put(double)",
                        "Box<char>::fill",
                        "Box<int>::fill",
                        "main::{lambda}::operator() [a.cpp:8]",
                        "main::{lambda}::operator() [a.cpp:9]")
                .filteredOn(name -> name.startsWith("both"))
                .containsExactly("both");
    }

    @ParameterizedTest
    @CsvSource({"gcc, gold", "gcc, lld", "clang, gold", "clang, lld"})
    void foldedCodeTakesItsNameLinesAndInlinedFramesFromOneTwin(String compiler, String linker) throws IOException {
        Prerequisites.program(compiler);
        Prerequisites.program("ld." + linker);
        shop.write("a.c", """
        static inline __attribute__((always_inline)) void left_in(void) { SPIN }
        CALLED void left(void) { left_in(); }
        static inline __attribute__((always_inline)) void right_in(void) { SPIN }
        CALLED void right(void) { right_in(); }
        int main() { right(); left(); }
        """);
        Profile profile = record(compiler + " -O1 -g -ffunction-sections -Wl,--icf=all -fuse-ld=" + linker + " a.c");
        assertThat(profile.stacks().frames().stream()
                        .map(frame -> profile.stacks()
                                        .functions()
                                        .get(frame.function())
                                        .name() + ":" + frame.line())
                        .filter(place -> place.matches("(left|right).*:[1-9]"))
                        .collect(Collectors.toSet()))
                .isIn(Set.of("left_in:2", "left:3"), Set.of("right_in:4", "right:5"));
    }

    @Test
    void namesakesPairUpAcrossBuildsWhateverEachRecordingCallsThem() throws IOException {
        String functions = """
        CALLED void put(int) { SPIN }
        CALLED void put(double) { SPIN sink = 1; }
        int main() {
          auto first = []() __attribute__((always_inline)) { SPIN };
          auto second = []() __attribute__((always_inline)) { SPIN };
          put(1); first(); second();
        """;
        shop.write("a.cpp", functions + "}");
        Profile before = record("$CXX -g a.cpp");
        shop.write("a.cpp", "\n" + functions + "put(1.0); }");
        Profile after = record("$CXX -g a.cpp");
        StackTable merged = new StackPairing(new NamedStacks(before), new NamedStacks(after), new BitSet()).merged();
        assertThat(merged.functions().stream().map(Function::name).filter(name -> name.matches("put.*|main::.*")))
                .containsExactlyInAnyOrder(
                        "put(int)",
                        "put(double)",
                        "main::{lambda}::operator() [a.cpp:6]",
                        "main::{lambda}::operator() [a.cpp:7]");
    }
}

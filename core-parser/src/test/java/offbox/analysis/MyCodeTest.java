package offbox.analysis;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import offbox.analysis.query.FunctionRef;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.analysis.query.Shape;
import offbox.export.FoldedWriter;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MyCodeTest {
    private static final Profile PROGRAM = Profiles.folded(
            "_start;__libc_start_main@libc.so.6;main;score;std::vector::push_back*;malloc@libc.so.6;fault@kernel 5",
            "_start;__libc_start_main@libc.so.6;main;qsort@libc.so.6;by_rank 3",
            "_start;__libc_start_main@libc.so.6;main;deflate@/usr/lib/x86_64-linux-gnu/libz.so.1 2",
            "_dl_start@ld-linux-x86-64.so.2 1");

    @Test
    void otherPeoplesFramesGiveTheirCostToTheNearestOwnCaller() throws IOException {
        assertThat(folded(PROGRAM, MyCode.UNCORRECTED))
                .containsExactlyInAnyOrder("main;score 5", "main;by_rank 3", "main 2", "[other code] 1");
    }

    @Test
    void oneFunctionCanBeUnfolded() throws IOException {
        assertThat(folded(PROGRAM, MyCode.UNCORRECTED.unfolding(FunctionRef.parse("score"), true)))
                .contains("main;score;std::vector::push_back;malloc;fault 5", "main 2");
        assertThat(folded(PROGRAM, MyCode.UNCORRECTED.unfolding(FunctionRef.parse("[other code]"), true)))
                .contains("_dl_start 1", "_start;__libc_start_main;main;score 5");
    }

    @Test
    void theUserHasTheLastWord() throws IOException {
        String zlib = "/usr/lib/x86_64-linux-gnu/libz.so.1";
        MyCode corrected = MyCode.UNCORRECTED.counting(zlib, true);
        assertThat(folded(PROGRAM, corrected)).contains("main;deflate 2");
        assertThat(folded(PROGRAM, corrected.counting(zlib, false))).contains("main 2");
        assertThat(folded(PROGRAM, MyCode.UNCORRECTED.counting("/opt/app", false)))
                .containsExactly("[other code] 11");
    }

    @Test
    void costBeyondAGapIsNotChargedToAGuess() throws IOException {
        assertThat(folded(Profiles.folded("main;[gap];memcpy@libc.so.6 4"), MyCode.UNCORRECTED))
                .containsExactly("main;[gap] 4");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            main;pop*#/usr/include/boost/queue.hpp#3 | main
            main;std::rt::lang_start;core::ptr::drop_in_place;shop::run | main;shop::run
            main;core::Engine::step | main;core::Engine::step
            runtime.main;main.main;sort.Slice;example.com/shop.less | main.main;example.com/shop.less
            main;sort.inner | main;sort.inner
            Shop.main@jit;java.util.HashMap.get@jit;G1::copy@libjvm.so | Shop.main
            run@jit#/srv/app.py#1;__init__@jit#/srv/app.py#9;dumps@jit#/usr/lib/python3.12/json/__init__.py#2 | run;__init__
            main@/usr/bin/postgres;exec@/usr/bin/postgres;read@/lib/libc.so.6 | main;exec
            main;_int_malloc;__memmove_avx_unaligned_erms | main
            """)
    void knowsTheStandardLibraries(String stack, String own) throws IOException {
        assertThat(folded(Profiles.folded(stack + " 1"), MyCode.UNCORRECTED)).containsExactly(own + " 1");
    }

    private static List<String> folded(Profile profile, MyCode myCode) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        FoldedWriter.write(
                new Analyzer(profile).analyze(Query.DEFAULT.withShape(Shape.DEFAULT.withMyCode(myCode))), out);
        return out.toString(StandardCharsets.UTF_8).lines().toList();
    }
}

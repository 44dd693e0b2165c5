package offbox.cli.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import offbox.cli.Run;
import offbox.testing.Prerequisites;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each way in which toolchains and distributions store names. */
class DebugFilesTest extends SymbolsScenario {
    private static final String SPLIT = "objcopy --only-keep-debug app app.dbg; strip app; ";
    private static final String LINK = SPLIT + "objcopy --add-gnu-debuglink=app.dbg app; ";
    private static final String INTO_ROOT = "mkdir -p \"root$PWD\"; mv app \"root$PWD\"; ";

    @ParameterizedTest
    @CsvSource({
        "root$PWD, --build-id",
        "root$PWD/.debug, --build-id=none",
        "root/usr/lib/debug$PWD, --build-id",
        "root/usr/lib/debug$PWD, --build-id=none"
    })
    void aDebugLinkIsFollowed(String place, String linkerOption) {
        build("-Wl," + linkerOption);
        sh(LINK);
        record("-N");
        sh(INTO_ROOT + "mkdir -p \"" + place + "\"; mv app.dbg \"" + place + "\"");

        assertThat(hottest("--sysroot", file("root"))).endsWith(INLINED);
    }

    @ParameterizedTest
    @CsvSource({"--build-id, debug file of another build", "--build-id=none, checksum"})
    void theDebugFileOfAnotherBuildIsRefused(String linkerOption, String reason) {
        build("-Wl," + linkerOption);
        sh(LINK);
        record("-N");
        sh(INTO_ROOT);
        build("-Dgrind=mill -Wl," + linkerOption);
        sh(SPLIT + "mv app.dbg \"root$PWD\"");

        assertThat(hottest("--sysroot", file("root"))).contains("app+0x");
        assertThat(info("--sysroot", file("root")).binary("app").rejected())
                .singleElement()
                .asString()
                .contains(reason);
    }

    @Test
    void aDebugFileIsFoundUnderItsBuildId() {
        build("");
        String id = buildId("app");
        String place = "root/usr/lib/debug/.build-id/" + id.substring(0, 2);
        sh(SPLIT + "mkdir -p " + place + "; mv app.dbg " + place + "/" + id.substring(2) + ".debug");
        record("-N");
        sh(INTO_ROOT);

        assertThat(hottest("--sysroot", file("root"))).endsWith(INLINED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "-no-pie", "-fuse-ld=lld", "-Wl,-z,noseparate-code"})
    void aDebugFileAloneGivesNamesAndSaysWhatItLacks(String options) {
        build(options);
        sh(SPLIT);
        record("-N");
        sh("rm app");

        assertThat(hottest("--symbols", file("app.dbg"))).endsWith(";grind;stir");
        assertThat(info("--symbols", file("app.dbg")).diagnostics()).contains("Only a debug file");
    }

    @ParameterizedTest
    @ValueSource(strings = {"zlib", "zlib-gnu", "zstd"})
    void compressedSectionsAreRead(String method) {
        build("");
        sh("objcopy --compress-debug-sections=" + method + " app");
        record("-N");

        assertThat(hottest()).endsWith(INLINED);
    }

    @ParameterizedTest
    @ValueSource(strings = {"-fuse-ld=lld", "-fuse-ld=lld -no-pie", "-fuse-ld=gold", "-static", "-static-pie"})
    void eachLinkersLayoutIsMatchedAndNamed(String options) {
        Prerequisites.program("ld.lld");
        build(options);
        record("-N -B");
        sh(INTO_ROOT);

        assertThat(hottest("--sysroot", file("root"))).endsWith(INLINED);
    }

    @Test
    void miniDebugInfoNamesWhatIsNotExported() {
        build("");
        sh("objcopy --only-keep-debug app mini; objcopy -S -K grind -K main mini; xz mini; strip app;"
                + "objcopy --add-section .gnu_debugdata=mini.xz app");
        record("-N");

        assertThat(hottest()).endsWith(NAMED);
        assertThat(info().binary("app").names()).isEqualTo("symbol-table");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "--dwarf-5"})
    void theFileThatDwzSharesIsFoundOrAskedFor(String dwzOption) {
        Prerequisites.program("dwz");
        build("");
        sh("cp app twin; dwz " + dwzOption + " -m shared -M /usr/lib/debug/.dwz/shared app twin");
        record("-N");
        sh(INTO_ROOT);
        Run without = run(List.of("fold"), "--sysroot", file("root"));
        assertThat(without.out()).contains(NAMED).doesNotContain("stir");
        assertThat(without.err()).contains("/usr/lib/debug/.dwz/shared, which could not be found");

        assertThat(hottest("--sysroot", file("root"), "--symbols", file("shared")))
                .endsWith(INLINED);
        sh("mkdir -p root/usr/lib/debug/.dwz; mv shared root/usr/lib/debug/.dwz");
        assertThat(hottest("--sysroot", file("root"))).endsWith(INLINED);
    }

    @Test
    void splitDwarfIsFoundInUnitsOrInAPackage() {
        build("-gdwarf-4 -gsplit-dwarf");
        record("-N");
        sh("mkdir units package; dwp -e app -o package/app.dwp; cp app package; cp app *.dwo units; rm app *.dwo");

        assertThat(hottest("--symbols", file("units/app"))).endsWith(INLINED);
        assertThat(hottest("--symbols", file("package"))).endsWith(INLINED);
        sh("rm package/app.dwp");
        assertThat(hottest("--symbols", file("package"))).endsWith(NAMED);
    }

    @Test
    void aCutOffCopyIsPassedOverForAWholeOne() {
        build("");
        record("-N");
        sh("head -c 5000 app > cut; mv app whole");

        assertThat(info("--symbols", file("cut")).diagnostics()).contains("cut (it is cut off) is damaged");
        assertThat(hottest("--symbols", file("cut"), "--symbols", file("whole")))
                .endsWith(INLINED);
    }

    @Test
    void damagedDebugInformationIsToldAndNotClaimed() {
        build("");
        record("-N");
        sh(
                "head -c 64 /dev/zero | tr '\\0' '\\377' > junk; objcopy --update-section .debug_abbrev=junk app broken; rm app");
        Info info = info("--symbols", file("broken"));
        assertThat(info.diagnostics()).contains("warning", "broken (its debug information cannot be read) is damaged");
        assertThat(info.binary("app").names()).isEqualTo("symbol-table");
    }
}

package offbox.cli.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import offbox.cli.Run;
import offbox.testing.Prerequisites;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class ArchiveTest extends SymbolsScenario {
    @BeforeEach
    void recordAndArchive() {
        build("");
        record("");
        sh("perf archive; mv perf.data.tar.bz2 symbols.tbz; rm app");
    }

    @Test
    void anArchiveServesUnderAnyNameAndInAnyCompression() {
        assertThat(info().binary("app").status()).isEqualTo("missing");
        for (String compressor : List.of("bzip2", "gzip", "xz", "zstd", "cat")) {
            Prerequisites.program(compressor);
            sh("bzip2 -dc symbols.tbz | " + compressor + " > by-" + compressor);

            assertThat(hottest("--archive", file("by-" + compressor))).endsWith(INLINED);
        }
        Info.Entry app = info("--archive", file("by-xz")).binary("app");
        assertThat(app.status()).isEqualTo("found");
        assertThat(app.source()).isEqualTo("by-xz");
    }

    @Test
    void anArchiveBesideTheRecordingIsFoundByItself() {
        sh("bzip2 -dc symbols.tbz | gzip > perf.data.tar.gz");

        assertThat(info("--no-host").binary("app").source()).isEqualTo("perf.data.tar.gz");
    }

    @Test
    void anUnpackedArchiveServesAsAFolder() {
        sh("mkdir unpacked; tar xf symbols.tbz -C unpacked");

        for (String flag : List.of("--archive", "--symbols", "--sysroot")) {
            assertThat(hottest(flag, file("unpacked"))).as(flag).endsWith(INLINED);
        }
    }

    @Test
    void aBundleOfPerfArchiveAllOpensWithItsSymbols() {
        sh("mv symbols.tbz perf.symbols.tar.bz2; mv perf.data run-7; tar cjf perf.data run-7 perf.symbols.tar.bz2;"
                + "rm run-7 perf.symbols.tar.bz2");

        assertThat(hottest("--no-host")).endsWith(INLINED);
    }

    @Test
    void anotherBuildIsRefusedAndALaterArchiveStillServes() {
        build("-DLARGER");
        sh("tar cf other.tar \"$PWD/app\"");

        Info wrong = info("--no-host", "--archive", file("other.tar"));
        assertThat(wrong.binary("app").status()).isEqualTo("mismatch");
        assertThat(wrong.binary("app").rejected()).singleElement().asString().contains(buildId("app"));
        assertThat(wrong.diagnostics()).contains("warning: app (build id", "does not match: other.tar:");
        assertThat(hottest("--no-host", "--archive", file("other.tar"))).contains("app+0x");
        assertThat(hottest("--archive", file("other.tar"), "--archive", file("symbols.tbz")))
                .endsWith(INLINED);
    }

    @Test
    void anArchiveOfTheSameNameMayHoldTheUnstrippedCopy() {
        sh("mkdir a b; tar cf b/files.tar -C .debug .; strip .debug\"$PWD\"/app/*/elf; tar cf a/files.tar -C .debug .");

        assertThat(hottest("--archive", file("a/files.tar"))).contains("app+0x");
        assertThat(hottest("--archive", file("a/files.tar"), "--archive", file("b/files.tar")))
                .endsWith(INLINED);
    }

    @Test
    void aFileThatChangedUnderItsIdInPerfsCacheIsRefused() {
        build("-DLARGER");
        sh("cp app .debug\"$PWD\"/app/*/elf; rm app; tar cf changed.tar -C .debug .");

        assertThat(info("--archive", file("changed.tar")).binary("app").status())
                .isEqualTo("mismatch");
    }

    @Test
    void theCommandInTheRemedyCollectsWhatAnIncompleteArchiveLacks() {
        sh("tar cf small.tar -C .debug \"./${PWD#/}\"");
        String trouble = info("--no-host", "--archive", file("small.tar")).diagnostics();
        assertThat(trouble).contains("The archive small.tar is incomplete");

        sh(trouble.substring(trouble.indexOf("tar czhf")).lines().findFirst().orElseThrow());

        Object[] both = {"--no-host", "--archive", file("small.tar"), "--archive", file("offbox-files.tar.gz")};
        assertThat(info(both).binary("libc.so.6").status()).isIn("found", "unverified");
        assertThat(hottest(both)).startsWith("app;_start;").endsWith(INLINED);
    }

    @Test
    void anEmptyACutAndAFalseArchiveAreEachCalledWhatTheyAre() {
        sh("tar cjf empty -T /dev/null; bzip2 -dc symbols.tbz | head -c 3000 | gzip > cut");

        assertThat(info("--archive", file("empty")).diagnostics()).contains("empty holds no program or library");
        assertThat(info("--archive", file("cut")).diagnostics()).contains("cut is damaged (it is cut off)");
        assertThat(info("--archive", file("app.c")).diagnostics()).contains("app.c is not a tar archive");
        Run absent = run(List.of("info"), "--archive", file("absent"));
        assertThat(absent.status()).isEqualTo(1);
        assertThat(absent.err()).contains("absent does not exist");
    }

    @Test
    void aCacheThatACleanerHasThinnedOutIsFilledAgain() {
        assertThat(hottest("--archive", file("symbols.tbz"))).endsWith(INLINED);
        sh("find cache -type f -name '[0-9]*' -delete");

        assertThat(hottest("--archive", file("symbols.tbz"))).endsWith(INLINED);
    }
}

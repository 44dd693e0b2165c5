package offbox.cli.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** --sysroot and --symbols, with and without build ids, and what this machine may supply. */
class GivenFilesTest extends SymbolsScenario {
    private static final String INTO_ROOT = "mkdir -p \"root$PWD\"; ";

    @Test
    void aSysrootMayBeReadOnlyAndIsLeftAsItWas() {
        build("");
        record("-N");
        sh(INTO_ROOT + "mv app \"root$PWD\"; chmod -R a-w root");
        String listing = "find root -printf '%p %s %T@\\n' | sort";
        String before = sh(listing);

        assertThat(hottest("--sysroot", file("root"))).endsWith(INLINED);
        assertThat(sh(listing)).isEqualTo(before);
        sh("chmod -R u+w root");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mv app root/real; ln -s /real \"root$PWD/app\"",
                "mv app root/real; ln -s ../../../../../../../../../../../../real \"root$PWD/app\"",
                "mv app built; ln -s \"$PWD/built\" \"root$PWD/app\"",
                "mkdir root/apps; mv app root/apps; rmdir \"root$PWD\"; ln -s /apps \"root$PWD\"",
                "mkdir root/elsewhere; mv app root/elsewhere; ln -s app \"root$PWD/app\"; ln -s .. root/elsewhere/up"
            })
    void linksOfASysrootLeadToTheBinary(String layout) {
        build("");
        record("-N");
        sh(INTO_ROOT + layout);

        assertThat(hottest("--sysroot", file("root"))).endsWith(INLINED);
    }

    @Test
    void aSysrootsLinkNeverLeadsToThisMachinesLibraries() {
        build("");
        record("-N -B");
        Info.Entry here = info().binary("libc.so.6");
        assertThat(here.source()).isEqualTo("this machine");
        sh(INTO_ROOT + "cp app \"root$PWD\"; mkdir -p root$(dirname " + here.path() + "); ln -s " + here.path()
                + " root" + here.path());

        assertThat(info("--sysroot", file("root")).binary("libc.so.6").status()).isEqualTo("missing");
        assertThat(info("--no-host", "--symbols", file("app"))
                        .binary("libc.so.6")
                        .status())
                .isEqualTo("missing");
    }

    @ParameterizedTest
    @CsvSource({"-N, found", "-N -B, unverified", "-N -z, unverified"})
    void anUnstrippedCopyServesUnderAnyName(String recordOptions, String status) {
        build("");
        sh("cp app build-17; strip app");
        record(recordOptions);
        assertThat(hottest()).contains("app+0x");
        assertThat(info().diagnostics()).contains("stripped app");

        assertThat(hottest("--symbols", file("build-17"))).endsWith(INLINED);
        assertThat(info("--no-host", "--symbols", file("build-17"))
                        .binary("app")
                        .status())
                .isEqualTo(status);
    }

    @Test
    void aFolderIsSearchedByBuildId() {
        build("");
        record("-N");
        sh("mkdir -p out/x/y; mv app out/x/y/other-name; mkfifo out/pipe; ln -s loop out/loop");

        assertThat(hottest("--symbols", file("out"))).endsWith(INLINED);
    }

    @Test
    void aGivenFileThatServesNothingIsPointedOut() {
        build("");
        record("-N");
        sh("mv app right");
        build("-DLARGER");
        sh("mv app wrong");

        assertThat(info("--symbols", file("wrong")).diagnostics())
                .contains(file("wrong") + " is not used: its build id "
                        + buildId("wrong").substring(0, 8));
        assertThat(info("--symbols", file("app.c")).diagnostics()).contains("app.c is not used: it is no binary");
        assertThat(info("--symbols", file("right")).diagnostics()).doesNotContain("is not used");
    }

    @Test
    void aBinaryWithoutABuildIdIsMatchedByPathAndLayout() {
        build("-Wl,--build-id=none");
        record("-N");
        sh(INTO_ROOT + "mv app \"root$PWD\"");
        Info fitting = info("--sysroot", file("root"));
        assertThat(fitting.binary("app").status()).isEqualTo("unverified");
        assertThat(fitting.diagnostics()).contains("The recording has no build id for app");
        assertThat(hottest("--sysroot", file("root"))).endsWith(INLINED);

        build("-Wl,--build-id=none -DLARGER");
        sh("mv app \"root$PWD\"");
        assertThat(info("--sysroot", file("root")).binary("app").rejected())
                .singleElement()
                .asString()
                .contains("do not fit the recorded mapping");
        assertThat(hottest("--sysroot", file("root"))).contains("app+0x");
    }

    @Test
    void withoutABuildIdNeitherOfTwoFittingBuildsIsGuessed() {
        build("-Dgrind=mill");
        sh("mkdir -p out/a out/b; mv app out/a");
        build("");
        record("-N -B");
        sh("mv app out/b");

        Info.Entry app = info("--symbols", file("out")).binary("app");
        assertThat(app.status()).isEqualTo("missing");
        assertThat(app.rejected()).hasSize(2).allMatch(reason -> reason.contains("2 different builds fit"));
    }

    @ParameterizedTest
    @CsvSource({"-N, mismatch", "-N -B, missing"})
    void aBinaryThatWasRebuiltSinceGivesNoNames(String recordOptions, String status) {
        build("");
        record(recordOptions);
        assertThat(hottest()).endsWith(INLINED);

        build("-Dgrind=mill");
        sh("touch -d '1 minute ago' perf.data");

        assertThat(info().binary("app").status()).isEqualTo(status);
        assertThat(hottest()).contains("app+0x");
    }

    @Test
    void twoBuildsOfOnePathKeepTheirOwnNames() {
        build("-Dgrind=mill -DLARGER");
        sh("mkdir out; mv app out/second");
        build("");
        sh("cp app out/first");
        record("-N --buildid-mmap -- sh -c './app; rm app; cp out/second app; ./app'");

        assertThat(info("--symbols", file("out")).binaries("app"))
                .extracting(Info.Entry::buildId)
                .containsExactly(buildId("out/first"), buildId("out/second"));
        assertThat(stacks("--symbols", file("out")))
                .anyMatch(stack -> stack.endsWith(INLINED))
                .anyMatch(stack -> stack.endsWith(";main;mill;stir"));
    }
}

package offbox.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import offbox.testing.Checkout;
import offbox.testing.Prerequisites;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The offbox script, in a copy of the checkout, with stand-ins for java and mvn. CI also runs it with the real ones. */
@Tag("slow")
class LauncherTest {
    private record Outcome(int status, String out, String err) {}

    @TempDir
    Path folder;

    private Path home;
    private Path bin;
    private Map<String, String> environment = Map.of();

    @BeforeEach
    void copyTheCheckout() throws IOException {
        home = folder.resolve("my checkout");
        for (String file : List.of(
                "offbox",
                "tools/build-app.sh",
                "packaging/run-java.sh",
                "packaging/archive-classes",
                "pom.xml",
                "core-parser/pom.xml",
                "viewer-app/pom.xml")) {
            Files.createDirectories(home.resolve(file).getParent());
            Files.copy(Checkout.root().resolve(file), home.resolve(file), StandardCopyOption.COPY_ATTRIBUTES);
        }
        Files.createDirectories(home.resolve("core-parser/src/main"));
        Files.createDirectories(home.resolve("viewer-app/src/main"));
        bin = Files.createDirectories(folder.resolve("bin"));
        for (String tool : List.of(
                "sh", "readlink", "find", "sed", "awk", "mkdir", "mktemp", "dirname", "ln", "rm", "mv", "sleep")) {
            install(tool, "exec " + Prerequisites.program(tool) + " \"$@\"");
        }
        Files.createSymbolicLink(folder.resolve("link"), Path.of("my checkout/offbox"));
    }

    private void install(String name, String script) throws IOException {
        Files.writeString(bin.resolve(name), "#!/bin/sh\n" + script);
        Files.setPosixFilePermissions(bin.resolve(name), PosixFilePermissions.fromString("rwxr-xr-x"));
    }

    private void installJava(String version) throws IOException {
        install(
                "java",
                "[ \"$1\" = -version ] && echo 'openjdk version \"" + version + "\"' >&2 || printf '<%s>' \"$@\"");
    }

    private void installMaven(String version) throws IOException {
        install("mvn", "echo 'Apache Maven " + version + "'\n" + """
                [ "$2" = --version ] && exit
                mkdir -p core-parser/target/app-build viewer-app/target/app-build/lib
                : >core-parser/target/app-build/core-parser.jar
                : >viewer-app/target/app-build/viewer-app.jar
                """);
    }

    private Outcome run(String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(folder.resolve("link").toString()));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command).directory(bin.toFile());
        builder.environment().clear();
        builder.environment().put("PATH", bin.toString());
        builder.environment().put("OFFBOX_JAVA_OPTS", "-Xmx1g -Dall=*");
        builder.environment().putAll(environment);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        return new Outcome(
                process.waitFor(), out, new String(process.getErrorStream().readAllBytes(), UTF_8));
    }

    @Test
    void buildsOnFirstUseAndWhenASourceChanges() throws IOException, InterruptedException {
        installJava("17.0.2");
        installMaven("3.9.0");

        Outcome first = run("info", "a b", "$x");
        assertThat(first.err()).contains("Building Offbox", "Apache Maven");
        assertThat(first.out())
                .startsWith("<@")
                .contains("<-Xmx1g><-Dall=*>")
                .endsWith("<offbox.cli.Main><info><a b><$x>");
        assertThat(run("info").err()).isEmpty();

        Path source = Files.createFile(home.resolve("core-parser/src/main/New.java"));
        Files.setLastModifiedTime(source, FileTime.from(Instant.now().plusSeconds(60)));
        assertThat(run("info").err()).contains("Building Offbox");
    }

    @Test
    void aLocaleWithoutLettersIsReplacedForJavaAloneAndAGoodOneIsKept() throws IOException, InterruptedException {
        installJava("17.0.2");
        installMaven("3.9.0");
        install("locale", "exec " + Prerequisites.program("locale"));
        environment = Map.of("LC_ALL", "C");
        assertThat(run("info").out()).contains("<-Doffbox.locale=LC_ALL=C>");
        environment = Map.of("LANG", "xx_XX.UTF-8");
        assertThat(run("info").out()).contains("<-Doffbox.locale=LC_ALL>");
        environment = Map.of("LANG", "C.UTF-8");
        assertThat(run("info").out()).doesNotContain("offbox.locale");
    }

    @Test
    void aMovedCheckoutDropsItsClassArchivesAndOneThatDoesNotLoadIsNeverExtended()
            throws IOException, InterruptedException {
        installJava("17.0.2");
        installMaven("3.9.0");
        run("info");
        Files.createFile(home.resolve("target/app/classes-17.0.2"));
        Files.createFile(home.resolve("target/app/classes-17.0.2.window"));
        home = Files.move(home, folder.resolve("moved"));
        Files.delete(folder.resolve("link"));
        Files.createSymbolicLink(folder.resolve("link"), home.resolve("offbox"));

        assertThat(run("perf.data").out()).doesNotContain("SharedArchiveFile");

        Files.createFile(home.resolve("target/app/classes-17.0.2"));
        assertThat(run("perf.data").out()).contains("ArchiveClassesAtExit");
        install(
                "java",
                "case $* in -version) echo 'java version \"17.0.2\"';; *-Xshare:on*) exit 1;; *) echo \"$@\"; esac");
        assertThat(run("perf.data").out()).contains("perf.data").doesNotContain("ArchiveClassesAtExit");
    }

    @Test
    void everyCommandGetsTheOptionsOfCommandsEvenAfterDebugOrBesideAFileOfItsName()
            throws IOException, InterruptedException {
        installJava("17.0.2");
        installMaven("3.9.0");
        for (String command : Commands.NAMES) {
            Files.createFile(bin.resolve(command));
            assertThat(run(command, "x").out()).contains("command.options");
            assertThat(run("--debug", command, "x").out()).contains("command.options");
            assertThat(run("--sysroot", "root", "--no-host", command, "x").out())
                    .contains("command.options");
        }
        assertThat(run("perf.data").out()).doesNotContain("command.options");
    }

    @Test
    void onlyWhatIsSureToBeACommandRunsOnTheBootClassPath() throws IOException, InterruptedException {
        installJava("17.0.2");
        installMaven("3.9.0");
        assertThat(run("info").out()).doesNotContain(".boot");
        Files.createFile(home.resolve("target/app/classes-17.0.2.options"));

        assertThat(run("info").out()).contains("classes-17.0.2.options>", "classes-17.0.2.boot>");
        assertThat(run("perf.data").out()).doesNotContain(".boot");
        assertThat(run("perf.data", "--comm", "report").out()).doesNotContain(".boot");
    }

    @Test
    void aCopyThatCannotMakeItsOwnArchiveDoesNotRunTheJarsOfTheOriginal() throws IOException, InterruptedException {
        installJava("17.0.2");
        installMaven("3.9.0");
        run("info");
        Files.createFile(home.resolve("target/app/classes-17.0.2.options"));
        Files.writeString(home.resolve("target/app/classes-17.0.2.built"), "/elsewhere/target/app\n");
        // Tests may run as root, for whom no folder is read-only.
        Files.writeString(home.resolve("tools/build-app.sh"), "");

        assertThat(run("info").out()).endsWith("<offbox.cli.Main><info>").doesNotContain("classes-17.0.2");
    }

    @Test
    void endingTheLauncherEndsTheFirstWindowAndThatReadsItsInput() throws IOException, InterruptedException {
        installJava("17.0.2");
        installMaven("3.9.0");
        run("info");
        Files.createFile(home.resolve("target/app/classes-17.0.2"));
        install(
                "java",
                "case $* in *-version) echo 'java version \"17.0.2\"'; exit; esac; read -r line; echo $line $$; exec sleep 600");
        ProcessBuilder builder = new ProcessBuilder(folder.resolve("link").toString(), "-");
        builder.environment().clear();
        builder.environment().put("PATH", bin.toString());
        Process launcher = builder.start();
        launcher.outputWriter().append("got\n").flush();
        String said = launcher.inputReader().readLine();
        assertThat(said).startsWith("got ");
        ProcessHandle java = ProcessHandle.of(Long.parseLong(said.substring(4))).orElseThrow();

        launcher.destroy();
        launcher.waitFor();

        boolean outlived = java.isAlive();
        java.destroy();
        assertThat(java.pid()).isNotEqualTo(launcher.pid());
        assertThat(outlived).isFalse();
    }

    @Test
    void namesTheRemedyForAMissingOrOldTool() throws IOException, InterruptedException {
        assertRefused("Java was not found. Install a JDK 17");
        installJava("1.8.0_402");
        assertRefused("Java 1.8.0_402, which is too old. Install a JDK 17");
        installJava("21");
        assertRefused("Maven was not found, and Offbox must be built. Install Maven 3.6.3");
        installMaven("3.5.4");
        assertRefused("Maven 3.5.4 is too old");
    }

    private void assertRefused(String words) throws IOException, InterruptedException {
        Outcome outcome = run("info");
        assertThat(outcome.status()).isEqualTo(1);
        assertThat(outcome.err()).contains(words);
    }
}

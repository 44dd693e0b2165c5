package offbox.cli.recording;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import offbox.bytes.Bytes;
import offbox.cli.Run;
import offbox.perfdata.PerfData;
import offbox.store.ProfileFile;
import offbox.testing.Checkout;
import offbox.testing.Prerequisites;
import offbox.testing.Programs;
import offbox.testing.Spinner;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** What becomes of a recording, and of the recorded program, when things go wrong. */
@Tag("slow")
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class RecordTroubleTest {
    private static final String SPINNING = "main;through_library;burn";

    @TempDir
    Path folder;

    private Workplace place;
    private Path spin;

    @BeforeEach
    void build() throws Exception {
        place = new Workplace(folder);
        spin = Spinner.build(folder.resolve("built"));
    }

    @Test
    void aFullDiskIsAFailure() throws Exception {
        Files.createDirectory(folder.resolve("small"));
        String mount = "mount -t tmpfs -o size=1m none small && exec \"$@\"";
        Prerequisites.require(
                place.start("unshare", "-m", "sh", "-c", mount, "sh", "true").waitFor() == 0,
                "this user may not mount");

        Workplace.Ended ended = place.under("unshare", "-m", "sh", "-c", mount, "sh")
                .offbox("record", "-o", "small/p.data", "--", spin, 1500);

        assertThat(ended.status()).as(ended.said()).isEqualTo(1);
        assertThat(ended.said()).contains("became full").doesNotContain("offbox: Wrote");
    }

    @Test
    void aFullCacheGivesWayToTheTemporaryFolder() throws Exception {
        Path small = Files.createDirectory(folder.resolve("small"));
        String mount = "mount -t tmpfs -o size=8k none small && exec \"$@\"";
        Prerequisites.require(
                place.start("unshare", "-m", "sh", "-c", mount, "sh", "true").waitFor() == 0,
                "this user may not mount");

        assertThat(place.with("OFFBOX_CACHE", small.toString())
                        .under("unshare", "-m", "sh", "-c", mount, "sh")
                        .offbox("report", "--no-host", Checkout.example("before.data"))
                        .success())
                .contains("crc32");
    }

    @Test
    void aProgramThatIsReplacedMeanwhileKeepsItsOwnNames() throws Exception {
        Programs.run(
                spin.getParent(),
                "objcopy",
                "--redefine-sym",
                "burn=impostor",
                "-R",
                ".note.gnu.build-id",
                "--strip-debug",
                "spin",
                "other");

        place.offbox("record", "-o", "r.data", "--", "sh", "-c", "built/spin 100; mv built/other built/spin")
                .success();

        assertThat(place.offbox("fold", "r.data").success()).contains(SPINNING).doesNotContain("impostor");
    }

    @Test
    void theCommandGetsTheUsersLocaleAndItsArgumentsByteForByte() throws Exception {
        place.withJavaOption("-Doffbox.locale=LC_ALL=C")
                .under("sh", "-c", "exec \"$@\" \"$(printf 'caf\\351')\"", "sh");

        String said = place.offbox("record", "sh", "-c", "echo \"$LC_ALL\" \"$@\"", "sh", "--debug")
                .success();

        assertThat(said).contains("C --debug caf\u00e9\n");
    }

    @Test
    void aFailedCommandsStatusIsKept() throws Exception {
        Workplace.Ended ended = place.offbox("record", "--", "sh", "-c", "exit 7");

        assertThat(ended.status()).isEqualTo(7);
        assertThat(ended.said()).contains("The command failed with status 7", "Wrote perf.data");
    }

    @Test
    void perfEndsWhenOffboxIsKilled() throws Exception {
        Process running = Workplace.await(place.start(spin, 0), "ready");
        try {
            Process offbox = Workplace.await(
                    place.startOffbox("record", "--pid", running.pid(), "--duration", 600), "offbox: Recording");
            ProcessHandle perf = ProcessHandle.allProcesses()
                    .filter(process -> process.info()
                            .commandLine()
                            .orElse("")
                            .matches("\\S*perf record .* -p " + running.pid() + " .*"))
                    .findFirst()
                    .orElseThrow();

            offbox.destroyForcibly();

            assertThat(perf.onExit()).succeedsWithin(Duration.ofSeconds(30));
            assertThat(running.isAlive()).isTrue();
        } finally {
            Workplace.end(running);
        }
    }

    @Test
    void aClosingTerminalFinishesTheFile() throws Exception {
        Process offbox = Workplace.await(
                place.under("setsid", "env", "--default-signal=HUP").startOffbox("record", "--", spin, 0), "ready");

        Programs.run(folder, "sh", "-c", "kill -HUP -" + offbox.pid());

        assertThat(Workplace.finish(offbox).success()).contains("Wrote perf.data");
        assertThat(new PerfData(Bytes.map(folder.resolve("perf.data"))).isUnfinished())
                .isFalse();
        assertThat(place.read("fold", "perf.data")).anyMatch(stack -> stack.contains(SPINNING));
    }

    @Test
    void theDurationEndsAllThatTheCommandStartedEvenIfItIgnoresTheRequest() throws Exception {
        String said = place.offbox(
                        "record",
                        "--duration",
                        0.5,
                        "--",
                        "sh",
                        "-c",
                        "trap '' TERM; built/spin 0 & echo $! >pid; wait")
                .success();

        assertThat(said).containsPattern("Killed .*spin");
        Path status = Path.of("/proc", Files.readString(folder.resolve("pid")).strip(), "exe");
        assertThat(Files.exists(status)).isFalse();
    }

    @Test
    void whatACommandLeavesRunningIsNamed() throws Exception {
        String said = place.offbox("record", "--", "sh", "-c", "built/spin 0 >/dev/null 2>&1 & echo $! >pid; sleep 0.3")
                .success();

        long pid = Long.parseLong(Files.readString(folder.resolve("pid")).strip());
        ProcessHandle.of(pid).ifPresent(ProcessHandle::destroyForcibly);
        assertThat(said).contains("The command left running: spin (" + pid + ")");
    }

    @Test
    void anEndingIsHonouredOrRefusedAndRawStacksStayPrivate() throws Exception {
        place.offbox("record", "-o", "x.offbox", "--", spin, 60).success();
        place.offbox("record", "--", spin, 60).success();
        Path recording = folder.resolve("perf.data");
        Path pack = Files.setPosixFilePermissions(
                Files.createFile(folder.resolve("p.tar")), PosixFilePermissions.fromString("rw-r--r--"));

        assertThat(ProfileFile.isSaved(Bytes.map(folder.resolve("x.offbox")))).isTrue();
        assertThat(Run.offbox("pack", recording, "-o", folder.resolve("y.offbox"))
                        .err())
                .contains("offbox export writes that format");
        assertThat(Run.offbox("flamegraph", recording, "-o", folder.resolve("y.png"))
                        .status())
                .isEqualTo(2);
        assertThat(Run.offbox("pack", recording, "-o", pack).status()).isZero();
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(pack)))
                .isEqualTo("rw-------");
        assertThat(Programs.run(folder, "tar", "tvf", "p.tar", "perf.data")).startsWith("-rw-------");
    }
}

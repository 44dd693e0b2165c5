package offbox.unwind;

import static offbox.testing.RecordingBuilder.KERNEL;
import static offbox.testing.RecordingBuilder.USER;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.profile.Profile;
import offbox.profile.StackQuality;
import offbox.testing.RecordingBuilder;
import offbox.testing.Shop;
import offbox.testing.Stacks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What only a whole recording tells about its chains. The binaries are missing, so names are offsets. */
class RecordedChainsTest {
    private static final long TEXT = 0xffffffff81000000L;
    private static final long APP = 0x10000;
    private static final long JIT = 0x7f0000000000L;
    private static final long SECOND = 1_000_000_000;

    @TempDir
    Path folder;

    private final RecordingBuilder recording = RecordingBuilder.usual()
            .kernel(TEXT, 0x1000)
            .comm(7, 1, "app", true)
            .mmap(7, 2, APP, 0x10000, "/bin/app");

    private Profile load() {
        return ProfileLoader.load(
                RecordingBuilder.write(folder, recording.asFile()), Shop.optionsWith(), Progress.NONE);
    }

    /** A recursion, whose outermost frame is called from "main" if it is whole. */
    private static long[] recursion(int frames, boolean whole) {
        long[] chain = new long[1 + frames];
        Arrays.fill(chain, APP + 0x21);
        chain[0] = USER;
        chain[frames] = whole ? APP + 0x101 : APP + 0x21;
        return chain;
    }

    @ParameterizedTest
    @ValueSource(ints = {64, 127, 300})
    void chainsAreCutAtTheRecordingsOwnLimit(int limit) {
        Profile profile = loadWith(recursion(limit - 1, true), recursion(limit, false));

        assertThat(Stacks.of(profile)).extracting(stack -> stack.get(0)).containsExactly("app+0x100", "[incomplete]");
        assertThat(profile.samples().quality(1)).isEqualTo(StackQuality.CUT);
        assertThat(Stacks.diagnostics(profile)).contains("50 % of stacks are deeper than the kernel walks");
    }

    @Test
    void aChainLongerThanTheUsualLimitIsWhole() {
        assertThat(Stacks.of(loadWith(recursion(127, true), recursion(200, true))))
                .extracting(stack -> stack.get(0))
                .containsOnly("app+0x100");
    }

    private Profile loadWith(long[]... chains) {
        for (int i = 0; i < chains.length; i++) {
            recording.sample(7, 10 + i, chains[i]);
        }
        return load();
    }

    @Test
    void aSampleInsideExecveHasOnlyItsKernelFrames() {
        recording
                .comm(7, SECOND, "next", true)
                .sample(7, SECOND + 1000, KERNEL, TEXT + 0x10, USER, APP + 0x20, APP + 0x101);
        Profile profile = load();

        assertThat(Stacks.of(profile).get(0)).singleElement().asString().startsWith("[kernel");
        assertThat(Stacks.diagnostics(profile)).doesNotContain("lost");
    }

    @Test
    void longAfterAnExecUnmappedCodeIsSaidToBeLost() {
        recording.sample(7, 5 * SECOND, KERNEL, TEXT + 0x10, USER, 0x900020, APP + 0x101);

        assertThat(Stacks.diagnostics(load())).contains("mapping was lost");
    }

    @Test
    void chainsThatEndAllOverShowThatFramePointersAreMissing() {
        for (int i = 0; i < 20; i++) {
            recording.sample(7, 10 + i, USER, APP + 0x20, APP + 0x201 + 0x10L * i);
        }

        assertThat(Stacks.diagnostics(load())).contains("85 % of stacks have no caller, or end where few others do");
    }

    @Test
    void chainsWithOneStartAreNotBlamed() {
        assertThat(Stacks.diagnostics(loadWith(recursion(3, true), recursion(5, true))))
                .doesNotContain("frame pointer");
    }

    private void mapJava(int pid, boolean jvm) throws IOException {
        recording
                .mmap(pid, 3, JIT, 0x1000, "//anon")
                .mmap(pid, 3, 0x50000, 0x1000, jvm ? "/jdk/libjvm.so" : "/lib/other.so");
        Files.writeString(folder.resolve("perf-" + pid + ".map"), """
7f0000000000 100 Interpreter
7f0000000100 100 void W.top()
7f0000000200 100 long W.leaf(int)
""");
    }

    @Test
    void aJvmWhoseMethodsNeverCallEachOtherKeptNoFramePointers() throws IOException {
        mapJava(7, true);
        mapJava(8, false);
        recording
                .sample(7, 10, USER, JIT + 0x210, JIT + 0x11, 0x50011)
                .sample(8, 11, USER, JIT + 0x210, JIT + 0x11, 0x50011);
        Profile profile = load();

        assertThat(Stacks.joined(profile))
                .containsExactly("libjvm.so+0x10;Interpreter;[gap];W.leaf", "other.so+0x10;Interpreter;W.leaf");
        assertThat(Stacks.diagnostics(profile)).contains("-XX:+PreserveFramePointer");
    }

    @Test
    void aJvmWithFramePointersGetsNoGap() throws IOException {
        mapJava(7, true);
        Profile profile = loadWith(new long[] {USER, JIT + 0x210, JIT + 0x111, JIT + 0x11, 0x50011});

        assertThat(Stacks.joined(profile)).containsExactly("libjvm.so+0x10;Interpreter;W.top;W.leaf");
        assertThat(Stacks.diagnostics(profile)).doesNotContain("PreserveFramePointer");
    }

    @Test
    void aMapThatCoversOnlySomeSamplesSaysSo() throws IOException {
        mapJava(7, false);
        Profile profile = loadWith(new long[] {USER, JIT + 0x210, 0x50011}, new long[] {USER, JIT + 0x800, 0x50011});

        assertThat(Stacks.diagnostics(profile))
                .contains("50 % of stacks pass through code that the JIT's map or jitdump does not list");
    }

    @Test
    void aMapUnderAnInnerPidIsUsedOnlyIfItFitsOneProcess() throws IOException {
        mapJava(7, false);
        Files.move(folder.resolve("perf-7.map"), folder.resolve("perf-1.map"));
        assertThat(Stacks.joined(loadWith(new long[] {USER, JIT + 0x210}))).containsExactly("W.leaf");

        recording.mmap(8, 3, JIT, 0x1000, "//anon");
        assertThat(Stacks.joined(load())).singleElement().asString().startsWith("perf-7.map+0x");
    }
}

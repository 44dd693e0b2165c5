package offbox.perfdata;

import static java.nio.ByteOrder.BIG_ENDIAN;
import static java.nio.ByteOrder.LITTLE_ENDIAN;
import static offbox.testing.RecordingBuilder.IN_USER;
import static offbox.testing.RecordingBuilder.KERNEL;
import static offbox.testing.RecordingBuilder.SAMPLE;
import static offbox.testing.RecordingBuilder.USER;
import static offbox.testing.RecordingBuilder.USUAL_FIELDS;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.Profile;
import offbox.sources.SymbolOptions;
import offbox.testing.RecordingBuilder;
import offbox.testing.Shop;
import offbox.testing.Stacks;
import offbox.testing.Words;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What each kind of record means, on recordings that are written here. Their binaries are missing, so names are offsets. */
class RecordsTest {
    private static final long TEXT = 0xffffffff81000000L;

    @TempDir
    Path folder;

    private Profile load(RecordingBuilder recording) {
        return ProfileLoader.load(
                RecordingBuilder.write(folder, recording.asFile()), Shop.optionsWith(), Progress.NONE);
    }

    private static <T> List<T> column(Profile profile, IntFunction<T> value) {
        return IntStream.range(0, profile.samples().size()).mapToObj(value).toList();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void readsASampleThatHasEveryField(boolean bigEndian) {
        RecordingBuilder recording = new RecordingBuilder(bigEndian ? BIG_ENDIAN : LITTLE_ENDIAN, "x86_64")
                .event(0, (1 << 24) - 1, 0, 1 << 17);
        Words sample = recording
                .words()
                .u64(1, 0x1234)
                .u32(7, 8)
                .u64(900, 0xdead, 1, 1)
                .u32(3, 0)
                .u64(4000);
        sample.u64(55).u64(0).u32(4, 0xabcd).u64(1, 0, 0x10, 0x20, 0).u64(2, 0x7000, 0x1234);
        sample.u64(64).bytes(new byte[64]).u64(16).u64(1, 2, 3, 0, 4, 5, 6, 7, 0);

        Profile profile = load(recording.record(SAMPLE, IN_USER, sample));

        assertThat(profile.samples().size()).isEqualTo(1);
        assertThat(profile.samples().time(0)).isEqualTo(900);
        assertThat(profile.samples().cpu(0)).isEqualTo(3);
        assertThat(profile.samples().period(0)).isEqualTo(4000);
        assertThat(profile.threads().get(0)).extracting("pid", "tid").containsExactly(7, 8);
        assertThat(profile.stacks().frame(profile.samples().stack(0)).address()).isEqualTo(0x1234);
    }

    @Test
    void ordersByTimeAndFindsAMappingThatIsWrittenAfterItsSample() {
        Profile profile = load(RecordingBuilder.usual()
                .sample(7, 30, USER, 0x1030)
                .sample(7, 20, USER, 0x1020, 0x1101)
                .sample(7, 5, USER, 0x1005)
                .mmap(7, 10, 0x1000, 0x1000, "/bin/app"));

        assertThat(Stacks.joined(profile)).containsExactly("[unknown]", "app+0x100;app+0x20", "app+0x30");
        assertThat(Stacks.diagnostics(profile))
                .contains("33 % of stacks pass through code whose mapping was lost or never recorded");
    }

    @Test
    void followsForkExecAndRemapping() {
        Profile profile = load(RecordingBuilder.usual()
                .comm(7, 1, "parent", true)
                .mmap(7, 2, 0x1000, 0x3000, "/bin/parent")
                .fork(7, 8, 3)
                .mmap(7, 4, 0x2000, 0x1000, "/lib/plugin")
                .sample(8, 5, USER, 0x2010)
                .sample(7, 6, USER, 0x2010, 0x3011)
                .comm(8, 7, "child", true)
                .sample(8, 8, USER, 0x2010)
                .comm(7, 9, "renamed", false)
                .sample(7, 10, USER, 0x1010));

        assertThat(Stacks.joined(profile))
                .containsExactly("parent+0x1010", "parent+0x2010;plugin+0x10", "[unknown]", "parent+0x10");
        assertThat(column(
                        profile,
                        row -> profile.threads()
                                .get(profile.samples().thread(row))
                                .name()))
                .containsExactly("parent", "parent", "child", "renamed");
    }

    @Test
    void givesEachMemberOfAGroupTheGrowthOfItsCount() {
        long fields = USUAL_FIELDS | 1 << 4;
        RecordingBuilder recording = new RecordingBuilder(LITTLE_ENDIAN, "x86_64")
                .event(0, fields, 0xc, 0)
                .event(2, fields, 0xc, 0);
        long[][] totals = {{100, 3}, {250, 3}, {300, 10}};
        for (int i = 0; i < totals.length; i++) {
            recording.record(
                    SAMPLE, IN_USER, recording.sampleStart(7, i + 1, 0x10).u64(2, totals[i][0], 1, totals[i][1], 2, 0));
        }

        Profile profile = load(recording);

        assertThat(column(
                        profile,
                        row -> profile.events()
                                        .get(profile.samples().event(row))
                                        .name() + " " + profile.samples().period(row)))
                .containsExactly("cpu-clock 100", "page-faults 3", "cpu-clock 150", "cpu-clock 50", "page-faults 7");
    }

    @Test
    void completesAllSamplesThatWaitForADeferredChain() {
        RecordingBuilder recording = RecordingBuilder.usual()
                .kernel(TEXT, 0x1000)
                .mmap(7, 1, 0x1000, 0x1000, "/bin/app")
                .sample(7, 2, KERNEL, TEXT + 1, -640, 99)
                .sample(7, 3, KERNEL, TEXT + 2, -640, 99)
                .sample(7, 5, KERNEL, TEXT + 3, -640, 100);
        recording.sideRecord(22, IN_USER, 7, 4, recording.words().u64(99, 2, 0x1010, 0x1021));

        assertThat(Stacks.of(load(recording)))
                .extracting(stack ->
                        stack.stream().filter(name -> name.startsWith("app")).toList())
                .containsExactly(List.of("app+0x20", "app+0x10"), List.of("app+0x20", "app+0x10"), List.of());
    }

    @Test
    void takesAnLbrCallStackFromTheSourcesOfItsBranches() {
        RecordingBuilder recording = new RecordingBuilder(LITTLE_ENDIAN, "x86_64")
                .event(0, USUAL_FIELDS | 1 << 11, 0, 1 << 11)
                .mmap(7, 1, 0x1000, 0x1000, "/bin/app");
        recording.record(
                SAMPLE,
                IN_USER,
                recording.sampleStart(7, 2, 0x1018).u64(0).u64(2, 0x1200, 0x1010, 0, 0x1300, 0x11f0, 0));

        assertThat(Stacks.joined(load(recording))).containsExactly("app+0x300;app+0x200;app+0x18");
    }

    @Test
    void countsALossOnceThoughItIsReportedTwice() {
        RecordingBuilder recording = RecordingBuilder.usual().sample(7, 1, USER, 0x10);
        recording.sideRecord(2, 0, 7, 2, recording.words().u64(1, 133));
        recording.sideRecord(13, 0, 7, 0, recording.words().u64(133));
        recording.sideRecord(5, 0, 7, 3, recording.words().u64(3, 1, 1));

        Profile profile = load(recording);

        assertThat(profile.info().lost()).isEqualTo(133);
        assertThat(Stacks.diagnostics(profile)).contains("dropped 133 records", "-m 16M", "throttled sampling 1 time");
    }

    @Test
    void skipsAndCountsRecordsOfANewerPerf() {
        RecordingBuilder recording = RecordingBuilder.usual().sample(7, 1, USER, 0x10);
        Profile profile =
                load(recording.record(200, 0, recording.words().u32(1, 2, 3)).sample(7, 2, USER, 0x10));

        assertThat(profile.samples().size()).isEqualTo(2);
        assertThat(Stacks.diagnostics(profile)).contains("unknown to this version of Offbox: 1 record.");
    }

    @Test
    void opensAnUnknownArchitectureWithItsRecordedChains() {
        Profile profile = load(new RecordingBuilder(BIG_ENDIAN, "sparc64")
                .event(0, USUAL_FIELDS, 0, 0)
                .mmap(7, 1, 0x1000, 0x1000, "/bin/app")
                .sample(7, 2, USER, 0x1010, 0x1021));

        assertThat(profile.info().arch()).isEqualTo("sparc64");
        assertThat(Stacks.joined(profile)).containsExactly("app+0x20;app+0x10");
    }

    @Test
    void namesKernelChainsWhereLessOneWouldLeadAstray() throws IOException {
        Path kallsyms = Files.writeString(folder.resolve("kallsyms"), """
                ffffffff81000000 T _text
                ffffffff81000100 T interrupt
                ffffffff81000200 T interrupted
                ffffffff81000300 T do_exit
                ffffffff81000400 T sys_exit
                ffffffff81000500 T neighbour
                ffffffff81001000 T _etext
                ffffffff81002000 D some_table
                ffffffff81800000 T start_kernel
                ffffffff81800100 T _einittext
                """);
        RecordingBuilder recording = RecordingBuilder.usual()
                .kernel(TEXT, 0x1000)
                .sample(0, 1, KERNEL, TEXT + 0x110, TEXT + 0x110, 0, TEXT + 0x200, TEXT + 0x800010)
                .sample(0, 2, KERNEL, TEXT + 0x310, TEXT + 0x500);
        SymbolOptions symbols = new SymbolOptions(List.of(), null, List.of(), kallsyms, null, true, List.of());

        Profile profile = ProfileLoader.load(
                RecordingBuilder.write(folder, recording.asFile()), LoadOptions.of(symbols), Progress.NONE);

        assertThat(Stacks.joined(profile)).containsExactly("start_kernel;interrupted;interrupt", "sys_exit;do_exit");
    }
}

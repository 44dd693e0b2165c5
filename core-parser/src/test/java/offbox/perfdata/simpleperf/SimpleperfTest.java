package offbox.perfdata.simpleperf;

import static java.nio.charset.StandardCharsets.UTF_8;
import static offbox.testing.RecordingBuilder.KERNEL;
import static offbox.testing.RecordingBuilder.USER;
import static org.assertj.core.api.Assertions.assertThat;

import com.code_intelligence.jazzer.junit.FuzzTest;
import com.google.protobuf.CodedOutputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import offbox.analysis.Analyzer;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.load.perf.PerfImporter;
import offbox.profile.Event;
import offbox.profile.Profile;
import offbox.testing.Imports;
import offbox.testing.RecordingBuilder;
import offbox.testing.Stacks;
import offbox.testing.Words;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Recordings in the layouts that simpleperf's source describes. */
class SimpleperfTest {
    private static final int PID = 7;
    private static final int ELF = 2;
    private static final int DEX = 3;
    private static final int READABLE = 1;
    private static final int EXECUTABLE = 5;
    private static final int JIT_DESCRIPTION = 0x4005;
    private static final long KERNEL_TEXT = 0xffffff8008080000L;

    @TempDir
    static Path folder;

    /** A file with one function of 0x100 bytes. */
    private record Listed(String path, int type, long codeAddress, long codeOffset, String function, long start) {}

    private static final List<Listed> FILES = List.of(
            new Listed(
                    "/data/app/base.apk!/lib/arm64-v8a/libgame.so",
                    ELF,
                    0x3000,
                    0x2000,
                    "_ZN4game4drawEv$0123456789abcdef0123456789abcdef",
                    0x3100),
            new Listed("/data/app/oat/arm64/base.vdex", DEX, 0, 0, "com.example.Game.run", 0x500),
            new Listed(
                    "/data/local/tmp/perf.data_jit_app_cache:0-900", ELF, 0x9000, 0, "com.example.Game.step", 0x9000),
            new Listed(
                    "/data/local/tmp/perf.data_jit_app_cache:900-1800",
                    ELF,
                    0x9000,
                    0,
                    "com.example.Game.score",
                    0x9000));

    private static RecordingBuilder start() {
        return new RecordingBuilder(ByteOrder.LITTLE_ENDIAN, "aarch64").event(0, RecordingBuilder.USUAL_FIELDS, 0, 0);
    }

    private static Words words() {
        return new Words(ByteOrder.LITTLE_ENDIAN);
    }

    private static byte[] text(String... texts) {
        return (String.join("\0", texts) + "\0").getBytes(UTF_8);
    }

    private static void feature(RecordingBuilder recording, int number, byte[] section) {
        recording.record(80, 0, words().u64(number).bytes(section));
    }

    private static void map(
            RecordingBuilder recording, long time, long start, long offset, int protection, String path) {
        recording.sideRecord(
                10,
                2,
                PID,
                time,
                words().u32(PID, PID)
                        .u64(start, 0x1000, offset, 0, 0, 0)
                        .u32(protection, 0)
                        .name(path));
    }

    private static byte[] plain(Listed file) {
        Words entry = words().bytes(text(file.path()))
                .u32(file.type())
                .u64(file.codeAddress())
                .u32(1);
        entry.u64(file.start()).u32(0x100).bytes(text(file.function()));
        return (file.type() == DEX ? entry.u32(1).u64(0x40) : entry.u64(file.codeOffset())).toBytes();
    }

    private interface Fields {
        void write(CodedOutputStream out) throws IOException;
    }

    private static byte[] message(Fields fields) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        CodedOutputStream out = CodedOutputStream.newInstance(bytes);
        fields.write(out);
        out.flush();
        return bytes.toByteArray();
    }

    private static byte[] protobuf(Listed file) throws IOException {
        return message(out -> {
            out.writeString(1, file.path());
            out.writeUInt32(2, file.type());
            out.writeUInt64(3, file.codeAddress());
            out.writeByteArray(4, message(symbol -> {
                symbol.writeUInt64(1, file.start());
                symbol.writeUInt32(2, 0x100);
                symbol.writeString(3, file.function());
            }));
            out.writeByteArray(file.type() == DEX ? 5 : 6, message(place -> place.writeUInt64(1, file.codeOffset())));
        });
    }

    /** Its bytecode calls compiled code, which calls a library in its APK. The runtime then reuses the code's memory. */
    private static byte[] app(boolean asProtobuf) throws IOException {
        RecordingBuilder recording = start();
        Words files = words();
        for (Listed file : FILES) {
            byte[] entry = asProtobuf ? protobuf(file) : plain(file);
            files.u32(entry.length).bytes(entry);
        }
        feature(recording, asProtobuf ? 132 : 128, files.toBytes());
        feature(
                recording,
                129,
                text(
                        "simpleperf_version",
                        "1.build.1",
                        "product_props",
                        "Maker:Phone:codename",
                        "android_version",
                        "15"));
        map(recording, 1, 0x70000, 0x2000, EXECUTABLE, FILES.get(0).path());
        map(recording, 1, 0x50000, 0, READABLE, FILES.get(1).path());
        map(recording, 1, 0x9000, 0, JIT_DESCRIPTION, FILES.get(2).path());
        // The callers are the first instructions of their functions, which a return address never is.
        recording.sample(PID, 2, USER, 0x70110, 0x9000, 0x50500);
        map(recording, 3, 0x9000, 0, JIT_DESCRIPTION, FILES.get(3).path());
        return recording.sample(PID, 4, USER, 0x9010, 0x50500).asPipe();
    }

    /** The kernel's symbols are one record that comes in pieces. */
    private static byte[] withKernelSymbols() {
        byte[] kallsyms =
                "ffffff8008080000 T _text\nffffff8008080100 T do_work\nffffff8008080200 T _etext\n".getBytes(UTF_8);
        byte[] whole = words().u32(32769, 0, kallsyms.length).bytes(kallsyms).toBytes();
        return start().record(32772, 0, words().bytes(Arrays.copyOf(whole, 40)))
                .record(32772, 0, words().bytes(Arrays.copyOfRange(whole, 40, whole.length)))
                .record(32773, 0, words())
                .record(32778, 0, words().u64(1).name("a note for its own debugging"))
                .kernel(KERNEL_TEXT, 0x1000)
                .sample(PID, 2, KERNEL, KERNEL_TEXT + 0x110)
                .asPipe();
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void embeddedSymbolsNameLibrariesBytecodeAndCompiledMethods(boolean asProtobuf) throws IOException {
        Profile profile = Imports.open(folder, app(asProtobuf));

        assertThat(Stacks.joined(profile))
                .containsExactly(
                        "com.example.Game.run;com.example.Game.step;game::draw",
                        "com.example.Game.run;com.example.Game.score");
        assertThat(profile.info().cpuModel()).isEqualTo("Maker Phone (Android 15)");
        assertThat(profile.diagnostics()).isEmpty();
    }

    @Test
    void itsOwnRecordsAreNoDamage() throws IOException {
        Profile profile = Imports.open(folder, withKernelSymbols());

        assertThat(Stacks.joined(profile)).containsExactly("do_work");
        assertThat(Imports.notes(profile)).doesNotContain("damaged", "unknown");
    }

    @Test
    void theOldestRecordingsListSymbolsAmongTheirRecords() throws IOException {
        RecordingBuilder recording = start().record(
                        32770, 0, words().u64(ELF, 1, 0x3000).name("/system/bin/app"))
                .record(32771, 0, words().u64(0x3100, 0x100, 1).name("main"));
        map(recording, 1, 0x70000, 0x2000, EXECUTABLE, "/system/bin/app");

        assertThat(Stacks.joined(Imports.open(
                        folder, recording.sample(PID, 2, USER, 0x70110).asPipe())))
                .containsExactly("main");
    }

    /** A thread runs, leaves its CPU at 2,000 ns, and is sampled again at 9,000 ns. */
    private static RecordingBuilder offCpu(boolean withSwitches) {
        RecordingBuilder recording = new RecordingBuilder(ByteOrder.LITTLE_ENDIAN, "aarch64");
        for (int id = 1; id <= 2; id++) {
            Words attr = words().u32(id, 64).u64(id == 1 ? 0 : 47, 1, RecordingBuilder.USUAL_FIELDS, 0, 1 << 18, 0, 0);
            recording.record(64, 0, id == 1 ? attr.u64(id) : attr);
        }
        feature(
                recording,
                129,
                text("event_type_info", "cpu-clock,1,0\nsched:sched_switch,2,47", "trace_offcpu", "true"));
        // The second event's id is told only by a record.
        recording.record(32774, 0, words().u64(1, 1, 2)).sample(PID, 1000, USER, 0x10);
        recording.record(
                RecordingBuilder.SAMPLE, 2, words().u64(2, 0x20).u32(PID, PID).u64(2000, 1, 2, USER, 0x20));
        if (withSwitches) {
            recording.sideRecord(14, 0x2000, PID, 2000, words()).sideRecord(14, 0, PID, 8000, words());
        }
        return recording.sample(PID, 9000, USER, 0x10);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aWaitLastsUntilTheThreadReturnsOrElseUntilItsNextSample(boolean withSwitches) throws IOException {
        Profile profile = Imports.open(folder, offCpu(withSwitches).asPipe());

        assertThat(profile.events()).extracting(Event::name).containsExactly("cpu-clock", "sched:sched_switch");
        assertThat(new Analyzer(profile)
                        .analyze(Query.DEFAULT.withCost(CostKind.OFF_CPU))
                        .total())
                .isEqualTo(withSwitches ? 6000 : 6999);
        assertThat(Imports.notes(profile).contains("until its thread's next sample"))
                .isEqualTo(!withSwitches);
    }

    static List<byte[]> recordings() throws IOException {
        return List.of(app(false), app(true), withKernelSymbols(), offCpu(false).asPipe());
    }

    @MethodSource("recordings")
    @FuzzTest(maxDuration = "3m")
    void anyBytesOpenOrAreRefused(byte[] recording) throws IOException {
        Imports.survives(new PerfImporter(0), folder, recording);
    }

    @Test
    @Tag("slow")
    void changedRecordingsOpenOrAreRefused() throws IOException {
        for (byte[] recording : recordings()) {
            Imports.survivesChanges(new PerfImporter(0), folder, recording);
        }
    }
}

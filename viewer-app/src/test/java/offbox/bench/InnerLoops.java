package offbox.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;
import offbox.arch.Architectures;
import offbox.bytes.Bytes;
import offbox.demangle.Demangled;
import offbox.demangle.Demangler;
import offbox.diagnostics.Progress;
import offbox.dwarf.frame.UnwindTables;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.perfdata.PerfData;
import offbox.perfdata.RecordScanner;
import offbox.profile.Profile;
import offbox.testing.Checkout;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/** The stages of a load, warm, on an example of 2,121 samples, and under the compiler that commands run with. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 5, time = 1)
@Fork(
        value = 1,
        jvmArgsAppend = {"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"})
public class InnerLoops {
    private final Path recording = Checkout.example("before.data");
    private Bytes bytes;
    private UnwindTables tables;
    private Section code;

    @Setup
    public void open() throws IOException {
        bytes = Bytes.map(recording);
        ElfFile program = ElfFile.open(Checkout.fixture("arch/x64-cpu/shop"));
        tables = new UnwindTables(program, () -> null, Architectures.named("x86_64"), damage -> {});
        code = program.section(".text");
    }

    @Benchmark
    public int scanRecords() {
        try (RecordScanner scanner = new RecordScanner(new PerfData(bytes))) {
            while (scanner.advance()) {
                // Scanning is all that is timed.
            }
            return scanner.sampleCount();
        }
    }

    @Benchmark
    public void decodeAThousandRules(Blackhole sink) {
        for (int i = 0; i < 1000; i++) {
            sink.consume(tables.ruleAt(code.address() + code.size() * i / 1000));
        }
    }

    @Benchmark
    public Profile readSamples() {
        return load(LoadOptions.Detail.NO_STACKS);
    }

    @Benchmark
    public Profile readAndUnwind() {
        return load(LoadOptions.Detail.FUNCTIONS);
    }

    @Benchmark
    public Profile readUnwindAndFindLines() {
        return load(LoadOptions.Detail.SOURCE_LINES);
    }

    @Benchmark
    public Demangled demangle() {
        return Demangler.demangle(
                "_ZNSt6vectorINSt7__cxx1112basic_stringIcSt11char_traitsIcESaIcEEESaIS5_EE9push_backERKS5_");
    }

    private Profile load(LoadOptions.Detail detail) {
        return ProfileLoader.load(recording, LoadOptions.DEFAULT.withDetail(detail), Progress.NONE);
    }
}

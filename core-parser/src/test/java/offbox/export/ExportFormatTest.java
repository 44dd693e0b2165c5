package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Filter;
import offbox.analysis.query.Query;
import offbox.profile.Function;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import offbox.profile.StackFrame;
import offbox.profile.StackQuality;
import offbox.profile.StackTable;
import offbox.testing.Profiles;
import offbox.testing.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExportFormatTest {
    private static final Profile SHOP = new Profiles()
            .thread(100, 100, "shop")
            .samples("main;price;mix* 3", "main;read@libc;sys_read@kernel 1")
            .thread(100, 101, "checksum")
            .samples("work;sum 5")
            .build();

    @TempDir
    Path folder;

    @Test
    void theNameOfTheFileChoosesTheFormat() {
        assertThat(ExportFormat.ofFileName("A.OFFBOX")).isEqualTo(ExportFormat.OFFBOX);
        assertThat(ExportFormat.ofFileName("cpu.pb.gz")).isEqualTo(ExportFormat.PPROF);
        assertThat(ExportFormat.ofFileName("a.speedscope.json")).isEqualTo(ExportFormat.SPEEDSCOPE);
        assertThat(ExportFormat.ofFileName("out.perf")).isEqualTo(ExportFormat.PERF_SCRIPT);
        assertThat(ExportFormat.ofFileName("perf.data")).isNull();
    }

    @Test
    void theRealPprofSeesEveryStackWithItsThreadAndInlining() throws IOException {
        String traces =
                pprof(SHOP, "-traces", "-unit=ns").replaceAll("-+\\+-+", "|").replaceAll("\\s+", " ");
        assertThat(traces)
                .contains("Type: cpu-clock")
                .containsPattern("thread: shop[^|]* 3ns mix \\(inline\\) price main \\|")
                .containsPattern("thread: shop[^|]* 1ns sys_read read main \\|")
                .containsPattern("tid: 101[^|]* 5ns sum work \\|");
    }

    @Test
    void theRealPprofSeesLinesAndKeepsNamesThatLookMangled() throws IOException {
        assertThat(pprof(withLeaf("<T as Drop>::drop"), "-top", "-lines", "-sample_index=samples"))
                .containsPattern("1 +100% +100% +1 +100% +<T as Drop>::drop /src/cart.rs:46");
    }

    @Test
    void speedscopeGetsAProfileForEachThreadWithTheHeaviestFirst() throws IOException {
        assertThat(text(ExportFormat.SPEEDSCOPE, SHOP, Query.DEFAULT).replace('"', '\''))
                .isEqualToIgnoringNewLines("""
                        {'$schema':'https://www.speedscope.app/file-format-schema.json','exporter':'Offbox',
                        'name':'cpu-clock','activeProfileIndex':0,'profiles':[
                        {'type':'sampled','name':'checksum (101)','unit':'nanoseconds','startValue':0,'endValue':5,
                        'samples':[[0,1]],'weights':[5]},
                        {'type':'sampled','name':'shop (100)','unit':'nanoseconds','startValue':0,'endValue':4,
                        'samples':[[2,3,4],[2,5,6]],'weights':[3,1]}],
                        'shared':{'frames':[{'name':'work','file':'app'},{'name':'sum','file':'app'},
                        {'name':'main','file':'app'},{'name':'price','file':'app'},{'name':'mix','file':'app'},
                        {'name':'read','file':'libc'},{'name':'sys_read','file':'[kernel.kallsyms]'}]}}
                        """);
    }

    @Test
    void perfScriptTextHonoursTheQuery() throws IOException {
        Query query = Query.DEFAULT.withFilter(Filter.NONE.withFocus("^read$"));
        assertThat(text(ExportFormat.PERF_SCRIPT, SHOP, query)).isEqualTo("""
                        shop 100/100 1.003000:          1 cpu-clock:\s
                        \t               0 sys_read ([kernel.kallsyms])
                        \t               0 read (/opt/libc)
                        \t               0 main (/opt/app)

                        """);
    }

    @Test
    void namesCannotBreakOrHideALineOfPerfScriptText() throws IOException {
        Profile profile = new Profiles()
                .thread(1, 1, "#a\nb")
                .cpu(3)
                .samples("(anonymous namespace)::f@my lib 1")
                .build();
        assertThat(text(ExportFormat.PERF_SCRIPT, profile, Query.DEFAULT).lines())
                .satisfiesExactly(
                        heading -> assertThat(heading).startsWith("_#a").contains("b 1/1 [003] 1.000000: "),
                        frame -> assertThat(frame).endsWith(" 0 {anonymous}::f (/opt/my_lib)"),
                        end -> assertThat(end).isEmpty());
    }

    private static Profile withLeaf(String name) {
        StackTable.Builder stacks = new StackTable.Builder();
        int function = stacks.function(new Function(Function.Kind.NAMED, name, name, 0));
        int stack = stacks.stack(StackTable.NONE, new StackFrame(function, 0x1492, false, false, "/src/cart.rs", 46));
        SampleTable samples = new SampleTable.Builder(1)
                .add(0, 0, 0, 0, 1000, stack, StackQuality.COMPLETE)
                .build();
        return new Profile.Builder(SHOP.info(), stacks.build(), samples)
                .events(SHOP.events())
                .threads(SHOP.threads())
                .binaries(SHOP.binaries())
                .build();
    }

    private String pprof(Profile profile, String... options) throws IOException {
        Files.write(folder.resolve("shop.pb.gz"), export(ExportFormat.PPROF, profile, Query.DEFAULT));
        List<String> arguments = new ArrayList<>(List.of("tool", "pprof"));
        arguments.addAll(List.of(options));
        arguments.add("shop.pb.gz");
        return Programs.run(folder, "go", arguments.toArray(String[]::new));
    }

    private static String text(ExportFormat format, Profile profile, Query query) throws IOException {
        return new String(export(format, profile, query), UTF_8);
    }

    private static byte[] export(ExportFormat format, Profile profile, Query query) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Analysis analysis = new Analyzer(profile).analyze(query);
        format.write(analysis, Handover.of("test", analysis), out);
        return out.toByteArray();
    }
}

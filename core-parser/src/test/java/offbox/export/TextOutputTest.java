package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.counters.Counters;
import offbox.analysis.query.Dimension;
import offbox.analysis.query.Query;
import offbox.analysis.query.Split;
import offbox.bytes.OutputFile.Content;
import offbox.export.TableWriter.Column;
import offbox.export.listing.SampleWriter;
import offbox.export.report.FlatReport;
import offbox.export.report.TreeReport;
import offbox.profile.Profile;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class TextOutputTest {
    private static String written(Content content) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        content.writeTo(out);
        return out.toString(UTF_8);
    }

    private static Analysis analyze(Profile profile, Split split) {
        return new Analyzer(profile).analyze(Query.DEFAULT.withSplit(split));
    }

    private static String table(Format format, String name) throws IOException {
        return written(out -> {
            try (TableWriter table = TableWriter.of(format, out, List.of(Column.right("n"), Column.left("name")))) {
                table.number(-12).text(name).endRow();
                table.decimal(Double.NaN).text(null).endRow();
            }
        });
    }

    @Test
    void aFoldedLineIsDistinctAndAHostileNameStaysOneFrame() throws IOException {
        Profile profile = new Profiles()
                .thread(1, 1, "a;b\nc")
                .samples("main;f* 1", "main;f 2", "main;f@libc 4", "[incomplete];größe 8")
                .build();
        assertThat(written(out -> FoldedWriter.write(analyze(profile, Split.COMM), out)))
                .isEqualTo("a:b\\x0ac;[incomplete];größe 8\na:b\\x0ac;main;f 7\n");
    }

    @Test
    void aFoldedLineMayBeLongerThanTheBuffer() throws IOException {
        String line = "frame;".repeat(40_000) + "leaf 3";
        assertThat(written(out -> FoldedWriter.write(analyze(Profiles.folded("a 1", line), Split.NONE), out)))
                .isEqualTo("a 1\n" + line + "\n");
    }

    @Test
    void namesStayTextInEveryFormat() throws IOException {
        String name = "=f(\"a\",\033[2J)";
        assertThat(table(Format.TEXT, name)).isEqualTo("  n  name\n-12  =f(\"a\",\\x1b[2J)\n\n");
        assertThat(table(Format.CSV, name)).isEqualTo("n,name\n-12,\"'=f(\"\"a\"\",\\x1b[2J)\"\n,\n");
        assertThat(table(Format.JSON, name))
                .isEqualTo("{\"n\":-12,\"name\":\"=f(\\\"a\\\",\\u001B[2J)\"}\n{\"n\":null,\"name\":null}\n");
        assertThat(Escape.shell(List.of("--comm", "it's $HOME", ""))).isEqualTo("--comm 'it'\\''s $HOME' ''");
    }

    @Test
    void aTreeIndentsOnlyWhereItBranches() throws IOException {
        Analysis analysis =
                analyze(Profiles.folded("start;main;a;x* 300", "start;main;b 699", "start;main;tiny 1"), Split.NONE);
        assertThat(written(out ->
                        new TreeReport(100, 0.5).write(analysis, analysis.topDown(), Counters.NONE, Format.TEXT, out)))
                .isEqualTo("""
                Total %    Total  Self %    Self  Binary  Function
                100.0 %  1.00 µs                  app     start
                100.0 %  1.00 µs                  app     main
                 69.9 %   699 ns  69.9 %  699 ns  app     |- b
                 30.0 %   300 ns                  app     `- a
                 30.0 %   300 ns  30.0 %  300 ns  app        x (inlined)
                """);
    }

    @Test
    void aReportByBinaryFitsInAMail() throws IOException {
        Analysis analysis = analyze(Profiles.folded("main;puts@libc.so.6 3", "main 1"), Split.NONE);
        FlatReport report = new FlatReport(List.of(Dimension.DSO), FlatReport.Order.BY_TOTAL, 100, 0);
        assertThat(written(out -> report.write(analysis, Format.TEXT, out))).isEqualTo("""
                Self %  Self  Total %  Total  Binary
                25.0 %  1 ns  100.0 %   4 ns  app
                75.0 %  3 ns   75.0 %   3 ns  libc.so.6
                """);
    }

    @Test
    void aSamplesFramesGoFromLeafToRootWithAGapButNoIncompleteMarker() throws IOException {
        Analysis analysis = analyze(Profiles.folded("[incomplete];[gap];mix* 1"), Split.NONE);
        assertThat(written(out -> SampleWriter.write(analysis, Format.JSON, 9, out)))
                .isEqualTo("""
                {"time_ns":1000000000,"pid":100,"tid":100,"cpu":null,"comm":"app","event":"cpu-clock","period":1,\
                "stack":"repaired","frames":[\
                {"symbol":"mix","dso":"/opt/app","address":"0x0","inlined":true,"inferred":false,"file":null,"line":null},\
                {"symbol":"[gap]","dso":null,"address":null,"inlined":false,"inferred":false,"file":null,"line":null}]}
                """);
    }
}

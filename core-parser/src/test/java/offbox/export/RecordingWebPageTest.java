package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import offbox.analysis.Analysis;
import offbox.analysis.Analyzer;
import offbox.analysis.query.Filter;
import offbox.analysis.query.MyCode;
import offbox.analysis.query.Query;
import offbox.profile.Notebook;
import offbox.testing.Browser;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecordingWebPageTest {
    private static final String IMAGE = "<img src=x onerror=window.ran=1>";
    private static final String SCRIPT = "</script></svg><script>window.ran=2</script>";

    @Test
    @Tag("slow")
    void inABrowserHostileNamesStayTextAndTheTablesAndGraphWork(@TempDir Path folder) throws IOException {
        String script;
        try (InputStream in = getClass().getResourceAsStream("use-the-page.js")) {
            script = new String(in.readAllBytes(), UTF_8);
        }
        Path page = Files.writeString(
                folder.resolve("page.html"),
                page(Query.DEFAULT).replace("</body>", "<script>" + script + "</script></body>"));

        Matcher notes = Pattern.compile("data-notes=\"([^\"]*)\"")
                .matcher(Browser.open(page, "--window-size=1400,900", "--dump-dom"));

        assertThat(notes.find()).isTrue();
        assertThat(URLDecoder.decode(notes.group(1), UTF_8).lines())
                .containsExactly(
                        "ran: nothing",
                        "foreign elements: 0",
                        "title: <!--" + SCRIPT,
                        "item: " + IMAGE + " takes 50.0 % of the CPU time (50 ns).",
                        "item: From the start to 49.5 ms the program does something else: " + IMAGE
                                + " takes 100.0 % then, and 0.0 % at other times.",
                        "item: " + SCRIPT + " takes 20.0 % of the CPU time (20 ns).",
                        "item: ]]>&\"' takes 10.0 % of the CPU time (10 ns).",
                        "item: </div>" + IMAGE,
                        "hottest: " + IMAGE + " | " + SCRIPT + " | ]]>&\"'",
                        "coolest: main",
                        "found: " + IMAGE,
                        "zoomed to: 100 %");
    }

    @Test
    void aFilteredPageTellsNothingOfTheRest() throws IOException {
        String page = page(Query.DEFAULT.withFilter(Filter.NONE.withFocus("^step7$")));

        assertThat(page).contains("step7").doesNotContain("step8", "Findings");
    }

    private static String page(Query query) throws IOException {
        List<String> stacks =
                new ArrayList<>(List.of("main;" + IMAGE + " 50", "main;" + SCRIPT + " 20", "main;]]>&\"' 10"));
        IntStream.range(0, 20).forEach(step -> stacks.add("main;step" + step + " 1"));
        Analysis analysis = new Analyzer(Profiles.folded(stacks.toArray(String[]::new))).analyze(query);
        Notebook notes = new Notebook(List.of(), List.of(new Notebook.Note("</div>" + IMAGE, SCRIPT + "@app", 0, 0)));
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        RecordingWebPage.write(analysis, new Handover("<!--" + SCRIPT, notes, MyCode.UNCORRECTED), out);
        return out.toString(UTF_8);
    }
}

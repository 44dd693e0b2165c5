package offbox.export;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import javax.xml.xpath.XPathConstants;
import javax.xml.xpath.XPathExpressionException;
import javax.xml.xpath.XPathFactory;
import offbox.analysis.Analyzer;
import offbox.analysis.flame.FlameColors;
import offbox.analysis.query.CostKind;
import offbox.analysis.query.Query;
import offbox.testing.Browser;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

@Tag("slow")
class FlameSvgTest {
    private static final String[] STACKS = {
        "main;operator<<;a&b 50", "main;a&b 10", "main;</script>;]]> 1", "main;</script> 1", "main 38"
    };

    private static String svg(String title, String... stacks) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        new FlameSvg(
                        new Analyzer(Profiles.folded(stacks))
                                .analyze(Query.DEFAULT.withCost(CostKind.SAMPLES))
                                .topDown(),
                        new FlameColors(FlameColors.Scheme.FUNCTION, false))
                .title(title, "")
                .write(out);
        return out.toString(UTF_8);
    }

    private static List<String> texts(String svg, String path) throws XPathExpressionException {
        NodeList found = (NodeList) XPathFactory.newInstance()
                .newXPath()
                .evaluate(path, new InputSource(new StringReader(svg)), XPathConstants.NODESET);
        return IntStream.range(0, found.getLength())
                .mapToObj(at -> found.item(at).getTextContent())
                .toList();
    }

    @Test
    void withoutItsScriptItHasLabelsAndTooltips() throws Exception {
        String svg = svg("\"><b>\0", STACKS);
        assertThat(texts(svg, "//*[@id='frames']//*[local-name()='text']")).contains("main", "operator<<", "a&b");
        assertThat(texts(svg, "//*[local-name()='title']"))
                .contains("</script>\n2 samples (2.0 %)\nself 1 sample (1.0 %)\nin app");
        assertThat(texts(svg, "//*[@id='title']")).containsExactly("\"><b>\\x00");
    }

    @Test
    void theOrderOfTheSamplesDoesNotChangeAByte() throws IOException {
        assertThat(svg("t", "main;b 1", "main;a@libc 1")).isEqualTo(svg("t", "main;a@libc 1", "main;b 1"));
    }

    @Test
    void itKnowsWhenFramesWereTooNarrowToDraw() throws Exception {
        assertThat(texts(svg("t", STACKS), "/*/@data-complete")).containsExactly("true");
        assertThat(texts(svg("t", "main;wide 50000", "main;narrow 1"), "/*/@data-complete"))
                .containsExactly("false");
    }

    @Test
    void anEmptyGraphSaysSo() throws Exception {
        assertThat(texts(svg("t"), "//*[local-name()='text']")).anyMatch(text -> text.startsWith("Nothing to show"));
    }

    @Test
    void inABrowserItShowsDetailsZoomsAndSearches(@TempDir Path folder) throws IOException {
        try (InputStream script = getClass().getResourceAsStream("use-the-graph.js")) {
            Files.copy(script, folder.resolve("use.js"));
        }
        Path page = Files.writeString(
                folder.resolve("flame.svg"), svg("t", STACKS).replace("</svg>", "<script href=\"use.js\"/></svg>"));
        Matcher notes = Pattern.compile("data-notes=\"([^\"]*)\"")
                .matcher(Browser.open(page, "--window-size=1500,600", "--dump-dom"));
        assertThat(notes.find()).isTrue();
        assertThat(URLDecoder.decode(notes.group(1), UTF_8).lines())
                .containsExactly(
                        "fills the window: true",
                        "hover: a&b  ·  10 samples (10.0 %)  ·  self 10 samples (10.0 %)  ·  in app",
                        "before: 2 1",
                        "zoomed: 100 50: all main </script> ]]>",
                        "reset: 2",
                        "search operator<<: Matched 50.0 %: operator<<",
                        "search ^(a&b|operator..)$: Matched 60.0 %: a&b operator<< a&b",
                        "search absent(: No match: ",
                        "escape: 0 dim");
    }
}

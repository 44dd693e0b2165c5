package offbox.export.diff;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.analysis.Analyzer;
import offbox.analysis.diff.Comparer;
import offbox.analysis.diff.Comparison;
import offbox.analysis.diff.stats.Normalization;
import offbox.analysis.query.Query;
import offbox.testing.Browser;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DiffWebPageTest {
    private static final String IMAGE = "<img src=x onerror=window.ran=1>";
    private static final String SCRIPT = "</script></svg><script>window.ran=2</script>";
    private static final String READ_THE_PAGE = """
<script>
const all = (selector) => [...document.querySelectorAll(selector)];
const box = all("#frames > *").find((each) => each.querySelector("title").textContent.startsWith("<img"));
document.body.dataset.notes = encodeURIComponent([
  window.ran ?? "nothing ran",
  all("img, iframe, link, [src], [href]").length + " foreign elements",
  all("h1")[0].textContent,
  all(".item > div > div")[0].textContent,
  all("tbody tr")[0].cells[7].textContent,
  box.querySelector("title").textContent.split("\\n")[1]].join("\\n"));
</script></body>""";

    @Test
    @Tag("slow")
    void inABrowserItShowsTheCauseAndHostileNamesStayText(@TempDir Path folder) throws IOException {
        Comparison comparison =
                new Comparer(profile(100), profile(400)).compare(Query.DEFAULT, Query.DEFAULT, Normalization.NONE);
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        DiffWebPage.write(comparison, "<!--", SCRIPT, out);
        Path page = Files.writeString(
                folder.resolve("page.html"), out.toString(UTF_8).replace("</body>", READ_THE_PAGE));

        Matcher notes = Pattern.compile("data-notes=\"([^\"]*)\"").matcher(Browser.open(page, "--dump-dom"));
        assertThat(notes.find()).isTrue();
        assertThat(URLDecoder.decode(notes.group(1), UTF_8).lines())
                .containsExactly(
                        "nothing ran",
                        "0 foreign elements",
                        SCRIPT + " against <!--",
                        IMAGE + " is slower. Its own cost went from 100 ns to 400 ns.",
                        IMAGE,
                        "slower: +300 ns, ×4.00 (3.21 – 5.03)");
    }

    private static Analyzer profile(int samples) {
        return new Analyzer(Profiles.folded("main;" + IMAGE + " " + samples, "main;" + SCRIPT + " 300"));
    }
}

package offbox.demangle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import offbox.testing.Programs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Compares with the real c++filt. */
class AgreementWithBinutilsTest {
    @TempDir
    Path folder;

    @Test
    void theStandardLibraryReadsAsCxxfiltPrintsIt() throws IOException {
        String library =
                Programs.run(folder, "g++", "-print-file-name=libstdc++.a").trim();
        List<String> symbols = Programs.run(folder, "nm", "--just-symbols", library)
                .lines()
                .filter(symbol -> symbol.startsWith("_Z") || symbol.startsWith("_R"))
                .distinct()
                .toList();
        Files.write(folder.resolve("symbols"), symbols);
        List<String> expected =
                Programs.run(folder, "sh", "-c", "c++filt < symbols").lines().toList();

        List<String> differing = IntStream.range(0, symbols.size())
                .filter(i -> !Demangler.demangle(symbols.get(i)).full().equals(expected.get(i)))
                .mapToObj(symbols::get)
                .toList();

        assertThat(symbols).hasSizeGreaterThan(1000);
        assertThat(differing).hasSizeLessThanOrEqualTo(symbols.size() / 200);
    }
}

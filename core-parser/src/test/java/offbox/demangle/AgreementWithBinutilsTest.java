package offbox.demangle;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import offbox.testing.Prerequisites;
import offbox.testing.Programs;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** At least 99.5 % of real symbols read as the real c++filt prints them. */
@Tag("slow")
class AgreementWithBinutilsTest {
    private static final String RUST = """
            use std::collections::BTreeMap;
            fn size<const N: usize, const B: bool>(bytes: [u8; N]) -> usize { bytes.len() + B as usize }
            fn main() {
                let mut sizes: BTreeMap<String, Vec<usize>> = BTreeMap::new();
                for word in std::env::args() { sizes.entry(word).or_default().push(size::<2, true>([1, 2])); }
                let length: Box<dyn Fn(&str) -> usize + Send> = Box::new(|text| text.len());
                println!("{:?} {:?}", sizes, std::thread::spawn(move || length("a")).join().ok());
            }
            """;

    @TempDir
    Path folder;

    @Test
    void theStandardLibrary() throws IOException {
        assertAgreement("_Z", 5000, "nm --just-symbols $(g++ -print-file-name=libstdc++.a)", "");
    }

    @Test
    void llvm() throws IOException {
        String library = Programs.run(
                        folder, "ldd", Prerequisites.program("llvm-nm").toString())
                .replaceFirst("(?s).*=> (/\\S*libLLVM\\S*).*", "$1");
        Prerequisites.require(library.startsWith("/"), "llvm-nm does not use libLLVM");

        assertAgreement("_Z", 20_000, "nm --just-symbols --dynamic --without-symbol-versions " + library, "");
    }

    @Test
    void aRustProgramWithLegacyNames() throws IOException {
        buildRust("legacy");

        assertAgreement("_Z", 200, "nm --just-symbols program", "");
    }

    @Test
    void aRustProgramWithV0Names() throws IOException {
        buildRust("v0");

        assertAgreement("_R", 200, "nm --just-symbols program", "--no-verbose");
    }

    /** rustup finds its compiler through the home folder. Only unstable options can ask for legacy names by name. */
    private void buildRust(String mangling) throws IOException {
        Files.writeString(folder.resolve("program.rs"), RUST);
        String rustup = System.getenv().getOrDefault("RUSTUP_HOME", System.getProperty("user.home") + "/.rustup");
        Programs.run(
                folder,
                "env",
                "RUSTUP_HOME=" + rustup,
                "RUSTC_BOOTSTRAP=1",
                Prerequisites.program("rustc").toString(),
                "-Zunstable-options",
                "-Csymbol-mangling-version=" + mangling,
                "program.rs");
    }

    private void assertAgreement(String prefix, int least, String lister, String options) throws IOException {
        List<String> symbols = Programs.run(folder, "sh", "-c", lister)
                .lines()
                .filter(symbol -> symbol.startsWith(prefix))
                .distinct()
                .toList();
        Files.write(folder.resolve("symbols"), symbols);
        List<String> expected = Programs.run(folder, "sh", "-c", "c++filt " + options + " < symbols")
                .lines()
                .toList();

        List<String> differing = IntStream.range(0, symbols.size())
                .filter(i -> !Demangler.demangle(symbols.get(i)).full().equals(expected.get(i)))
                .mapToObj(symbols::get)
                .toList();

        assertThat(symbols).hasSizeGreaterThan(least);
        assertThat(differing).hasSizeLessThanOrEqualTo(symbols.size() / 200);
    }
}

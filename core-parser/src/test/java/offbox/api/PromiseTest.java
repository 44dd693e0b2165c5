package offbox.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import offbox.testing.Checkout;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the manual promises of offbox.api. */
@Tag("slow")
class PromiseTest {
    @Test
    void theManualsExampleCompilesAndPrintsWhatTheManualSays(@TempDir Path folder) throws Exception {
        Path source = Files.writeString(folder.resolve("Hottest.java"), block("java"));
        Process example = new ProcessBuilder(
                        Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                        "-cp",
                        System.getProperty("java.class.path"),
                        source.toString(),
                        Checkout.example("before.data").toString())
                .redirectErrorStream(true)
                .start();

        assertThat(example.inputReader().lines())
                .containsExactlyElementsOf(block("text").lines().toList());
        assertThat(example.waitFor()).isZero();
    }

    /** A line is added to the list with each new member, and none is ever changed or removed. */
    @Test
    void theMembersAreThoseThatWerePromised() throws IOException {
        assertThat(members()).containsExactlyInAnyOrderElementsOf(Files.readAllLines(Checkout.fixture("api.txt")));
    }

    @Test
    void noInternalTypeShowsThrough() {
        assertThat(members()).isNotEmpty().noneMatch(member -> member.matches(".*offbox\\.(?!api\\.).*"));
    }

    private static List<String> members() {
        return new ClassFileImporter()
                .importPackages("offbox.api").stream()
                        .map(JavaClass::reflect)
                        .filter(type -> Modifier.isPublic(type.getModifiers()))
                        .flatMap(PromiseTest::members)
                        .toList();
    }

    private static Stream<String> members(Class<?> type) {
        return Stream.of(
                        Stream.of(type.getMethods()).map(Method::toGenericString),
                        Stream.of(type.getConstructors()).map(constructor -> constructor.toGenericString()),
                        Stream.of(type.getFields()).map(Field::toGenericString))
                .flatMap(members -> members)
                .filter(member -> member.contains("offbox."));
    }

    private static String block(String language) throws IOException {
        String manual = Files.readString(Checkout.root().resolve("docs/api.md"));
        int start = manual.indexOf("```" + language + "\n") + language.length() + 4;
        return manual.substring(start, manual.indexOf("```", start));
    }
}

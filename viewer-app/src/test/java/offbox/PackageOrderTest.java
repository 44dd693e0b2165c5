package offbox;

import static com.tngtech.archunit.core.domain.JavaCall.Predicates.target;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.type;
import static com.tngtech.archunit.core.domain.properties.HasOwner.Predicates.With.owner;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.classes;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.GeneralCodingRules.ACCESS_STANDARD_STREAMS;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import com.tngtech.archunit.library.dependencies.SlicesRuleDefinition;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.control.ScrollPane;
import org.jspecify.annotations.NullMarked;
import org.junit.jupiter.api.Test;

/** The layers and names of docs/architecture.md. */
class PackageOrderTest {
    /** Each may use only those before it. */
    private static final List<String> ORDER = Stream.of(
                    "diagnostics bytes text tasks arch elf binaries profile perfdata dwarf demangle sources symbols process unwind store load analysis annotate export collect api viewer cli"
                            .split(" ", -1))
            .map(name -> "offbox." + name + "..")
            .toList();

    private static final int MOST_FILES = 29;
    private static final JavaClasses ALL = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("offbox");

    @Test
    void eachPackageUsesOnlyThoseBeforeIt() {
        classes().should().resideInAnyPackage(ORDER.toArray(String[]::new)).check(ALL);
        for (int i = 0; i < ORDER.size() - 1; i++) {
            noClasses()
                    .that()
                    .resideInAPackage(ORDER.get(i))
                    .should()
                    .dependOnClassesThat()
                    .resideInAnyPackage(ORDER.subList(i + 1, ORDER.size()).toArray(String[]::new))
                    .check(ALL);
        }
    }

    @Test
    void subPackagesFormNoCycle() {
        SlicesRuleDefinition.slices()
                .matching("offbox.(**)")
                .should()
                .beFreeOfCycles()
                .check(ALL);
    }

    @Test
    void theLibraryHasNoWindowAndPrintsNothing() {
        noClasses()
                .that()
                .resideOutsideOfPackages("offbox.viewer..", "offbox.cli..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("javafx..", "java.awt..")
                .orShould(ACCESS_STANDARD_STREAMS)
                .check(ALL);
    }
    /** The API has names of its own for what it offers of the model. */
    @Test
    void noClassNameIsUsedTwice() {
        assertThat(files().filter(file -> !file.getPackageName().equals("offbox.api"))
                        .map(JavaClass::getSimpleName))
                .doesNotHaveDuplicates();
    }

    @Test
    void noPackageHasThirtyFiles() {
        assertThat(files().collect(Collectors.groupingBy(JavaClass::getPackageName, Collectors.counting())))
                .allSatisfy((name, count) -> assertThat(count).as(name).isLessThanOrEqualTo(MOST_FILES));
    }

    @Test
    void everyPackageIsNullMarked() {
        assertThat(ALL.stream().map(JavaClass::getPackage).distinct())
                .allMatch(found -> found.isAnnotatedWith(NullMarked.class));
    }

    @Test
    void everyScrollPaneIsAScroller() {
        noClasses()
                .that()
                .doNotHaveSimpleName("Scroller")
                .should()
                .callConstructorWhere(target(owner(type(ScrollPane.class))))
                .check(ALL);
    }

    private static Stream<JavaClass> files() {
        return ALL.stream()
                .filter(JavaClass::isTopLevelClass)
                .filter(file -> !file.getSimpleName().equals("package-info"));
    }
}

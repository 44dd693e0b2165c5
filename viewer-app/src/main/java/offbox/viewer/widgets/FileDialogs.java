package offbox.viewer.widgets;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.stage.DirectoryChooser;
import javafx.stage.FileChooser;
import javafx.stage.Stage;
import javafx.stage.Window;
import org.jspecify.annotations.Nullable;

/** Asks the user for a file. Tests answer through {@link #answerWith}, since no robot can reach a native dialog. */
public final class FileDialogs {
    public interface Answers {
        Optional<Path> answer(String title);

        default List<Path> answerSeveral(String title) {
            return answer(title).stream().toList();
        }
    }

    private static final String LAST_FOLDER = "offbox.lastFolder";

    private FileDialogs() {}

    public static void answerWith(Scene scene, Answers answers) {
        scene.getProperties().put(Answers.class, answers);
    }

    /** The folder in which the next dialog of this scene opens. */
    public static void startIn(Scene scene, @Nullable Path folder) {
        scene.getProperties().put(LAST_FOLDER, folder);
    }

    public static Optional<Path> open(Node owner, String title) {
        return ask(owner, title, () -> fileChooser(owner, title).showOpenDialog(window(owner)));
    }

    /** One file or more; none if the user cancels. */
    public static List<Path> openSeveral(Node owner, String title) {
        Scene scene = owner.getScene();
        List<Path> chosen = scene.getProperties().get(Answers.class) instanceof Answers answers
                ? answers.answerSeveral(title)
                : Objects.requireNonNullElse(
                                fileChooser(owner, title).showOpenMultipleDialog(window(owner)), List.<File>of())
                        .stream()
                        .map(File::toPath)
                        .toList();
        chosen.stream().findFirst().ifPresent(path -> startIn(scene, path.getParent()));
        return chosen;
    }

    public static Optional<Path> folder(Node owner, String title) {
        return ask(owner, title, () -> {
            DirectoryChooser chooser = new DirectoryChooser();
            chooser.setTitle(title);
            chooser.setInitialDirectory(lastFolder(owner));
            return chooser.showDialog(window(owner));
        });
    }

    public static Optional<Path> save(Node owner, String title, String suggestedName) {
        return ask(owner, title, () -> {
            FileChooser chooser = fileChooser(owner, title);
            chooser.setInitialFileName(suggestedName);
            return chooser.showSaveDialog(window(owner));
        });
    }

    private static Optional<Path> ask(Node owner, String title, Supplier<@Nullable File> dialog) {
        Scene scene = owner.getScene();
        Optional<Path> chosen = scene.getProperties().get(Answers.class) instanceof Answers answers
                ? answers.answer(title)
                : Optional.ofNullable(dialog.get()).map(File::toPath);
        chosen.ifPresent(path -> startIn(scene, path.getParent()));
        return chosen;
    }

    private static FileChooser fileChooser(Node owner, String title) {
        FileChooser chooser = new FileChooser();
        chooser.setTitle(title);
        chooser.setInitialDirectory(lastFolder(owner));
        return chooser;
    }

    private static @Nullable File lastFolder(Node owner) {
        return owner.getScene().getProperties().get(LAST_FOLDER) instanceof Path folder && Files.isDirectory(folder)
                ? folder.toFile()
                : null;
    }

    /** JavaFX makes a dialog's owner unresizable, and window managers on Linux un-maximize such a window. */
    private static @Nullable Window window(Node owner) {
        Window window = owner.getScene().getWindow();
        return window instanceof Stage stage
                        && stage.isMaximized()
                        && System.getProperty("os.name").equals("Linux")
                ? null
                : window;
    }
}

package offbox.viewer.widgets;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import javafx.scene.Node;
import javafx.scene.Scene;
import javafx.scene.control.MenuItem;
import javafx.scene.image.Image;
import offbox.bytes.OutputFile;
import offbox.diagnostics.Failures;
import offbox.viewer.jobs.BackgroundWork;
import offbox.viewer.picture.Figure;
import offbox.viewer.picture.Png;
import offbox.viewer.theme.Theme;

/** Asks for a file, writes it whole or not at all off the UI thread, and says how that went. */
public final class Exports {
    private static final String INPUTS = "offbox.inputs";

    public interface Content<T> {
        void writeTo(T out) throws IOException;
    }

    private Exports() {}

    /** Names the files that no export from this scene may replace. */
    public static void protect(Scene scene, Path input) {
        inputs(scene).files().add(input);
    }

    public static void bytes(Node owner, String title, String suggestedName, Content<OutputStream> content) {
        List<Path> inputs = List.copyOf(inputs(owner.getScene()).files());
        // The pane may be gone by the time the file is written.
        Node root = owner.getScene().getRoot();
        FileDialogs.save(owner, title, suggestedName)
                .ifPresent(file -> BackgroundWork.run(
                        () -> {
                            OutputFile.write(file, inputs, content::writeTo);
                            return file;
                        },
                        written -> Notices.done(root, "Saved " + written),
                        failure -> Notices.problem(root, Failures.explain(failure))));
    }

    /** In UTF-8. */
    public static void text(Node owner, String title, String suggestedName, Content<Writer> content) {
        bytes(owner, title, suggestedName, out -> {
            Writer writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
            content.writeTo(writer);
            writer.flush();
        });
    }

    /** A picture of a graph and its legend as they are on screen, at twice the size. */
    public static void png(String stem, Node... parts) {
        Image image = figure(parts).image();
        bytes(parts[0], "Export as PNG", stem + ".png", out -> Png.write(image, out));
    }

    /** The same as shapes and text. */
    public static void svg(String stem, Node... parts) {
        text(parts[0], "Export as SVG", stem + ".svg", figure(parts).svg()::write);
    }

    /** The two menu items of a graph. The stem is the file's name without its ending. */
    public static MenuItem[] items(String stem, Node... parts) {
        return new MenuItem[] {
            Buttons.item("Export SVG…", () -> svg(stem, parts)), Buttons.item("Export PNG…", () -> png(stem, parts))
        };
    }

    private static Figure figure(Node... parts) {
        return new Figure(List.of(parts), Theme.paletteOf(parts[0]).getValue().background());
    }

    private record Inputs(Set<Path> files) {}

    private static Inputs inputs(Scene scene) {
        return (Inputs) scene.getProperties().computeIfAbsent(INPUTS, key -> new Inputs(new LinkedHashSet<>()));
    }
}

package offbox.viewer.help;

import java.nio.file.Path;
import java.util.Objects;
import javafx.geometry.Insets;
import javafx.scene.Node;
import javafx.scene.image.ImageView;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import offbox.text.Units;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.Page;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.Facts;
import offbox.viewer.widgets.Labels;
import offbox.viewer.widgets.Logo;
import offbox.viewer.widgets.Scroller;

/** The version, what Offbox runs on, where it keeps its files, and the licence. */
public final class AboutPage extends Scroller implements Page {
    public AboutPage() {
        ImageView logo = new ImageView(Logo.image(128));
        logo.setFitWidth(64);
        logo.setFitHeight(64);
        String version =
                Objects.requireNonNullElse(AboutPage.class.getPackage().getImplementationVersion(), "(not packaged)");
        Path home = Path.of(System.getProperty("user.home"));
        Facts facts = new Facts()
                .add("Java", System.getProperty("java.version") + ", " + System.getProperty("java.vendor"))
                .add("JavaFX", System.getProperty("javafx.runtime.version", ""))
                .add(
                        "System",
                        System.getProperty("os.name") + " " + System.getProperty("os.version") + ", "
                                + System.getProperty("os.arch"))
                .add("Memory limit", Units.bytes(Runtime.getRuntime().maxMemory()))
                .add(
                        "Settings",
                        Settings.folder(System.getenv(), System.getProperty("os.name"), home)
                                .toString())
                .add(
                        "Licence",
                        "Apache License 2.0. NOTICE.md, which comes with Offbox, credits the libraries that it uses.");
        VBox card = new VBox(
                Spacing.M,
                logo,
                Labels.of("Offbox " + version, "heading"),
                Labels.wrapping("Opens Linux perf recordings on any desktop.", "muted"),
                facts);
        card.getStyleClass().add("panel");
        card.setMaxSize(560, USE_PREF_SIZE);
        StackPane centred = new StackPane(card);
        centred.setPadding(new Insets(Spacing.XL));
        setContent(centred);
        setFitToHeight(true);
    }

    @Override
    public String title() {
        return "About";
    }

    @Override
    public Node node() {
        return this;
    }
}

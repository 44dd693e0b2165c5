package offbox.viewer.symbols;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import javafx.scene.Node;
import javafx.scene.control.Button;
import offbox.diagnostics.Diagnostic;
import offbox.viewer.state.RecordingState;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.DiagnosticView;
import offbox.viewer.widgets.FileDialogs;
import offbox.viewer.widgets.Prompt;
import org.kordamp.ikonli.feather.Feather;

/** The ways to add symbols, which the command line has as flags and the window as buttons. */
public enum Remedy {
    ARCHIVE("--archive", "Add archive…", Feather.ARCHIVE),
    ROOT("--sysroot", "Add root…", Feather.HARD_DRIVE),
    FILE("--symbols", "Add file…", Feather.FILE_PLUS),
    FOLDER("--symbols", "Add folder…", Feather.FOLDER_PLUS),
    KALLSYMS("--kallsyms", "Add kallsyms…", Feather.LIST),
    VMLINUX("--vmlinux", "Add vmlinux…", Feather.CPU),
    SERVER("--debuginfod", "Add debuginfod server…", Feather.SERVER);

    private static final String FLAG = "--(archive|sysroot|symbols|kallsyms|vmlinux|debuginfod)\\b";
    private static final Pattern WITH_FLAGS = Pattern.compile(" (with|by) " + FLAG + "((,| or|, or) " + FLAG + ")*");

    private final String flag;
    final String text;
    final Feather icon;

    Remedy(String flag, String text, Feather icon) {
        this.flag = flag;
        this.text = text;
        this.icon = icon;
    }

    /** A diagnostic with a button in place of each flag that its remedy names. */
    public static DiagnosticView view(RecordingState state, Diagnostic diagnostic) {
        String remedy = diagnostic.remedy();
        if (remedy == null || !SymbolsPane.takesSymbols(state.source())) {
            return new DiagnosticView(diagnostic);
        }
        return new DiagnosticView(
                diagnostic.message(), diagnostic.severity(), withoutFlags(remedy), buttons(state, remedy));
    }

    public static String withoutFlags(String remedy) {
        return WITH_FLAGS.matcher(remedy).replaceAll("");
    }

    /** One for each flag that a text names. */
    public static List<Button> buttons(RecordingState state, String remedy) {
        return Arrays.stream(values())
                .filter(each -> remedy.contains(each.flag))
                .map(each -> each.button(state))
                .toList();
    }

    Button button(RecordingState state) {
        Button button = Buttons.text(text, icon, () -> {});
        button.setOnAction(event -> ask(button, state));
        button.getStyleClass().add("small");
        return button;
    }

    void ask(Node owner, RecordingState state) {
        if (this == SERVER) {
            Prompt.ask(
                    owner,
                    "Add a debuginfod server",
                    "Offbox sends it the build ids of the binaries that it lacks.",
                    "https://",
                    "Add",
                    address -> {
                        List<String> servers =
                                new ArrayList<>(state.source().symbols().debuginfod());
                        servers.add(address);
                        state.resolveAgain(
                                GivenSource.withServers(state.source().symbols(), servers));
                    });
            return;
        }
        String title = text.replace("…", "");
        GivenSource.Kind kind = GivenSource.Kind.valueOf(flag.substring(2).toUpperCase(Locale.ROOT));
        (this == ROOT || this == FOLDER ? FileDialogs.folder(owner, title) : FileDialogs.open(owner, title))
                .ifPresent(path -> state.resolveAgain(
                        new GivenSource(kind, path).addedTo(state.source().symbols())));
    }
}

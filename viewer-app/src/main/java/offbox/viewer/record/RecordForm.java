package offbox.viewer.record;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import offbox.collect.Packer;
import offbox.collect.RecordRequest;
import offbox.collect.SshHost;
import offbox.viewer.settings.Settings;
import org.jspecify.annotations.Nullable;

/** What the user has entered on the Record page, and the request that it stands for. */
final class RecordForm {
    private static final String KEY = "record.";

    enum Place {
        HERE,
        SSH
    }

    enum Subject {
        COMMAND,
        PROCESS
    }

    enum Kind {
        CPU("Samples where the program spends its time on a CPU."),
        SYSCALLS("Traces every system call with its caller. It usually needs root."),
        WAITING("CPU samples, and every wait with its stack. It usually needs root.");

        final String description;

        Kind(String description) {
            this.description = description;
        }
    }

    final ObjectProperty<Place> place = new SimpleObjectProperty<>();
    final ObjectProperty<Subject> subject = new SimpleObjectProperty<>(Subject.COMMAND);
    final ObjectProperty<Kind> kind = new SimpleObjectProperty<>();

    /** The last word is the machine, and any before it are options for ssh. */
    final StringProperty host = new SimpleStringProperty("");

    final StringProperty command = new SimpleStringProperty("");
    final StringProperty pid = new SimpleStringProperty("");
    final StringProperty duration = new SimpleStringProperty("");
    final StringProperty frequency = new SimpleStringProperty(Integer.toString(RecordRequest.DEFAULT_FREQUENCY));
    final StringProperty stackBytes = new SimpleStringProperty(Integer.toString(RecordRequest.DEFAULT_STACK_BYTES));
    final StringProperty perf = new SimpleStringProperty("perf");
    final StringProperty folder = new SimpleStringProperty(defaultFolder());

    private final Settings settings;
    private final Map<String, StringProperty> remembered = Map.of(
            "host",
            host,
            "command",
            command,
            "frequency",
            frequency,
            "stack",
            stackBytes,
            "perf",
            perf,
            "folder",
            folder);

    /** Starts as the last recording was made. */
    RecordForm(Settings settings) {
        this.settings = settings;
        boolean linux = System.getProperty("os.name").equals("Linux");
        place.set(settings.choice(KEY + "place", linux ? Place.HERE : Place.SSH));
        kind.set(settings.choice(KEY + "kind", Kind.CPU));
        remembered.forEach((name, field) -> field.set(settings.text(KEY + name, field.get())));
    }

    void remember() {
        settings.set(KEY + "place", place.get());
        settings.set(KEY + "kind", kind.get());
        remembered.forEach((name, field) -> settings.set(KEY + name, field.get()));
    }

    void onChange(Runnable action) {
        List.<ObservableValue<?>>of(
                        place, subject, kind, host, command, pid, duration, frequency, stackBytes, perf, folder)
                .forEach(field -> field.addListener((property, old, value) -> action.run()));
    }

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    RecordRequest request() {
        boolean attach = subject.get() == Subject.PROCESS;
        boolean sampled = kind.get() != Kind.SYSCALLS;
        return new RecordRequest(
                place.get() == Place.SSH ? sshHost() : null,
                perf.get().isBlank() ? "perf" : perf.get().strip(),
                attach ? List.of() : ShellWords.split(command.get()),
                attach && !pid.get().isBlank() ? number(pid, "The process id") : 0,
                kind.get() == Kind.SYSCALLS,
                kind.get() == Kind.WAITING,
                sampled ? number(frequency, "The sampling rate") : RecordRequest.DEFAULT_FREQUENCY,
                number(stackBytes, "The stack size"),
                limit());
    }

    /** A new pack in the chosen folder. */
    Path output(RecordRequest request) {
        return Path.of(folder.get().strip(), Packer.defaultName(request.host())).toAbsolutePath();
    }

    private SshHost sshHost() {
        List<String> words = ShellWords.split(host.get());
        int last = words.size() - 1;
        return last < 0 ? SshHost.named("") : new SshHost(words.get(last), words.subList(0, last));
    }

    private @Nullable Duration limit() {
        try {
            return duration.get().isBlank()
                    ? null
                    : Duration.ofMillis(Math.round(Double.parseDouble(duration.get()) * 1000));
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException("The duration must be a number of seconds, or empty.", e);
        }
    }

    private static int number(StringProperty field, String what) {
        try {
            return Integer.parseInt(field.get().strip());
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(what + " must be a whole number.", e);
        }
    }

    /** A desktop starts programs in the root folder, or in their own. */
    private static String defaultFolder() {
        Path current = Path.of("").toAbsolutePath();
        return current.getParent() != null && Files.isWritable(current)
                ? current.toString()
                : System.getProperty("user.home");
    }
}

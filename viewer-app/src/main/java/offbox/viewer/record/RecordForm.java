package offbox.viewer.record;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import javafx.beans.property.BooleanProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleBooleanProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import javafx.beans.value.ObservableValue;
import offbox.collect.Packer;
import offbox.collect.RecordEvents;
import offbox.collect.RecordEvents.StackMode;
import offbox.collect.RecordRequest;
import offbox.collect.RecordSubject;
import offbox.collect.shell.SshHost;
import offbox.profile.Activity;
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
        PROCESS,
        MACHINE
    }

    /** The one choice that earlier settings have in place of the three switches. */
    private enum Kind {
        CPU,
        SYSCALLS,
        WAITING
    }

    final ObjectProperty<Place> place = new SimpleObjectProperty<>();
    final ObjectProperty<Subject> subject = new SimpleObjectProperty<>(Subject.COMMAND);
    final ObjectProperty<StackMode> stacks = new SimpleObjectProperty<>();
    final BooleanProperty cpu = new SimpleBooleanProperty();
    final BooleanProperty syscalls = new SimpleBooleanProperty();
    final BooleanProperty waits = new SimpleBooleanProperty();
    final BooleanProperty sudo = new SimpleBooleanProperty();
    final BooleanProperty prepareRuntimes = new SimpleBooleanProperty(true);

    /** The last word is the machine, and any before it are options for ssh. */
    final StringProperty host = new SimpleStringProperty("");

    /** Never remembered. */
    final StringProperty password = new SimpleStringProperty("");

    final StringProperty command = new SimpleStringProperty("");
    final StringProperty workingFolder = new SimpleStringProperty("");
    final StringProperty pids = new SimpleStringProperty("");
    final StringProperty functions = new SimpleStringProperty("");
    final StringProperty events = new SimpleStringProperty("");
    final StringProperty duration = new SimpleStringProperty("");
    final StringProperty frequency = new SimpleStringProperty(Integer.toString(Activity.DEFAULT_FREQUENCY));
    final StringProperty stackBytes = new SimpleStringProperty("");
    final StringProperty perf = new SimpleStringProperty("perf");
    final StringProperty folder = new SimpleStringProperty(defaultFolder());

    private final Settings settings;
    private final Map<String, StringProperty> texts = Map.of(
            "host",
            host,
            "command",
            command,
            "directory",
            workingFolder,
            "functions",
            functions,
            "events",
            events,
            "frequency",
            frequency,
            "stack",
            stackBytes,
            "perf",
            perf,
            "folder",
            folder);
    private final Map<String, BooleanProperty> switches =
            Map.of("cpu", cpu, "syscalls", syscalls, "waits", waits, "sudo", sudo, "runtimes", prepareRuntimes);

    /** Starts as the last recording was made. */
    RecordForm(Settings settings) {
        this.settings = settings;
        boolean linux = System.getProperty("os.name").equals("Linux");
        place.set(settings.choice(KEY + "place", linux ? Place.HERE : Place.SSH));
        stacks.set(settings.choice(KEY + "stacks", StackMode.AUTO));
        Kind kind = settings.choice(KEY + "kind", Kind.CPU);
        cpu.set(kind != Kind.SYSCALLS);
        syscalls.set(kind == Kind.SYSCALLS);
        waits.set(kind == Kind.WAITING);
        texts.forEach((name, field) -> field.set(settings.text(KEY + name, field.get())));
        switches.forEach((name, field) -> field.set(
                Boolean.parseBoolean(settings.text(KEY + name, field.getValue().toString()))));
        // Earlier settings hold the old default, which would now overrule the choice by runtime.
        if (settings.text(KEY + "stacks", "").isEmpty()
                && stackBytes.get().equals(Integer.toString(RecordEvents.DEFAULT_STACK_BYTES))) {
            stackBytes.set("");
        }
    }

    void remember() {
        settings.set(KEY + "place", place.get());
        settings.set(KEY + "stacks", stacks.get());
        texts.forEach((name, field) -> settings.set(KEY + name, field.get()));
        switches.forEach(
                (name, field) -> settings.set(KEY + name, field.getValue().toString()));
    }

    void onChange(Runnable action) {
        List<ObservableValue<?>> fields = new ArrayList<>(List.of(place, subject, stacks, pids, duration));
        fields.addAll(texts.values());
        fields.addAll(switches.values());
        fields.forEach(field -> field.addListener((property, old, value) -> action.run()));
    }

    boolean copiesStacks() {
        return stacks.get() == StackMode.AUTO || stacks.get() == StackMode.DWARF;
    }

    /** Whether anything under "More options" differs from its default, and so must not be out of sight. */
    boolean hasUnusualOptions() {
        return !events.get().isBlank()
                || stacks.get() != StackMode.AUTO
                || !stackBytes.get().isBlank()
                || !prepareRuntimes.get()
                || !frequency.get().equals(Integer.toString(Activity.DEFAULT_FREQUENCY))
                || !perf.get().equals("perf");
    }

    /** Throws {@link IllegalArgumentException} with a message for the user. */
    RecordRequest request() {
        boolean runs = subject.get() == Subject.COMMAND;
        Set<Activity> activities = EnumSet.noneOf(Activity.class);
        Map.of(Activity.CPU, cpu, Activity.SYSCALLS, syscalls, Activity.WAITS, waits)
                .forEach((activity, chosen) -> {
                    if (chosen.get()) {
                        activities.add(activity);
                    }
                });
        List<String> words = runs ? ShellWords.split(command.get()) : List.of();
        return new RecordRequest(
                sshHost(),
                perf.get().isBlank() ? "perf" : perf.get().strip(),
                sudo.get(),
                new RecordSubject(
                        words,
                        words.isEmpty() ? "" : workingFolder.get().strip(),
                        subject.get() == Subject.PROCESS ? chosenPids() : List.of(),
                        subject.get() == Subject.MACHINE,
                        prepareRuntimes.get() ? null : Set.of()),
                new RecordEvents(
                        activities,
                        ShellWords.split(events.get()),
                        ShellWords.split(functions.get()),
                        number(frequency.get(), "The sampling rate"),
                        stacks.get(),
                        stackBytes.get().isBlank() || !copiesStacks() ? 0 : number(stackBytes.get(), "The stack size")),
                limit());
    }

    /** A new pack in the chosen folder. */
    Path output(RecordRequest request) {
        return Path.of(folder.get().strip(), Packer.defaultName(request.host())).toAbsolutePath();
    }

    /** Null for this machine. */
    @Nullable
    SshHost sshHost() {
        if (place.get() == Place.HERE) {
            return null;
        }
        List<String> words = ShellWords.split(host.get());
        if (words.isEmpty()) {
            throw new IllegalArgumentException("Give the name of the machine to reach over ssh.");
        }
        return new SshHost(words.get(words.size() - 1), words.subList(0, words.size() - 1));
    }

    private List<Integer> chosenPids() {
        return Stream.of(pids.get().split("[,\\s]+", -1))
                .filter(pid -> !pid.isEmpty())
                .map(pid -> number(pid, "The process id"))
                .toList();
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

    private static int number(String text, String what) {
        try {
            return Integer.parseUnsignedInt(text.strip());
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

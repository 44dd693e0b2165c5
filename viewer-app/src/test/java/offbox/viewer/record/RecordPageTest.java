package offbox.viewer.record;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.Button;
import javafx.scene.control.TextInputControl;
import javafx.scene.input.KeyCode;
import offbox.profile.Function;
import offbox.testing.LoopbackSshd;
import offbox.testing.Spinner;
import offbox.viewer.testing.WindowTest;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class RecordPageTest extends WindowTest {
    private Path saved;

    @BeforeEach
    void openPage() throws IOException {
        saved = Files.createDirectory(folder.resolve("saved"));
        onFx(window::record);
        answers.add(saved);
        clickOn(named("Choose a folder"));
    }

    @Test
    void theFormSaysWhatItLacksAndThenShowsThePerfLine() {
        assertThat(texts()).contains("Give a command to run, or the id of a running process.");
        assertThat(fx(() -> button("Start recording").isDisabled())).isTrue();

        clickOn(named("Command")).write("ls 'a b'");
        assertThat(texts()).anyMatch(text -> text.matches("perf record .*cpu-clock.* -- ls 'a b'"));
        assertThat(fx(() -> button("Start recording").isDisabled())).isFalse();

        clickOn("System calls").clickOn("CPU time").clickOn("Processes");
        enter("Process id", "42x");
        assertThat(texts()).contains("The process id must be a whole number.");
        enter("Process id", "42");
        assertThat(texts()).anyMatch(text -> text.matches("perf record -e raw_syscalls:sys_enter .* -p 42"));
    }

    @Test
    void stopEndsARecordingOverSshAndOpensIt() throws Exception {
        Spinner.requirePerf(folder, "cpu-clock");
        try (LoopbackSshd sshd = new LoopbackSshd(Files.createDirectory(folder.resolve("sshd")))) {
            sshd.with("perf").withBusyBox("sh", "tar", "cat", "dd", "rm");
            clickOn("Over ssh");
            enter("Host", "-F " + sshd.config() + " " + LoopbackSshd.HOST);
            enter("Command", Spinner.build(folder.resolve("spin")) + " 0 'two $words'");
            TextInputControl output = fx(() -> lookup(".text-area").query());

            clickOn("Start recording");
            waitUntil("the command's output", () -> output.getText().contains("[two $words]\nready"));
            clickOn("Stop");
            waitUntil("the result", () -> window.recording().isPresent());
        }

        assertThat(functions()).contains("main", "through_library", "burn");
        assertThat(saved.toFile().list()).singleElement().asString().matches("board-[0-9-]+\\.tar\\.zst");
    }

    @Test
    void enterRecordsACommandToItsEndAndTheFormIsRemembered() throws Exception {
        Spinner.requirePerf(folder, "cpu-clock");
        String command = Spinner.build(folder.resolve("spin")) + " 100";
        enter("Command", command);

        clickOn(named("Command")).type(KeyCode.ENTER);
        waitUntil("the result", () -> window.recording().isPresent());

        assertThat(functions()).contains("burn");
        onFx(window::record);
        assertThat(((TextInputControl) named("Command")).getText()).isEqualTo(command);
    }

    @Test
    void closingTheTabStopsPerfAndKeepsTheRecording() throws Exception {
        Spinner.requirePerf(folder, "cpu-clock");
        enter("Command", Spinner.build(folder.resolve("spin")) + " 0");
        Node close = named("Close Record");
        TextInputControl output = fx(() -> lookup(".text-area").query());

        clickOn("Start recording");
        waitUntil("the command's output", () -> output.getText().contains("ready"));
        clickOn(close);
        settle();

        assertThat(saved.toFile().list()).singleElement().asString().endsWith(".tar.zst");
        assertThat(fx(window::recording)).isEmpty();
    }

    @Test
    void aFailureShowsItsRemedyAndTheFormWorksAgain() {
        enter("Command", "true");
        enter("perf program", "/no/such/perf");

        clickOn("Start recording");

        assertThat(texts())
                .anyMatch(text -> text.contains("/no/such/perf was not found") && text.contains("apt install"));
        assertThat(named("Command").isDisabled()).isFalse();
        assertThat(saved).isEmptyDirectory();
    }

    private List<String> functions() {
        return fx(() -> window.recording().orElseThrow().profile().stacks().functions().stream()
                .map(Function::name)
                .toList());
    }

    private Button button(String text) {
        return lookup((Node node) -> node instanceof Button button && text.equals(button.getText()))
                .query();
    }

    private void enter(String field, String text) {
        TextInputControl input = (TextInputControl) named(field);
        onFx(() -> input.setText(text));
    }
}

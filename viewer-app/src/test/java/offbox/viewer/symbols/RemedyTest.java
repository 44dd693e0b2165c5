package offbox.viewer.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class RemedyTest {
    @Test
    void flagsLeaveTheSentence() {
        assertThat(Remedy.withoutFlags("Add debug files with --symbols, or name a server with --debuginfod."))
                .isEqualTo("Add debug files, or name a server.");
        assertThat(Remedy.withoutFlags("Add the build with --archive, --symbols or --sysroot. Then look."))
                .isEqualTo("Add the build. Then look.");
        assertThat(Remedy.withoutFlags("Record with --stack-size 32768.")).isEqualTo("Record with --stack-size 32768.");
    }
}

package offbox.collect.shell;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.EOFException;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RepliesTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 5, 1 << 16})
    void repliesEndAtTheMarkerHoweverTheBytesArrive(int piece) throws IOException {
        String nearMisses = "##e#en".repeat(20_000) + "#";
        Replies replies = replies(nearMisses + "#end000#end127unread#end001", piece);

        assertThat(new String(replies.readAllBytes(), US_ASCII)).isEqualTo(nearMisses);
        assertThat(replies.finish()).isZero();
        assertThat(replies.read()).isEqualTo(-1);
        assertThat(replies.finish()).isEqualTo(127);
        assertThat(replies.finish()).isEqualTo(1);
    }

    @Test
    void aReplyWithoutItsMarkerIsNeverTakenForWhole() {
        assertThatThrownBy(() -> replies("half of a file#en", 4).readAllBytes()).isInstanceOf(EOFException.class);
    }

    private static Replies replies(String text, int piece) {
        ByteArrayInputStream source = new ByteArrayInputStream(text.getBytes(US_ASCII)) {
            @Override
            public synchronized int read(byte[] into, int offset, int length) {
                return super.read(into, offset, Math.min(length, piece));
            }
        };
        return new Replies(source, "#end");
    }
}

package offbox.load.causes;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import offbox.load.waiting.Trace;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;

class CallTargetsTest {
    private static final int READ = 0;
    private static final int WRITE = 1;
    private static final int OPEN = 2;
    private static final int CLOSE = 3;
    private static final int PIPE = 22;
    private static final int DUP2 = 33;
    private static final int SOCKET = 41;
    private static final int CONNECT = 42;
    private static final int ACCEPT = 43;
    private static final int BIND = 49;
    private static final int FORK = 57;
    private static final int EXECVE = 59;
    private static final int OPENAT = 257;
    private static final int CLOSE_ON_EXEC = 0x80000;
    private static final long POINTER = 0x7000;

    private final Trace trace = new Trace().in(1).at("main");
    private final Map<Long, byte[]> pointedTo = new HashMap<>();
    private Map<Integer, String> atStart = Map.of();
    private long time;

    @Test
    void aNumberMeansTheFileThatIsOpenJustThen() {
        pointingTo("/a")
                .call(OPEN, 3, POINTER)
                .call(READ, 1, 3)
                .call(CLOSE, 0, 3)
                .call(READ, -9, 3);
        pointingTo("/b").call(OPEN, 3, POINTER).call(READ, 1, 3).call(CLOSE, 0, 3);
        call(OPEN, 3, POINTER).call(READ, 1, 3);

        assertThat(targetsOf("read")).containsExactly("/a", null, "/b", null);
    }

    @Test
    void aChildInheritsCopiesAndExecClosesThoseThatAskedForIt() {
        pointingTo("/log")
                .call(OPEN, 3, POINTER)
                .pointingTo("/secret")
                .call(OPEN, 4, POINTER, CLOSE_ON_EXEC)
                .call(FORK, 9);
        trace.inChild(9);
        call(DUP2, 1, 3, 1)
                .call(WRITE, 1, 4)
                .call(EXECVE, 0, POINTER)
                .call(WRITE, 1, 1)
                .call(WRITE, 1, 4);
        trace.in(1);
        call(WRITE, 1, 1);

        assertThat(targetsOf("write")).containsExactly("/secret", "/log", null, null);
    }

    @Test
    void aPathIsJoinedToItsFolder() {
        pointingTo("/var/db")
                .call(OPEN, 3, POINTER)
                .pointingTo("größe")
                .call(OPENAT, 4, 3, POINTER)
                .call(READ, 1, 4);

        assertThat(targetsOf("read")).containsExactly("/var/db/größe");
    }

    @Test
    void bothEndsOfAConnectionGoByTheServersAddress() {
        byte[] address = {2, 0, 0x1f, (byte) 0x90, 127, 0, 0, 1};
        call(SOCKET, 3, 2, 1).pointingTo(address).call(BIND, 0, 3, POINTER, 16);
        call(SOCKET, 4, 2, 1)
                .pointingTo(address)
                .call(CONNECT, 0, 4, POINTER, 16)
                .call(ACCEPT, 5, 3);
        call(READ, 1, 4).call(READ, 1, 5);

        assertThat(targetsOf("read")).containsExactly("tcp 127.0.0.1:8080", "tcp 127.0.0.1:8080");
    }

    @Test
    void aPipesNumbersAreWorkedOutOnlyIfDataPassesThroughBoth() {
        call(PIPE, 0, POINTER)
                .call(WRITE, 1, 4)
                .call(READ, 1, 3)
                .call(PIPE, 0, POINTER)
                .call(READ, 1, 6);

        assertThat(targetsOf("read")).containsExactly("pipe 3-4", null);
    }

    @Test
    void whatWasOpenAtTheStartIsKnownUntilRecordsAreLost() {
        atStart = Map.of(7, "/var/journal");
        call(WRITE, 1, 7);
        trace.tick(time + 3).lost(time + 5);
        call(READ, 1, 0).call(WRITE, 1, 7);

        assertThat(targetsOf("write")).containsExactly("/var/journal", null);
    }

    private CallTargetsTest pointingTo(String path) {
        return pointingTo(path.getBytes(UTF_8));
    }

    private CallTargetsTest pointingTo(byte[] bytes) {
        pointedTo.put(time + 10, bytes);
        return this;
    }

    private CallTargetsTest call(int number, long result, long... arguments) {
        time += 10;
        trace.enter(time, number, arguments).exit(time + 1, number, result);
        return this;
    }

    private List<@Nullable String> targetsOf(String name) {
        IntervalTable calls = trace.load(new ProcessFacts() {
                    @Override
                    public byte @Nullable [] onStack(int tid, long start) {
                        return pointedTo.get(start);
                    }

                    @Override
                    public Map<Integer, String> descriptorsAtStart(int pid) {
                        return atStart;
                    }
                })
                .syscalls();
        return IntStream.range(0, calls.size())
                .filter(call -> calls.name(call).equals(name))
                .<@Nullable String>mapToObj(calls.label(LabelKeys.TARGET)::text)
                .toList();
    }
}

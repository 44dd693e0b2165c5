package offbox.testing;

import static org.junit.jupiter.api.Assertions.fail;

import java.io.BufferedReader;
import java.io.File;
import java.io.IOException;
import java.io.Writer;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * A real sshd on 127.0.0.1, with throwaway keys and an ssh configuration of its own. Its sessions see only the programs
 * that the test gives them, as on a small board.
 */
public final class LoopbackSshd implements AutoCloseable {
    public static final String HOST = "board";

    private static final int ATTEMPTS = 5;

    private final Path folder;
    private Process sshd;

    /** {@code folder} is an empty one, whose path has no blanks. */
    public LoopbackSshd(Path folder) throws IOException {
        this.folder = folder;
        Path program = Prerequisites.program("sshd");
        Prerequisites.program("ssh");
        for (String key : List.of("host", "user")) {
            Programs.run(folder, "ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key);
        }
        for (Path made : List.of(home(), temp(), bin())) {
            Files.createDirectory(made);
        }
        if (System.getProperty("user.name").equals("root")) {
            // As root sshd needs this empty folder, which its service would have made.
            Files.createDirectories(Path.of("/run/sshd"));
        }
        // Another program may take the port between finding and using it.
        StringBuilder log = new StringBuilder();
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            configure(freePort());
            sshd = new ProcessBuilder(program.toString(), "-D", "-e", "-f", folder + "/sshd_config")
                    .redirectErrorStream(true)
                    .start();
            if (listens(log)) {
                return;
            }
        }
        fail("sshd did not start: " + log);
    }

    public Path config() {
        return folder.resolve("ssh_config");
    }

    public Path home() {
        return folder.resolve("home");
    }

    /** The sessions' TMPDIR. */
    public Path temp() {
        return folder.resolve("tmp");
    }

    /** The sessions' whole PATH. */
    public Path bin() {
        return folder.resolve("bin");
    }

    /** Gives sessions these programs of this machine. */
    public LoopbackSshd with(String... programs) throws IOException {
        for (String name : programs) {
            Files.createSymbolicLink(bin().resolve(name), Prerequisites.program(name));
        }
        return this;
    }

    /** Gives sessions these programs as BusyBox has them. */
    public LoopbackSshd withBusyBox(String... programs) throws IOException {
        for (String name : programs) {
            Files.createSymbolicLink(bin().resolve(name), Prerequisites.program("busybox"));
        }
        return this;
    }

    /** Ends the server's side of each connection, and leaves what runs in it alone. */
    public void dropConnections() {
        sshd.descendants()
                .filter(process -> process.info().command().orElse("").contains("/sshd"))
                .toList()
                .forEach(ProcessHandle::destroyForcibly);
    }

    @Override
    public void close() {
        sshd.descendants().toList().forEach(ProcessHandle::destroyForcibly);
        sshd.destroyForcibly().onExit().join();
        // JUnit warns of each link out of a temporary folder that it has to delete itself.
        for (File link : bin().toFile().listFiles()) {
            link.delete();
        }
    }

    private boolean listens(StringBuilder log) throws IOException {
        BufferedReader output = sshd.inputReader(StandardCharsets.UTF_8);
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            log.append(line).append('\n');
            if (line.startsWith("Server listening")) {
                Thread drain = new Thread(() -> discard(output));
                drain.setDaemon(true);
                drain.start();
                return true;
            }
        }
        return false;
    }

    private static void discard(BufferedReader output) {
        try {
            output.transferTo(Writer.nullWriter());
        } catch (IOException closed) {
            // The server has ended.
        }
    }

    private void configure(int port) throws IOException {
        Files.writeString(folder.resolve("sshd_config"), """
                ListenAddress 127.0.0.1:%2$d
                HostKey %1$s/host
                AuthorizedKeysFile %1$s/user.pub
                PidFile none
                StrictModes no
                UsePAM no
                PasswordAuthentication no
                KbdInteractiveAuthentication no
                PermitUserRC no
                SetEnv HOME=%1$s/home
                ForceCommand echo Welcome; cd %1$s/home && exec env -i HOME=%1$s/home TMPDIR=%1$s/tmp PATH=%1$s/bin \
                $SSH_ORIGINAL_COMMAND
                """.formatted(folder, port));
        Files.writeString(folder.resolve("known_hosts"), HOST + " " + Files.readString(folder.resolve("host.pub")));
        Files.writeString(config(), """
                HostName 127.0.0.1
                Port %2$d
                HostKeyAlias %3$s
                IdentityFile %1$s/user
                IdentitiesOnly yes
                IdentityAgent none
                UserKnownHostsFile %1$s/known_hosts
                BatchMode yes
                """.formatted(folder, port, HOST));
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getByAddress(new byte[] {127, 0, 0, 1}))) {
            return socket.getLocalPort();
        }
    }
}

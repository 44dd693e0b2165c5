package offbox.collect.inspect;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import offbox.collect.shell.Shell;
import offbox.collect.shell.ShellText;
import offbox.collect.shell.TargetFiles;
import offbox.perfdata.RecorderNotes.OpenDescriptor;

/** Reads from /proc what the descriptors of running processes stand for. */
public final class OpenDescriptors {
    /** One ls for all of them: a server can have many thousands. */
    private static final String LIST =
            "for pid in %s; do echo \"pid $pid\"; LC_ALL=C QUOTING_STYLE=literal ls -ln /proc/$pid/fd/; done";

    private static final Pattern LINK = Pattern.compile("l.*? (\\d+) -> (.*)");
    private static final String LISTENING = "0A";

    private OpenDescriptors() {}

    public static List<OpenDescriptor> of(Shell shell, TargetFiles files, List<Integer> pids) throws IOException {
        List<OpenDescriptor> open = new ArrayList<>();
        Map<String, String> sockets = new HashMap<>();
        int pid = 0;
        boolean tablesRead = false;
        for (String line : shell.output(LIST.formatted(ShellText.numbers(pids, " ")))
                .lines()
                .toList()) {
            Matcher link = LINK.matcher(line);
            if (line.matches("pid \\d+")) {
                pid = Integer.parseInt(line.substring("pid ".length()));
                tablesRead = false;
            } else if (link.matches()) {
                String target = link.group(2);
                if (target.startsWith("socket:") && !sockets.containsKey(target) && !tablesRead) {
                    readSockets(files, "/proc/" + pid + "/net/", sockets);
                    tablesRead = true;
                }
                open.add(
                        new OpenDescriptor(pid, Integer.parseInt(link.group(1)), sockets.getOrDefault(target, target)));
            }
        }
        return open;
    }

    private static void readSockets(TargetFiles files, String net, Map<String, String> sockets) throws IOException {
        // The tables print addresses as words of the machine's own byte order, which any program's header tells.
        boolean bigEndian = files.head("/bin/sh").startsWith("\2", 5);
        for (String protocol : List.of("tcp", "udp")) {
            sockets.putAll(internetSockets(
                    protocol, files.text(net + protocol) + "\n" + files.text(net + protocol + "6"), bigEndian));
        }
        for (String line : files.text(net + "unix").lines().toList()) {
            String[] fields = line.strip().split(" +", 8);
            if (fields.length == 8) {
                sockets.put("socket:[" + fields[6] + "]", "unix " + fields[7]);
            }
        }
    }

    /** A connection is named by the server's end, so that all of a server's clients have one target. */
    static Map<String, String> internetSockets(String protocol, String table, boolean bigEndian) throws IOException {
        List<String[]> rows = table.lines()
                .map(line -> line.strip().split(" +", -1))
                .filter(fields -> fields.length > 9 && fields[0].endsWith(":"))
                .toList();
        Set<Integer> served = rows.stream()
                .filter(fields -> fields[3].equals(LISTENING))
                .map(fields -> port(fields[1]))
                .collect(Collectors.toSet());
        Map<String, String> sockets = new HashMap<>();
        for (String[] fields : rows) {
            String end = port(fields[2]) == 0 || served.contains(port(fields[1])) ? fields[1] : fields[2];
            sockets.put("socket:[" + fields[9] + "]", protocol + " " + address(end, bigEndian) + ":" + port(end));
        }
        return sockets;
    }

    private static int port(String end) {
        return Integer.parseInt(end.substring(end.indexOf(':') + 1), 16);
    }

    private static String address(String end, boolean bigEndian) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(end.indexOf(':') / 2)
                .order(bigEndian ? ByteOrder.BIG_ENDIAN : ByteOrder.LITTLE_ENDIAN);
        for (int at = 0; bytes.hasRemaining(); at += 8) {
            bytes.putInt(Integer.parseUnsignedInt(end, at, at + 8, 16));
        }
        String text = InetAddress.getByAddress(bytes.array()).getHostAddress();
        return text.contains(":") ? "[" + text.replaceFirst("(^|:)0(:0)+(:|$)", "::") + "]" : text;
    }
}

package offbox.load.causes;

import java.nio.ByteOrder;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** Spells sockets and their addresses. The numbers are the same on all the architectures that Offbox reads. */
final class SocketNames {
    private static final int UNIX = 1;
    private static final int INET = 2;
    private static final int INET6 = 10;
    private static final int NETLINK = 16;
    private static final int TYPE_BITS = 0xf;
    private static final int STREAM = 1;
    private static final int DATAGRAM = 2;
    static final String ANY_PROTOCOL = "socket";

    private SocketNames() {}

    static String protocol(int family, int type) {
        boolean internet = family == INET || family == INET6;
        if (internet && (type & TYPE_BITS) == STREAM) {
            return "tcp";
        }
        if (internet && (type & TYPE_BITS) == DATAGRAM) {
            return "udp";
        }
        return family == UNIX ? "unix" : family == NETLINK ? "netlink" : ANY_PROTOCOL;
    }
    /** "127.0.0.1:80", "[::1]:80", "/run/db.sock" or "@abstract"; null for any other kind. */
    static @Nullable String address(Bytes address, int length) {
        int family = address.holds(0, 2) ? address.u16(0) : 0;
        Bytes network = address.withOrder(ByteOrder.BIG_ENDIAN);
        if (family == INET && address.holds(4, 4)) {
            return address.u8(4) + "." + address.u8(5) + "." + address.u8(6) + "." + address.u8(7) + ":"
                    + network.u16(2);
        }
        if (family == INET6 && address.holds(8, 16)) {
            String groups = IntStream.range(0, 8)
                    .mapToObj(group -> Integer.toHexString(network.u16(8 + 2L * group)))
                    .collect(Collectors.joining(":"));
            return "[" + groups.replaceFirst("(^|:)0(:0)+(:|$)", "::") + "]:" + network.u16(2);
        }
        if (family == UNIX && length > 3 && address.holds(0, length)) {
            return address.u8(2) == 0 ? "@" + address.string(3, length - 3L) : address.string(2, length - 2L);
        }
        return null;
    }
}

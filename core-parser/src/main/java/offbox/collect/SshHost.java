package offbox.collect;

import java.util.List;

/**
 * A machine that the user's own ssh can reach.
 *
 * @param name as ssh takes it: an alias, "user@host" or "ssh://user@host:port"
 * @param options further arguments for ssh, such as "-F", "config"
 */
public record SshHost(String name, List<String> options) {
    public SshHost {
        options = List.copyOf(options);
    }

    public static SshHost named(String name) {
        return new SshHost(name, List.of());
    }
}

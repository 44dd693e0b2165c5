package offbox.collect.shell;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/**
 * A machine that the user's own ssh can reach.
 *
 * @param name as ssh takes it: an alias, "user@host" or "ssh://user@host:port"
 * @param options further arguments for ssh, such as "-F", "config"
 */
public record SshHost(String name, List<String> options) {
    private static final Map<String, String> SETTINGS =
            Map.of("-F", "", "-o", "", "-p", "Port=", "-l", "User=", "-i", "IdentityFile=", "-J", "ProxyJump=");

    public SshHost {
        options = List.copyOf(options);
    }

    public static SshHost named(String name) {
        return new SshHost(name, List.of());
    }

    /** The options of Offbox's own commands that stand for these; ssh's short options become settings. */
    public List<String> offboxFlags() {
        List<String> flags = new ArrayList<>();
        for (Iterator<String> words = options.iterator(); words.hasNext(); ) {
            String word = words.next();
            String option = word.substring(0, Math.min(2, word.length()));
            String setting = SETTINGS.get(option);
            if (setting != null && (word.length() > 2 || words.hasNext())) {
                flags.add(option.equals("-F") ? "--ssh-config" : "--ssh-option");
                flags.add(setting + (word.length() > 2 ? word.substring(2) : words.next()));
            }
        }
        return flags;
    }

    /** ssh takes the first value that it gets for a setting, so the user's come first. */
    List<String> command(String program) {
        List<String> command = new ArrayList<>(List.of("ssh"));
        command.addAll(options);
        command.addAll(List.of("-T", "-C", "-o", "ServerAliveInterval=15"));

        command.addAll(List.of("-o", "RemoteCommand=none", "--", name, program));
        return command;
    }
}

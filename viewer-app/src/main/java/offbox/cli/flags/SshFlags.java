package offbox.cli.flags;

import java.util.ArrayList;
import java.util.List;
import offbox.cli.options.Option;
import offbox.cli.options.Options;
import offbox.collect.shell.SshHost;

/** The options that are handed on to ssh. */
public final class SshFlags {
    private final Option config;
    private final Option settings;

    public SshFlags(Options options) {
        config = options.path("--ssh-config", "FILE", "The configuration file for ssh, as its -F.");
        settings = options.text("--ssh-option", "KEY=VALUE", "A setting for ssh, as its -o: Port=2222.")
                .repeatable();
    }

    public SshHost host(String name) {
        List<String> arguments = new ArrayList<>();
        if (config.isSet()) {
            arguments.addAll(List.of("-F", config.requiredPath().toString()));
        }
        for (String setting : settings.texts()) {
            arguments.addAll(List.of("-o", setting));
        }
        return new SshHost(name, arguments);
    }
}

package offbox.viewer.shell;

import offbox.sources.SymbolOptions;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.RecordingSource;

/** Gives a recording the symbol sources that it had last time. */
final class RememberedSources {
    private RememberedSources() {}

    /** Sources that the user names now take the place of all remembered ones. */
    static RecordingSource complete(RecordingSource source, Settings settings) {
        SymbolOptions given = source.symbols();
        boolean named = !given.symbols().isEmpty()
                || !given.archives().isEmpty()
                || given.sysroot() != null
                || given.kallsyms() != null
                || given.vmlinux() != null
                || given.noHost();
        return named || source.isStandardInput()
                ? source
                : source.withSymbols(settings.symbolSources(source.file(), given.debuginfod()));
    }

    static void remember(RecordingSource source, Settings settings) {
        if (!source.isStandardInput()) {
            settings.addRecentFile(source.file());
            settings.setSymbolSources(source.file(), source.symbols());
        }
    }
}

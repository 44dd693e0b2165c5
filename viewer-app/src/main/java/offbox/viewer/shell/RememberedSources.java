package offbox.viewer.shell;

import offbox.sources.SymbolOptions;
import offbox.viewer.settings.Settings;
import offbox.viewer.state.RecordingSource;

/** Gives a recording the symbol sources and source folders that it had last time. */
final class RememberedSources {
    private RememberedSources() {}

    /** Sources that the user names now take the place of the remembered ones of their kind. */
    static RecordingSource complete(RecordingSource source, Settings settings) {
        if (source.isStandardInput()) {
            return source;
        }
        SymbolOptions given = source.symbols();
        boolean named = !given.symbols().isEmpty()
                || !given.archives().isEmpty()
                || given.sysroot() != null
                || given.kallsyms() != null
                || given.vmlinux() != null
                || given.noHost();
        return source.withSymbols(named ? given : settings.symbolSources(source.file(), given.debuginfod()))
                .withSourceFolders(
                        source.sourceFolders().isEmpty()
                                ? settings.sourceFolders(source.file())
                                : source.sourceFolders())
                .withLocatedSources(settings.locatedSources(source.file()));
    }

    static void remember(RecordingSource source, Settings settings) {
        if (!source.isStandardInput()) {
            settings.addRecentFile(source.file());
            settings.setSymbolSources(source.file(), source.symbols());
            settings.setSourceFolders(source.file(), source.sourceFolders());
            settings.setLocatedSources(source.file(), source.locatedSources());
        }
    }
}

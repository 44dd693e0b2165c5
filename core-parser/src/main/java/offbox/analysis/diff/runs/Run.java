package offbox.analysis.diff.runs;

import java.util.function.Supplier;
import offbox.analysis.Analyzer;

/**
 * One of the runs of a side.
 *
 * @param loader reads it each time that it is asked, so that nothing need hold all runs at once
 */
public record Run(String name, Supplier<Analyzer> loader) {}

/** What one side of a comparison is made of: a part of a recording, or many runs. */
@NullMarked
package offbox.analysis.diff.runs;

import org.jspecify.annotations.NullMarked;

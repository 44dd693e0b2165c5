/** What matters in a profile, in plain sentences. */
@NullMarked
package offbox.analysis.findings;

import org.jspecify.annotations.NullMarked;

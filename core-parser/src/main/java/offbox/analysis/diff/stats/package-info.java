/** Tells change from noise. */
@NullMarked
package offbox.analysis.diff.stats;

import org.jspecify.annotations.NullMarked;

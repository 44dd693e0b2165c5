/** Several events side by side: as columns, and as ratios that colour a flame graph. */
@NullMarked
package offbox.analysis.counters;

import org.jspecify.annotations.NullMarked;

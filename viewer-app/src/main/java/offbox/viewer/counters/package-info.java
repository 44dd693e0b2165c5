/** Ratios of events in the flame graph. */
@NullMarked
package offbox.viewer.counters;

import org.jspecify.annotations.NullMarked;

/** Seconds across and fractions of a second down. */
@NullMarked
package offbox.viewer.heatmap;

import org.jspecify.annotations.NullMarked;

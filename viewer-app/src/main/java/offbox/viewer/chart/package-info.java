/** What the window's charts have in common: ticks and histograms. */
@NullMarked
package offbox.viewer.chart;

import org.jspecify.annotations.NullMarked;

/** A track for each thread or CPU, above all other panes. */
@NullMarked
package offbox.viewer.timeline;

import org.jspecify.annotations.NullMarked;

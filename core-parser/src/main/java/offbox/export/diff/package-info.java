/** Writes comparisons as tables and as differential flame graphs. */
@NullMarked
package offbox.export.diff;

import org.jspecify.annotations.NullMarked;

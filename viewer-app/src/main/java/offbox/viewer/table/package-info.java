/** Tables in the window's style. */
@NullMarked
package offbox.viewer.table;

import org.jspecify.annotations.NullMarked;

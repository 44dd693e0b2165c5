/** The flame graph: a view that any pane can use, and the pane that shows a recording in it. */
@NullMarked
package offbox.viewer.flame;

import org.jspecify.annotations.NullMarked;

/** Controls that all panes share. They know nothing of a recording's state. */
@NullMarked
package offbox.viewer.widgets;

import org.jspecify.annotations.NullMarked;

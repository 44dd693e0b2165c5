/** The state of one open recording, which links its panes, and how it gets loaded. */
@NullMarked
package offbox.viewer.state;

import org.jspecify.annotations.NullMarked;

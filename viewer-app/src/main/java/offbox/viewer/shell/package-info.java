/** The window itself: its start, menus and tabs, and the arrangement of a recording's panes. */
@NullMarked
package offbox.viewer.shell;

import org.jspecify.annotations.NullMarked;

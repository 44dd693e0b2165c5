/** The page that the window shows while nothing is open. */
@NullMarked
package offbox.viewer.start;

import org.jspecify.annotations.NullMarked;

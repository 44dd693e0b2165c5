/** The call tree, top-down and bottom-up. */
@NullMarked
package offbox.viewer.tree;

import org.jspecify.annotations.NullMarked;

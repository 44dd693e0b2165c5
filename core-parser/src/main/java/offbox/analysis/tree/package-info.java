/** Call trees, and the functions in them. */
@NullMarked
package offbox.analysis.tree;

import org.jspecify.annotations.NullMarked;

/** Finds the files that answer for a recorded binary. */
@NullMarked
package offbox.symbols.search;

import org.jspecify.annotations.NullMarked;

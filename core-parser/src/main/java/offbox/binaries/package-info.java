/** What a recording says of a binary, and how the search for it ended. */
@NullMarked
package offbox.binaries;

import org.jspecify.annotations.NullMarked;

/** The saved profile, written and read; docs/saved-format.md describes its bytes. */
@NullMarked
package offbox.store;

import org.jspecify.annotations.NullMarked;

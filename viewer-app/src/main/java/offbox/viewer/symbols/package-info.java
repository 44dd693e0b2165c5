/** Each binary, where it was found, and where else to look. */
@NullMarked
package offbox.viewer.symbols;

import org.jspecify.annotations.NullMarked;

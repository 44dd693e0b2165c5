/** Which file answers for a recorded binary, why the others did not, and the names at its addresses. */
@NullMarked
package offbox.symbols;

import org.jspecify.annotations.NullMarked;

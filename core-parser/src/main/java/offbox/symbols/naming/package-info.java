/** Which frames belong to one function, and what each function is called. */
@NullMarked
package offbox.symbols.naming;

import org.jspecify.annotations.NullMarked;

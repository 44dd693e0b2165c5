/** Call-frame information: how to find a function's caller at any of its addresses. */
@NullMarked
package offbox.dwarf.frame;

import org.jspecify.annotations.NullMarked;

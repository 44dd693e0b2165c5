/** How DWARF spells numbers, attributes and entries. */
@NullMarked
package offbox.dwarf.encoding;

import org.jspecify.annotations.NullMarked;

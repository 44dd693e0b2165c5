/** The functions, inlined calls and source lines at an address, from DWARF 2 to 5 debug information. */
@NullMarked
package offbox.dwarf.info;

import org.jspecify.annotations.NullMarked;

/** The table of functions that Go's linker puts into every program, stripped or not. */
@NullMarked
package offbox.elf.golang;

import org.jspecify.annotations.NullMarked;

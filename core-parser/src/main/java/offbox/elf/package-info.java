/** ELF files: segments, sections, notes and symbols. */
@NullMarked
package offbox.elf;

import org.jspecify.annotations.NullMarked;

/** The groups of options that several commands share. */
@NullMarked
package offbox.cli.flags;

import org.jspecify.annotations.NullMarked;

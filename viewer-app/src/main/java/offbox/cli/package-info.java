/** The command line: a class for each command, and the options that they share. */
@NullMarked
package offbox.cli;

import org.jspecify.annotations.NullMarked;

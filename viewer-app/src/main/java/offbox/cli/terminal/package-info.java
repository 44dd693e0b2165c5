/** A command's standard output, standard error and signals. */
@NullMarked
package offbox.cli.terminal;

import org.jspecify.annotations.NullMarked;

/** Declaring options and reading their values. */
@NullMarked
package offbox.cli.options;

import org.jspecify.annotations.NullMarked;

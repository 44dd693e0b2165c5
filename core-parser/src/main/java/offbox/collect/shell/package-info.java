/** A shell on the machine that records, here or over ssh, and what runs in it. */
@NullMarked
package offbox.collect.shell;

import org.jspecify.annotations.NullMarked;

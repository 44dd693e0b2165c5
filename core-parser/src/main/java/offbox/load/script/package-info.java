/** Reading the text that perf script prints. */
@NullMarked
package offbox.load.script;

import org.jspecify.annotations.NullMarked;

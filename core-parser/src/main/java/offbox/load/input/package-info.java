/** What every importer starts from: the file, the options and the threads. */
@NullMarked
package offbox.load.input;

import org.jspecify.annotations.NullMarked;

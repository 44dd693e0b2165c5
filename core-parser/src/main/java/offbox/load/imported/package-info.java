/** What the readers of other tools' formats share. */
@NullMarked
package offbox.load.imported;

import org.jspecify.annotations.NullMarked;

/** What is known about the selection. */
@NullMarked
package offbox.viewer.details;

import org.jspecify.annotations.NullMarked;

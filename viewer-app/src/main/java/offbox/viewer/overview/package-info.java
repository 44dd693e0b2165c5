/** What was recorded, and where its cost is. */
@NullMarked
package offbox.viewer.overview;

import org.jspecify.annotations.NullMarked;

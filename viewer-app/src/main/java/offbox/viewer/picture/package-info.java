/** What painters draw on, and the picture files that a graph can become. */
@NullMarked
package offbox.viewer.picture;

import org.jspecify.annotations.NullMarked;

/** The manual and the About page. */
@NullMarked
package offbox.viewer.help;

import org.jspecify.annotations.NullMarked;

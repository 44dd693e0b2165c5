/** Two recordings, or two time ranges of one, side by side. */
@NullMarked
package offbox.viewer.compare;

import org.jspecify.annotations.NullMarked;

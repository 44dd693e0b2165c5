/** The pipeline from a recording to a profile. */
@NullMarked
package offbox.load;

import org.jspecify.annotations.NullMarked;

/** The page that runs perf, here or over ssh. */
@NullMarked
package offbox.viewer.record;

import org.jspecify.annotations.NullMarked;

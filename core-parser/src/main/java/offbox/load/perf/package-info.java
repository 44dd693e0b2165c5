/** From a perf.data to a profile. */
@NullMarked
package offbox.load.perf;

import org.jspecify.annotations.NullMarked;

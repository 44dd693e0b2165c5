/** The boxes and colours of flame graphs. */
@NullMarked
package offbox.analysis.flame;

import org.jspecify.annotations.NullMarked;

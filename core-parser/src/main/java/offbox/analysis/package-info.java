/** A {@link offbox.analysis.query.Query} in; rows, call trees, cost tables and flame graph layouts out. */
@NullMarked
package offbox.analysis;

import org.jspecify.annotations.NullMarked;

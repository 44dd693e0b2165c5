/** The samples and intervals that pass a query. */
@NullMarked
package offbox.analysis.rows;

import org.jspecify.annotations.NullMarked;

/** Flat tables of costs. */
@NullMarked
package offbox.analysis.table;

import org.jspecify.annotations.NullMarked;

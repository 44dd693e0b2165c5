/** A question to a profile: its cost, filters and shape. */
@NullMarked
package offbox.analysis.query;

import org.jspecify.annotations.NullMarked;

/** Samples and intervals, one by one or summed up by name. */
@NullMarked
package offbox.export.listing;

import org.jspecify.annotations.NullMarked;

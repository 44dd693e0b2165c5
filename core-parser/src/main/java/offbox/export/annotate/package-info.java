/** An annotated function as text, JSON or CSV. */
@NullMarked
package offbox.export.annotate;

import org.jspecify.annotations.NullMarked;

/** The source and instructions of a function on both sides of a comparison, line beside line. */
@NullMarked
package offbox.annotate.compare;

import org.jspecify.annotations.NullMarked;

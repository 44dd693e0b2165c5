/** Finds each binary, function and stack of one recording in another. */
@NullMarked
package offbox.analysis.diff.pairing;

import org.jspecify.annotations.NullMarked;

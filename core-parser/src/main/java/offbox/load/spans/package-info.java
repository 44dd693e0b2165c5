/** Pairs the samples of entry and return probes into spans. */
@NullMarked
package offbox.load.spans;

import org.jspecify.annotations.NullMarked;

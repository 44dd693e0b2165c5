/** Probes on the entry and return of functions, which make each call a span. */
@NullMarked
package offbox.collect.probes;

import org.jspecify.annotations.NullMarked;

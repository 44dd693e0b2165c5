/** The tracepoint formats that a recording carries, and the fields that they describe. */
@NullMarked
package offbox.perfdata.tracing;

import org.jspecify.annotations.NullMarked;

/** The perf.data container: header, features, records, compression and tracepoint formats. */
@NullMarked
package offbox.perfdata;

import org.jspecify.annotations.NullMarked;

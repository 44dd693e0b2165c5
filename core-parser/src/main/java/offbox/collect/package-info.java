/** Running perf here or over ssh, and packing a recording with the files that it needs. */
@NullMarked
package offbox.collect;

import org.jspecify.annotations.NullMarked;

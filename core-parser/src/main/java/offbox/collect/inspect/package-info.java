/** What runs on the machine that records: its processes, their descriptors, programs and runtimes. */
@NullMarked
package offbox.collect.inspect;

import org.jspecify.annotations.NullMarked;

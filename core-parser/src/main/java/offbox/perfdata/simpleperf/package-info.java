/** What Android's simpleperf adds to a perf.data: symbols, facts about the device, and records of its own. */
@NullMarked
package offbox.perfdata.simpleperf;

import org.jspecify.annotations.NullMarked;

/** The tables of offbox report, with other events and their ratios beside the cost. */
@NullMarked
package offbox.export.report;

import org.jspecify.annotations.NullMarked;

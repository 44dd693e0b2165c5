/** The controls above all panes with which the user asks: cost, search, filters, switches, undo and redo. */
@NullMarked
package offbox.viewer.query;

import org.jspecify.annotations.NullMarked;

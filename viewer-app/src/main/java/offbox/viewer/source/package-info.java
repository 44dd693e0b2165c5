/** Source and assembly of the selected function, with their costs. */
@NullMarked
package offbox.viewer.source;

import org.jspecify.annotations.NullMarked;

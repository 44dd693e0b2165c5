/** Results as files and text: SVG, folded stacks, tables, and the formats of other tools. */
@NullMarked
package offbox.export;

import org.jspecify.annotations.NullMarked;

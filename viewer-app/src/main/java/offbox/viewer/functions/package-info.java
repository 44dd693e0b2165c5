/** The flat table of functions, with callers and callees. */
@NullMarked
package offbox.viewer.functions;

import org.jspecify.annotations.NullMarked;

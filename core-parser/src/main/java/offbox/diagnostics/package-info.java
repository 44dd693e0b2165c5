/** What went wrong, its effect and its remedy; progress and cancellation. */
@NullMarked
package offbox.diagnostics;

import org.jspecify.annotations.NullMarked;

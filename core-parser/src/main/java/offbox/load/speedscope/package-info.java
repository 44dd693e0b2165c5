/** Reading speedscope's JSON. */
@NullMarked
package offbox.load.speedscope;

import org.jspecify.annotations.NullMarked;

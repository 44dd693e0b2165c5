/** Numbers as people read them, and bytes as text. */
@NullMarked
package offbox.text;

import org.jspecify.annotations.NullMarked;

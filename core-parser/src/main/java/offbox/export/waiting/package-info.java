/** System calls and waits as text, JSON and CSV. */
@NullMarked
package offbox.export.waiting;

import org.jspecify.annotations.NullMarked;

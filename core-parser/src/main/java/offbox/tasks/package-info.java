/** Work that is done once, remembered, or called off. */
@NullMarked
package offbox.tasks;

import org.jspecify.annotations.NullMarked;

/** Who waited for whom: the chain of causes of a wait, and the critical path. */
@NullMarked
package offbox.profile.causes;

import org.jspecify.annotations.NullMarked;

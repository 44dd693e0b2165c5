/** What the window remembers between runs. */
@NullMarked
package offbox.viewer.settings;

import org.jspecify.annotations.NullMarked;

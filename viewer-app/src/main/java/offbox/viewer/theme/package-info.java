/** The look of the window: light and dark stylesheets, fonts, spacing, and the same colours for canvas painters. */
@NullMarked
package offbox.viewer.theme;

import org.jspecify.annotations.NullMarked;

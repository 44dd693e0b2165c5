/** Compares two profiles: pairs their functions, and tells real change from noise. */
@NullMarked
package offbox.analysis.diff;

import org.jspecify.annotations.NullMarked;

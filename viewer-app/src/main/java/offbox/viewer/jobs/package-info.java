/** Work that is kept off the UI thread, and the way its results come back. */
@NullMarked
package offbox.viewer.jobs;

import org.jspecify.annotations.NullMarked;

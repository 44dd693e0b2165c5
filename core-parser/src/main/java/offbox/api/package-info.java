/**
 * The entry point for programs that embed Offbox: start at {@link offbox.api.Recording#open}. This package keeps
 * working in every later release, and every other package is internal. Its interfaces may gain methods, so they are not
 * for implementing. All its objects are immutable, and may be shared between threads.
 */
@NullMarked
package offbox.api;

import org.jspecify.annotations.NullMarked;

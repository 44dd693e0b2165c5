/** Readable names for C++ and Rust symbols. */
@NullMarked
package offbox.demangle;

import org.jspecify.annotations.NullMarked;

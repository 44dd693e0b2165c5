/** Bounded, byte-order-aware reads of mapped or decompressed bytes. */
@NullMarked
package offbox.bytes;

import org.jspecify.annotations.NullMarked;

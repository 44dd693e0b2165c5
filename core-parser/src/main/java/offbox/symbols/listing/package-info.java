/** Text and binary lists of symbols: kallsyms, JIT maps and jitdumps. */
@NullMarked
package offbox.symbols.listing;

import org.jspecify.annotations.NullMarked;

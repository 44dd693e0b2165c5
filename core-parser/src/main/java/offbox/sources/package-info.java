/** Where files come from: archive, sysroot, folder, this machine, debuginfod, the cache. */
@NullMarked
package offbox.sources;

import org.jspecify.annotations.NullMarked;

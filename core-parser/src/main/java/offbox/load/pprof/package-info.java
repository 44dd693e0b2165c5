/** Reading pprof's profile.proto. */
@NullMarked
package offbox.load.pprof;

import org.jspecify.annotations.NullMarked;

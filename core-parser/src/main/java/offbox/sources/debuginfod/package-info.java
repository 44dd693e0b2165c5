/** [The parts of a debuginfod client that know nothing of Offbox's cache: settings, proxies and downloads.] */
@NullMarked
package offbox.sources.debuginfod;

import org.jspecify.annotations.NullMarked;

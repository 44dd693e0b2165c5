package offbox.sources;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CacheTest {
    private static final int ENTRY_BYTES = 100_000;

    @TempDir
    Path folder;

    private static Path put(Cache cache, String key, int hoursAgo) throws IOException {
        try (Cache.Scratch scratch = cache.scratch()) {
            Files.write(scratch.folder().resolve("content"), new byte[ENTRY_BYTES]);
            return age(cache.publish(key, scratch), hoursAgo);
        }
    }

    private static Path age(Path path, int hours) throws IOException {
        return Files.setLastModifiedTime(
                path, FileTime.fromMillis(System.currentTimeMillis() - TimeUnit.HOURS.toMillis(hours)));
    }

    @Test
    void whatWasUsedLongestAgoMakesRoom() throws IOException {
        Cache cache = new Cache(folder, ENTRY_BYTES * 7 / 2);
        Path stranger = age(Files.write(folder.resolve("not-ours"), new byte[9 * ENTRY_BYTES]), 99);
        Path usedAgain = put(cache, "a", 9);
        Path oldest = put(cache, "b", 8);
        Path newer = put(cache, "c", 7);
        cache.find("a");

        Path newest = put(cache, "d", 0);

        assertThat(oldest).doesNotExist();
        assertThat(List.of(stranger, usedAgain, newer, newest)).allMatch(Files::exists);
    }

    @Test
    void whatAnotherLoadMayBeReadingOutlastsTheCap() throws IOException {
        Cache cache = new Cache(folder, 1);
        Path inUse = put(cache, "a", 0);

        assertThat(List.of(put(cache, "b", 0), inUse)).allMatch(Files::exists);
    }

    @Test
    void whatAKilledProcessLeftGoesADayLater() throws IOException {
        Cache cache = new Cache(folder, Long.MAX_VALUE);
        Path abandoned = age(cache.scratch().folder(), 25);
        Path busy = cache.scratch().folder();

        put(cache, "a", 0);

        assertThat(abandoned).doesNotExist();
        assertThat(busy).exists();
    }

    @Test
    void theSecondOfTwoWritersGetsTheFirstOnesEntry() throws IOException {
        Cache cache = new Cache(folder, Long.MAX_VALUE);

        assertThat(put(cache, "a", 0)).isEqualTo(put(cache, "a", 0));
        assertThat(folder.resolve("offbox-scratch")).isEmptyDirectory();
    }

    @Test
    void aCacheThatCannotBeWrittenStillServesTheLoad() throws IOException {
        Cache cache = new Cache(Files.createFile(folder.resolve("a-file")), Long.MAX_VALUE);

        assertThat(put(cache, "a", 0).resolve("content")).hasSize(ENTRY_BYTES);
    }
}

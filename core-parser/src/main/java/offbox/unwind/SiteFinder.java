package offbox.unwind;

import offbox.binaries.RecordedBinary;
import offbox.process.AddressSpace;
import offbox.process.Mapping;
import org.jspecify.annotations.Nullable;

/** Turns run-time addresses into sites, behind a direct-mapped cache. For one thread. */
final class SiteFinder {
    private static final int CACHE_BITS = 15;
    private static final int LARGE_CACHE_BITS = 18;

    private final CodeCatalog catalog;
    private final CodeFile[] files;
    /** For each slot, an address, and the version in which it was looked up. */
    private long[] keys = new long[2 << CACHE_BITS];

    private @Nullable Site[] sites = new Site[1 << CACHE_BITS];
    private int shift = Long.SIZE - CACHE_BITS;
    private int crowded;
    private AddressSpace space;
    private long time;
    private int version;
    private boolean metTimedCode;

    SiteFinder(CodeCatalog catalog, AddressSpace space) {
        this.catalog = catalog;
        this.files = catalog.files().toArray(new CodeFile[0]);
        this.space = space;
    }

    void moveTo(AddressSpace space, long time) {
        this.space = space;
        this.time = time;
        this.version = space.version(time);
        metTimedCode = false;
    }

    /** See {@link AddressSpace#version}. */
    int version() {
        return version;
    }

    /** Whether it has found, since it was moved, JIT code that may be other code at another time. */
    boolean metTimedCode() {
        return metTimedCode;
    }

    /** Null if no executable mapping covers the address. */
    @Nullable
    Site find(long address) {
        int slot = slotOf(address);
        return keys[2 * slot] == address && keys[2 * slot + 1] == version ? sites[slot] : findAndCache(address, slot);
    }

    private int slotOf(long address) {
        return (int) ((address * 0x9e3779b97f4a7c15L) >>> shift);
    }

    private @Nullable Site findAndCache(long address, int slot) {
        Mapping mapping = space.find(address, time);
        Site site = null;
        if (mapping != null) {
            CodeFile file = files[mapping.binary()];
            if (file.hasGenerations()) {
                metTimedCode = true;
                return file.siteAt(address, file.source().generationAt(address, time));
            }
            site = file.siteAt(address + mapping.shift(), 0);
        }
        // Sites of other processes are in the way however large the cache is.
        crowded += keys[2 * slot + 1] == version ? 1 : 0;
        keys[2 * slot] = address;
        keys[2 * slot + 1] = version;
        sites[slot] = site;
        if (crowded == 2 << CACHE_BITS && sites.length < 1 << LARGE_CACHE_BITS) {
            keys = new long[2 << LARGE_CACHE_BITS];
            sites = new Site[1 << LARGE_CACHE_BITS];
            shift = Long.SIZE - LARGE_CACHE_BITS;
        }
        return site;
    }

    Site findOrUnmapped(long address) {
        Site site = find(address);
        return site != null ? site : unmapped(address);
    }

    Site unmapped(long address) {
        return catalog.unmapped().siteAt(address, 0);
    }

    /** The first binary of a kind. */
    @Nullable
    CodeFile fileOf(RecordedBinary.Kind kind) {
        for (CodeFile file : files) {
            if (file.is(kind)) {
                return file;
            }
        }
        return null;
    }

    long highestAddress() {
        return space.highestAddress();
    }
}

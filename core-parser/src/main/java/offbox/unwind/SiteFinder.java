package offbox.unwind;

import offbox.binaries.RecordedBinary;
import offbox.process.AddressSpace;
import offbox.process.Mapping;
import org.jspecify.annotations.Nullable;

/** Turns run-time addresses into sites, behind a direct-mapped cache. For one thread. */
final class SiteFinder {
    private static final int CACHE_BITS = 15;

    private final CodeCatalog catalog;
    private final CodeFile[] files;
    private final long[] addresses = new long[1 << CACHE_BITS];
    private final int[] versions = new int[1 << CACHE_BITS];
    private final @Nullable Site[] sites = new Site[1 << CACHE_BITS];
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
        int slot = (int) ((address * 0x9e3779b97f4a7c15L) >>> (Long.SIZE - CACHE_BITS));
        return addresses[slot] == address && versions[slot] == version ? sites[slot] : findAndCache(address, slot);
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
        addresses[slot] = address;
        versions[slot] = version;
        sites[slot] = site;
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

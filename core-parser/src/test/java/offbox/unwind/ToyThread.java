package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.arch.Architecture;
import offbox.arch.Architectures;
import offbox.binaries.RecordedBinary;
import offbox.perfdata.ThreadSnapshot;
import offbox.process.AddressSpace;
import offbox.process.Mapping;
import offbox.process.Spaces;
import offbox.unwind.ToyBinary.Routine;
import offbox.unwind.tree.Location;

/** A thread whose stack is built by hand, call by call, and the process around it. */
final class ToyThread implements ThreadSnapshot {
    static final long TOP = 0x7000_0000L;
    private static final int STACK_BYTES = 1 << 22;
    final Architecture arch;
    final ToyBinary app;
    final ToyBinary library;
    final CodeCatalog catalog;
    private final SiteFinder sites;
    private final ByteBuffer stack = ByteBuffer.allocate(STACK_BYTES).order(ByteOrder.LITTLE_ENDIAN);
    private final long[] registers = new long[Long.SIZE];
    private final Map<List<Routine>, Long> calls = new HashMap<>();
    private long sp;
    private long copyEnd;
    private Routine running;

    ToyThread(String machine, RecordedBinary.Kind libraryKind) {
        this(machine, RecordedBinary.named(libraryKind, "/lib.so"), false);
    }

    ToyThread(String machine, RecordedBinary recordedLibrary, boolean jvm) {
        arch = Architectures.named(machine);
        app = new ToyBinary(arch, 0x400000);
        library = new ToyBinary(arch, 0x500000);
        List<RecordedBinary> binaries =
                List.of(RecordedBinary.named(RecordedBinary.Kind.USER, "/app"), recordedLibrary);
        catalog = new CodeCatalog(
                arch, binaries, jit -> jvm, (binary, code) -> binary.path().equals("/app") ? app : library);
        long libraryShift = recordedLibrary.kind().locatedByFileOffset() ? -library.base : 0;
        AddressSpace space = Spaces.of(List.of(
                new Mapping(0, app.base, ToyBinary.SIZE, -app.base, 0),
                new Mapping(0, library.base, ToyBinary.SIZE, libraryShift, 1)));
        sites = new SiteFinder(catalog, space);
        sites.moveTo(space, 1);
        restart();
    }

    ToyThread() {
        this("x86_64", RecordedBinary.Kind.USER);
    }
    /** Back in "start", with an empty stack. */
    ToyThread restart() {
        running = app.routine("start");
        sp = TOP - Routine.WORDS * Long.BYTES;
        copyEnd = TOP;
        return at(running.inside());
    }
    /** Calls each of these functions of the program from the one before. */
    ToyThread call(String... names) {
        for (String name : names) {
            Routine callee = app.routine(name);
            enter(calls.computeIfAbsent(List.of(running, callee), pair -> running.call(callee)), callee);
        }
        return this;
    }
    /** Pushes a return address, and the rest of a frame. */
    ToyThread enter(long returnAddress, Routine callee) {
        sp -= Routine.WORDS * Long.BYTES;
        for (int word = 0; word < Routine.WORDS; word++) {
            write(word, word == Routine.WORDS - 1 ? returnAddress : 0);
        }
        running = callee;
        return at(callee.inside());
    }

    /** As {@link #enter}, and the callee saves the frame pointer and points it at its own record. */
    ToyThread enterWithRecord(long returnAddress, Routine callee) {
        int record = Routine.WORDS - 2;
        enter(returnAddress, callee).write(record, registers[arch.perfIndex(arch.framePointer())]);
        return set(arch.framePointer(), sp + (long) record * Long.BYTES);
    }

    /** Moves the stack pointer down. */
    ToyThread reserve(int bytes) {
        sp -= bytes;
        return this;
    }
    /** Sets the n-th word from the stack pointer up. */
    ToyThread write(int word, long value) {
        stack.putLong(stackOffset() + word * Long.BYTES, value);
        return this;
    }

    ToyThread at(long pc) {
        registers[arch.perfIndexOfPc(-1)] = pc;
        return this;
    }

    ToyThread set(int slot, long value) {
        registers[arch.perfIndex(slot)] = value;
        return this;
    }
    /** The copy ends after the innermost frames. */
    ToyThread copyOnly(int frames) {
        copyEnd = sp + (long) frames * Routine.WORDS * Long.BYTES;
        return this;
    }

    long sp() {
        return sp;
    }

    Routine running() {
        return running;
    }

    RawStack unwind(boolean repair) {
        RawStack raw = new RawStack();
        set(arch.stackPointer(), sp);
        assertThat(new Unwinder(arch, this, sites, repair).unwind(raw)).isTrue();
        return raw;
    }

    /** What becomes of a chain that the kernel walked: the sampled address, and then return addresses. */
    RawStack chain(long... addresses) {
        RawStack raw = new RawStack();
        ChainLinks links = new ChainLinks(sites, arch, true);
        links.start(addresses[0], false, raw);
        int next = 1;
        while (next < addresses.length && links.add(addresses[next], raw)) {
            next++;
        }
        links.finish(raw);
        return raw;
    }

    Site siteAt(long address) {
        return sites.findOrUnmapped(address);
    }

    /** From the root to the leaf; a frame that was inferred ends in "?". */
    String unwound() {
        return spell(unwind(true));
    }

    String spell(RawStack raw) {
        return spell(Arrays.copyOf(raw.locations, raw.size));
    }

    String spell(int[] fromLeaf) {
        List<Site> all = catalog.sites();
        Deque<String> names = new ArrayDeque<>();
        for (int location : fromLeaf) {
            if (Location.isMarker(location)) {
                names.push(location == Location.GAP ? "[gap]" : "[incomplete]");
            } else {
                long address = all.get(Location.site(location)).address();
                Routine routine = (address >= library.base ? library : app).at(address);
                names.push((routine == null ? "nowhere" : routine.name) + (Location.isInferred(location) ? "?" : ""));
            }
        }
        return String.join(";", names);
    }

    @Override
    public long registerMask() {
        return -1;
    }

    @Override
    public long register(int perfIndex) {
        return registers[perfIndex];
    }

    @Override
    public ByteBuffer buffer() {
        return stack;
    }

    @Override
    public int stackOffset() {
        return (int) (sp - (TOP - STACK_BYTES));
    }

    @Override
    public int stackSize() {
        return (int) (copyEnd - sp);
    }
}

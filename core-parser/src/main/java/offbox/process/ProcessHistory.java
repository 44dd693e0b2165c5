package offbox.process;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import offbox.binaries.Provenance;
import offbox.binaries.RecordedBinary;
import offbox.perfdata.Features;
import offbox.perfdata.SideRecord;
import org.jspecify.annotations.Nullable;

/** What every pid and tid was at every moment of a recording. Once built, it is safe to share between threads. */
public final class ProcessHistory {
    private final Succession<ProgramImage> images = new Succession<>();
    private final Succession<ThreadName> threads = new Succession<>();
    private final List<ProgramImage> allImages = new ArrayList<>();
    private final BinaryCatalog catalog;
    private final AddressSpace kernel;
    private final long lastTime;
    private int taskCount;

    /**
     * Replays the records in time order.
     *
     * @param listed the recording's table of build ids
     * @param kernelWordSize 4 or 8
     */
    public ProcessHistory(List<SideRecord> records, List<Features.KnownBinary> listed, int kernelWordSize) {
        catalog = new BinaryCatalog(listed);
        List<SideRecord> inOrder = new ArrayList<>(records);
        inOrder.sort((a, b) -> Long.compare(a.time(), b.time()));
        List<Mapping> kernelMappings = new ArrayList<>();
        SideRecord.Mmap kernelImage = null;
        for (SideRecord record : inOrder) {
            if (record instanceof SideRecord.Comm comm) {
                rename(comm);
            } else if (record instanceof SideRecord.Fork fork) {
                fork(fork);
            } else if (record instanceof SideRecord.KernelSymbol symbol) {
                kernelMappings.add(catalog.bpfMapping(symbol, kernelWordSize));
            } else if (record instanceof SideRecord.Mmap mmap) {
                if (!mmap.inKernel()) {
                    ProgramImage image = imageOf(mmap.pid(), mmap.time());
                    image.mmaps.add(mmap);
                    catalog.note(mmap, image);
                } else if (BinaryCatalog.isModule(mmap.path())) {
                    kernelMappings.add(catalog.moduleMapping(mmap, kernelWordSize));
                } else if (kernelImage == null) {
                    kernelImage = mmap;
                }
            }
        }
        lastTime = inOrder.isEmpty() ? 0 : inOrder.get(inOrder.size() - 1).time();
        catalog.settle();
        kernelMappings.add(0, catalog.kernelMapping(kernelImage, kernelWordSize));
        kernel = new AddressSpace(kernelMappings, null, 0, 1, kernelWordSize == 4);
        buildSpaces(2 + kernelMappings.size(), kernelWordSize);
    }

    private void rename(SideRecord.Comm comm) {
        ProgramImage image = imageOf(comm.pid(), comm.time());
        if (comm.exec()) {
            image = start(new ProgramImage(comm.pid(), image.process, null, 0), comm.time());
        }
        if (comm.pid() == comm.tid()) {
            image.process.name = comm.name();
        }
        ThreadName before = threads.latest(comm.tid());
        boolean sameThread = before != null && before.image.pid == comm.pid();
        int task = before != null && sameThread ? before.task : taskCount++;
        threads.add(comm.tid(), comm.time(), new ThreadName(task, comm.name(), image));
    }

    private void fork(SideRecord.Fork fork) {
        ThreadName parent = threads.latest(fork.parentTid());
        ThreadName known = threads.latest(fork.tid());
        if (fork.ranBefore() || fork.time() == 0) {
            // perf describes a running thread by a fork and a name, in either order.
            if (known != null || parent == null) {
                return;
            }
        } else if (fork.pid() != fork.parentPid()) {
            ProgramImage child = new ProgramImage(
                    fork.pid(), new ProgramImage.Identity(), images.latest(fork.parentPid()), fork.time());
            child.process.forkedBy = child.parent;
            start(child, fork.time()).process.name = parent == null ? null : parent.name;
        }
        String name = parent == null ? unnamed(fork.tid()) : parent.name;
        threads.add(fork.tid(), fork.time(), new ThreadName(taskCount++, name, imageOf(fork.pid(), fork.time())));
    }

    private ProgramImage imageOf(int pid, long time) {
        ProgramImage image = images.latest(pid);
        return image != null ? image : start(new ProgramImage(pid, new ProgramImage.Identity(), null, 0), time);
    }

    private ProgramImage start(ProgramImage image, long time) {
        images.add(image.pid, time, image);
        allImages.add(image);
        return image;
    }

    private void buildSpaces(int firstVersion, int kernelWordSize) {
        int version = firstVersion;
        for (ProgramImage image : allImages) {
            boolean narrow = kernelWordSize == 4 || image.is32Bit();
            List<Mapping> mappings = catalog.userMappings(image, narrow ? 4 : 8, narrow && kernelWordSize == 8);
            image.space = new AddressSpace(
                    mappings, image.parent == null ? null : image.parent.space, image.forkTime, version, narrow);
            version += mappings.size() + 1;
        }
    }

    /** What perf calls a thread whose name was not recorded. */
    public static String unnamed(int tid) {
        return tid == 0 ? "swapper" : ":" + tid;
    }

    public AddressSpace kernel() {
        return kernel;
    }

    public AddressSpace spaceOf(int pid, long time) {
        ProgramImage image = images.at(pid, time);
        return image == null ? AddressSpace.EMPTY : image.space;
    }

    /** Null for a thread that no record speaks of. */
    public @Nullable ThreadName threadAt(int tid, long time) {
        return threads.at(tid, time);
    }

    /** {@link ThreadName#task()} is below this. */
    public int taskCount() {
        return taskCount;
    }

    public List<RecordedBinary> binaries() {
        return catalog.binaries();
    }

    /** Whether code at this place in a binary ran from memory that is only inferred to be a copy of it. */
    public boolean ranFromCopy(int binary, long fileOffset) {
        return catalog.copies().holds(binary, fileOffset);
    }

    /**
     * When and how the files were met.
     *
     * @param timed whether the records' times are those of a clock
     * @param startTime stands for the time of the mappings that were there before
     * @param commandLine perf's own
     */
    public Provenance provenance(boolean timed, long startTime, List<String> commandLine) {
        Map<RecordedBinary, Provenance.Origin> origins = new HashMap<>();
        for (Map.Entry<RecordedBinary, Provenance.Origin> entry :
                catalog.origins().entrySet()) {
            Provenance.Origin origin = entry.getValue();
            long mapped = !timed ? 0 : origin.witnessed() ? origin.mappedNanos() : startTime;
            origins.put(entry.getKey(), new Provenance.Origin(mapped, origin.witnessed(), origin.idByPath()));
        }
        return new Provenance(origins, timed ? Math.max(lastTime, startTime) : 0, outputName(commandLine));
    }

    private static @Nullable String outputName(List<String> commandLine) {
        String output = commandLine.isEmpty() ? "-" : "perf.data";
        for (int at = 0; at < commandLine.size() && !commandLine.get(at).equals("--"); at++) {
            String word = commandLine.get(at);
            if (word.startsWith("--output=")) {
                output = word.substring("--output=".length());
                break;
            }
            if ((word.equals("-o") || word.equals("--output")) && at + 1 < commandLine.size()) {
                output = commandLine.get(at + 1);
                break;
            }
        }
        return output.equals("-") ? null : output.substring(output.lastIndexOf('/') + 1);
    }
}

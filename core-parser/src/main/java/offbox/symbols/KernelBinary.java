package offbox.symbols;

import java.nio.file.Path;
import java.util.List;
import offbox.binaries.Binary;
import offbox.bytes.BuildId;
import offbox.elf.ElfFile;
import offbox.elf.Machines;
import offbox.elf.Symbol;
import offbox.sources.GivenFile;
import offbox.symbols.listing.Kallsyms;
import offbox.symbols.search.BinaryLookup;
import offbox.symbols.search.FoundElf;
import offbox.symbols.search.KallsymsFiles;
import offbox.symbols.search.SearchById;
import org.jspecify.annotations.Nullable;

/**
 * The kernel itself, named by a vmlinux or by kallsyms. The kernel lies elsewhere after each boot, so the recording
 * gives the address of one symbol, the anchor; a file's addresses are moved by how far its own anchor is from that.
 */
final class KernelBinary extends ResolvedBinary {
    private static final int PAGE_MASK = 4095;
    private static final long NO_SLIDE = -1;

    private final KallsymsFiles files;
    private final String anchor;
    private final @Nullable ElfBinary vmlinux;
    private final long vmlinuxSlide;
    private final KallsymsFiles.@Nullable Copy kallsyms;
    private final Kallsyms.@Nullable Table table;
    private final long kallsymsSlide;

    /** Whether the list stops short of the end of the code, and whether that has cost a name. */
    private final boolean listIsCut;

    private volatile boolean fellShort;

    KernelBinary(BinaryLookup search, KallsymsFiles files) {
        super(search);
        this.files = files;
        String recordedAnchor = search.recorded.companion();
        anchor = recordedAnchor == null || recordedAnchor.isEmpty() ? "_text" : recordedAnchor;
        ElfBinary image = open(givenVmlinux());
        if (image == null && search.options.kallsyms() == null && !isAddressHidden()) {
            image = open(search.find(false));
        }
        kallsyms = image != null ? null : files.first(search, search.recorded.buildId(), this::serves);
        if (image == null && kallsyms == null && !isAddressHidden()) {
            // Only now is a download of hundreds of megabytes worth it.
            image = open(search.find(true));
        }
        vmlinux = image;
        vmlinuxSlide = image == null ? 0 : slideOf(image.valueOf(anchor));
        kallsymsSlide = kallsyms == null ? 0 : slideOf(kallsyms);
        listIsCut = kallsyms != null && kallsyms.symbols().addressOf("_etext") == -1;
        if (kallsyms == null) {
            table = null;
        } else {
            // Without addresses the recording has no maps of modules either.
            table = isAddressHidden()
                    ? kallsyms.symbols().everything()
                    : kallsyms.symbols().table(Kallsyms.CORE);
        }
    }

    /** Whether perf was not allowed to see where the kernel lay. */
    boolean isAddressHidden() {
        return recorded().fileOffset() == 0 && recorded().start() == 0 && !isAtZero();
    }

    /** On s390 the kernel has an address space of its own, and older ones start it at 0. */
    private boolean isAtZero() {
        return String.valueOf(search.target.arch()).startsWith("s390")
                && recorded().length() > 0;
    }

    boolean sawHiddenKallsyms() {
        return files.sawHidden();
    }

    /** The kallsyms file, if it is cut off before an address that was asked for. */
    @Nullable
    String listThatFellShort() {
        return fellShort && kallsyms != null ? kallsyms.candidate().label() : null;
    }

    @Override
    public boolean hasNames() {
        return super.hasNames() && !listIsCut;
    }

    @Override
    public Binary.Status status() {
        if (vmlinux != null) {
            return isAddressHidden() ? Binary.Status.UNVERIFIED : search.statusWithFile();
        }
        if (kallsyms == null) {
            return search.statusWithoutFile();
        }
        return kallsyms.verified() ? Binary.Status.FOUND : Binary.Status.UNVERIFIED;
    }

    @Override
    public long elfAddress(long address) {
        return address - vmlinuxSlide;
    }

    @Override
    public @Nullable Symbol symbolAt(long address) {
        Symbol symbol = null;
        if (vmlinux != null) {
            symbol = vmlinux.symbolAt(address - vmlinuxSlide);
        } else if (table != null) {
            // The last line may be half a name, and nothing says where its function ends.
            boolean beyond = listIsCut && table.endsBefore(address - kallsymsSlide);
            if (beyond) {
                fellShort = true;
            }
            symbol = beyond ? null : table.at(address - kallsymsSlide);
        }
        return symbol == null ? null : symbol.movedBy(vmlinuxSlide + kallsymsSlide);
    }

    @Override
    @Nullable
    ElfBinary elf() {
        return vmlinux;
    }

    @Override
    Binary.Names names() {
        if (vmlinux != null) {
            return vmlinux.names();
        }
        return kallsyms == null ? Binary.Names.NONE : Binary.Names.SYMBOL_TABLE;
    }

    @Override
    @Nullable
    String source() {
        if (vmlinux != null) {
            return vmlinux.found.sourceName();
        }
        return kallsyms == null ? null : kallsyms.candidate().source().name();
    }

    private @Nullable FoundElf givenVmlinux() {
        Path path = search.options.vmlinux();
        FoundElf found = path == null ? null : search.open(new GivenFile(path).candidate());
        BuildId id = recorded().buildId();
        if (found == null || (id != null && !new SearchById(search, id).accepts(found))) {
            return null;
        }
        if (!Machines.canRun(search.target.arch(), found.elf()) || found.elf().type() == ElfFile.RELOCATABLE) {
            search.reject(found.label(), "it is not a kernel for " + search.target.arch());
            return null;
        }
        if (isAddressHidden()) {
            search.reject(found.label(), "the recording does not say where the kernel lay");
            return null;
        }
        return found;
    }

    private @Nullable ElfBinary open(@Nullable FoundElf found) {
        if (found == null) {
            return null;
        }
        ElfBinary image = new ElfBinary(search, found, "/boot/vmlinux-" + search.target.kernelRelease());
        if (slideOf(image.valueOf(anchor)) == NO_SLIDE) {
            search.reject(found.label(), "it is stripped, or its " + anchor + " does not fit the recorded address");
            return null;
        }
        return image;
    }

    private boolean serves(KallsymsFiles.Copy copy) {
        String objection = null;
        long slide = slideOf(copy);
        if (isAddressHidden()) {
            objection =
                    copy.given() ? null : "it may be from another boot, and the recording has no address to tell by";
        } else if (slide == NO_SLIDE) {
            objection = "it has no " + anchor + " that fits the recorded address, so it is of another kernel";
        } else if (!copy.verified() && !endsAlike(copy.symbols(), slide)) {
            objection = "its kernel has another size than the recorded one";
        }
        if (objection != null) {
            search.reject(copy.candidate().label(), objection);
        }
        return objection == null;
    }

    /** perf ends the kernel's map at one of these symbols, or in old versions where the next module starts. */
    private boolean endsAlike(Kallsyms symbols, long slide) {
        long end = recorded().start() + recorded().length();
        if (((end + 1) & PAGE_MASK) <= 1
                || recorded().length() >>> 30 != 0
                || recorded().length() == 0) {
            return true;
        }
        for (String mark : List.of("_etext", "_edata", "_end")) {
            if (symbols.addressOf(mark) + slide == end) {
                return true;
            }
        }
        // A list without data symbols cannot show where a map ends that reaches past the code.
        long codeEnd = symbols.addressOf("_etext");
        return codeEnd == -1 || (symbols.addressOf("_edata") == -1 && end - slide - codeEnd > 1 << 20);
    }

    private long slideOf(KallsymsFiles.Copy copy) {
        long own = copy.symbols().addressOf(anchor);
        // The user vouches for a list that cannot be checked.
        return isAddressHidden() || (own == -1 && copy.given()) ? 0 : slideOf(own);
    }

    /** The kernel only ever moves by whole pages. */
    private long slideOf(long ownAnchor) {
        long recordedAnchor = recorded().fileOffset() != 0
                ? recorded().fileOffset()
                : recorded().start();
        long slide = recordedAnchor - ownAnchor;
        return ownAnchor == -1 || (slide & PAGE_MASK) != 0 ? NO_SLIDE : slide;
    }
}

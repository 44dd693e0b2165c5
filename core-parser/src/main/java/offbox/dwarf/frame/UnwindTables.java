package offbox.dwarf.frame;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import offbox.arch.Architecture;
import offbox.bytes.Bytes;
import offbox.diagnostics.MalformedException;
import offbox.elf.ElfFile;
import offbox.elf.Section;
import offbox.elf.Segment;
import org.jspecify.annotations.Nullable;

/** All that a binary says about unwinding. Safe to share between threads; a damaged table is reported, and as good as none. */
public final class UnwindTables {
    private static final int ARM = 40;
    private static final int STUB_SIZE = 16;

    private final @Nullable ElfFile code;
    private final Supplier<@Nullable ElfFile> debug;
    private final Architecture arch;
    private final Consumer<MalformedException> onDamage;
    private final @Nullable RuleTable goFrames;
    private final @Nullable RuleTable exceptionFrames;
    private final List<Section> stubSections = new ArrayList<>();
    private @Nullable List<RuleTable> fallbacks;

    /**
     * Opens the tables.
     *
     * @param debug asked only if .eh_frame does not cover some address
     */
    public UnwindTables(
            @Nullable ElfFile code,
            Supplier<@Nullable ElfFile> debug,
            Architecture arch,
            Consumer<MalformedException> onDamage) {
        this.onDamage = onDamage;
        this.code = code;
        this.debug = debug;
        this.arch = arch;
        this.goFrames = code == null ? null : orNull(() -> GoFrames.of(code, arch));
        this.exceptionFrames = code == null ? null : orNull(() -> openExceptionFrames(code, arch));
        for (Section section : code == null ? List.<Section>of() : code.sections()) {
            if (section.isExecutable()
                    && (section.name().startsWith(".plt") || section.name().equals(".iplt"))) {
                stubSections.add(section);
            }
        }
    }

    public @Nullable FrameRule ruleAt(long elfAddress) {
        FrameRule rule = ruleIn(goFrames, elfAddress);
        rule = rule != null ? rule : ruleIn(exceptionFrames, elfAddress);
        if (rule != null) {
            return rule;
        }
        if (isStub(elfAddress)) {
            return RuleRow.justCalled(arch, elfAddress & -STUB_SIZE, (elfAddress & -STUB_SIZE) + STUB_SIZE);
        }
        for (RuleTable table : fallbacks()) {
            rule = rule != null ? rule : ruleIn(table, elfAddress);
        }
        return rule;
    }

    /** Whether the address lies in a procedure linkage table. */
    public boolean isStub(long elfAddress) {
        for (Section section : stubSections) {
            if (section.holdsAddress(elfAddress)) {
                return true;
            }
        }
        return false;
    }

    private @Nullable FrameRule ruleIn(@Nullable RuleTable table, long elfAddress) {
        try {
            return table == null ? null : table.ruleAt(elfAddress);
        } catch (MalformedException e) {
            onDamage.accept(e);
            return null;
        }
    }

    /** .debug_frame comes before Arm's tables, which are wrong in prologues. */
    private synchronized List<RuleTable> fallbacks() {
        if (fallbacks == null) {
            fallbacks = new ArrayList<>();
            RuleTable debugFrames = orNull(this::openDebugFrames);
            RuleTable armIndex = orNull(this::openArmIndex);
            if (debugFrames != null) {
                fallbacks.add(debugFrames);
            }
            if (armIndex != null) {
                fallbacks.add(armIndex);
            }
        }
        return fallbacks;
    }

    private static @Nullable RuleTable openExceptionFrames(ElfFile file, Architecture arch) {
        Segment headerSegment = segment(file, Segment.GNU_EH_FRAME);
        FrameHeader header = headerSegment == null
                ? null
                : new FrameHeader(contents(file, headerSegment), headerSegment.address(), arch.wordSize());
        Section section = file.section(".eh_frame");
        if (section != null && section.hasData()) {
            boolean indexed = header != null && header.size() > 0 && header.frameAddress() == section.address();
            return new FrameSection(file.data(section), section.address(), true, arch, indexed ? header : null);
        }
        if (header == null) {
            return null;
        }
        long offset = file.offsetOf(header.frameAddress());
        Bytes rest = file.bytes().slice(offset, Math.min(file.bytes().size() - offset, 1 << 30));
        return new FrameSection(rest, header.frameAddress(), true, arch, header.size() > 0 ? header : null);
    }

    private @Nullable RuleTable openDebugFrames() {
        ElfFile file = code != null && code.hasSection(".debug_frame") ? code : debug.get();
        Bytes section = file == null ? null : file.sectionData(".debug_frame");
        return section == null ? null : new FrameSection(section, 0, false, arch, null);
    }

    private @Nullable RuleTable openArmIndex() {
        if (code == null || code.machine() != ARM) {
            return null;
        }
        Segment index = segment(code, Segment.ARM_EXIDX);
        return index == null ? null : new ArmExceptionIndex(code, contents(code, index), index.address());
    }

    private static @Nullable Segment segment(ElfFile file, int type) {
        for (Segment segment : file.segments()) {
            if (segment.type() == type && segment.fileSize() > 0) {
                return segment;
            }
        }
        return null;
    }

    private static Bytes contents(ElfFile file, Segment segment) {
        return file.bytes().slice(segment.offset(), segment.fileSize());
    }

    private @Nullable RuleTable orNull(Supplier<@Nullable RuleTable> opener) {
        try {
            return opener.get();
        } catch (MalformedException e) {
            onDamage.accept(e);
            return null;
        }
    }
}

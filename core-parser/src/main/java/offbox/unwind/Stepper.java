package offbox.unwind;

import java.util.ArrayList;
import java.util.List;
import offbox.arch.Architecture;
import offbox.arch.SignalFrame;
import offbox.binaries.RecordedBinary.Kind;
import offbox.dwarf.frame.FrameRule;
import offbox.dwarf.frame.RuleRow;
import offbox.unwind.Walk.Fault;
import offbox.unwind.Walk.Frame;
import org.jspecify.annotations.Nullable;

/** Steps from the top frame of a {@link Walk} to its caller, by the unwind tables. */
final class Stepper {
    /** Far more than 64 KiB of stack can hold. */
    static final int DEEPEST_STACK = 32_768;

    static final int LARGEST_SIGNAL_FRAME = 1 << 17;

    enum Step {
        TO_CALLER,
        AT_ROOT,
        COPY_ENDED,
        /** At the address that a return probe put in the place of the caller's. */
        AT_PROBE,
        /** The caller's frame is on another stack. */
        AT_SWITCH,
        /** There is no rule, or it leads nowhere. */
        HOLE
    }

    private final Walk walk;
    private final SiteFinder sites;
    private final CallCheck calls;
    private final RuntimeFrames runtimeFrames;
    private final JavaFrames javaFrames;
    private final Architecture arch;
    private final int stackPointer;
    private final List<SignalFrame> signalFrames;
    private final List<FrameRule> signalRules = new ArrayList<>();

    Stepper(Walk walk, SiteFinder sites, CallCheck calls) {
        this.walk = walk;
        this.sites = sites;
        this.calls = calls;
        this.runtimeFrames = new RuntimeFrames(walk, sites);
        this.javaFrames = new JavaFrames(walk, sites);
        this.arch = walk.arch;
        this.stackPointer = arch.stackPointer();
        this.signalFrames = arch.signalFrames();
        for (SignalFrame frame : signalFrames) {
            signalRules.add(RuleRow.of(arch, frame));
        }
    }

    /** Steps until something stops it. */
    Step stepToEnd() {
        Step step;
        do {
            while (quickStep()) {
                // Nearly all the time of unwinding is spent here.
            }
            step = step();
        } while (step == Step.TO_CALLER);
        return step;
    }

    /** Takes the step if nothing about it is unusual. It is small, so that the JIT compiles it early. */
    private boolean quickStep() {
        Frame frame = walk.frames[walk.top];
        long rule = frame.site.quick;
        if (rule <= QuickRule.NONE || walk.top >= DEEPEST_STACK - 1) {
            return false;
        }
        walk.fault = Fault.NONE;
        int register = QuickRule.cfaRegister(rule);
        long cfa =
                (register == stackPointer ? frame.sp : walk.register(register, walk.top)) + QuickRule.cfaOffset(rule);
        long slot = cfa + QuickRule.returnOffset(rule);
        if (cfa <= frame.sp || !walk.holdsWord(slot) || walk.fault != Fault.NONE) {
            return false;
        }
        long returnAddress = walk.word(slot);
        Site caller = sites.find((returnAddress & walk.addressMask) - 1);
        if (caller == null) {
            return false;
        }
        frame.cfa = cfa;
        frame.rule = frame.site.decoded;
        walk.push(caller, returnAddress, cfa);
        return true;
    }

    Step step() {
        Frame frame = walk.frames[walk.top];
        FrameRule rule = ruleOf(frame);
        frame.rule = null;
        frame.cfa = frame.sp + 1;
        if (walk.top >= DEEPEST_STACK - 1) {
            return Step.HOLE;
        }
        if (rule == null) {
            return frame.site.role() == CodeRole.PROBE ? Step.AT_PROBE : stepInRuntime(frame);
        }
        if (rule.isOutermost()) {
            return Step.AT_ROOT;
        }
        return frame.site.role() == CodeRole.GO_SWITCH ? stepOverSwitch(frame, rule) : stepBy(frame, rule);
    }

    private Step stepInRuntime(Frame frame) {
        FrameRule rule = runtimeFrames.ruleOf(frame);
        if (rule == null) {
            return Step.HOLE;
        }
        CodeRole role = frame.site.role();
        boolean doubtful = role.isJava() && runtimeFrames.reliesOnFramePointer(rule);
        if (doubtful && javaFrames.skipToOwnerOfFramePointer(frame)) {
            return Step.TO_CALLER;
        }
        Step step = stepBy(frame, rule);
        if (step == Step.TO_CALLER && role == CodeRole.JAVA_METHOD && !walk.frames[walk.top].site.file.isOfJvm()) {
            // Native code calls Java only through a stub.
            walk.top--;
            return Step.HOLE;
        }
        if (step == Step.TO_CALLER) {
            walk.placeByOwnRecord();
        }
        return step == Step.AT_ROOT ? Step.HOLE : step;
    }

    /**
     * What lies above the stack pointer after a switch is stale. The step is taken only where the frame pointer leads into
     * the copy, or where the switch has not happened yet and the return address follows a call of this very function.
     */
    private Step stepOverSwitch(Frame frame, FrameRule rule) {
        boolean byFramePointer = rule.cfaRegister() == arch.framePointer();
        if ((!frame.interrupted && !byFramePointer) || stepBy(frame, rule) != Step.TO_CALLER) {
            return Step.AT_SWITCH;
        }
        Frame caller = walk.frames[walk.top];
        if (byFramePointer || calls.linkTo(caller.site, caller.pc, frame.site) == CallCheck.Link.PROVEN) {
            return Step.TO_CALLER;
        }
        walk.top--;
        return Step.AT_SWITCH;
    }

    private Step stepBy(Frame frame, FrameRule rule) {
        walk.fault = Fault.NONE;
        long cfa = walk.cfa(rule, walk.top);
        if (walk.fault != Fault.NONE) {
            return afterFault();
        }
        frame.cfa = cfa;
        long returnAddress = returnAddress(frame, rule);
        long sp = rule.describes(stackPointer)
                ? walk.callerValue(rule, stackPointer, walk.top)
                : cfa - arch.cfaAboveStackPointer();
        return walk.fault != Fault.NONE ? afterFault() : stepTo(frame, rule, returnAddress, sp);
    }

    private Step afterFault() {
        return walk.fault == Fault.BEYOND_COPY ? Step.COPY_ENDED : Step.HOLE;
    }

    private long returnAddress(Frame frame, FrameRule rule) {
        int slot = rule.origin().returnSlot();
        if (rule.describes(slot)) {
            return walk.callerValue(rule, slot, walk.top);
        }
        // A frame that has made a call no longer has its own return address in the link register.
        boolean inRegister = frame.interrupted && slot != arch.programCounter();
        return walk.register(inRegister ? slot : Architecture.NONE, walk.top);
    }

    private Step stepTo(Frame frame, FrameRule rule, long returnAddress, long sp) {
        boolean fromSignal = rule.origin().signalFrame();
        boolean trusted = rule.origin().exact() || !frame.interrupted;
        long pc = returnAddress & walk.addressMask;
        if (pc == 0) {
            return trusted && !frame.interrupted ? Step.AT_ROOT : Step.HOLE;
        }
        Site caller = sites.find(fromSignal ? pc : pc - 1);
        // A trampoline can be the first instruction of its mapping.
        caller = caller != null ? caller : sites.find(pc);
        boolean advances = fromSignal ? sp != frame.sp : sp > frame.sp || (sp == frame.sp && frame.interrupted);
        if (caller == null || !advances) {
            return Step.HOLE;
        }
        if (!trusted
                && frame.site.rule() != null
                && !caller.mayBeTrampoline()
                && calls.linkTo(caller, returnAddress, frame.site) == CallCheck.Link.WRONG) {
            return Step.HOLE;
        }
        frame.rule = rule;
        walk.push(caller, returnAddress, sp).interrupted = fromSignal;
        return Step.TO_CALLER;
    }

    /** The frame's rule. A signal trampoline was never called, so it is moved to, and named at, its exact address. */
    private @Nullable FrameRule ruleOf(Frame frame) {
        FrameRule rule = frame.site.rule();
        if (rule != null && !frame.site.mayBeTrampoline()) {
            return rule;
        }
        Site exact = sites.find(frame.pc & walk.addressMask);
        FrameRule signalRule = exact == null ? null : signalRule(frame, exact);
        if (exact == null || signalRule == null) {
            return rule;
        }
        frame.site = exact;
        return signalRule;
    }

    private @Nullable FrameRule signalRule(Frame frame, Site exact) {
        FrameRule own = exact.rule();
        boolean marked = own != null && own.origin().signalFrame();
        if (own != null && marked && (own.describes(stackPointer) || own.cfaRegister() == FrameRule.BY_EXPRESSION)) {
            return own;
        }
        boolean vdso = exact.file.is(Kind.VDSO);
        boolean enteredByReturn = !frame.interrupted && !(vdso && walk.frames[walk.top - 1].site.file == exact.file);
        if (!marked && !(enteredByReturn && (vdso || own == null))) {
            return null;
        }
        for (int i = 0; i < signalFrames.size(); i++) {
            if (isSignalFrame(signalFrames.get(i), frame, marked || vdso)) {
                return signalRules.get(i);
            }
        }
        return null;
    }

    private boolean isSignalFrame(SignalFrame layout, Frame frame, boolean expected) {
        long spSlot = frame.sp + layout.offsetOf(stackPointer);
        long pcSlot = frame.sp + layout.pcOffset();
        if (!walk.holdsWord(spSlot)
                || !walk.holdsWord(pcSlot)
                || sites.find(walk.word(pcSlot) & walk.addressMask) == null) {
            return false;
        }
        long size = walk.word(spSlot) - frame.sp;
        if (size <= layout.pcOffset() || size > LARGEST_SIGNAL_FRAME) {
            return false;
        }
        if (layout.codeSegmentOffset() != SignalFrame.NOT_SAVED) {
            long at = frame.sp + layout.codeSegmentOffset();
            long segment = walk.holdsWord(at) ? walk.word(at) & 0xffff : 0;
            return segment == 0x33 || segment == 0x23 || segment == 0x73;
        }
        return expected || (frame.site.file.hasCode() && !calls.followsCall(frame.site, frame.pc));
    }
}

package offbox.unwind;

import it.unimi.dsi.fastutil.longs.Long2ObjectOpenHashMap;
import it.unimi.dsi.fastutil.longs.LongArraySet;
import java.util.IdentityHashMap;
import offbox.arch.Architecture;
import offbox.arch.Code;
import offbox.dwarf.frame.FrameRule;
import offbox.elf.Symbol;
import org.jspecify.annotations.Nullable;

/**
 * Asks the machine code whether a return address can belong above a frame. Stale return addresses lie all over a stack,
 * and this is what gives them away. For one thread.
 */
final class CallCheck {
    private static final int LONGEST_SEARCH = 1 << 16;
    private static final int DEEPEST_TAIL_CALLS = 3;
    private static final int MOST_EXITS = 32;
    private static final int SHORT_JUMP = 130;
    private static final int LONGEST_SKID = 128;
    private static final int MOST_REMEMBERED = 1 << 18;

    enum Link {
        /** It follows a call of the callee's function. */
        PROVEN,
        /** It follows a call whose target cannot be told. */
        POSSIBLE,
        /** It follows a call that leaves the known code, to something other than the callee. */
        ELSEWHERE,
        WRONG
    }

    private record Range(long start, long end) {
        boolean holds(long address) {
            return address >= start && address < end;
        }
    }

    private final Architecture arch;
    private final long modeBit;
    private final Long2ObjectOpenHashMap<Link> links = new Long2ObjectOpenHashMap<>();
    private final IdentityHashMap<CodeFile, Long2ObjectOpenHashMap<long[]>> exits = new IdentityHashMap<>();

    CallCheck(Architecture arch) {
        this.arch = arch;
        this.modeBit = ~arch.addressMask(-1) & 1;
    }

    boolean followsCall(Site caller, long returnAddress) {
        Code code = caller.file.codeAround(caller.address());
        return code != null && callBefore(code, caller, returnAddress) != Architecture.NOT_A_CALL;
    }

    /** The function that the call before a return address leads to, in the caller's binary; null if it cannot be told. */
    @Nullable
    Site calledBy(Site caller, long returnAddress) {
        Code code = caller.file.codeAround(caller.address());
        long target = code == null ? Architecture.NOT_A_CALL : callBefore(code, caller, returnAddress);
        if (target == Architecture.NOT_A_CALL || target == Architecture.INDIRECT_CALL || caller.file.isStub(target)) {
            return null;
        }
        return caller.file.siteAt(caller.located + target - caller.address(), 0);
    }

    /** Whether one of the last instructions before a site is a call of the callee's function. */
    boolean justReturnedFrom(Site site, Site callee) {
        Range function = site.file == callee.file ? functionAround(site.file, site.address()) : null;
        Range called = function == null ? null : functionAround(callee.file, callee.address());
        Code code = site.file.codeAround(site.address());
        if (function == null || called == null || code == null) {
            return false;
        }
        for (long at = site.address(); at > Math.max(function.start(), site.address() - LONGEST_SKID); at--) {
            if (called.holds(arch.callBefore(code, at))) {
                return true;
            }
        }
        return false;
    }

    private long callBefore(Code code, Site caller, long returnAddress) {
        return arch.callBefore(code, caller.address() + 1 + (returnAddress & modeBit));
    }

    /** The caller's site is that of the return address less one. */
    Link linkTo(Site caller, long returnAddress, Site callee) {
        long key = (long) caller.id << 32 | (long) callee.id << 1 | (returnAddress & modeBit);
        Link link = links.get(key);
        if (link == null) {
            if (links.size() == MOST_REMEMBERED) {
                links.clear();
            }
            link = judge(caller, returnAddress, callee);
            links.put(key, link);
        }
        return link;
    }

    private Link judge(Site caller, long returnAddress, Site callee) {
        if (!caller.file.hasCode()) {
            return Link.POSSIBLE;
        }
        Code code = caller.file.codeAround(caller.address());
        long target = code == null ? Architecture.NOT_A_CALL : callBefore(code, caller, returnAddress);
        if (code == null || target == Architecture.NOT_A_CALL) {
            return Link.WRONG;
        }
        if (target == Architecture.INDIRECT_CALL) {
            return Link.POSSIBLE;
        }
        Range function = caller.file == callee.file ? functionAround(callee.file, callee.address()) : null;
        Link direct = reaches(caller.file, target, callee, function);
        if (direct != Link.PROVEN && caller.file.ruleAtAddress(target) == null) {
            // A linker's veneer only jumps on.
            long onward = arch.jumpAt(code, target);
            if (code.holds(onward, 1) && reaches(caller.file, onward, callee, function) == Link.PROVEN) {
                return Link.PROVEN;
            }
        }
        return direct != Link.WRONG ? direct : tailCalls(caller.file, target, callee, function, 1);
    }

    private static Link reaches(CodeFile file, long target, Site callee, @Nullable Range function) {
        if (function != null && function.holds(target)) {
            return Link.PROVEN;
        }
        if (file.isStub(target)) {
            return throughStub(file.symbolAt(target), callee);
        }
        if (file.ruleAtAddress(target) != null) {
            return Link.WRONG;
        }
        // Code without a table: a linker's veneer if it has no name either, else some other hole.
        return file.symbolAt(target) == null ? Link.POSSIBLE : Link.ELSEWHERE;
    }

    /** A library's own name for a function is often the exported one with a prefix or suffix: __libc_write, open64. */
    private static Link throughStub(@Nullable Symbol stub, Site callee) {
        Symbol function = callee.file.hasCode() ? callee.file.symbolAt(callee.address()) : null;
        if (stub == null || function == null) {
            return Link.POSSIBLE;
        }
        String wanted = core(stub.name());
        String found = core(function.name());
        return found.contains(wanted) || wanted.contains(found) ? Link.PROVEN : Link.ELSEWHERE;
    }

    private static String core(String symbol) {
        int start = 0;
        while (start < symbol.length() - 1 && symbol.charAt(start) == '_') {
            start++;
        }
        int end = symbol.indexOf('@', start);
        return symbol.substring(start, end < 0 ? symbol.length() : end);
    }

    /** The function that was called may have jumped on: to its own cold part, or to another, which may do the same. */
    private Link tailCalls(CodeFile file, long target, Site callee, @Nullable Range function, int depth) {
        Link best = Link.WRONG;
        for (long jump : exitsOf(file, target)) {
            Link link;
            if (jump == Architecture.INDIRECT_JUMP) {
                link = Link.POSSIBLE;
            } else if (function != null && function.holds(jump)) {
                return Link.PROVEN;
            } else if (file.isStub(jump)) {
                link = throughStub(file.symbolAt(jump), callee);
            } else {
                link = depth < DEEPEST_TAIL_CALLS ? tailCalls(file, jump, callee, function, depth + 1) : Link.WRONG;
            }
            best = link.compareTo(best) < 0 ? link : best;
        }
        return best;
    }

    private long[] exitsOf(CodeFile file, long address) {
        Long2ObjectOpenHashMap<long[]> known = exits.get(file);
        if (known == null) {
            known = new Long2ObjectOpenHashMap<>();
            exits.put(file, known);
        }
        long[] found = known.get(address);
        if (found == null) {
            found = findExits(file, address);
            known.put(address, found);
        }
        return found;
    }

    /** Where the function at an address jumps out of itself. Instructions are not decoded, so some are chance bytes. */
    private long[] findExits(CodeFile file, long address) {
        Range function = functionAround(file, address);
        Code code = file.codeAround(address);
        if (function == null || code == null) {
            return new long[0];
        }
        LongArraySet found = new LongArraySet();
        long end = Math.min(function.end(), function.start() + LONGEST_SEARCH);
        for (long at = function.start(); at < end && found.size() < MOST_EXITS; at += arch.instructionAlignment()) {
            long jump = arch.jumpAt(code, at);
            boolean leaves = jump == Architecture.INDIRECT_JUMP || (code.holds(jump, 1) && !function.holds(jump));
            if (leaves && !found.contains(jump) && mayLeave(file, at, jump)) {
                found.add(jump);
            }
        }
        return found.toLongArray();
    }

    /** A tail call is made once the frame is gone. Only the jump to a cold part, which lies far away, keeps it. */
    private boolean mayLeave(CodeFile file, long at, long jump) {
        if (jump != Architecture.INDIRECT_JUMP && Math.abs(jump - at) > SHORT_JUMP) {
            return true;
        }
        FrameRule rule = file.ruleAtAddress(at);
        long frameless = arch.linkRegister() == Architecture.NONE ? arch.wordSize() : arch.cfaAboveStackPointer();
        return rule == null
                || !rule.origin().exact()
                || (rule.cfaRegister() == arch.stackPointer() && rule.cfaOffset() == frameless);
    }

    static boolean inOneFunction(Site one, Site other) {
        Range function = one.file == other.file && one.file.hasCode() ? functionAround(one.file, one.address()) : null;
        return function != null && function.holds(other.address());
    }

    /** Arm's tables run neighbours together, so there the symbol's bounds are the better ones. */
    private static @Nullable Range functionAround(CodeFile file, long address) {
        FrameRule rule = file.ruleAtAddress(address);
        Symbol symbol = rule != null && rule.origin().exact() ? null : file.symbolAt(address);
        if (symbol != null) {
            return new Range(symbol.start(), symbol.start() + symbol.size());
        }
        return rule == null
                ? null
                : new Range(rule.origin().start(), rule.origin().end());
    }
}

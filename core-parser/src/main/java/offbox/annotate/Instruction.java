package offbox.annotate;

import org.jspecify.annotations.Nullable;

/**
 * One instruction of an annotated function.
 *
 * @param address as in {@link offbox.profile.StackFrame}
 * @param text null if the code is missing; the address is then a sampled one, which for a call lies inside it
 * @param target where a direct jump or call goes, or {@link #NO_TARGET}
 * @param place the line of the annotated function that it belongs to
 * @param origin where it comes from, if that line only holds it inlined
 * @param charge its self cost is that of all samples that stopped on it, inlined or not
 */
public record Instruction(
        long address,
        @Nullable String text,
        long target,
        @Nullable SourceLine place,
        @Nullable Origin origin,
        Charge charge) {
    public static final long NO_TARGET = -1;

    /** The innermost inlined function, by its short name. */
    public record Origin(String function, @Nullable SourceLine place) {
        /** "blend_pixel render.c:41". */
        public String brief() {
            return place == null ? function : function + " " + place.brief();
        }
    }

    Instruction charged(Charge cost) {
        return new Instruction(address, text, target, place, origin, cost);
    }
}

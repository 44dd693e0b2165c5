package offbox.analysis.flame;

import java.util.Locale;
import offbox.analysis.tree.CallTree;
import offbox.analysis.tree.FunctionTable;
import offbox.profile.CodeKind;
import offbox.profile.Function;

/**
 * The colours of frames, as 0xRRGGBB. They depend on names alone, so a function keeps its colour from run to run. What
 * a colour means lies on the axis from orange to blue, which the common kinds of colour blindness leave intact.
 */
public record FlameColors(Scheme scheme, boolean dark) {
    private static final int USER_HUE = 32;
    private static final int KERNEL_HUE = 208;
    private static final int WAITING_HUE = 268;
    private static final int MANAGED_HUE = 158;

    /** Hue, saturation and change in lightness. Close hues differ in lightness; blue is left to the kernel. */
    private static final int[][] BINARY_TONES = {
        {30, 90, 0}, {165, 45, -6}, {50, 85, 2}, {335, 60, 6}, {80, 45, -8}, {12, 72, -5}, {180, 45, 8}, {300, 28, -3}
    };

    public enum Scheme {
        /** Warm shades by name, and blue ones in the kernel. */
        FUNCTION,
        BINARY,
        KERNEL_USER,
        /** By {@link CodeKind}. */
        KIND;

        /** The value of --color. */
        public String flag() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    public int fill(CallTree tree, int node) {
        return fill(tree.functions(), tree.function(node), tree.inlined(node));
    }

    /** An inlined frame is paler. The function may be {@link FunctionTable#NONE}. */
    public int fill(FunctionTable functions, int function, boolean inlined) {
        if (function == FunctionTable.NONE || functions.isHole(function)) {
            return neutral();
        }
        int fill = fillOf(functions, function);
        return inlined ? inlined(fill) : fill;
    }

    public int inlined(int fill) {
        return mix(fill, background(), 0.3);
    }

    /** The colour of a binary under {@link Scheme#BINARY}. A version at the end of its name makes no difference. */
    public int binary(String name, boolean inKernel) {
        int version = name.indexOf(".so");
        int hash = scramble(version < 0 ? name : name.substring(0, version));
        if (inKernel) {
            return tone(KERNEL_HUE, 72, hash % 3 * 4 - 4);
        }
        int[] tone = BINARY_TONES[hash % BINARY_TONES.length];
        return tone(tone[0], tone[1], tone[2]);
    }

    public int user() {
        return tone(USER_HUE, 90, 0);
    }

    public int kernel() {
        return tone(KERNEL_HUE, 72, 0);
    }

    /** Managed code is darker than the kernel's, and its runtime a pale sand, so that they differ in more than hue. */
    public int kind(CodeKind kind) {
        return switch (kind) {
            case MANAGED -> tone(MANAGED_HUE, 52, dark ? 6 : -14);
            case RUNTIME -> tone(45, 32, dark ? -4 : 10);
            case NATIVE -> user();
            case KERNEL -> kernel();
        };
    }

    /** Of system calls and waits. */
    public int waiting() {
        return tone(WAITING_HUE, 50, 8);
    }

    /** Of the root, of groups, and of [gap] and [incomplete]. */
    public int neutral() {
        return dark ? 0x3d444d : 0xd5dbe1;
    }

    /** Reads well on every fill. */
    public int text() {
        return dark ? 0xf6f8fa : 0x1f2328;
    }

    public int background() {
        return dark ? 0x0d1117 : 0xffffff;
    }

    /** A fill faded into the background, for what a search did not find. */
    public int dimmed(int fill) {
        return mix(mix(fill, neutral(), 0.6), background(), 0.55);
    }

    /** As CSS writes it: "#0d1117". */
    public static String hex(int rgb) {
        return "#" + Integer.toHexString(0x1000000 | rgb).substring(1);
    }

    /** Goes from one colour to another as {@code amount} goes from 0 to 1. */
    public static int mix(int from, int to, double amount) {
        int mixed = 0;
        for (int shift = 0; shift <= 16; shift += 8) {
            mixed |= (int) Math.round(((from >> shift) & 0xff) * (1 - amount) + ((to >> shift) & 0xff) * amount)
                    << shift;
        }
        return mixed;
    }

    private int fillOf(FunctionTable functions, int id) {
        Function function = functions.get(id);
        if (function.namesInterval()) {
            return waiting();
        }
        boolean inKernel = functions.inKernel(id);
        int hash = scramble(function.name());
        int shade = (hash >> 8) % 9 - 4;
        return switch (scheme) {
            case FUNCTION -> inKernel ? tone(KERNEL_HUE - 10 + hash % 21, 72, shade) : warm(hash % 35, shade);
            case BINARY -> functions.binary(id) == null ? neutral() : binary(functions.binaryName(id), inKernel);
            case KERNEL_USER -> inKernel ? kernel() : user();
            case KIND -> functions.binary(id) == null ? neutral() : kind(functions.kind(id));
        };
    }

    /** From red to yellow; in the dark from wine to amber, since a dark yellow looks like mud. */
    private int warm(int step, int shade) {
        return dark ? tone((355 + step) % 360, 64 + step * 3 / 4, shade + 5) : tone(12 + step, 88, shade);
    }

    private int tone(int hue, int saturation, int lighter) {
        if (!dark) {
            return hsl(hue, saturation / 100.0, (72 + lighter) / 100.0);
        }
        // Yellows and greens look lighter than reds and blues, and must be darker to carry light text.
        double glare = hue > 20 && hue < 200 ? Math.min(1, (hue - 20) / 30.0) : 0;
        return hsl(hue, saturation / 135.0, (37 - 10 * glare + lighter / 2.0) / 100.0);
    }

    private static int hsl(int hue, double saturation, double lightness) {
        double reach = saturation * Math.min(lightness, 1 - lightness);
        int rgb = 0;
        for (int offset : new int[] {0, 8, 4}) {
            double sector = (offset + hue / 30.0) % 12;
            double level = lightness - reach * Math.max(-1, Math.min(1, Math.min(sector - 3, 9 - sector)));
            rgb = (rgb << 8) | (int) Math.round(level * 255);
        }
        return rgb;
    }

    /** Not negative, and far apart for names that differ in one letter. */
    private static int scramble(String name) {
        return (int) ((name.hashCode() * 0x9E3779B97F4A7C15L) >>> 33);
    }
}

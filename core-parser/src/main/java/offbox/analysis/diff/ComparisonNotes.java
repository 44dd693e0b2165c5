package offbox.analysis.diff;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import offbox.analysis.diff.pairing.BinaryPair;
import offbox.analysis.diff.stats.OddRun;
import offbox.analysis.diff.stats.Scale;
import offbox.analysis.query.Side;
import offbox.binaries.Binary;
import offbox.diagnostics.Diagnostic;
import offbox.diagnostics.Diagnostic.Topic;
import offbox.profile.StackTable;
import offbox.text.Units;

/** What the user must know to read a comparison rightly. */
final class ComparisonNotes {
    private static final int NAMES_SHOWN = 5;

    private ComparisonNotes() {}

    static List<Diagnostic> aboutSymbols(List<BinaryPair> pairs) {
        List<Diagnostic> notes = new ArrayList<>();
        for (Side side : Side.values()) {
            List<String> names = new ArrayList<>();
            for (BinaryPair pair : pairs) {
                Binary binary = pair.of(side);
                if (pair.lacksNames() == side && binary != null) {
                    names.add(binary.name());
                }
            }
            if (!names.isEmpty()) {
                notes.add(Diagnostic.warning(
                        Topic.SYMBOLS,
                        "The " + side.label() + " side lacks symbols for " + listed(names) + " that the "
                                + side.other().label() + " side has, so " + (names.size() == 1 ? "it" : "each")
                                + " is compared as a whole and not by function.",
                        "Add them with --" + side.label() + "-archive, --" + side.label() + "-sysroot or --"
                                + side.label() + "-symbols."));
            }
        }
        return notes;
    }

    static Diagnostic aboutHiddenInlining(StackTable merged, BitSet functions) {
        List<String> names = new ArrayList<>();
        for (int id = functions.nextSetBit(0); id >= 0; id = functions.nextSetBit(id + 1)) {
            names.add(merged.functions().get(id).name());
        }
        return Diagnostic.info(
                Topic.SYMBOLS,
                "One build seems to have inlined " + listed(names)
                        + ", whose cost is counted with the callers on both sides.",
                "With debug info for both builds, inlined functions are compared on their own.");
    }

    static Diagnostic aboutKernel(Side userOnly) {
        return Diagnostic.info(
                Topic.RECORDING,
                "The " + userOnly.label() + " side sampled user code only, so the "
                        + userOnly.other().label() + " side's samples in the kernel are left out.",
                null);
    }

    static Diagnostic aboutDifferentKernels() {
        return Diagnostic.info(
                Topic.RECORDING, "The kernels differ, so waits are compared without their kernel frames.", null);
    }

    static Diagnostic aboutTheRest(Side outer) {
        return Diagnostic.info(
                Topic.RECORDING,
                "The " + outer.label() + " side leaves out the time range of the "
                        + outer.other().label() + " side.",
                null);
    }

    static Diagnostic aboutLeftOut(Side side, String name, String problem) {
        return Diagnostic.warning(
                Topic.RECORDING, name + " is left out of the runs " + side.label() + ". " + problem, null);
    }

    static void addAboutRuns(List<Diagnostic> notes, Comparison comparison, Selections sides) {
        for (OddRun odd : comparison.oddRuns()) {
            String how = odd.ratio() != 1
                    ? "it cost ×" + ChangeText.factor(odd.ratio()) + " of their median"
                    : Units.fixed(100 * odd.elsewhere(), 0) + " % of its cost lies in other functions than theirs";
            notes.add(Diagnostic.warning(
                    Topic.RECORDING,
                    comparison.runNames(odd.side()).get(odd.index()) + " stands far from the other runs "
                            + odd.side().label() + ": " + how + ".",
                    "It counts like the others. If something disturbed it, take it out or record it again."));
        }
        for (Side side : Side.values()) {
            if (sides.of(side).counting(0).isWeights()) {
                notes.add(Diagnostic.info(
                        Topic.RECORDING,
                        "The counts " + side.label() + " look like weights. Their noise is taken to be that of "
                                + Units.count(comparison.count(side), "sample") + ".",
                        "Fold with numbers of samples, or give the recordings themselves, for exact intervals."));
            }
        }
    }

    static void addAboutResult(List<Diagnostic> notes, Comparison comparison, CutStackBias cut) {
        for (Side side : Side.values()) {
            if (comparison.total(side) == 0) {
                notes.add(Diagnostic.warning(
                        Topic.RECORDING,
                        "The " + side.label() + " side has no "
                                + comparison.measure().label() + " in what is selected.",
                        "Widen its time range or remove a filter."));
                return;
            }
        }
        if (comparison.scale().basis() == Scale.Basis.TOO_FEW_FUNCTIONS) {
            notes.add(Diagnostic.info(
                    Topic.RECORDING,
                    "Too few functions have enough samples to show a common factor, so absolute costs are compared.",
                    "If the runs did different amounts of work, use --normalize share."));
        }
        Side gapped = cut.sideWithGaps();
        if (gapped != null) {
            notes.add(Diagnostic.info(
                    Topic.STACKS,
                    "The " + gapped.label() + " side has a [gap] in stacks that the "
                            + gapped.other().label()
                            + " side has whole. Changes of totals that this could explain are not reported.",
                    "See what 'offbox info' says about the " + gapped.label() + " side's stacks."));
        }
        if (cut.uneven()) {
            notes.add(Diagnostic.warning(
                    Topic.STACKS,
                    Units.fixed(100 * cut.share(Side.BEFORE), 0) + " % of the cost before and "
                            + Units.fixed(100 * cut.share(Side.AFTER), 0)
                            + " % after is in incomplete stacks. Changes of totals that this could explain are not reported.",
                    "See what 'offbox info' says about the " + cut.worseSide().label() + " side's stacks."));
        }
    }

    private static String listed(List<String> names) {
        String shown = String.join(", ", names.subList(0, Math.min(names.size(), NAMES_SHOWN)));
        return names.size() > NAMES_SHOWN ? shown + " and " + (names.size() - NAMES_SHOWN) + " more" : shown;
    }
}

package offbox.analysis.diff.stats;

import java.util.ArrayList;
import java.util.List;
import offbox.analysis.query.Side;

/** Judges sampled costs: a binomial test of each count against the split that the common factor predicts. */
public final class SampleJudge {
    private final Sampling sampling;
    private final Scale scale;

    /** Of the factor's logarithm. */
    private final double scaleVariance;

    /** @param functions the own cost of every function */
    public SampleJudge(List<Tally> functions, Sampling sampling, Normalization normalization) {
        this.sampling = sampling;
        Tally reference = new Tally();
        if (normalization == Normalization.AUTO) {
            reference = CommonFactor.reference(functions, sampling);
        } else if (normalization == Normalization.SHARE) {
            functions.forEach(reference::add);
        }
        boolean auto = normalization == Normalization.AUTO;
        if (reference.before == 0 || reference.after == 0) {
            scale = Scale.one(auto ? Scale.Basis.TOO_FEW_FUNCTIONS : Scale.Basis.ABSOLUTE);
            scaleVariance = 0;
        } else {
            scale = new Scale(
                    (double) reference.after / reference.before,
                    auto ? Scale.Basis.COMMON_FACTOR : Scale.Basis.TOTALS,
                    evidence(reference, 1, 0).interval());
            // Shares are parts of the total that they are divided by, which only lessens their noise.
            scaleVariance = auto ? sampling.variance(reference) : 0;
        }
    }

    /** With a factor that is known exactly. */
    public SampleJudge(Sampling sampling, Scale scale) {
        this.sampling = sampling;
        this.scale = scale;
        scaleVariance = 0;
    }

    public Scale scale() {
        return scale;
    }

    /** The chance of any false alarm is held for the list as a whole. */
    public List<Change> judge(List<Tally> family) {
        CountEvidence[] evidence = new CountEvidence[family.size()];
        double[] leastPValues = new double[evidence.length];
        for (int item = 0; item < evidence.length; item++) {
            evidence[item] = evidence(family.get(item));
            leastPValues[item] = evidence[item].leastPValue();
        }
        double threshold = FalseAlarms.threshold(leastPValues);
        List<Change> changes = new ArrayList<>(evidence.length);
        for (int item = 0; item < evidence.length; item++) {
            Tally tally = family.get(item);
            Verdict verdict = leastPValues[item] <= threshold && evidence[item].pValue() <= threshold
                    ? Verdict.ofRealChange(
                            (double) tally.before, (double) tally.after, tally.after > tally.before * scale.factor())
                    : Verdict.SAME;
            changes.add(
                    new Change((double) tally.before, (double) tally.after, scale.factor(), verdict, evidence[item]));
        }
        return changes;
    }

    CountEvidence evidence(Tally tally) {
        return evidence(tally, scale.factor(), scaleVariance);
    }

    private CountEvidence evidence(Tally tally, double factor, double factorVariance) {
        // A count is discounted until its own noise includes the factor's.
        double discount = 1 + factorVariance / sampling.variance(tally);
        return new CountEvidence(
                sampling.count(tally, Side.BEFORE) / discount,
                sampling.count(tally, Side.AFTER) / discount,
                factor * sampling.period(tally, Side.BEFORE) / sampling.period(tally, Side.AFTER));
    }
}

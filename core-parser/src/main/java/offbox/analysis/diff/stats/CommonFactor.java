package offbox.analysis.diff.stats;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import offbox.analysis.query.Side;

/**
 * What moved all functions alike. The well-sampled functions vote with their ratios; those that agree with the median
 * are pooled, and the pool's ratio is the factor. So a large function that changed cannot drag the factor along.
 */
final class CommonFactor {
    /** How many samples a voter should have on its thinner side. */
    private static final double WELL_SAMPLED = 15;

    /** With fewer well-sampled functions than this, groups of small functions fill the places. */
    private static final int QUORUM = 7;

    private final Sampling sampling;
    private final List<Tally> agreeing = new ArrayList<>();
    private Tally pool = new Tally();

    private CommonFactor(Sampling sampling) {
        this.sampling = sampling;
    }

    /**
     * The summed samples of the functions that moved alike. It is empty if there is nothing to go by: one function
     * alone cannot tell its own change from that of the machine.
     */
    static Tally reference(List<Tally> functions, Sampling sampling) {
        Tally whole = new Tally();
        functions.forEach(whole::add);
        if (whole.before == 0 || whole.after == 0) {
            return new Tally();
        }
        CommonFactor factor = new CommonFactor(sampling);
        List<Tally> voters = factor.voters(functions, whole);
        if (voters.size() < 2) {
            boolean dominated = false;
            for (Tally function : functions) {
                dominated |= function.before > whole.before / 2 || function.after > whole.after / 2;
            }
            return dominated ? new Tally() : whole;
        }
        double limit = Normal.quantile(FalseAlarms.CHANCE / voters.size());
        factor.admitThoseNearTheMedian(voters, limit);
        factor.dropOutliers(limit);
        return factor.pool;
    }

    private List<Tally> voters(List<Tally> functions, Tally whole) {
        // Going by the sum of both sides keeps the choice independent of the ratio.
        double thinnerShare =
                Math.min(sampling.count(whole, Side.BEFORE), sampling.count(whole, Side.AFTER)) / samples(whole);
        double enough = WELL_SAMPLED / thinnerShare;
        List<Tally> voters = new ArrayList<>();
        List<Tally> small = new ArrayList<>();
        double smallSamples = 0;
        for (Tally function : functions) {
            if (samples(function) >= enough) {
                voters.add(function);
            } else {
                small.add(function);
                smallSamples += samples(function);
            }
        }
        voters.removeIf(CommonFactor::oneSided);
        int groups = (int) Math.min(Math.max(1, QUORUM - voters.size()), smallSamples / enough);
        small.sort(Comparator.comparingDouble(this::samples));
        for (int first = 0; first < groups; first++) {
            Tally group = new Tally();
            for (int member = first; member < small.size(); member += groups) {
                group.add(small.get(member));
            }
            if (!oneSided(group)) {
                voters.add(group);
            }
        }
        return voters;
    }

    private void admitThoseNearTheMedian(List<Tally> voters, double limit) {
        voters.sort(Comparator.comparingDouble(CommonFactor::logRatio));
        double lower = logRatio(voters.get((voters.size() - 1) / 2));
        double upper = logRatio(voters.get(voters.size() / 2));
        // In a tie, the simpler story is that the machine stayed as it was.
        double median = Math.abs(lower) <= Math.abs(upper) ? lower : upper;
        double precision = 0;
        for (Tally voter : voters) {
            precision += 1 / Math.sqrt(sampling.variance(voter));
        }
        double medianVariance = Math.PI / 2 * voters.size() / (precision * precision);
        for (Tally voter : voters) {
            if (Math.abs(logRatio(voter) - median) <= limit * Math.sqrt(sampling.variance(voter) + medianVariance)) {
                agreeing.add(voter);
                pool.add(voter);
            }
        }
    }

    /** A median of small functions is vague enough to admit large ones that disagree with each other. */
    private void dropOutliers(double limit) {
        while (agreeing.size() > 1) {
            int worst = 0;
            double worstDistance = 0;
            for (int voter = 0; voter < agreeing.size(); voter++) {
                Tally tally = agreeing.get(voter);
                Tally others = pool.without(tally);
                double distance = Math.abs(logRatio(tally) - logRatio(others))
                        / Math.sqrt(sampling.variance(tally) + sampling.variance(others));
                if (distance > worstDistance) {
                    worst = voter;
                    worstDistance = distance;
                }
            }
            if (worstDistance <= limit) {
                return;
            }
            if (agreeing.size() == 2) {
                worst = Math.abs(logRatio(agreeing.get(0))) > Math.abs(logRatio(agreeing.get(1))) ? 0 : 1;
            }
            pool = pool.without(agreeing.remove(worst));
        }
    }

    private double samples(Tally tally) {
        return sampling.count(tally, Side.BEFORE) + sampling.count(tally, Side.AFTER);
    }

    private static boolean oneSided(Tally tally) {
        return tally.before == 0 || tally.after == 0;
    }

    private static double logRatio(Tally tally) {
        return Math.log((double) tally.after / tally.before);
    }
}

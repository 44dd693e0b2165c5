package offbox.analysis.diff.stats;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import offbox.analysis.query.Side;
import org.jspecify.annotations.Nullable;

/**
 * For each run, what moved all its functions alike. The well-sampled functions vote with their ratios to their own
 * means. Those that changed between the sides, unlike the others, lose their vote.
 */
final class RunFactors {
    /** How many samples a voter should have in a typical run. */
    private static final double WELL_SAMPLED = 10;
    /** With fewer well-sampled functions than this, groups of small functions fill the places. */
    private static final int QUORUM = 7;
    /** However many samples a function has, it varies about this much, and so must not outvote all others. */
    private static final double OWN_VARIATION = 0.05;
    /** In standard deviations, how far one vote can pull a factor from the median. */
    private static final double LONGEST_PULL = 2;
    /** In standard errors, how far a voter's change may lie from the median change. */
    private static final double AGREEMENT = 3;

    /** The logarithms of a function's ratios to its mean, and the variance that sampling gives them. */
    @SuppressWarnings("ArrayRecordComponent") // Voters are never compared.
    private record Voter(double[] logs, double samplingVariance) {
        double variance() {
            return samplingVariance + OWN_VARIATION * OWN_VARIATION;
        }
    }

    private RunFactors() {}

    /**
     * Null if there is nothing to go by: one function alone cannot tell its own change from that of the machine.
     *
     * @param functions the own cost of each function in each run
     * @param period the cost that one sample stands for
     */
    static double @Nullable [] of(List<double[]> functions, RunCounts runs, double period) {
        List<Voter> voters = voters(functions, runs, period);
        if (voters.size() < 2) {
            return null;
        }
        List<Voter> agreeing = agreeing(voters, runs);
        if (agreeing.size() < 2) {
            return null;
        }
        double[] factors = vote(agreeing, runs);
        Arrays.setAll(factors, run -> Math.exp(factors[run]));
        return factors;
    }

    private static List<Voter> voters(List<double[]> functions, RunCounts runs, double period) {
        List<double[]> large = new ArrayList<>();
        List<double[]> small = new ArrayList<>();
        double smallSamples = 0;
        for (double[] costs : functions) {
            double samples = mean(costs) / period;
            if (samples < WELL_SAMPLED) {
                small.add(costs);
                smallSamples += samples;
            } else if (isOnBothSides(costs, runs)) {
                large.add(costs);
            }
        }
        int groups = (int) Math.min(Math.max(1, QUORUM - large.size()), smallSamples / WELL_SAMPLED);
        small.sort(Comparator.comparingDouble(RunFactors::mean));
        for (int first = 0; first < groups; first++) {
            double[] group = new double[runs.all()];
            for (int member = first; member < small.size(); member += groups) {
                double[] costs = small.get(member);
                Arrays.setAll(group, run -> group[run] + costs[run]);
            }
            if (isOnBothSides(group, runs)) {
                large.add(group);
            }
        }
        List<Voter> voters = new ArrayList<>();
        for (double[] costs : large) {
            double mean = mean(costs) + period / 2;
            double[] logs = new double[costs.length];
            Arrays.setAll(logs, run -> Math.log((costs[run] + period / 2) / mean));
            voters.add(new Voter(logs, period / mean));
        }
        return voters;
    }

    private static List<Voter> agreeing(List<Voter> voters, RunCounts runs) {
        double[] common = vote(voters, runs);
        double[] changes = new double[voters.size()];
        Arrays.setAll(changes, voter -> runs.difference(voters.get(voter).logs));
        double[] sorted = changes.clone();
        Arrays.sort(sorted);
        double lower = sorted[(sorted.length - 1) / 2];
        double upper = sorted[sorted.length / 2];
        // In a tie, the simpler story is that the machine stayed as it was.
        double median = Math.abs(lower) <= Math.abs(upper) ? lower : upper;
        List<Voter> agreeing = new ArrayList<>();
        for (int index = 0; index < changes.length; index++) {
            Voter voter = voters.get(index);
            double[] own = new double[common.length];
            Arrays.setAll(own, run -> voter.logs[run] - common[run]);
            double variance = Math.max(runs.variance(own), voter.samplingVariance) * runs.differenceVariance();
            if (Math.abs(changes[index] - median) <= AGREEMENT * Math.sqrt(variance * (1 + 2.0 / changes.length))) {
                agreeing.add(voter);
            }
        }
        return agreeing;
    }

    /** For each run, a mean of the votes that is weighted by their precision, and kept near their median. */
    private static double[] vote(List<Voter> voters, RunCounts runs) {
        double[] logs = new double[runs.all()];
        double[] votes = new double[voters.size()];
        for (int run = 0; run < logs.length; run++) {
            for (int voter = 0; voter < votes.length; voter++) {
                votes[voter] = voters.get(voter).logs[run];
            }
            double median = Middle.of(votes);
            double pull = 0;
            double weights = 0;
            for (Voter voter : voters) {
                double longest = LONGEST_PULL * Math.sqrt(voter.variance());
                pull += Math.max(-longest, Math.min(longest, voter.logs[run] - median)) / voter.variance();
                weights += 1 / voter.variance();
            }
            logs[run] = median + pull / weights;
        }
        return logs;
    }

    private static boolean isOnBothSides(double[] costs, RunCounts runs) {
        return runs.mean(costs, Side.BEFORE) > 0 && runs.mean(costs, Side.AFTER) > 0;
    }

    private static double mean(double[] costs) {
        double sum = 0;
        for (double cost : costs) {
            sum += cost;
        }
        return sum / costs.length;
    }
}

package offbox.load.rows;

import java.util.Arrays;
import offbox.load.input.Workers;
import offbox.profile.StackQuality;
import offbox.unwind.CutStackJoiner;
import offbox.unwind.RawStack;

/** The samples whose stack copy ended too soon: has them joined, thread by thread, and says how much more they needed. */
public final class CutStacks {
    private final SampleRows rows;
    private final int[] stacks;

    /** The rows that have stack copies, thread after thread, each in time order. */
    private final int[] byThread;

    private final int[] threadStarts;
    private int count;

    /** Groups the rows, which are in time order, by their {@code threads}. */
    public CutStacks(SampleRows rows, int[] threads, int threadCount) {
        this.rows = rows;
        this.stacks = rows.stacks;
        for (int row = 0; row < rows.size(); row++) {
            count += rows.isCut(row) ? 1 : 0;
        }
        threadStarts = new int[count == 0 ? 1 : threadCount + 1];
        for (int row = 0; count > 0 && row < rows.size(); row++) {
            threadStarts[threads[row] + 1] += isUnwound(row) ? 1 : 0;
        }
        for (int thread = 1; thread < threadStarts.length; thread++) {
            threadStarts[thread] += threadStarts[thread - 1];
        }
        byThread = new int[threadStarts[threadStarts.length - 1]];
        int[] next = threadStarts.clone();
        for (int row = 0; count > 0 && row < rows.size(); row++) {
            if (isUnwound(row)) {
                byThread[next[threads[row]]++] = row;
            }
        }
    }

    private boolean isUnwound(int row) {
        return rows.quality(row) != StackQuality.RECORDED;
    }

    public void join(CutStackJoiner joiner, Workers workers) {
        for (int thread = 0; thread + 1 < threadStarts.length; thread++) {
            workers.progress().throwIfCancelled();
            joiner.join(new OneThread(threadStarts[thread], threadStarts[thread + 1]));
        }
    }

    public int count() {
        return count;
    }

    /** How many more bytes of stack would have completed 99 % of them; 0 if no sample of their threads saw a root. */
    public long bytesLacking() {
        long[] lacking = new long[byThread.length];
        int known = 0;
        for (int thread = 0; thread + 1 < threadStarts.length; thread++) {
            long root = 0;
            for (int i = threadStarts[thread]; i < threadStarts[thread + 1]; i++) {
                root = rows.endsWith(byThread[i], RawStack.End.ROOT)
                        ? Math.max(root, rows.rootAddresses[byThread[i]])
                        : root;
            }
            for (int i = threadStarts[thread]; root != 0 && i < threadStarts[thread + 1]; i++) {
                if (rows.isCut(byThread[i])) {
                    lacking[known++] = Math.max(0, root - rows.rootAddresses[byThread[i]])
                            + Short.toUnsignedInt(rows.overshoots[byThread[i]]);
                }
            }
        }
        Arrays.sort(lacking, 0, known);
        return known == 0 ? 0 : lacking[(int) (known * 0.99)];
    }

    private final class OneThread implements CutStackJoiner.Samples {
        private final int start;
        private final int end;

        OneThread(int start, int end) {
            this.start = start;
            this.end = end;
        }

        @Override
        public int size() {
            return end - start;
        }

        @Override
        public int stack(int sample) {
            return stacks[byThread[start + sample]];
        }

        @Override
        public long rootAddress(int sample) {
            return rows.rootAddresses[byThread[start + sample]];
        }

        @Override
        public boolean isCut(int sample) {
            return rows.isCut(byThread[start + sample]);
        }

        @Override
        public void replaceStack(int sample, int stack) {
            stacks[byThread[start + sample]] = stack;
        }
    }
}

package offbox.load.rows;

import it.unimi.dsi.fastutil.longs.LongArrayList;
import offbox.elf.AddressOrder;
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
    private final int count;

    /** Groups the rows, which are in time order, by their {@code threads}. */
    public CutStacks(SampleRows rows, int[] threads, int threadCount) {
        this.rows = rows;
        this.stacks = rows.stacks;
        int[] starts = new int[threadCount + 1];
        count = rows.mayEndWith(RawStack.End.COPY_ENDED) ? countRows(threads, starts) : 0;
        threadStarts = count == 0 ? new int[1] : starts;
        for (int thread = 1; thread < threadStarts.length; thread++) {
            threadStarts[thread] += threadStarts[thread - 1];
        }
        byThread = count == 0 ? new int[0] : group(threads, starts.clone());
    }

    /** Counts each thread's unwound rows in the place after its own, and returns how many rows are cut. */
    private int countRows(int[] threads, int[] unwound) {
        int cut = 0;
        for (int row = 0; row < rows.size(); row++) {
            cut += rows.isCut(row) ? 1 : 0;
            unwound[threads[row] + 1] += isUnwound(row) ? 1 : 0;
        }
        return cut;
    }

    private int[] group(int[] threads, int[] next) {
        int[] grouped = new int[next[next.length - 1]];
        for (int row = 0; row < rows.size(); row++) {
            if (isUnwound(row)) {
                grouped[next[threads[row]]++] = row;
            }
        }
        return grouped;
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
        LongArrayList lacking = new LongArrayList(count);
        for (int thread = 0; thread + 1 < threadStarts.length; thread++) {
            long root = highestRoot(threadStarts[thread], threadStarts[thread + 1]);
            if (root != 0) {
                addLacking(threadStarts[thread], threadStarts[thread + 1], root, lacking);
            }
        }
        int[] order = AddressOrder.sortedRows(lacking.elements(), lacking.size());
        return order.length == 0 ? 0 : lacking.getLong(order[(int) (order.length * 0.99)]);
    }

    private long highestRoot(int from, int to) {
        long root = 0;
        for (int i = from; i < to; i++) {
            root = rows.endsWith(byThread[i], RawStack.End.ROOT)
                    ? Math.max(root, rows.rootAddresses[byThread[i]])
                    : root;
        }
        return root;
    }

    private void addLacking(int from, int to, long root, LongArrayList lacking) {
        for (int i = from; i < to; i++) {
            int row = byThread[i];
            if (rows.isCut(row)) {
                lacking.add(Math.max(0, root - rows.rootAddresses[row]) + Short.toUnsignedInt(rows.overshoots[row]));
            }
        }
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

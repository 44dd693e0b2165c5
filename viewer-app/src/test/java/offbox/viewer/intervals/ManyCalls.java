package offbox.viewer.intervals;

import java.util.List;
import java.util.Random;
import offbox.Intervals;
import offbox.profile.Extent;
import offbox.profile.IntervalKind;
import offbox.profile.IntervalTable;
import offbox.profile.LabelKeys;
import offbox.profile.Profile;
import offbox.testing.Profiles;

/** A made-up recording of twenty kinds of call, a microsecond or more each. The call in the middle takes 5 s. */
final class ManyCalls {
    static final List<String> NAMES = List.of(
            "read",
            "write",
            "futex",
            "epoll_wait",
            "openat",
            "close",
            "fstat",
            "mmap",
            "munmap",
            "recvfrom",
            "sendto",
            "lseek",
            "getdents64",
            "brk",
            "ioctl",
            "poll",
            "clock_nanosleep",
            "fcntl",
            "accept4",
            "fsync");
    static final long LENGTH = 10_000_000_000L;

    private ManyCalls() {}

    static Profile of(int count) {
        Profiles stacks = new Profiles().thread(1, 1, "server").thread(1, 2, "worker");
        int[] stackOfName =
                NAMES.stream().mapToInt(name -> stacks.stack("main;do_" + name)).toArray();
        IntervalTable.Builder calls = new IntervalTable.Builder(IntervalKind.SYSCALL, count);
        Random random = new Random(1);
        for (int call = 0; call < count; call++) {
            int name = Math.min(random.nextInt(NAMES.size()), random.nextInt(NAMES.size()));
            boolean slowest = call == count / 2;
            double decade = Math.min(8.5, 3 + name % 4 * 0.7 + Math.abs(random.nextGaussian()) * 0.6);
            boolean failed = NAMES.get(name).equals("openat") && !slowest && random.nextInt(10) == 0;
            int row = calls.add(LENGTH / count * call, call % 2, 0, NAMES.get(name), stackOfName[name]);
            long duration = slowest ? LENGTH / 2 : (long) Math.pow(10, decade);
            calls.label(LabelKeys.ARGUMENTS).words(row, 3);
            Intervals.end(calls, row, Extent.WHOLE, duration, failed ? -2 : 0, failed ? "ENOENT" : null);
        }
        return stacks.build().toBuilder()
                .intervals(calls.build())
                .timeRange(0, LENGTH)
                .build();
    }
}

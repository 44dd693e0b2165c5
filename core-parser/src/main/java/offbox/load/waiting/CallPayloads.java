package offbox.load.waiting;

import offbox.arch.syscalls.SyscallAbi;
import offbox.load.waiting.CallNames.Call;
import offbox.profile.Profile;
import offbox.profile.SampleTable;
import org.jspecify.annotations.Nullable;

/**
 * Reads what the entries and exits of system calls say. A loop makes the same call over and over, and such samples share
 * one payload, which is then read once.
 */
final class CallPayloads {
    private static final int RECENT_BITS = 8;

    /** What one payload says. The objects are reused. */
    static final class Reading {
        long number;
        Call call = CallNames.UNKNOWN;

        /** Of an exit. */
        long result;

        @Nullable
        String errno;

        /** Of an entry. */
        final long[] arguments = new long[SyscallAbi.MAX_ARGUMENTS];

        int argumentCount;

        /** A row of the table of calls that has been given these arguments, or -1. */
        int rowWithArguments;

        private int place;
        private @Nullable SyscallEvent event;
        private @Nullable SyscallAbi abi;
    }

    private final SampleTable samples;
    private final Payloads payloads;
    private final CallNames names;
    private final Reading[] recent = new Reading[1 << RECENT_BITS];

    CallPayloads(Profile profile, CallNames names) {
        this.names = names;
        samples = profile.samples();
        payloads = new Payloads(profile);
        for (int slot = 0; slot < recent.length; slot++) {
            recent[slot] = new Reading();
        }
    }

    /** Null if the payload is too short. The result holds until the next call. */
    @SuppressWarnings("ReferenceEquality") // there is one object for each event
    @Nullable
    Reading of(int sample, SyscallEvent event) {
        int place = samples.payloadPlace(sample);
        Reading reading = recent[(place * 0x9e3779b9) >>> (Integer.SIZE - RECENT_BITS)];
        if (reading.place == place && reading.event == event && reading.abi == names.abi(samples.thread(sample))) {
            return reading;
        }
        if (!payloads.moveTo(sample, event.size())) {
            return null;
        }
        reading.place = place;
        reading.event = event;
        read(event, samples.thread(sample), reading);
        return reading;
    }

    private void read(SyscallEvent event, int thread, Reading reading) {
        SyscallAbi abi = names.abi(thread);
        reading.abi = abi;
        reading.number = payloads.read(event.number());
        reading.call = names.of(thread, reading.number, event.call());
        if (event.isEntry()) {
            readArguments(event, abi.is32Bit() ? 0xffffffffL : -1, reading);
        } else {
            reading.result = abi.result(payloads.read(event.values().get(0)));
            reading.errno = abi.errno(reading.result);
        }
    }

    private void readArguments(SyscallEvent event, long mask, Reading reading) {
        boolean inArray = event.call() == null;
        int most =
                inArray ? Math.min(reading.call.argumentCount(), SyscallAbi.MAX_ARGUMENTS) : SyscallAbi.MAX_ARGUMENTS;
        reading.argumentCount = Math.min(event.argumentCount(), most);
        reading.rowWithArguments = -1;
        for (int index = 0; index < reading.argumentCount; index++) {
            long argument = inArray
                    ? payloads.readElement(event.values().get(0), index)
                    : payloads.read(event.values().get(index));
            reading.arguments[index] = argument & mask;
        }
    }
}

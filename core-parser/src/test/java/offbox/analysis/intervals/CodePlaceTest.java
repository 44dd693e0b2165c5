package offbox.analysis.intervals;

import static org.assertj.core.api.Assertions.assertThat;

import offbox.profile.Profile;
import offbox.testing.Profiles;
import org.junit.jupiter.api.Test;

class CodePlaceTest {
    @Test
    void anInlinedHelperIsNamedWithTheFunctionThatItIsPartOf() {
        assertThat(placeOf("main;throttle;pause*;rest*;nanosleep@libc.so.6")).isEqualTo("throttle > rest");
        assertThat(placeOf("main;throttle*;rest;nanosleep@libc.so.6")).isEqualTo("rest");
    }

    @Test
    void aLibrarysWrapperAroundInlinedCodeIsLeftOut() {
        assertThat(placeOf("std::thread::_M_run;work*;push*;std::mutex::lock*")).isEqualTo("work > push");
    }

    private static String placeOf(String frames) {
        Profile profile = Profiles.folded(frames + " 1");
        return CodePlace.of(profile, profile.samples().stack(0)).name();
    }
}

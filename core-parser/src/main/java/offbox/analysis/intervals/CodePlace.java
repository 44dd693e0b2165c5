package offbox.analysis.intervals;

import offbox.profile.Profile;

/**
 * Where in the program's own code a thread was. A helper that is inlined in many places tells little, so it is named
 * together with the function that it was inlined into.
 *
 * @param function that outer function, or {@link Callers#NONE}
 * @param name "throttle_upload > rest", or just a function's name; "" if there is none
 */
public record CodePlace(int function, String name) {

    public static CodePlace of(Profile profile, int leaf) {
        return new CodePlaces(profile).of(leaf);
    }
}

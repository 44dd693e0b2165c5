package offbox.process;

import java.util.List;

/** Address spaces made by hand. */
public final class Spaces {
    private Spaces() {}

    public static AddressSpace of(List<Mapping> mappings) {
        return new AddressSpace(mappings, null, 0, 1, false);
    }
}

package offbox.dwarf.encoding;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import offbox.bytes.Bytes;
import org.jspecify.annotations.Nullable;

/** A unit's abbreviations by code. Those of entries that are always skipped over are never decoded. */
public final class AbbreviationTable {
    /** Compilers count from 1; larger codes go to a map. */
    private static final int MAX_DENSE_CODE = 1 << 14;

    private final Bytes section;
    private final FieldSizes encoding;
    private final long[] positions;
    private final Map<Long, Abbreviation> sparse = new HashMap<>();

    /** Filled without a lock: an abbreviation is immutable, and decoding one twice does no harm. */
    private final @Nullable Abbreviation[] decoded;

    public AbbreviationTable(Bytes section, long offset, FieldSizes encoding) {
        this.section = section;
        this.encoding = encoding;
        long[] found = new long[128];
        SectionReader in = new SectionReader(section, offset, SectionReader.PASS);
        for (long code = in.uleb(); code != 0; code = in.remaining() > 0 ? in.uleb() : 0) {
            if (code < 0 || code > MAX_DENSE_CODE) {
                sparse.put(code, new Abbreviation(in, encoding));
                continue;
            }
            if (code >= found.length) {
                found = Arrays.copyOf(found, (int) code * 2);
            }
            found[(int) code] = in.position();
            Abbreviation.skipDeclaration(in);
        }
        positions = found;
        decoded = new Abbreviation[found.length];
    }

    public Abbreviation get(long code) {
        Abbreviation known = code > 0 && code < decoded.length ? decoded[(int) code] : null;
        return known != null ? known : decode(code);
    }

    private Abbreviation decode(long code) {
        if (code > 0 && code < positions.length && positions[(int) code] != 0) {
            SectionReader in = new SectionReader(section, positions[(int) code], SectionReader.GLANCE);
            Abbreviation abbreviation = new Abbreviation(in, encoding);
            decoded[(int) code] = abbreviation;
            return abbreviation;
        }
        Abbreviation abbreviation = sparse.get(code);
        if (abbreviation == null) {
            throw Abbreviation.undeclared(code);
        }
        return abbreviation;
    }
}

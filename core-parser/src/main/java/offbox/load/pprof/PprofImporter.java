package offbox.load.pprof;

import com.google.protobuf.CodedInputStream;
import java.io.IOException;
import offbox.bytes.Bytes;
import offbox.bytes.BytesStream;
import offbox.diagnostics.InputException;
import offbox.diagnostics.MalformedException;
import offbox.load.imported.UnitlessCounts;
import offbox.load.input.Importer;
import offbox.load.input.Input;
import offbox.load.input.LoadOptions;
import offbox.load.input.Workers;
import offbox.profile.Profile;

/** Reads pprof's profile.proto. Each of its sample types becomes an event, the default one first. */
public final class PprofImporter implements Importer {
    private static final int FIELDS_LOOKED_AT = 64;
    private static final int LAST_FIELD = 15;

    /** The format has no magic number, so its first fields must all be ones that it has, in their right form. */
    @Override
    public boolean recognizes(Bytes content) {
        if (content.size() == 0 || content.u8(0) >> 3 > LAST_FIELD || !hasControlBytes(content)) {
            return false;
        }
        CodedInputStream in = CodedInputStream.newInstance(new BytesStream(content));
        int fields = 0;
        try {
            for (int tag = in.readTag(); tag != 0 && fields < FIELDS_LOOKED_AT; tag = in.readTag()) {
                if (!PprofTables.skipIfValid(tag, in)) {
                    return false;
                }
                fields++;
            }
        } catch (IOException e) {
            // It may be a profile that was cut off, which reading reports.
            return fields >= 5;
        }
        return fields >= 2;
    }

    /** Spares text files the loading of the library. */
    private static boolean hasControlBytes(Bytes content) {
        for (long at = 0; at < Math.min(content.size(), 1 << 16); at++) {
            if (content.u8(at) < '\t') {
                return true;
            }
        }
        return false;
    }

    @Override
    public Profile read(Input input, Bytes content, LoadOptions options, Workers workers) {
        if (content.size() > Integer.MAX_VALUE) {
            throw new InputException(input.name()
                    + " is a pprof profile of over 2 GB, which is more than the format allows; record a shorter one.");
        }
        try {
            // Samples may come before the tables that they refer to, so the file is read twice.
            PprofTables tables = new PprofTables(CodedInputStream.newInstance(new BytesStream(content)));
            return new PprofSamples(tables, input.name())
                    .read(CodedInputStream.newInstance(new BytesStream(content)), content.size(), workers.progress());
        } catch (IOException | MalformedException e) {
            throw new InputException(
                    input.name() + " is a pprof profile that is damaged or cut off; copy or record it again.", e);
        } catch (ArithmeticException e) {
            throw UnitlessCounts.overflow(input.name(), e);
        }
    }
}

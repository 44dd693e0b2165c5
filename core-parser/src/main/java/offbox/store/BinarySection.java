package offbox.store;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import offbox.binaries.Binary;
import offbox.binaries.RecordedBinary;
import offbox.bytes.BuildId;
import offbox.diagnostics.MalformedException;

/** The binaries of a saved profile, and how the search for each ended. */
final class BinarySection {
    private BinarySection() {}

    static ColumnWriter write(List<Binary> binaries, Texts texts) {
        ColumnWriter out = new ColumnWriter().number(binaries.size());
        for (Binary binary : binaries) {
            RecordedBinary recorded = binary.recorded();
            BuildId buildId = recorded.buildId();
            out.code(Codes.BINARY_KINDS, recorded.kind())
                    .text(texts, recorded.path())
                    .text(texts, buildId == null ? null : buildId.hex())
                    .number(recorded.pid())
                    .number(recorded.inode())
                    .number(recorded.wordSize())
                    .number(recorded.start())
                    .number(recorded.length())
                    .number(recorded.fileOffset())
                    .text(texts, recorded.companion())
                    .code(Codes.STATUSES, binary.status())
                    .code(Codes.NAMES, binary.names())
                    .text(texts, binary.source())
                    .number(binary.rejected().size());
            for (Binary.Rejection rejection : binary.rejected()) {
                out.text(texts, rejection.candidate()).text(texts, rejection.reason());
            }
        }
        return out;
    }

    static List<Binary> read(ColumnReader in, List<String> texts) {
        List<Binary> binaries = new ArrayList<>();
        for (int left = in.count(1); left > 0; left--) {
            binaries.add(new Binary(
                    readRecorded(in, texts),
                    in.code(Codes.STATUSES),
                    in.code(Codes.NAMES),
                    in.optionalText(texts),
                    readRejections(in, texts)));
        }
        return binaries;
    }

    private static RecordedBinary readRecorded(ColumnReader in, List<String> texts) {
        RecordedBinary.Kind kind = in.code(Codes.BINARY_KINDS);
        String path = in.text(texts);
        String buildId = in.optionalText(texts);
        return new RecordedBinary(
                kind,
                path,
                buildId == null ? null : buildId(buildId),
                in.integer(),
                in.number(),
                in.integer(),
                in.number(),
                in.number(),
                in.number(),
                in.optionalText(texts));
    }

    /** Build ids become parts of paths and URLs, which rely on their being hex. */
    private static BuildId buildId(String hex) {
        for (int at = 0; at < hex.length(); at++) {
            if (!HexFormat.isHexDigit(hex.charAt(at))) {
                throw new MalformedException("a build id is not hexadecimal");
            }
        }
        return new BuildId(hex);
    }

    private static List<Binary.Rejection> readRejections(ColumnReader in, List<String> texts) {
        List<Binary.Rejection> rejections = new ArrayList<>();
        for (int left = in.count(2); left > 0; left--) {
            rejections.add(new Binary.Rejection(in.text(texts), in.text(texts)));
        }
        return rejections;
    }
}

package offbox.viewer.symbols;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import offbox.analysis.Analysis;
import offbox.analysis.query.Dimension;
import offbox.analysis.table.CostRow;
import offbox.binaries.Binary;
import offbox.text.Units;

/**
 * A binary with its shares of the cost under the present query, from 0 to 1.
 *
 * @param total of the stacks that pass through it
 */
record BinaryRow(Binary binary, double self, double total) {
    /** Every binary, also those that the filters leave no cost. */
    static List<BinaryRow> of(Analysis analysis) {
        List<BinaryRow> rows = new ArrayList<>();
        List<Binary> binaries = analysis.profile().binaries();
        binaries.forEach(binary -> rows.add(new BinaryRow(binary, 0, 0)));
        for (CostRow cost : analysis.table(Dimension.DSO)) {
            if (cost.binary() >= 0) {
                rows.set(
                        cost.binary(),
                        new BinaryRow(
                                binaries.get(cost.binary()),
                                Units.share(cost.self(), analysis.total()),
                                Units.share(cost.total(), analysis.total())));
            }
        }
        return rows;
    }

    /** "6 binaries: 4 found, 2 missing" */
    static String summary(List<Binary> binaries) {
        List<String> counts = new ArrayList<>();
        for (Binary.Status status : Binary.Status.values()) {
            long count =
                    binaries.stream().filter(each -> each.status() == status).count();
            if (count > 0) {
                counts.add(Units.count(count) + " " + word(status));
            }
        }
        return Units.count(binaries.size())
                + (binaries.size() == 1 ? " binary: " : " binaries: ")
                + String.join(", ", counts);
    }

    String status() {
        return word(binary.status());
    }

    /** The style class of the status's badge. */
    String tone() {
        return switch (binary.status()) {
            case FOUND -> "success";
            case UNVERIFIED, IMPORTED -> "accent";
            case MISMATCH -> "danger";
            case MISSING -> "warning";
        };
    }

    String statusExplained() {
        return switch (binary.status()) {
            case FOUND -> "It is the build that was recorded.";
            case UNVERIFIED -> "A file fits, but no build id proves that it is the one that ran.";
            case MISMATCH -> "Only other builds were found. Their names would be wrong, so they are not used.";
            case MISSING -> "No source has a file that fits.";
            case IMPORTED -> "Its names come from the profile itself, so no file was looked for.";
        };
    }

    String names() {
        return switch (binary.names()) {
            case NONE -> "none";
            case EXPORTED_ONLY -> "exported only";
            case SYMBOL_TABLE -> "symbol table";
            case DEBUG_INFO -> "debug info";
        };
    }

    String source() {
        return Objects.requireNonNullElse(binary.source(), "");
    }

    String buildId() {
        return Objects.toString(binary.recorded().buildId(), "");
    }

    private static String word(Binary.Status status) {
        return status.name().toLowerCase(Locale.ROOT);
    }
}

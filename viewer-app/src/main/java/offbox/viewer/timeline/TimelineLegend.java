package offbox.viewer.timeline;

import java.util.ArrayList;
import java.util.List;
import javafx.scene.paint.Color;
import offbox.analysis.query.Filter;
import offbox.profile.LabelKeys;
import offbox.viewer.picture.Surface;
import offbox.viewer.theme.Fonts;
import offbox.viewer.theme.Palette;
import offbox.viewer.theme.Spacing;
import offbox.viewer.widgets.TextFitter;

/** What each colour on the tracks means. It names those that the recording has, and no others. */
record TimelineLegend(List<Meaning> meanings) {
    private static final double SWATCH = 8;

    /** @param thin it is drawn as a line */
    record Meaning(String word, Color colour, boolean thin) {}

    static TimelineLegend of(TimelinePicture picture, Palette palette) {
        TimelineCounts counts = picture.request.tracks().counts;
        List<Meaning> meanings = new ArrayList<>();
        if (picture.hasSamples() && (counts.hasKernelSamples || !counts.intervals.isEmpty())) {
            meanings.add(new Meaning("user", palette.user(), false));
        } else if (!counts.intervals.isEmpty()
                && picture.request.tracks().tracks().stream().anyMatch(Track::isSum)) {
            meanings.add(new Meaning(picture.layers.measure.label() + " begun", palette.user(), false));
        }
        if (picture.hasSamples() && counts.hasKernelSamples) {
            meanings.add(new Meaning("kernel", palette.kernel(), false));
        }
        counts.intervals.stream()
                .flatMap(table -> table.shades().stream())
                .distinct()
                .sorted()
                .forEach(shade -> meanings.add(
                        new Meaning(shade.meaning(), shade.colour(palette, shade != Shade.IDLE), shade == Shade.IDLE)));
        if (picture.profile.has(LabelKeys.ERRNO)) {
            meanings.add(new Meaning("failed", palette.danger(), true));
        }
        if (!picture.profile.losses().isEmpty()) {
            meanings.add(new Meaning("lost", palette.danger(), false));
        }
        if (!picture.layers.key.litFunctions().isEmpty() && !counts.intervals.isEmpty()) {
            meanings.add(new Meaning(Shade.LIT.meaning(), palette.highlight(), false));
        }
        if (!picture.layers.key.query().filter().equals(Filter.NONE)) {
            meanings.add(new Meaning(Shade.EXCLUDED.meaning(), palette.border(), false));
        }
        return new TimelineLegend(meanings);
    }

    double width(TextFitter tiny) {
        return meanings.stream().mapToDouble(meaning -> widthOf(meaning, tiny)).sum();
    }

    void paint(Surface graphics, TextFitter tiny, double left, double middle, Palette palette) {
        graphics.setFont(Fonts.TINY);
        double x = left;
        for (Meaning meaning : meanings) {
            double height = meaning.thin() ? 2 : SWATCH;
            graphics.setFill(meaning.colour());
            graphics.fillRoundRect(x, middle - height / 2, SWATCH, height, 3);
            graphics.setFill(palette.mutedText());
            graphics.fillText(meaning.word(), x + SWATCH + Spacing.XS, middle);
            x += widthOf(meaning, tiny);
        }
    }

    private static double widthOf(Meaning meaning, TextFitter tiny) {
        return SWATCH + Spacing.XS + Math.ceil(tiny.width(meaning.word())) + Spacing.M;
    }
}

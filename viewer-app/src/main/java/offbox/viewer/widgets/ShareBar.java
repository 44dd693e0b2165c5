package offbox.viewer.widgets;

import javafx.geometry.Pos;
import javafx.scene.control.Label;
import javafx.scene.layout.Region;
import offbox.viewer.theme.Spacing;

/** A right-aligned percentage with a bar behind it. */
public final class ShareBar extends Region {
    private final Region bar = new Region();
    private final Label text = new Label();
    private double share;

    public ShareBar() {
        getStyleClass().add("share-bar");
        bar.getStyleClass().add("bar");
        text.setAlignment(Pos.CENTER_RIGHT);
        getChildren().addAll(bar, text);
        setPrefSize(2000, 18);
        setMinWidth(0);
        setMaxHeight(USE_PREF_SIZE);
    }

    /** The share goes from 0 to 1. */
    public void show(double share, String label) {
        this.share = Double.isNaN(share) ? 0 : Math.max(0, Math.min(1, share));
        text.setText(label);
        requestLayout();
    }

    @Override
    protected void layoutChildren() {
        double width = snapSizeX(share * getWidth());
        bar.resizeRelocate(getWidth() - width, 0, width, getHeight());
        text.resizeRelocate(0, 0, getWidth() - Spacing.XS, getHeight());
    }
}

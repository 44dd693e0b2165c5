package offbox.viewer.help;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javafx.scene.image.ImageView;
import javafx.scene.layout.ColumnConstraints;
import javafx.scene.layout.GridPane;
import javafx.scene.layout.HBox;
import javafx.scene.layout.Priority;
import javafx.scene.layout.Region;
import javafx.scene.layout.StackPane;
import javafx.scene.layout.VBox;
import javafx.scene.text.Text;
import javafx.scene.text.TextFlow;
import offbox.viewer.theme.Spacing;
import offbox.viewer.theme.Theme;
import offbox.viewer.widgets.Buttons;
import offbox.viewer.widgets.Labels;
import org.commonmark.ext.gfm.tables.TableBlock;
import org.commonmark.ext.gfm.tables.TableHead;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.text.TextContentRenderer;

/** A page of the manual as controls. */
final class MarkdownView extends VBox {
    private static final double WIDTH = 820;

    private final Path file;
    private final Consumer<String> onLink;
    private final Map<String, Region> headings = new HashMap<>();

    /** {@code onLink} gets a link's target as it is written. */
    MarkdownView(Path file, Consumer<String> onLink) throws IOException {
        super(Spacing.M);
        this.file = file;
        this.onLink = onLink;
        getStyleClass().add("markdown");
        setMaxWidth(WIDTH);
        Theme.addStylesheet(this, MarkdownView.class, "help.css");
        Parser parser =
                Parser.builder().extensions(List.of(TablesExtension.create())).build();
        getChildren().setAll(blocks(parser.parse(Files.readString(file))));
    }

    /** The heading that a link's "#anchor" means. */
    Optional<Region> heading(String anchor) {
        return Optional.ofNullable(headings.get(anchor));
    }

    private List<Region> blocks(Node parent) {
        return children(parent).stream().map(this::block).toList();
    }

    private Region block(Node node) {
        if (node instanceof FencedCodeBlock code) {
            return Labels.wrapping(code.getLiteral().stripTrailing(), "mono", "code-block");
        }
        if (node instanceof ListBlock list) {
            return list(list);
        }
        if (node instanceof TableBlock table) {
            return table(table);
        }
        if (node.getFirstChild() instanceof org.commonmark.node.Image image) {
            return picture(image);
        }
        TextFlow flow = flow(node, List.of());
        if (node instanceof Heading heading) {
            flow.getStyleClass().add("level-" + Math.min(3, heading.getLevel()));
            String title = TextContentRenderer.builder()
                    .build()
                    .render(heading)
                    .replace("\"", "")
                    .strip();
            headings.put(
                    title.toLowerCase(Locale.ROOT).replaceAll("[^\\w -]", "").replace(' ', '-'), flow);
        }
        return flow;
    }

    private Region list(ListBlock list) {
        VBox items = new VBox(Spacing.XS);
        for (Node item : children(list)) {
            VBox content = new VBox(Spacing.XS, blocks(item).toArray(Region[]::new));
            HBox.setHgrow(content, Priority.ALWAYS);
            String mark = list instanceof OrderedList ? (items.getChildren().size() + 1) + "." : "•";
            items.getChildren().add(new HBox(Spacing.S, Labels.whole(mark, "muted"), content));
        }
        return items;
    }

    private Region table(TableBlock table) {
        GridPane grid = new GridPane();
        List<Double> lengths = new ArrayList<>();
        for (Node part : children(table)) {
            for (Node row : children(part)) {
                int place = grid.getRowCount();
                List<Node> cells = children(row);
                for (int column = 0; column < cells.size(); column++) {
                    TextFlow cell = flow(cells.get(column), part instanceof TableHead ? List.of("bold") : List.of());
                    cell.getStyleClass().add("table-field");
                    grid.add(cell, column, place);
                    if (lengths.size() == column) {
                        lengths.add(0.0);
                    }
                    int length = TextContentRenderer.builder()
                            .build()
                            .render(cells.get(column))
                            .length();
                    lengths.set(column, Math.max(lengths.get(column), Math.sqrt(length + 1.0)));
                }
            }
        }
        double sum = lengths.stream().mapToDouble(Double::doubleValue).sum();
        for (double length : lengths) {
            ColumnConstraints column = new ColumnConstraints();
            column.setPercentWidth(100 * length / sum);
            grid.getColumnConstraints().add(column);
        }
        return grid;
    }

    private Region picture(org.commonmark.node.Image image) {
        ImageView view = new ImageView(
                file.resolveSibling(image.getDestination()).toUri().toString());
        view.setPreserveRatio(true);
        view.fitWidthProperty()
                .bind(widthProperty()
                        .map(width ->
                                Math.min(width.doubleValue(), view.getImage().getWidth())));
        StackPane frame = new StackPane(view);
        frame.setMinWidth(0);
        return frame;
    }

    private TextFlow flow(Node parent, List<String> styles) {
        TextFlow flow = new TextFlow();
        addInline(flow, parent, styles);
        return flow;
    }

    private void addInline(TextFlow flow, Node parent, List<String> styles) {
        for (Node node : children(parent)) {
            if (node instanceof org.commonmark.node.Text text) {
                add(flow, text.getLiteral(), styles);
            } else if (node instanceof Code code) {
                add(flow, code.getLiteral(), List.of("mono"));
            } else if (node instanceof SoftLineBreak) {
                add(flow, " ", styles);
            } else if (node instanceof Link link
                    && !link.getDestination().contains(":")
                    && link.getDestination().matches(".*\\.md(#.*)?|#.*")) {
                TextFlow label = flow(link, styles);
                String text = label.getChildren().stream()
                        .map(part -> ((Text) part).getText())
                        .collect(Collectors.joining());
                flow.getChildren().add(Buttons.link(text, () -> onLink.accept(link.getDestination())));
            } else {
                addInline(flow, node, node instanceof StrongEmphasis ? List.of("bold") : styles);
            }
        }
    }

    private static void add(TextFlow flow, String words, List<String> styles) {
        Text text = new Text(words);
        text.getStyleClass().add("words");
        text.getStyleClass().addAll(styles);
        flow.getChildren().add(text);
    }

    private static List<Node> children(Node parent) {
        return Stream.iterate(parent.getFirstChild(), Objects::nonNull, Node::getNext)
                .toList();
    }
}

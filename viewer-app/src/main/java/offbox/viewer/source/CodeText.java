package offbox.viewer.source;

import java.util.List;
import javafx.geometry.Pos;
import javafx.scene.layout.HBox;
import javafx.scene.text.Text;

/** One line of coloured code. */
public final class CodeText extends HBox {
    public CodeText() {
        getStyleClass().add("code-text");
        setAlignment(Pos.CENTER_LEFT);
    }

    public void show(List<Token> tokens) {
        while (getChildren().size() < tokens.size()) {
            getChildren().add(new Text());
        }
        for (int at = 0; at < getChildren().size(); at++) {
            Text text = (Text) getChildren().get(at);
            text.setText(at < tokens.size() ? tokens.get(at).text() : "");
            if (at < tokens.size()
                    && !text.getStyleClass().contains(tokens.get(at).style())) {
                text.getStyleClass().setAll(tokens.get(at).style());
            }
        }
    }
}

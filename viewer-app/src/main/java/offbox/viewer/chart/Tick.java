package offbox.viewer.chart;

/** A place on an axis, with a label, a grid line or both. */
public record Tick(double value, String label, boolean gridLine) {}

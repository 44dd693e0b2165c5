package offbox.api;

import org.jspecify.annotations.Nullable;

/** What one function costs, in {@link Costs#unit()}. */
public interface FunctionCost {
    /** As {@link Frame#function()}; "[incomplete]" stands for the missing roots of stacks. */
    String name();

    /** The recorded path; null where no binary holds it. */
    @Nullable
    String binary();

    /** The cost of the stacks that end in it. */
    long self();

    /** The cost of the stacks that pass through it, each counted once. */
    long total();
}

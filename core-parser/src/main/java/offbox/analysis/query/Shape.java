package offbox.analysis.query;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * How stacks become a tree.
 *
 * @param inlined show inlined frames; without them their cost is that of the function that holds them
 * @param kernel show kernel frames; without them their cost is that of the last user frame
 * @param runtime show the frames of a language's runtime in stacks that have functions of that language
 * @param myCode null to show everybody's code
 * @param transforms applied in this order, after the switches
 */
public record Shape(
        boolean inlined,
        boolean kernel,
        boolean runtime,
        @Nullable MyCode myCode,
        List<Transform> transforms,
        Split split) {
    public static final Shape DEFAULT = new Shape(true, true, true, null, List.of(), Split.NONE);

    public Shape {
        transforms = List.copyOf(transforms);
    }

    public Shape withInlined(boolean inlined) {
        return new Shape(inlined, kernel, runtime, myCode, transforms, split);
    }

    public Shape withKernel(boolean kernel) {
        return new Shape(inlined, kernel, runtime, myCode, transforms, split);
    }

    public Shape withRuntime(boolean runtime) {
        return new Shape(inlined, kernel, runtime, myCode, transforms, split);
    }

    public Shape withMyCode(@Nullable MyCode myCode) {
        return new Shape(inlined, kernel, runtime, myCode, transforms, split);
    }

    public Shape withTransforms(List<Transform> transforms) {
        return new Shape(inlined, kernel, runtime, myCode, transforms, split);
    }

    public Shape withSplit(Split split) {
        return new Shape(inlined, kernel, runtime, myCode, transforms, split);
    }

    public Shape plus(Transform transform) {
        List<Transform> more = new ArrayList<>(transforms);
        more.add(transform);
        return withTransforms(more);
    }

    public Shape minus(Transform transform) {
        List<Transform> fewer = new ArrayList<>(transforms);
        fewer.remove(transform);
        return withTransforms(fewer);
    }

    /** Written out, because a record's own takes a command 15 ms to link. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Shape shape
                && inlined == shape.inlined
                && kernel == shape.kernel
                && runtime == shape.runtime
                && Objects.equals(myCode, shape.myCode)
                && transforms.equals(shape.transforms)
                && Objects.equals(split, shape.split);
    }

    @Override
    public int hashCode() {
        return Objects.hash(inlined, kernel, runtime, myCode, transforms, split);
    }
}

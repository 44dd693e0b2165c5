package offbox.analysis.findings;

import java.util.List;

/** Looks for one kind of finding. {@link Findings} lists them all. */
interface Finder {
    /** Nothing, if the profile lacks what it needs or nothing of its kind stands out. */
    List<Finding> find(Inquiry inquiry);
}

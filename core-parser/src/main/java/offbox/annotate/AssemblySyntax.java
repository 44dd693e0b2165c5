package offbox.annotate;

/** How x86 instructions are spelled. Other architectures have one spelling. */
public enum AssemblySyntax {
    INTEL,
    ATT
}

package offbox.elf;

/**
 * A named range of code.
 *
 * @param name as the linker knows it, so still mangled, but without a version such as {@code @@GLIBC_2.34}
 */
public record Symbol(String name, long start, long size) {
    public Symbol movedBy(long distance) {
        return new Symbol(name, start + distance, size);
    }
}

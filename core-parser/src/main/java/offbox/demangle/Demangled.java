package offbox.demangle;

/**
 * A symbol as people read it.
 *
 * @param full as c++filt prints it; a Rust v0 name as with --no-verbose, without the hashes of its crates
 * @param brief for graphs: the qualified name without return type, parameters, template arguments or hashes
 */
public record Demangled(String full, String brief) {}

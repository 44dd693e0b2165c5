package offbox.analysis.tree;

import java.util.regex.Pattern;
import offbox.binaries.Binary;
import org.jspecify.annotations.Nullable;

/** Tells the kernel, system libraries, runtimes and standard libraries by their paths and names. */
final class OtherPeoplesCode {
    private static final Pattern BINARY = Pattern.compile(
            // A library in a system's folder. A program there is what the user set out to measure.
            "^(/usr)?/lib[^/]*/.*\\.so\\b|^/(system|apex|vendor)/.*\\.(so|oat|odex|vdex|jar|art)$"
                    + "|/(site|dist)-packages/|/lib-dynload/"
                    + "|(^|/)(ld|libc|libm|libdl|librt|libpthread|libgcc_s|libstdc\\+\\+|libc\\+\\+|libc\\+\\+abi|libstd"
                    + "|libgomp|libjemalloc|libtcmalloc|libmimalloc|libjvm|libjava|libjli|libnio|libnet|libzip|libnode"
                    + "|libpython[\\d.]*)([-._][^/]*)?\\.so[.\\d]*$"
                    + "|(^|/)(java|node|nodejs|python[\\d.]*\\w?)$|^\\[(vdso|vsyscall|guest)");
    private static final Pattern SOURCE =
            Pattern.compile("^/usr/(include|lib|share/go)|/include/c\\+\\+/|/lib/(gcc|clang)/"
                    + "|^/rustc/|/rustlib/src/|/\\.cargo/registry/|^/rust/deps/|^/usr/src/rustc|^library/(std|core|alloc)/"
                    + "|^/usr/local/go/|/pkg/mod/|/node_modules/|^node:|/lib/python\\d[\\d.]*/|^<frozen "
                    + "|^(\\.\\.?/)*(sysdeps|csu|nptl)/");
    private static final Pattern NAME = Pattern.compile("(std|__gnu_cxx|__cxxabiv1)::|<std::|operator (new|delete)"
            + "|(java|javax|jdk|sun|com\\.sun|kotlin|scala)\\.\\w+\\.|_start$|.*@plt$");
    private static final Pattern GO_LIBRARY = Pattern.compile(
            "(runtime|internal|archive|bufio|bytes|cmp|compress"
                    + "|container|context|crypto|database|encoding|errors|fmt|hash|html|io|iter|log|maps|math|mime|net|os|path"
                    + "|reflect|regexp|slices|sort|strconv|strings|sync|syscall|testing|text|time|unicode|vendor)[./]|type[:.]");
    private static final Pattern RUST_LIBRARY = Pattern.compile("<?(core|alloc|hashbrown)::|__rust_|__rdl_");
    /** The C library inside a static program, whose functions have no source path or only a relative one. */
    private static final Pattern C_LIBRARY = Pattern.compile("__\\w*[a-zA-Z\\d]$|_(IO|int|dl|Unwind)_"
            + "|(malloc|malloc_consolidate|unlink_chunk|calloc|realloc|c?free|mem(cpy|move|set|cmp|chr)|str(len|cmp|chr)"
            + "|start_thread|clone3?|pthread_\\w+)$");

    private OtherPeoplesCode() {}

    static boolean isBinary(Binary binary) {
        return binary.inKernel() || BINARY.matcher(binary.path()).find();
    }

    static boolean isSource(String path) {
        return SOURCE.matcher(path).find();
    }

    /** By its name alone. Go's and Rust's package names are free for all in other languages. */
    static boolean isFunction(String name, @Nullable String file, boolean inGo, boolean inRust) {
        return NAME.matcher(name).lookingAt()
                || (inGo && GO_LIBRARY.matcher(name).lookingAt())
                || (inRust && RUST_LIBRARY.matcher(name).lookingAt())
                || ((file == null || !file.startsWith("/"))
                        && C_LIBRARY.matcher(name).lookingAt());
    }
}

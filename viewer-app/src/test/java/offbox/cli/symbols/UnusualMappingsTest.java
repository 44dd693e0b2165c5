package offbox.cli.symbols;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import offbox.cli.Run;
import offbox.testing.Prerequisites;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipArchiveOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Code that does not run from a plain mapping of its file. */
@Tag("slow")
class UnusualMappingsTest extends SymbolsScenario {
    private static final String HEADERS = """
        #define _GNU_SOURCE
        #include <fcntl.h>
        #include <link.h>
        #include <stdlib.h>
        #include <string.h>
        #include <sys/mman.h>
        #include <sys/sendfile.h>
        #include <unistd.h>
        """;

    @Test
    void aProgramInAMemfdIsNamedFromItsFile() throws IOException {
        build("");
        write("host.c", HEADERS + """
        int main(int argc, char **argv) {
            int memory = memfd_create("payload", 0);
            sendfile(memory, open("app", O_RDONLY), 0, 1 << 30);
            return fexecve(memory, argv, environ);
        }
        """);
        sh("gcc -static host.c -o host");
        record("-N --buildid-mmap -- ./host");
        assertThat(hottest("--symbols", folder)).endsWith(INLINED);
        assertThat(info().diagnostics())
                .contains("memfd:payload", "file in memory")
                .doesNotContain("made at run time");

        record("-N -- ./host");
        assertThat(hottest("--symbols", file("app"))).endsWith(INLINED);
    }

    @Test
    void eachLibraryOfAZipIsNamedFromItsOwnEntry() throws IOException {
        Prerequisites.program("gcc");
        write("lib.c", "void NAME(void) { for (volatile int i = 0; i < 20000000; i++); }\n");
        write("host.c", HEADERS + """
        int main(int argc, char **argv) {
            for (int at = 2; at < argc; at++) {
                char *code = mmap(0, 8192, PROT_READ | PROT_EXEC, MAP_PRIVATE, open("app.apk", O_RDONLY), atol(argv[at]));
                ((void (*)(void)) (code + strtol(argv[1], 0, 16)))();
            }
        }
        """);
        sh(
                "gcc host.c -o host; for n in one two; do gcc -shared -fPIC -Wl,-z,max-page-size=4096 -DNAME=$n lib.c -o $n.so; done");
        try (ZipArchiveOutputStream zip = new ZipArchiveOutputStream(file("app.apk"))) {
            for (String name : List.of("one.so", "two.so")) {
                ZipArchiveEntry entry = new ZipArchiveEntry(name);
                entry.setMethod(ZipArchiveEntry.STORED);
                entry.setAlignment(4096);
                zip.putArchiveEntry(entry);
                zip.write(Files.readAllBytes(file(name)));
                zip.closeArchiveEntry();
            }
        }
        String offsets = sh("grep -abo '\177ELF' app.apk | cut -d: -f1 | xargs");
        record("-N -- ./host " + sh("nm one.so | sed -n 's/ T one//p'") + " " + offsets);
        assertThat(stacks())
                .anyMatch(stack -> stack.endsWith("main;one"))
                .anyMatch(stack -> stack.endsWith("main;two"));

        Run.offbox("pack", file("perf.data"), "-o", file("all.tar.zst"));
        assertThat(Run.offbox("fold", "--no-host", file("all.tar.zst")).lines())
                .anyMatch(stack -> stack.contains("main;two "));
    }

    @Test
    void codeThatWasCopiedOverItselfIsNamedAndMarkedAsInferred() throws IOException {
        build("");
        write("copy.c", HEADERS + """
        static int copy(struct dl_phdr_info *program, size_t size, void *unused) {
            for (const ElfW(Phdr) *load = program->dlpi_phdr; load < program->dlpi_phdr + program->dlpi_phnum; load++) {
                if (load->p_type != PT_LOAD || !(load->p_flags & PF_X)) continue;
                char *code = (char *) (program->dlpi_addr + load->p_vaddr), *kept = malloc(load->p_memsz);
                memcpy(kept, code, load->p_memsz);
                mmap(code, load->p_memsz, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0);
                memcpy(code, kept, load->p_memsz);
                mprotect(code, load->p_memsz, PROT_READ | PROT_EXEC);
            }
            return 1;
        }
        __attribute__((constructor)) static void start(void) { dl_iterate_phdr(copy, 0); }
        """);
        sh("gcc -shared -fPIC copy.c -o copy.so");
        record("-N -- env LD_PRELOAD=./copy.so ./app");
        assertThat(hottest()).endsWith(INLINED);
        assertThat(run(List.of("samples")).lines())
                .filteredOn(line -> line.contains("grind"))
                .isNotEmpty()
                .allMatch(line -> line.contains("(inferred)"));
    }

    @Test
    void anExportedFunctionThatJumpsIntoUnnamedCodeIsShownAsInferred() throws IOException {
        Prerequisites.program("gcc");
        write("lib.c", """
        static __attribute__((noinline, noipa)) void inner(int n) { for (volatile int i = 0; i < n; i++); }
        void entrance(int n) { inner(n * 1000); }
        """);
        write("app.c", "void entrance(int); int main(void) { entrance(20000); return 0; }\n");
        sh("gcc -O2 -s -shared -fPIC lib.c -o libwork.so");
        build("-L. -Wl,-rpath,\"$PWD\" -lwork");
        record("-N");
        assertThat(hottest()).contains(";main;entrance;libwork.so+0x");
        assertThat(hottest("--no-repair")).contains(";main;libwork.so+0x");
    }

    @Test
    void aSourceThatIsNewerThanItsBinaryIsPointedOut() {
        build("");
        record("-N");
        assertThat(Run.offbox("annotate", file("perf.data"), "grind").err()).doesNotContain("newer");
        sh("sleep 0.2; sed -i '1i // one\\n// two' app.c");
        assertThat(Run.offbox("annotate", file("perf.data"), "grind").err()).contains("app.c is newer than app");
    }
}

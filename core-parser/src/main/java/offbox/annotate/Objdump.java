package offbox.annotate;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import offbox.bytes.Bytes;
import offbox.elf.ElfFile;
import offbox.elf.Machines;
import offbox.elf.Section;
import org.jspecify.annotations.Nullable;

/** Disassembles with the first installed objdump or llvm-objdump that knows the architecture. */
final class Objdump {
    private static final int ARM = 40;
    private static final int PATIENCE_SECONDS = 60;
    private static final int OLDEST_LLVM = 11;
    private static final int NEWEST_LLVM = 30;

    /** The prefixes of cross tools, by ELF machine. */
    private static final Map<Integer, List<String>> TRIPLES = Map.of(
            8,
            List.of("mips64el-linux-gnuabi64", "mipsel-linux-gnu", "mips-linux-gnu"),
            20,
            List.of("powerpc-linux-gnu"),
            21,
            List.of("powerpc64le-linux-gnu", "powerpc64-linux-gnu"),
            22,
            List.of("s390x-linux-gnu"),
            ARM,
            List.of("arm-linux-gnueabihf", "arm-linux-gnueabi", "arm-none-eabi"),
            183,
            List.of("aarch64-linux-gnu", "aarch64-none-elf"),
            243,
            List.of("riscv64-linux-gnu", "riscv64-unknown-elf"),
            258,
            List.of("loongarch64-linux-gnu"));

    /** llvm-objdump prints the bytes of data before its ".word", whatever it is told. */
    private static final Pattern LINE =
            Pattern.compile("\\s*(\\p{XDigit}{1,16}):\\s+(?:(?:\\p{XDigit}{2}\\s+){1,8}(?=\\.))?(\\S+)\\s*(.*)");

    private static final Pattern REFERENCE = Pattern.compile("\\b(?:0x)?(\\p{XDigit}{1,16}) <[^>]*>");

    /** These name an address without going there. */
    private static final Pattern NO_BRANCH = Pattern.compile("(adr|add|v?ld|l|st|s[bhwd]|f[ls][wd]|prfm|exrl).*");

    /**
     * Code to disassemble.
     *
     * @param start in the section's own addresses
     * @param bytes the code itself
     * @param shift what to add to an address of the section to get that of a frame
     */
    record Request(Path file, ElfFile elf, Section section, long start, Bytes bytes, long shift) {}

    private final Map<String, String> environment;
    private final Path scratch;

    /** @param scratch a file that may be overwritten */
    Objdump(Map<String, String> environment, Path scratch) {
        this.environment = environment;
        this.scratch = scratch;
    }

    List<DecodedInstruction> decode(Request request) throws NoCodeException, IOException {
        Set<Path> programs = programs(request.elf());
        for (Path program : programs) {
            List<DecodedInstruction> decoded = parse(run(program, request), request);
            if (!decoded.isEmpty()) {
                return decoded;
            }
        }
        String machine = Machines.name(request.elf());
        throw new NoCodeException(
                programs.isEmpty()
                        ? "Code for " + machine + " needs objdump or llvm-objdump, and none was found"
                        : programs.iterator().next() + " cannot disassemble this code for " + machine,
                "Install llvm or binutils-multiarch, or set OBJDUMP to the objdump of the target's toolchain.");
    }

    private Set<Path> programs(ElfFile elf) {
        List<String> names = new ArrayList<>();
        String chosen = environment.getOrDefault("OBJDUMP", "");
        if (!chosen.isEmpty()) {
            names.add(chosen);
        }
        TRIPLES.getOrDefault(elf.machine(), List.of()).forEach(triple -> names.add(triple + "-objdump"));
        names.addAll(List.of("objdump", "llvm-objdump"));
        for (int version = NEWEST_LLVM; version >= OLDEST_LLVM; version--) {
            names.add("llvm-objdump-" + version);
        }
        Set<Path> programs = new LinkedHashSet<>();
        names.stream()
                .map(name -> Executables.find(name, environment))
                .filter(Objects::nonNull)
                .forEach(programs::add);
        return programs;
    }

    /** What the program printed, or nothing if it failed. */
    private String run(Path program, Request request) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                program.toString(),
                "--disassemble",
                "--disassemble-zeroes",
                "--no-show-raw-insn",
                "--section=" + request.section().name(),
                "--start-address=0x" + Long.toHexString(request.start()),
                "--stop-address=0x"
                        + Long.toHexString(request.start() + request.bytes().size())));
        command.addAll(dialect(program, request));
        command.add(request.file().toAbsolutePath().toString());
        ProcessBuilder builder = new ProcessBuilder(command)
                .redirectOutput(scratch.toFile())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        builder.environment().remove("DEBUGINFOD_URLS");
        builder.environment().put("LC_ALL", "C");
        Process process = start(builder);
        if (process == null) {
            return "";
        }
        try {
            process.getOutputStream().close();
            boolean done = process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) && process.exitValue() == 0;
            return done ? new String(Files.readAllBytes(scratch), UTF_8) : "";
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CancellationException();
        } finally {
            process.destroyForcibly();
        }
    }

    private static @Nullable Process start(ProcessBuilder builder) {
        try {
            return builder.start();
        } catch (IOException notRunnable) {
            return null;
        }
    }

    private static List<String> dialect(Path program, Request request) {
        boolean llvm = String.valueOf(program.getFileName()).contains("llvm");
        if (request.elf().machine() == ARM && !request.elf().hasSection(".symtab") && looksLikeThumb(request)) {
            return List.of(llvm ? "--triple=thumbv7" : "-Mforce-thumb");
        }
        return List.of();
    }

    /** Stripping removes the symbols that tell the two apart, but most Arm instructions have the condition "always". */
    private static boolean looksLikeThumb(Request request) {
        Bytes code = request.bytes();
        int unconditional = 0;
        for (int top = 3; top < code.size(); top += 4) {
            unconditional += (code.u8(top) & 0xf0) == 0xe0 ? 1 : 0;
        }
        return request.start() % 4 != 0 || 2L * unconditional < code.size() / 4;
    }

    private static List<DecodedInstruction> parse(String listing, Request request) {
        List<DecodedInstruction> decoded = new ArrayList<>();
        long next = 0;
        for (String line : listing.lines().toList()) {
            Matcher parts = LINE.matcher(line);
            long offset = parts.matches() ? Long.parseUnsignedLong(parts.group(1), 16) - request.start() : -1;
            if (offset >= next && offset < request.bytes().size()) {
                decoded.add(instruction((int) offset, parts.group(2), parts.group(3), request.shift()));
                next = offset + 1;
            }
        }
        return decoded;
    }

    /** The tool's own names for addresses are dropped: it does not see separate debug files, and shortens nothing. */
    private static DecodedInstruction instruction(int offset, String mnemonic, String rest, long shift) {
        String operands = rest.replace('\t', ' ');
        long target = Instruction.NO_TARGET;
        Matcher reference = REFERENCE.matcher(operands);
        if (reference.find()) {
            long address = Long.parseUnsignedLong(reference.group(1), 16) + shift;
            boolean branches = !NO_BRANCH.matcher(mnemonic).matches();
            target = branches ? address : target;
            operands = operands.substring(0, reference.start())
                    + "0x" + Long.toHexString(address)
                    + (branches ? "" : operands.substring(reference.end()));
        }
        String padding = " ".repeat(Math.max(1, DecodedInstruction.OPERAND_COLUMN - mnemonic.length()));
        return new DecodedInstruction(offset, (mnemonic + padding + operands.replaceAll(" +", " ")).strip(), target);
    }
}

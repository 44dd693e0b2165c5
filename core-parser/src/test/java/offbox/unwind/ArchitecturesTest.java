package offbox.unwind;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import offbox.profile.Profile;
import offbox.testing.Shop;
import offbox.testing.Stacks;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real recordings, with the program's own binaries but no C library: every stack must follow its call graph. */
class ArchitecturesTest {
    @ParameterizedTest
    @CsvSource({
        "x64-cpu/perf, x86_64, 2063, 2031",
        "x64-cpu/killed, x86_64, 698, 660",
        "x64-cpu/zstd, x86_64, 642, 608",
        "x64-compat32/perf, x86_64, 422, 361",
        "arm64-cpu/perf, aarch64, 431, 394",
        "arm64-cpu/fp, aarch64, 427, 409",
        "arm64-pac/perf, aarch64, 545, 492",
        "arm32-cpu/perf, armv7l, 487, 436",
        "arm32-exidx/perf, armv7l, 552, 504",
        "riscv64-cpu/perf, riscv64, 372, 346",
        "ppc64le-cpu/perf, ppc64le, 842, 764",
        "s390x-cpu/perf, s390x, 465, 445"
    })
    void stacksFollowTheCallGraph(String recording, String arch, int samples, int rooted) {
        Profile profile = Shop.load(recording);
        List<List<String>> paths = Shop.paths(profile);

        assertThat(profile.info().arch()).isEqualTo(arch);
        assertThat(paths).hasSize(samples);
        assertThat(paths.stream().filter(path -> !Shop.isPossible(path))).isEmpty();
        assertThat(paths.stream().filter(Shop::reachesRoot).count()).isEqualTo(rooted);
        assertThat(paths).anyMatch(path -> path.containsAll(List.of("checksum_thread", "codec_checksum", "crc_block")));
    }

    /** perf follows the back chain here, and so skips the function that called the stub. */
    @Test
    void aPowerPcStubIsCalledByTheFunctionInTheLinkRegister() {
        assertThat(Stacks.joined(Shop.load("ppc64le-cpu/perf")))
                .filteredOn(stack -> stack.contains("clock_gettime@plt"))
                .isNotEmpty()
                .allMatch(stack -> stack.contains("handle_request;stamp_orders;clock_gettime@plt"));
    }

    @Test
    void anArmHelperWithoutTablesFindsItsCallerAndIsNamedByItsLabel() {
        assertThat(Stacks.joined(Shop.load("arm32-cpu/perf")))
                .filteredOn(stack -> stack.endsWith("format_label;__aeabi_idivmod;.divsi3_skip_div0_test"))
                .hasSizeGreaterThan(60);
    }
}

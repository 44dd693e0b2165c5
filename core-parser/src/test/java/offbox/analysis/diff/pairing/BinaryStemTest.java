package offbox.analysis.diff.pairing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BinaryStemTest {
    @ParameterizedTest
    @CsvSource({
        "libc.so.6, libc-2.31.so",
        "libssl.so.1.1, libssl.so.3",
        "python3.11, python3.12",
        "libpython3.9.so.1.0, libpython3.13.so.1.0",
        "_json.cpython-311-x86_64-linux-gnu.so, _json.cpython-312-aarch64-linux-gnu.so",
        "ld-linux-x86-64.so.2, ld-linux-aarch64.so.1",
        "libstd-8f3a61c02b9de7a4.so, libstd-d1e2c3b4a5968778.so",
        "libLLVM-14.so.1, libLLVM.so.18.1",
        "server-v1.2, server-v2.0",
        "perf-4211.map, perf-977.map",
        "jitted-4211-17.so, jitted-977-3.so",
        "ext4.ko, ext4.ko.zst",
        "[vdso], [vdso32]"
    })
    void versionsHashesAndProcessIdsDoNotCount(String before, String after) {
        assertThat(BinaryStem.of(before)).isEqualTo(BinaryStem.of(after));
    }

    @ParameterizedTest
    @CsvSource({
        "libc.so.6, libm.so.6",
        "libnss_dns.so.2, libnss_files.so.2",
        "git-add, git-face",
        "ld-2.31.so, ldconfig"
    })
    void otherNamesStayApart(String one, String other) {
        assertThat(BinaryStem.of(one)).isNotEqualTo(BinaryStem.of(other));
    }
}

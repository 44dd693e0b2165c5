package offbox.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.code_intelligence.jazzer.junit.FuzzTest;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import offbox.bytes.Bytes;
import offbox.diagnostics.InputException;
import offbox.diagnostics.Progress;
import offbox.load.ProfileLoader;
import offbox.load.input.LoadOptions;
import offbox.profile.Profile;
import offbox.testing.Checkout;
import offbox.testing.Profiles;
import offbox.testing.Programs;
import offbox.testing.Spinner;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("slow")
class ProfileFileTest {
    private static final int HEADER = 12;

    @Test
    void everyFieldComesBack() throws IOException {
        Profile profile = FullProfile.create();
        assertThat(read(save(profile))).usingRecursiveComparison().isEqualTo(profile);
    }

    /** With the test above, this fails when the model gains a field that is not stored. */
    @Test
    void theFullProfileSetsEveryFieldOfTheModel() throws IllegalAccessException {
        Map<String, Boolean> isSet = new TreeMap<>();
        noteFields(FullProfile.create(), isSet);
        assertThat(isSet).containsKey("StackFrame.line");
        // These only pack what other fields hold.
        isSet.keySet().removeIf(field -> field.endsWith(".usualPeriods") || field.equals("LabelColumn.uppers"));
        assertThat(isSet.keySet()).filteredOn(field -> !isSet.get(field)).isEmpty();
    }

    @Test
    void aFileOfVersion1StillOpens() {
        assertThat(ProfileFile.read(Checkout.fixture("saved/version-1.offbox")))
                .usingRecursiveComparison()
                .isEqualTo(FullProfile.version1());
    }

    @Test
    void aFileOfVersion2StillOpens() {
        assertThat(ProfileFile.read(Checkout.fixture("saved/version-2.offbox")))
                .usingRecursiveComparison()
                .isEqualTo(FullProfile.create());
    }

    @Test
    void aDwarfRecordingShrinksToTwoPercentAndLosesItsStackBytes(@TempDir Path folder) throws Exception {
        Spinner.requirePerf(folder, "cpu-clock");
        // The environment lies at the top of the stack.
        String perf = "perf record -q -N -e cpu-clock:u --user-callchains --call-graph dwarf,32768 -o perf.data ";
        Programs.run(folder, "sh", "-c", "TOKEN=hunter2 " + perf + Spinner.build(folder.resolve("spin")) + " 100");
        Path recording = folder.resolve("perf.data");

        byte[] saved = save(ProfileLoader.load(recording, LoadOptions.DEFAULT, Progress.NONE));

        assertThat((long) saved.length).isLessThan(Files.size(recording) / 50);
        assertThat(Files.readString(recording, ISO_8859_1).indexOf("hunter2")).isPositive();
        assertThat(sections(saved).values().stream().map(section -> new String(section, ISO_8859_1)))
                .anyMatch(section -> section.contains("through_library"))
                .noneMatch(section -> section.contains("hunter2"));
    }

    @Test
    void everyConstantHasACode() throws IllegalAccessException {
        for (Field field : Codes.class.getDeclaredFields()) {
            if (field.get(null) instanceof List<?> codes) {
                Object[] constants =
                        ((Enum<?>) codes.get(0)).getDeclaringClass().getEnumConstants();
                assertThat(codes.toArray()).containsExactlyInAnyOrder(constants);
            }
        }
    }

    @Test
    void aProfileWithoutSamplesComesBack() throws IOException {
        Profile empty = Profiles.folded();
        assertThat(read(save(empty))).usingRecursiveComparison().isEqualTo(empty);
    }

    @Test
    void savingAgainGivesTheSameBytes() throws IOException {
        byte[] saved = save(FullProfile.create());
        assertThat(save(read(saved))).isEqualTo(saved);
    }

    @Test
    void aNewerVersionAsksForAnUpdate() throws IOException {
        byte[] saved = save(FullProfile.create());
        saved[8] = 3;
        assertThatThrownBy(() -> read(withChecksum(saved)))
                .isInstanceOf(InputException.class)
                .hasMessageContainingAll("x.offbox", "newer Offbox", "version 3");
    }

    @Test
    void everyCutAndEveryChangedByteIsCalledDamage() throws IOException {
        byte[] saved = save(FullProfile.create());
        for (int at = 8; at < saved.length; at++) {
            byte[] cut = Arrays.copyOf(saved, at);
            byte[] changed = saved.clone();
            changed[at] ^= 0x10;
            assertThatThrownBy(() -> read(cut)).hasMessageContaining("is a damaged saved profile");
            assertThatThrownBy(() -> read(changed)).hasMessageContaining("is a damaged saved profile");
        }
    }

    @Test
    void aSectionThatClaimsGigabytesIsRefusedBeforeAllocating() throws IOException {
        byte[] saved = save(FullProfile.create());
        saved[HEADER + 7] = 0x7e;
        assertThatThrownBy(() -> read(withChecksum(saved))).hasMessageContaining("claims more bytes");
    }

    @Test
    void unknownSectionsArePassedOver() throws Exception {
        Map<String, byte[]> sections = sections(save(FullProfile.create()));
        sections.put("NEXT", new byte[] {1, 2, 3});
        assertThat(read(pack(sections))).usingRecursiveComparison().isEqualTo(FullProfile.create());
    }

    @Test
    void wrongContentUnderARightChecksumGivesAMessageOrAProfile() throws Exception {
        Random random = new Random(8);
        for (int round = 0; round < 400; round++) {
            byte[] edits = new byte[4 * (1 + random.nextInt(3))];
            random.nextBytes(edits);
            editedSectionsGiveAMessageOrAProfile(edits);
        }
    }

    /** Each four bytes choose a section, a place in it and a new value. */
    @FuzzTest
    void editedSectionsGiveAMessageOrAProfile(byte[] edits) throws Exception {
        Map<String, byte[]> sections = sections(save(FullProfile.create()));
        List<byte[]> contents = new ArrayList<>(sections.values());
        for (ByteBuffer edit = ByteBuffer.wrap(edits); edit.remaining() >= 4; ) {
            byte[] content = contents.get(Math.floorMod(edit.get(), contents.size()));
            content[Math.floorMod(edit.getShort(), content.length)] = edit.get();
        }
        try {
            Profile profile = read(pack(sections));
            for (int stack = 0; stack < profile.stacks().size(); stack++) {
                assertThat(profile.stacks().function(stack).binary())
                        .isLessThan(profile.binaries().size());
            }
        } catch (InputException e) {
            assertThat(e).hasMessageContaining("is a damaged saved profile");
        }
    }

    private static byte[] save(Profile profile) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ProfileFile.write(profile, out);
        return out.toByteArray();
    }

    private static Profile read(byte[] saved) {
        return ProfileFile.read(Bytes.of(saved), "x.offbox");
    }

    private static byte[] withChecksum(byte[] saved) {
        CRC32 checksum = new CRC32();
        checksum.update(saved, 0, saved.length - 4);
        ByteBuffer.wrap(saved).order(ByteOrder.LITTLE_ENDIAN).putInt(saved.length - 4, (int) checksum.getValue());
        return saved;
    }

    /** Takes a file apart as docs/saved-format.md describes it. */
    private static Map<String, byte[]> sections(byte[] saved) throws Exception {
        Map<String, byte[]> sections = new LinkedHashMap<>();
        Bytes file = Bytes.of(saved);
        for (int at = HEADER; at < saved.length - 4; at += 12 + file.i32(at + 8)) {
            byte[] content = new byte[file.i32(at + 4)];
            Inflater inflater = new Inflater();
            inflater.setInput(saved, at + 12, file.i32(at + 8));
            inflater.inflate(content);
            inflater.end();
            sections.put(file.string(at, 4), content);
        }
        return sections;
    }

    private static byte[] pack(Map<String, byte[]> sections) throws IOException {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        Envelope.Writer file = new Envelope.Writer(out, ProfileFile.VERSION);
        for (Map.Entry<String, byte[]> section : sections.entrySet()) {
            file.section(section.getKey(), new ColumnWriter().raw(section.getValue(), section.getValue().length));
        }
        file.finish();
        return out.toByteArray();
    }

    /** Whether the value differs from what a field holds when nobody sets it; notes the same for all fields in it. */
    private static boolean noteFields(Object value, Map<String, Boolean> isSet) throws IllegalAccessException {
        if (value == null) {
            return false;
        }
        if (value instanceof Number number) {
            return number.doubleValue() != 0 && number.doubleValue() != -1;
        }
        boolean any = false;
        if (value instanceof List<?> || value.getClass().isArray()) {
            Object items = value instanceof List<?> list ? list.toArray() : value;
            for (int index = 0; index < Array.getLength(items); index++) {
                any |= noteFields(Array.get(items, index), isSet);
            }
            return any;
        }
        if (value instanceof Enum<?> || !value.getClass().getName().startsWith("offbox.")) {
            return !value.equals(false) && !value.equals("");
        }
        for (Field field : value.getClass().getDeclaredFields()) {
            if (!Modifier.isStatic(field.getModifiers())) {
                field.setAccessible(true);
                boolean set = noteFields(field.get(value), isSet);
                isSet.merge(value.getClass().getSimpleName() + "." + field.getName(), set, Boolean::logicalOr);
                any |= set;
            }
        }
        return any;
    }
}

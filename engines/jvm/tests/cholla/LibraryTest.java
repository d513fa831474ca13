package cholla;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class LibraryTest {
    @Rule
    public final TemporaryFolder scratch = new TemporaryFolder();

    private static Process child(String option, String... properties) throws IOException {
        return child(Arrays.asList(option), properties);
    }

    private static Process child(List<String> options, String... properties) throws IOException {
        List<String> command = new ArrayList<>(Arrays.asList(
                System.getProperty("java.home") + "/bin/java",
                "-cp", System.getProperty("java.class.path")));
        command.addAll(options);
        command.add(Child.class.getName());
        command.addAll(Arrays.asList(properties));
        return new ProcessBuilder(command).start();
    }

    private static void assertSays(String start, Process child) throws Exception {
        assertEquals(0, child.waitFor());
        byte[] output = new byte[1 << 12];
        int length = child.getInputStream().read(output);
        String[] lines = new String(output, 0, length, StandardCharsets.UTF_8).split("\\R");
        assertTrue(lines[0], lines[0].startsWith(start) && lines[1].equals(lines[0]));
    }

    @Test
    public void processesLoadItAtOnceAndLeaveNothing() throws Exception {
        String option = "-Djava.io.tmpdir=" + scratch.getRoot();
        for (Process child : Arrays.asList(child(option), child(option))) {
            assertSays("Yard", child);
        }
        assertEquals(0, scratch.getRoot().list().length);
    }

    @Test
    public void aPlatformThatTheJarLacksIsNamed() throws Exception {
        assertSays("Cholla: this jar has no native library for plan9-mips",
                child("-Djava.library.path=" + scratch.getRoot(),
                        "os.name", "Plan 9", "os.arch", "mips"));
    }

    @Test
    public void aTemporaryFolderThatIsMissingIsNamed() throws Exception {
        assertSays("Cholla: cannot unpack",
                child("-Djava.io.tmpdir=" + new File(scratch.getRoot(), "missing")));
    }

    @Test
    public void androidAndOtherPlatformsUseTheLibraryPath() throws Exception {
        String option = "-Djava.library.path=" + scratch.getRoot();
        assertSays("no cholla_jni in", child(option, "java.vm.name", "Dalvik"));

        String file = System.mapLibraryName("cholla_jni");
        String os = System.getProperty("os.name");
        String here = Library.platform(os, System.getProperty("os.arch"));
        Files.copy(Library.class.getResourceAsStream("natives/" + here + "/" + file),
                new File(scratch.getRoot(), file).toPath());
        assertSays("Yard", child(option, "java.vm.name", "Dalvik"));
        assertSays("Yard", child(option, "os.arch", "mips"));
        assertSays("Yard", child(Arrays.asList(option,
                "-Djava.io.tmpdir=" + new File(scratch.getRoot(), "missing"))));
    }

    @Test
    public void platformsGoByRustsNames() {
        assertEquals("linux-x86_64", Library.platform("Linux", "amd64"));
        assertEquals("macos-aarch64", Library.platform("Mac OS X", "arm64"));
        assertEquals("windows-x86", Library.platform("Windows 11", "i686"));
    }

    @Test
    public void onlyOldCopiesAreDeleted() throws IOException {
        File young = scratch.newFile("cholla-jni-1.dll");
        File old = scratch.newFile("cholla-jni-2.dll");
        File other = scratch.newFile("other.dll");
        assertTrue(old.setLastModified(1000) && other.setLastModified(1000));
        Library.deleteOldCopies(scratch.getRoot());
        assertTrue(young.exists() && !old.exists() && other.exists());
    }
}

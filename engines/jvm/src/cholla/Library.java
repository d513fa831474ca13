package cholla;

import java.io.File;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Locale;

/** Finds and loads the native library. */
final class Library {
    private static final String NAME = "cholla_jni";
    private static final String COPY_PREFIX = "cholla-jni-";
    private static final long DAY_MILLIS = 24 * 60 * 60 * 1000;

    private static boolean isLoaded;

    private Library() {}

    /** Not a static initialiser, whose error would be told once and then turn into another. */
    static synchronized void load() {
        if (isLoaded) {
            return;
        }
        if (System.getProperty("java.vm.name", "").equals("Dalvik")) {
            System.loadLibrary(NAME);
        } else {
            loadOnDesktop(platform(System.getProperty("os.name"), System.getProperty("os.arch")));
        }
        isLoaded = true;
    }

    /** The jar's folder for a platform, which is named as Rust names it. */
    static String platform(String osName, String osArch) {
        String os = osName.toLowerCase(Locale.ROOT).replace(" ", "");
        if (os.startsWith("windows")) {
            os = "windows";
        } else if (os.startsWith("mac") || os.equals("darwin")) {
            os = "macos";
        }
        String arch = osArch.toLowerCase(Locale.ROOT)
                .replaceAll("^amd64$", "x86_64")
                .replaceAll("^i[3-6]86$", "x86")
                .replaceAll("^arm64$", "aarch64");
        return os + "-" + arch;
    }

    private static void loadOnDesktop(String platform) {
        String file = System.mapLibraryName(NAME);
        String resource = "/cholla/natives/" + platform + "/" + file;
        try (InputStream packed = Library.class.getResourceAsStream(resource)) {
            if (packed == null) {
                loadInstalled("this jar has no native library for " + platform
                        + "; build it with that target", null);
            } else {
                loadPacked(packed, file);
            }
        } catch (IOException error) {
            loadInstalled("cannot unpack " + file + " into " + temporaryFolder()
                    + "; set java.io.tmpdir to a folder that can be written", error);
        }
    }

    private static void loadPacked(InputStream packed, String file) throws IOException {
        try {
            loadCopy(packed, file);
        } catch (UnsatisfiedLinkError error) {
            loadInstalled("cannot load " + file + " from " + temporaryFolder()
                    + "; set java.io.tmpdir if programs may not run there, build the jar on this"
                    + " system if its C library differs", error);
        }
    }

    /** The last resort. {@code why} and {@code cause}, if any, tell why the jar's did not serve. */
    private static void loadInstalled(String why, Throwable cause) {
        try {
            System.loadLibrary(NAME);
        } catch (UnsatisfiedLinkError error) {
            throw failure(why + ", or put " + System.mapLibraryName(NAME) + " on java.library.path",
                    cause == null ? error : cause);
        }
    }

    /** Each process has a copy of its own, so that none can load what another is writing. */
    private static void loadCopy(InputStream packed, String file) throws IOException {
        File copy = File.createTempFile(COPY_PREFIX, "-" + file).getAbsoluteFile();
        try {
            try (OutputStream out = new FileOutputStream(copy)) {
                byte[] chunk = new byte[1 << 16];
                for (int count = packed.read(chunk); count >= 0; count = packed.read(chunk)) {
                    out.write(chunk, 0, count);
                }
            }
            System.load(copy.getPath());
        } finally {
            // Windows cannot delete a library that is in use, so a later process has to.
            if (!copy.delete()) {
                deleteOldCopies(copy.getParentFile());
            }
        }
    }

    /** A young one may be another process's, which is about to load it. */
    static void deleteOldCopies(File folder) {
        File[] files = folder.listFiles();
        for (File file : files == null ? new File[0] : files) {
            if (file.getName().startsWith(COPY_PREFIX)
                    && file.lastModified() < System.currentTimeMillis() - DAY_MILLIS) {
                file.delete();
            }
        }
    }

    private static String temporaryFolder() {
        return System.getProperty("java.io.tmpdir");
    }

    private static UnsatisfiedLinkError failure(String message, Throwable cause) {
        UnsatisfiedLinkError error =
                new UnsatisfiedLinkError("Cholla: " + message + " (" + cause.getMessage() + ")");
        error.initCause(cause);
        return error;
    }
}

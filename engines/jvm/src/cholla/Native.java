package cholla;

import java.util.List;

/**
 * The Rust half. Text is UTF-8. A method with an {@code out} gives a number of records, and writes
 * them there if all fit. {@link Library#load} comes before any of these.
 */
final class Native {
    private static final int BAD_ARGUMENT = 4;
    private static final int BAD_HANDLE = 5;

    private Native() {}

    /** Called from Rust, to throw an error. The texts are its message, its cause and its file. */
    static void fail(int code, int line, int column, byte[] packed) {
        List<String> texts = Packed.texts(packed);
        String message = texts.get(0);
        if (code == BAD_ARGUMENT) {
            throw new IllegalArgumentException(message);
        } else if (code == BAD_HANDLE) {
            throw new IllegalStateException(message);
        }
        ChollaException.Code known = ChollaException.Code.of(code);
        if (known == ChollaException.Code.BAD_LEVEL) {
            throw new LevelException(message, texts.get(1), texts.get(2), line, column);
        }
        throw new ChollaException(known, message);
    }

    static native long load(byte[] contents, byte[] files);
    static native long loadFile(byte[] path);
    static native byte[] linkedFiles(byte[] contents);
    static native void closeLevel(long level);
    static native int bounds(long level, byte[] out);
    static native int tickRate(long level);
    static native byte[] texts(long level, int list);
    /** The index is in the high half, and the serial in the low. */
    static native long find(long level, byte[] id);
    static native byte[] prop(long level, int index, byte[] key);

    static native long start(long level);
    static native long startWithSeed(long level, long seed);
    static native long startReplay(long level, byte[] name);
    static native long resume(long level, byte[] saved);
    static native void closeRun(long run);
    static native void step(long run, int buttons);
    static native boolean stepReplay(long run);
    static native void tilt(long run, double x, double y);
    static native void place(long run, double x, double y);
    static native void kick(long run, double x, double y);
    static native void off(long run, byte[] id, int length);
    static native void on(long run, byte[] id, int length);
    static native void respawn(long run);
    static native long snapshot(long run);
    static native void restore(long run, long snapshot);
    static native byte[] save(long run);
    static native byte[] recording(long run, byte[] name);

    static native int summary(long run, byte[] out);
    static native long hash(long run);
    static native int signal(long run, byte[] name, int length);
    static native int player(long run, byte[] out);
    static native int get(long run, byte[] id, int length, byte[] out);
    static native int overlapping(long run, double x, double y, double w, double h, byte[] out);
    static native int drawing(long run, double x, double y, double w, double h, byte[] out);
    static native int events(long run, byte[] out);
    static native int contacts(long run, byte[] out);
    static native int sweep(long run, double x, double y, double w, double h,
            double dx, double dy, byte[] end, byte[] out);
    static native int overlap(double ax, double ay, double aw, double ah,
            double bx, double by, double bw, double bh, byte[] out);
    static native int accelerometerTilt(double x, double y, double neutralX, double neutralY,
            int degrees, byte[] out);
}

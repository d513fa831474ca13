package cholla;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/** What crosses in one byte array. In a list, each piece follows its length as an {@code int}. */
final class Packed {
    private Packed() {}

    /** Room for records, which lie as they do in Rust's memory. */
    static ByteBuffer records(int bytes) {
        return ByteBuffer.allocate(bytes).order(ByteOrder.nativeOrder());
    }

    static List<String> texts(byte[] packed) {
        List<String> texts = new ArrayList<>();
        for (ByteBuffer in = ByteBuffer.wrap(packed); in.hasRemaining();) {
            int length = in.getInt();
            texts.add(length == 0
                    ? "" : new String(packed, in.position(), length, StandardCharsets.UTF_8));
            in.position(in.position() + length);
        }
        return Collections.unmodifiableList(texts);
    }

    /** Names and contents in turn. */
    static byte[] files(Map<String, byte[]> files) {
        List<byte[]> pieces = new ArrayList<>();
        for (Map.Entry<String, byte[]> file : Objects.requireNonNull(files, "files").entrySet()) {
            pieces.add(Utf8.copyOf(file.getKey(), "a file's name"));
            pieces.add(Objects.requireNonNull(file.getValue(), file.getKey()));
        }
        int size = 0;
        for (byte[] piece : pieces) {
            size += Integer.SIZE / Byte.SIZE + piece.length;
        }
        ByteBuffer out = ByteBuffer.allocate(size);
        for (byte[] piece : pieces) {
            out.putInt(piece.length).put(piece);
        }
        return out.array();
    }

    /** A letter for its type and then its value, or null. */
    static Object prop(byte[] packed) {
        if (packed == null) {
            return null;
        }
        ByteBuffer in = ByteBuffer.wrap(packed);
        switch (in.get()) {
            case 'Z':
                return in.get() != 0;
            case 'J':
                return in.getLong();
            case 'D':
                return in.getDouble();
            default:
                return new String(packed, 1, in.remaining(), StandardCharsets.UTF_8);
        }
    }
}

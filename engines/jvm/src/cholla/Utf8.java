package cholla;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Objects;

/**
 * Encodes text into an array that it uses again. Half of a surrogate pair is an error, where
 * {@link String#getBytes} would put a question mark.
 */
final class Utf8 {
    private static final int MOST_BYTES_A_CHAR = 3;

    private final CharsetEncoder encoder = StandardCharsets.UTF_8.newEncoder();
    private CharBuffer chars = CharBuffer.allocate(0);
    private ByteBuffer bytes = ByteBuffer.allocate(0);

    static byte[] copyOf(String text, String name) {
        Utf8 utf8 = new Utf8();
        return Arrays.copyOf(utf8.encode(text, name), utf8.length());
    }

    static String decode(byte[] bytes) {
        return new String(bytes, StandardCharsets.UTF_8);
    }

    /** The text is in the first {@link #length} bytes. {@code name} is for errors. */
    byte[] encode(CharSequence text, String name) {
        int length = Objects.requireNonNull(text, name).length();
        if (length > chars.capacity()) {
            chars = CharBuffer.allocate(length);
            long room = Math.min((long) length * MOST_BYTES_A_CHAR, Integer.MAX_VALUE);
            bytes = ByteBuffer.allocate((int) room);
        }
        for (int index = 0; index < length; index++) {
            chars.array()[index] = text.charAt(index);
        }
        chars.clear().limit(length);
        bytes.clear();
        if (encoder.reset().encode(chars, bytes, true).isError()
                || encoder.flush(bytes).isError()) {
            throw new IllegalArgumentException(
                    "`" + name + "` has half of a surrogate pair at index " + chars.position());
        }
        return bytes.array();
    }

    int length() {
        return bytes.position();
    }
}

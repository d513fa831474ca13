package cholla;

import static cholla.Samples.read;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.Test;

/** Holds Java's constants and record sizes to the Rust sources that it shares with C and wasm. */
public class ContractTest {
    private static String source(String file) throws IOException {
        return read("engines/core/src/" + file).replaceAll("///.*", "");
    }

    /** Each first group with its second. */
    private static Map<String, String> matches(String pattern, String text) {
        Map<String, String> found = new TreeMap<>();
        for (Matcher it = Pattern.compile(pattern).matcher(text); it.find();) {
            found.put(it.group(1), it.group(2));
        }
        assertFalse(found.isEmpty());
        return found;
    }

    private static Map<String, Integer> codes(String file, String name) throws IOException {
        String body = matches("pub enum (\\w+) \\{([^}]*)", source(file)).get(name);
        Map<String, Integer> codes = new TreeMap<>();
        matches("(\\w+) = (\\d+)", body).forEach((variant, code) -> codes.put(
                variant.replaceAll("\\B([A-Z])", "_$1").toUpperCase(Locale.ROOT),
                Integer.valueOf(code)));
        return codes;
    }

    private static Map<String, Integer> ordinals(Enum<?>[] values) {
        Map<String, Integer> ordinals = new TreeMap<>();
        Arrays.stream(values).forEach(value -> ordinals.put(value.name(), value.ordinal()));
        return ordinals;
    }

    private static int constant(Class<?> owner, String name) throws ReflectiveOperationException {
        return owner.getDeclaredField(name).getInt(null);
    }

    @Test
    public void codesAreRusts() throws Exception {
        assertEquals(codes("codes.rs", "Kind"), ordinals(Kind.values()));
        assertEquals(codes("codes.rs", "EventKind"), ordinals(EventKind.values()));
        assertEquals(codes("codes.rs", "Status"), ordinals(Status.values()));
        assertEquals(codes("codes.rs", "DrawnSort"), ordinals(Drawn.Sort.values()));
        assertEquals(codes("stage.rs", "Text"), ordinals(Names.Text.values()));
        for (Map.Entry<String, Integer> button : codes("codes.rs", "Button").entrySet()) {
            assertEquals((int) button.getValue(), constant(Buttons.class, button.getKey()));
        }
        for (ChollaException.Code code : ChollaException.Code.values()) {
            int number = codes("error.rs", "ErrorCode").get(code.name());
            assertEquals(code, ChollaException.Code.of(number));
        }
    }

    @Test
    public void flagsAreRusts() throws Exception {
        Map<String, String> flags = matches("pub const (\\w+): \\w+ = (.*);", source("records.rs"));
        for (Map.Entry<String, String> flag : flags.entrySet()) {
            String name = flag.getKey();
            Class<?> owner = name.matches("FLIP.*|NO_KIND") ? Drawn.class
                    : name.startsWith("HIT") ? Hit.class
                    : flag.getValue().startsWith("-") ? ObjectRef.class : Placed.class;
            assertEquals(name, Integer.parseInt(flag.getValue()), constant(owner, name));
        }
    }

    private static int size(String type) throws ReflectiveOperationException {
        if (type.matches("[uif]\\d+")) {
            return Integer.parseInt(type.substring(1)) / Byte.SIZE;
        }
        String name = type.equals("Ref") ? "ObjectRef" : type;
        return constant(Class.forName("cholla." + name), "BYTES");
    }

    @Test
    public void recordsHaveRustsSizesAndNoPadding() throws Exception {
        Map<String, String> records = matches("pub struct (\\w+) \\{([^}]*)", source("records.rs"));
        for (Map.Entry<String, String> record : records.entrySet()) {
            int offset = 0;
            int widest = 0;
            Matcher field = Pattern.compile(": (\\w+),").matcher(record.getValue());
            while (field.find()) {
                int alignment = field.group(1).matches(".32|Ref") ? 4 : 8;
                assertEquals(record.getKey(), 0, offset % alignment);
                offset += size(field.group(1));
                widest = Math.max(widest, alignment);
            }
            assertEquals(record.getKey(), 0, offset % widest);
            assertEquals(record.getKey(), offset, size(record.getKey()));
        }
    }

    @Test
    public void eachItemReadsItsWholeRecord() throws Exception {
        for (Item item : Arrays.asList(new Placed(null), new Drawn(null), new Event(null),
                new Contact(null), new Hit(null))) {
            ByteBuffer record = Packed.records(constant(item.getClass(), "BYTES"));
            item.read(record);
            assertEquals(0, record.remaining());
        }
    }
}

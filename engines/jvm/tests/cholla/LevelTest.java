package cholla;

import static cholla.Samples.assertRect;
import static cholla.Samples.level;
import static cholla.Samples.playOut;
import static cholla.Samples.read;
import static cholla.Samples.yard;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Map;
import org.junit.Test;

public class LevelTest {
    @Test
    public void aLevelDescribesItself() {
        try (Level level = yard()) {
            assertEquals("Yard", level.name());
            assertRect(level.bounds(), 0, 0, 400, 200);
            assertEquals(50, level.tickRate());
            assertEquals("[hero, floor, coin, door, ramp, flag]", level.ids().toString());
            assertEquals("[] [paid] [walk]",
                    level.images() + " " + level.signals() + " " + level.replays());
            ObjectRef coin = level.find("coin");
            assertEquals("2 coin gold loot",
                    coin.index() + " " + coin.id() + " " + coin.tag() + " " + coin.layer());
            assertEquals("two.ron", level.find("flag").next());
            assertEquals("bounds", level.find("bounds").id());
            assertEquals("", level.find("bounds").tag());
            assertNull(level.find("ghost"));
        }
    }

    @Test
    public void propsKeepTheirTypes() {
        try (Level level = yard(); Level other = yard()) {
            ObjectRef coin = level.find("coin");
            assertEquals(true, level.prop("hard"));
            assertEquals(1.5, level.prop("par"));
            assertEquals(9007199254740993L, level.prop(coin, "worth"));
            assertEquals("ding", level.prop(coin, "says"));
            assertNull(level.prop(coin, "par"));
            assertNull(level.prop(level.find("bounds"), "par"));
            assertThrows(IllegalArgumentException.class, () -> other.prop(coin, "says"));
        }
    }

    @Test
    public void missingArtIsAWarning() {
        String text = "(version: 2, bounds: (0, 0, 9, 9), art: \"art.ron\", objects: [])";
        try (Level bare = Level.parse(text); Level dressed = level("levels/canyon-1.ron")) {
            assertTrue(bare.warnings().get(0).contains("art.ron"));
            assertEquals(Collections.emptyList(), dressed.warnings());
        }
    }

    @Test
    public void suppliedFilesServeAsThoseOnDisk() throws IOException {
        String text = read("levels/canyon-1.ron");
        Map<String, byte[]> files = new HashMap<>();
        for (String name : Level.linkedFiles(text)) {
            files.put(name, Files.readAllBytes(Paths.get("levels", name)));
        }
        assertThrows(LevelException.class, () -> Level.parse(text));
        try (Level supplied = Level.parse(text, files);
                Level utf16 = Level.parse(text.getBytes(StandardCharsets.UTF_16), files);
                Level onDisk = level("levels/canyon-1.ron")) {
            assertEquals(Arrays.asList("art/canyon.png"), supplied.images());
            assertEquals(playOut(onDisk, "intended"), playOut(supplied, "intended"));
            assertEquals(playOut(onDisk, "intended"), playOut(utf16, "intended"));
        }
    }

    @Test
    public void aBadLevelNamesItsPlaceAndCause() {
        String text = "(version: 1, bounds: (0, 0, 9, 9),\n name: \"🌵\", objects: [Dog()])";
        LevelException error = assertThrows(LevelException.class, () -> Level.parse(text));
        assertEquals(ChollaException.Code.BAD_LEVEL, error.code());
        assertEquals(2, error.line());
        assertEquals(23, error.column());
        assertEquals("", error.file());
        assertTrue(error.cause().contains("Dog"));
        assertEquals("line 2, column 23: " + error.cause(), error.getMessage());
    }

    @Test
    public void aBadFileIsNamed() {
        String text = "(version: 1, bounds: (0, 0, 9, 9), tuning: \"🌵.ron\", objects: [])";
        byte[] tuning = "(\n\nphysics: (gravity: yes))".getBytes(StandardCharsets.UTF_8);
        LevelException error = assertThrows(LevelException.class,
                () -> Level.parse(text, Collections.singletonMap("🌵.ron", tuning)));
        assertEquals("🌵.ron:3", error.file() + ":" + error.line());
        assertEquals("no.ron", assertThrows(LevelException.class, () -> level("no.ron")).file());
    }

    @Test
    public void oddTextPassesBothWays() {
        char[] filler = new char[200_000];
        Arrays.fill(filler, 'é');
        for (String odd : new String[] {"\uFEFFa\0" + Samples.CACTUS, new String(filler)}) {
            String text = "\uFEFF(version: 2, name: @, bounds: (0, 0, 9, 9), props: {@: @},"
                    + " objects: [Marker(id: @, tag: @, rect: (0, 0, 1, 1))])";
            try (Level level = Level.parse(text.replace("@", '"' + odd + '"'));
                    Run run = level.start()) {
                assertEquals(odd, level.name());
                assertEquals(odd, level.prop(odd));
                assertEquals(odd, run.get(odd).object.tag());
                String message =
                        assertThrows(ChollaException.class, () -> run.on(odd + "!")).getMessage();
                assertTrue(message.contains(odd.substring(2)));
                run.off(odd);
                run.step(Buttons.NONE);
                try (Level recorded = Level.parse(run.recording(odd))) {
                    assertEquals(run.hash(), playOut(recorded, odd));
                }
            }
        }
    }

    @Test
    public void illFormedTextIsAnError() {
        assertThrows(IllegalArgumentException.class, () -> Level.parse("(name: \"\uD83C\")"));
        assertThrows(LevelException.class, () -> Level.parse(new byte[] {'(', (byte) 0xC0, ')'}));
        try (Level level = yard(); Run run = level.start()) {
            assertThrows(IllegalArgumentException.class, () -> run.signal("paid\uD83C"));
            assertThrows(IllegalArgumentException.class, () -> run.get("\uDF35"));
            assertNotNull(run.get("hero"));
        }
    }
}

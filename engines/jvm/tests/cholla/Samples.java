package cholla;

import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import java.io.File;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Paths;
import org.junit.function.ThrowingRunnable;

/** What the tests share. They run from the root of the checkout. */
final class Samples {
    static final String CACTUS = "🌵";

    private Samples() {}

    /** A floor with a hero, a coin that is a key, its door, a slope and a goal. */
    static Level yard() {
        return Level.parse(("(version: 2, name: 'Yard', bounds: (0, 0, 400, 200),"
                + " physics: (tick_rate: 50), props: {'hard': true, 'par': 1.5}, objects: ["
                + "Player(id: 'hero', rect: (20, 10, 10, 12)),"
                + "Solid(id: 'floor', rect: (0, 0, 400, 10)),"
                + "Marker(id: 'coin', rect: (50, 10, 8, 8), tag: 'gold', layer: 'loot', points: 5,"
                + "  signal: 'paid', props: {'worth': 9007199254740993, 'says': 'ding'}),"
                + "Solid(id: 'door', rect: (100, 10, 10, 50), when: '!paid'),"
                + "Slope(id: 'ramp', rect: (300, 10, 40, 20), rises: Left),"
                + "Goal(id: 'flag', rect: (200, 10, 10, 30), next: 'two.ron'),"
                + "], replays: [(name: 'walk', inputs: '30R')])").replace('\'', '"'));
    }

    static Level level(String path) {
        return Level.load(new File(path));
    }

    static String read(String path) throws IOException {
        return new String(Files.readAllBytes(Paths.get(path)), StandardCharsets.UTF_8);
    }

    static void hold(Run run, int buttons, int ticks) {
        for (int tick = 0; tick < ticks; tick++) {
            run.step(buttons);
        }
    }

    /** Plays a stored replay, and gives its final hash. */
    static long playOut(Level level, String name) {
        try (Run run = level.startReplay(name)) {
            long ticks = 0;
            while (run.stepReplay()) {
                ticks++;
            }
            assertEquals(ticks, run.tick());
            return run.hash();
        }
    }

    static void assertRect(Rect rect, double... wanted) {
        assertArrayEquals(wanted, new double[] {rect.x, rect.y, rect.w, rect.h}, 0);
    }

    static void assertVec(Vec2 vec, double... wanted) {
        assertArrayEquals(wanted, new double[] {vec.x, vec.y}, 0);
    }

    static void assertCode(ChollaException.Code code, ThrowingRunnable call) {
        assertEquals(code, assertThrows(ChollaException.class, call).code());
    }
}

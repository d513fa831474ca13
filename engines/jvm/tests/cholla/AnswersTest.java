package cholla;

import static cholla.Samples.assertRect;
import static cholla.Samples.assertVec;
import static cholla.Samples.hold;
import static cholla.Samples.level;
import static cholla.Samples.yard;
import static org.junit.Assert.assertArrayEquals;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import org.junit.Test;

public class AnswersTest {
    @Test
    public void aCoinIsAnEventAndASignal() {
        try (Level level = yard(); Run run = level.start()) {
            List<ObjectRef> collected = new ArrayList<>();
            for (int tick = 0; tick < 60; tick++) {
                run.step(Buttons.RIGHT);
                Items<Event> events = run.events();
                for (int index = 0; index < events.size(); index++) {
                    if (events.get(index).kind == EventKind.COLLECT) {
                        assertEquals("hero", events.get(index).body.id());
                        collected.add(events.get(index).object.copy());
                    }
                }
                assertEquals(collected.size(), run.signal("paid"));
            }
            assertEquals(1, collected.size());
            assertTrue(new HashSet<>(collected).contains(level.find("coin")));
            assertFalse(collected.contains(level.find("hero")));
        }
    }

    @Test
    public void restingIsAContact() {
        try (Level level = yard(); Run run = level.start()) {
            hold(run, Buttons.NONE, 2);
            Contact contact = run.contacts().get(0);
            assertEquals("hero floor", contact.a + " " + contact.b);
            assertVec(contact.normal, 0, 1);
            assertTrue(contact.push.y > 0 && contact.push.y < 1);
            assertThrows(IndexOutOfBoundsException.class, () -> run.contacts().get(1));
            assertTrue(run.player().grounded && run.player().kind == Kind.PLAYER);
            Items<Placed> found = run.overlapping(new Rect(301, 11, 5, 5));
            assertTrue(found.size() == 1 && found.get(0).risesLeft && !found.get(0).grounded);
        }
    }

    @Test
    public void aSweepStopsAndCrosses() {
        try (Level level = yard(); Run run = level.start()) {
            Slide slide = run.sweep(new Rect(40, 12, 4, 4), 112, 0);
            assertRect(slide.rect, 96, 12, 4, 4);
            Hit door = slide.hits.get(0);
            Hit coin = slide.hits.get(1);
            assertEquals("door coin 0.5", door.object + " " + coin.object + " " + door.fraction);
            assertVec(door.normal, -1, 0);
            assertVec(door.push, -56, 0);
            assertTrue(coin.crossed && !door.crossed && !door.ground);
            // The answer may be the next question.
            assertRect(run.sweep(slide.rect, 0, -9).rect, 96, 10, 4, 4);
            assertTrue(slide.hits.size() == 1 && slide.hits.get(0).ground);
        }
    }

    @Test
    public void aDrawingHasFillsImagesAndObjects() {
        String text = "(version: 2, bounds: (0, 0, 64, 48),"
                + " objects: [Slope(id: 'ramp', rect: (40, 1, 2, 3), rises: Left)],"
                + " sheets: [(name: 's', image: 's.png', size: (32, 16), tile: (16, 16),"
                + "  see_through: '#ff00ff')],"
                + " layers: [(name: 'sky', fill: '#102030'),"
                + "  (name: 'w', tint: '#ff8000', sheets: ['s'], origin: (8, 32), rows: ['1hd'])])";
        try (Level level = Level.parse(text.replace('\'', '"')); Run run = level.start()) {
            Items<Drawn> drawing = run.drawing(run.view());
            assertEquals(3, drawing.size());
            Drawn fill = drawing.get(0);
            assertTrue(fill.sort == Drawn.Sort.FILL && fill.color == 0x102030ff);
            assertTrue(fill.kind == null && fill.object.isNone() && fill.image == -1);
            Drawn tile = drawing.get(1);
            assertTrue(tile.sort == Drawn.Sort.IMAGE && tile.image == 0);
            assertRect(tile.source, 16, 0, 16, 16);
            assertRect(tile.rect, 8, 16, 16, 16);
            assertTrue(tile.flipHorizontal && !tile.flipVertical && tile.flipDiagonal);
            assertTrue(tile.color == 0xff8000ff && tile.seeThrough == 0xff00ffff);
            Drawn ramp = drawing.get(2);
            assertTrue(ramp.sort == Drawn.Sort.OBJECT && ramp.kind == Kind.SLOPE && ramp.risesLeft);
            assertEquals("ramp", ramp.object.id());
            assertNull(run.player());
        }
    }

    @Test
    public void aListGrowsAndShrinks() {
        try (Level level = level("levels/canyon-1.ron"); Run run = level.start()) {
            assertEquals(1, run.overlapping(new Rect(1, 1, 1, 1)).size());
            Items<Placed> all = run.overlapping(level.bounds());
            assertEquals(level.ids().size(), all.size());
            assertEquals("urchin", all.get(all.size() - 1).object.id());
            assertEquals(0, run.overlapping(new Rect(-9, -9, 1, 1)).size());
        }
    }

    @Test
    public void spawnedObjectsHaveIdsAfterTheirLevelIsClosed() {
        Level level = level("levels/tilt-jump.ron");

        for (String id : new String[] {"rungs#2", "springs#2", "rungs#4294967295"}) {
            assertEquals(id, level.find(id).id());
        }
        try (Run run = level.start()) {
            level.close();
            run.step(Buttons.NONE);
            ObjectRef rung = run.get("rungs#2").object;
            assertEquals("rungs#2 2", rung.id() + " " + rung.serial());
        }
    }

    @Test
    public void twoObjectsCanBeHeldAtOnce() {
        try (Level level = yard(); Run run = level.start()) {
            assertFalse(new Overlap().measure(run.get("hero").rect, run.get("flag").rect));
        }
    }

    @Test
    public void aReferenceServesAsAnId() {
        try (Level level = level("levels/tilt-jump.ron"); Run run = level.start();
                Level other = yard()) {
            Placed rung = new Placed();
            assertEquals("", rung.object.id() + rung.object.tag());
            run.step(Buttons.NONE);
            assertTrue(run.get(level.find("rungs#2"), rung));
            assertEquals(level.find("rungs#2"), rung.object);
            run.off(rung.object);
            run.step(Buttons.NONE);
            assertFalse(run.get(rung.object, rung));
            run.on(rung.object);
            run.step(Buttons.NONE);
            assertTrue(run.get("rungs#2", rung));
            assertThrows(IllegalArgumentException.class, () -> run.off(other.find("coin")));
        }
    }

    @Test
    public void overlapsAreMeasured() {
        Overlap it = new Overlap();
        assertTrue(it.measure(new Rect(0, 0, 10, 10), new Rect(6, 5, 4, 20)));
        assertRect(it.intersection, 6, 5, 4, 5);
        double[] measures = {it.area, it.percentA, it.percentB, it.percentSmaller, it.percentUnion};
        assertArrayEquals(new double[] {20, 20, 25, 25, 12.5}, measures, 0);
        assertVec(it.depth, -4, -5);
        assertVec(it.push, -4, 0);
        assertFalse(it.measure(new Rect(0, 0, 10, 10), new Rect(10, 0, 5, 5)));
        assertEquals(0, it.area, 0);
    }

    @Test
    public void dippingTheRightEdgeTiltsRightAtEveryRotation() {
        Accelerometer phone = new Accelerometer();
        double[][] readings = {{-3, 0}, {0, 3}, {3, 0}, {0, -3}};
        for (int rotation = 0; rotation < readings.length; rotation++) {
            double x = readings[rotation][0];
            double y = readings[rotation][1];
            assertVec(phone.tilt(x, y, Accelerometer.surfaceDegrees(rotation)), 3, 0);
            assertVec(phone.tilt(x, y, Accelerometer.gdxDegrees(rotation * 90, false)), 3, 0);
            // This is how libGDX reports the sensor of a tablet.
            assertVec(phone.tilt(y, -x, Accelerometer.gdxDegrees(rotation * 90, true)), 3, 0);
        }
        phone.setNeutral(1, 6);
        assertVec(phone.tilt(1, 8, 0), 0, -2);
        assertThrows(IllegalArgumentException.class, () -> phone.tilt(0, 0, 1));
        assertThrows(IllegalArgumentException.class, () -> Accelerometer.surfaceDegrees(90));
    }
}

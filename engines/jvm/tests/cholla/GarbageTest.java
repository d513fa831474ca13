package cholla;

import static cholla.Samples.level;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import org.junit.Test;

public class GarbageTest {
    private final ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
    private final Accelerometer phone = new Accelerometer();
    private final Overlap overlap = new Overlap();
    private final Placed placed = new Placed();
    /** Every answer adds to it, so that none can be optimised away. */
    private long seen;

    private void see(ObjectRef object) {
        seen += object.hashCode() + object.tag().length() + object.layer().length();
    }

    private boolean frame(Run run) {
        boolean goesOn = run.stepReplay();
        seen += run.tick() + run.score() + run.status().ordinal() + run.hash();
        seen += run.signal("red") + run.signal(Samples.CACTUS);
        Items<Drawn> drawing = run.drawing(run.view());
        for (int index = 0; index < drawing.size(); index++) {
            see(drawing.get(index).object);
        }
        Items<Event> events = run.events();
        for (int index = 0; index < events.size(); index++) {
            see(events.get(index).object);
        }
        Items<Contact> contacts = run.contacts();
        for (int index = 0; index < contacts.size(); index++) {
            see(contacts.get(index).b);
        }
        Placed player = run.player();
        seen += run.get(player.object.id(), placed) ? 1 : 0;
        Slide slide = run.sweep(player.rect, 40, -400);
        for (int index = 0; index < slide.hits.size(); index++) {
            see(slide.hits.get(index).object);
        }
        Items<Placed> near = run.overlapping(run.view());
        for (int index = 0; index < near.size(); index++) {
            assertTrue(run.get(near.get(index).object, placed));
        }
        seen += overlap.measure(player.rect, slide.rect) ? 1 : 0;
        return goesOn;
    }

    private long allocatedInAPlay(Run run, Run start) {
        long thread = Thread.currentThread().getId();
        long before = threads.getThreadAllocatedBytes(thread);
        // Asking may allocate too.
        long costOfAsking = threads.getThreadAllocatedBytes(thread) - before;
        run.restore(start);
        while (frame(run)) {
            seen++;
        }
        for (int tick = 0; tick < 100; tick++) {
            run.tilt(phone.tilt(tick % 3, 0, 90));
            run.off(placed.object);
            run.on(placed.object);
            run.step(Buttons.RIGHT);
        }
        return threads.getThreadAllocatedBytes(thread) - before - 2 * costOfAsking;
    }

    private void assertNoGarbageOnceWarm(String path, String replay) {
        try (Level level = level(path); Run run = level.startReplay(replay);
                Run start = run.snapshot()) {
            assertTrue("warming up shows in the count", allocatedInAPlay(run, start) > 0);
            // The machine allocates on this thread as it compiles, though not in every play.
            long least = Long.MAX_VALUE;
            for (int play = 0; play < 10 && least != 0; play++) {
                least = Math.min(least, allocatedInAPlay(run, start));
            }
            assertEquals(0, least);
            assertNotEquals(0, seen);
        }
    }

    @Test
    public void framesWithArtMakeNone() {
        assertNoGarbageOnceWarm("levels/canyon-1.ron", "intended");
    }

    @Test
    public void framesWithSpawnedObjectsMakeNone() {
        assertNoGarbageOnceWarm("levels/tilt-jump.ron", "climb");
    }
}

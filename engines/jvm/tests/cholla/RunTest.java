package cholla;

import static cholla.Samples.assertCode;
import static cholla.Samples.assertRect;
import static cholla.Samples.hold;
import static cholla.Samples.level;
import static cholla.Samples.playOut;
import static cholla.Samples.read;
import static cholla.Samples.yard;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertNotNull;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.Collections;
import java.util.List;
import org.junit.Test;

public class RunTest {
    @Test
    public void stepsMatchTheStoredReplay() {
        try (Level level = yard(); Run run = level.start()) {
            assertEquals(Status.RUNNING, run.status());
            hold(run, Buttons.RIGHT, 30);
            assertEquals(playOut(level, "walk"), run.hash());
            hold(run, Buttons.RIGHT, 30);
            assertEquals("60 5 WON", run.tick() + " " + run.score() + " " + run.status());
            assertRect(run.view(), 0, 0, 400, 200);
            assertThrows(IllegalArgumentException.class, run::stepReplay);
            assertCode(ChollaException.Code.NOT_FOUND, () -> level.startReplay("fly"));
        }
    }

    @Test
    public void actionsApplyInTheNextTick() {
        try (Level level = yard(); Run run = level.start()) {
            run.place(150, 10);
            run.off("door");
            assertNotNull(run.get("door"));
            run.step(Buttons.NONE);
            assertRect(run.player().rect, 150, 10, 10, 12);
            assertNull(run.get("door"));
            run.on("door");
            run.kick(0, 500);
            run.step(Buttons.NONE);
            assertTrue(run.player().velocity.y > 400);
            assertNotNull(run.get("door"));
            run.tilt(-40, 0);
            hold(run, Buttons.NONE, 5);
            assertTrue(run.player().rect.x < 150);
            run.tilt(0, 0);
            run.respawn();
            run.step(Buttons.NONE);
            assertEquals(20, run.player().rect.x, 0);
            assertCode(ChollaException.Code.NOT_FOUND, () -> run.off("ghost"));
        }
    }

    @Test
    public void aBadNumberChangesNothing() {
        try (Level level = yard(); Run run = level.start()) {
            long before = run.hash();
            assertThrows(IllegalArgumentException.class, () -> run.step(128));
            assertThrows(IllegalArgumentException.class, () -> run.step(-1));
            assertThrows(IllegalArgumentException.class, () -> run.tilt(Double.NaN, 0));
            assertThrows(IllegalArgumentException.class, () -> run.place(0, 1e300));
            assertThrows(IllegalArgumentException.class, () -> run.drawing(new Rect(0, 0, -1, 1)));
            assertEquals(before, run.hash());
        }
    }

    @Test
    public void aSnapshotCanBeRestoredAgainAndAgain() {
        try (Level level = yard(); Run run = level.start(); Run snapshot = run.snapshot();
                Level other = yard(); Run stranger = other.start()) {
            for (int round = 0; round < 2; round++) {
                hold(run, Buttons.JUMP, 9);
                assertNotEquals(snapshot.hash(), run.hash());
                run.restore(snapshot);
                assertEquals(snapshot.hash(), run.hash());
            }
            assertThrows(IllegalArgumentException.class, () -> stranger.restore(snapshot));
        }
    }

    @Test
    public void aGameSavedInRustResumesAndSavesAgain() throws IOException {
        String saved = read("tests/frozen/v1/saved-game.ron");
        try (Level level = level("tests/frozen/v1/saved-level.ron");
                Run resumed = level.resume(saved); Run played = level.startReplay("through")) {
            while (played.tick() < resumed.tick()) {
                assertTrue(played.stepReplay());
            }
            assertEquals(played.hash(), resumed.hash());
            try (Run again = level.resume(played.save())) {
                assertEquals(played.hash(), again.hash());
            }
            assertCode(ChollaException.Code.NOT_RECORDED, () -> resumed.recording("mine"));
            assertCode(ChollaException.Code.BAD_SAVE, () -> level.resume(saved.substring(0, 99)));
        }
    }

    @Test
    public void aRecordingOpensWithAllOfItsSeed() {
        try (Level level = level("levels/tilt-jump.ron"); Run run = level.start(-2)) {
            run.tilt(1.25, 0);
            hold(run, Buttons.NONE, 90);
            String text = run.recording("mine");
            assertTrue(text.contains("18446744073709551614"));
            try (Level recorded = Level.parse(text)) {
                assertEquals(run.hash(), playOut(recorded, "mine"));
            }
        }
    }

    @Test
    public void threadsShareALevel() {
        try (Level level = level("levels/tilt-jump.ron")) {
            long hash = playOut(level, "climb");
            List<String> names = Collections.nCopies(8, "climb");
            assertTrue(names.parallelStream().allMatch(name -> playOut(level, name) == hash));
        }
    }
}

import cholla.Accelerometer;
import cholla.Buttons;
import cholla.Event;
import cholla.EventKind;
import cholla.Items;
import cholla.Level;
import cholla.Run;
import cholla.Status;

/** The game's own rules: the level has no end, so this sets a summit, and keeps the best score. */
final class Climb implements AutoCloseable {
    /** The most time that one frame catches up, so that a stall does not fast-forward. */
    private static final double LONGEST_FRAME_SECONDS = 0.1;

    final long summit;
    /** How far the jumper's feet are above the level's origin at a score of 0. */
    final double startHeight;
    /** The place, among the level's objects, of the spawner whose rungs are springs. */
    final int springs;
    Run run;
    long best;
    long lastBounceTick;
    boolean isWatching;

    private final Level level;
    private final Accelerometer phone = new Accelerometer();
    private double owedSeconds;

    Climb(Level level, long summit) {
        this.level = level;
        this.summit = summit;
        springs = level.find("springs").index();
        run = level.start();
        startHeight = run.player().rect.y;
    }

    /** Starts again, among other rungs. */
    void retry() {
        begin(level.start(System.nanoTime()), false);
    }

    /** Plays the level's stored replay. */
    void watch() {
        begin(level.startReplay(level.replays().get(0)), true);
    }

    private void begin(Run next, boolean isReplay) {
        run.close();
        run = next;
        isWatching = isReplay;
        lastBounceTick = 0;
    }

    boolean isWon() {
        return run.score() >= summit;
    }

    boolean isLost() {
        return run.status() == Status.DEAD;
    }

    /** Steps at the level's rate, given what an upright phone's sensor reads along its x axis. */
    void update(double seconds, double sensorX) {
        double tick = 1.0 / level.tickRate();
        owedSeconds += Math.min(seconds, LONGEST_FRAME_SECONDS);
        for (; owedSeconds >= tick; owedSeconds -= tick) {
            if (!isWon() && !isLost()) {
                step(sensorX);
            }
        }
    }

    private void step(double sensorX) {
        isWatching = isWatching && run.stepReplay();
        if (!isWatching) {
            run.tilt(phone.tilt(sensorX, 0, 0));
            run.step(Buttons.NONE);
            best = Math.max(best, run.score());
        }
        Items<Event> events = run.events();
        for (int index = 0; index < events.size(); index++) {
            if (events.get(index).kind == EventKind.BOUNCE) {
                lastBounceTick = run.tick();
            }
        }
    }

    @Override
    public void close() {
        run.close();
    }
}

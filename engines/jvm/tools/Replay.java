import cholla.ChollaException;
import cholla.Level;
import cholla.Run;
import java.io.File;

/** Plays a stored replay, and prints its final hash. */
final class Replay {
    private Replay() {}

    public static void main(String[] arguments) {
        try (Level level = Level.load(new File(arguments[0]));
                Run run = level.startReplay(arguments[1])) {
            long ticks = 0;
            while (run.stepReplay()) {
                ticks++;
            }
            System.out.printf("tick %s, hash %016x%n", ticks, run.hash());
        } catch (ChollaException error) {
            System.err.println(error.getMessage());
            System.exit(1);
        }
    }
}

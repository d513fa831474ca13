import cholla.Buttons;
import cholla.Level;
import cholla.Run;
import java.io.File;

/** What a step costs, on the inputs of engines/core/examples/step.rs. */
final class Step {
    private static final int STEPS = 1_000_000;
    private static final int ROUNDS = 5;

    private Step() {}

    private static int held(int step) {
        int way = step % 80 < 40 ? Buttons.RIGHT : Buttons.LEFT;
        return step % 40 < 10 ? way | Buttons.JUMP : way;
    }

    public static void main(String[] arguments) {
        long best = Long.MAX_VALUE;
        long hash = 0;
        try (Level level = Level.load(new File(arguments[0]))) {
            for (int round = 0; round < ROUNDS; round++) {
                try (Run run = level.start()) {
                    long started = System.nanoTime();
                    for (int step = 0; step < STEPS; step++) {
                        run.step(held(step));
                    }
                    best = Math.min(best, System.nanoTime() - started);
                    hash = run.hash();
                }
            }
        }
        System.out.printf("Java: %d ns a step, to %016x%n", best / STEPS, hash);
    }
}

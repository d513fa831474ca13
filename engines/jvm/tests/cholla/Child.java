package cholla;

import static cholla.Samples.yard;

/** A process that loads the library, after setting properties: each name, then its value. */
final class Child {
    private Child() {}

    public static void main(String[] arguments) {
        for (int index = 0; index < arguments.length; index += 2) {
            System.setProperty(arguments[index], arguments[index + 1]);
        }
        // The second try must say what the first did.
        for (int round = 0; round < 2; round++) {
            try (Level level = yard()) {
                System.out.println(level.name());
            } catch (UnsatisfiedLinkError error) {
                System.out.println(error.getMessage());
            }
        }
    }
}

package cholla;

/** The bits of what is held in a tick, to join with {@code |}. */
public final class Buttons {
    /** Nothing. */
    public static final int NONE = 0;
    /** Runs left. */
    public static final int LEFT = 1;
    /** Runs right. */
    public static final int RIGHT = 2;
    /** Climbs up. */
    public static final int UP = 4;
    /** Climbs down. */
    public static final int DOWN = 8;
    /** Jumps. */
    public static final int JUMP = 16;
    /** Swaps the priorities of the bodies that push. */
    public static final int SWAP = 32;
    /** Dashes. */
    public static final int DASH = 64;

    private Buttons() {}
}

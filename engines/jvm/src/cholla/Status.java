package cholla;

/** How a run stands. Its ordinal is its stable code. */
public enum Status {
    /** Neither won nor lost. */
    RUNNING,
    /** A goal was reached. */
    WON,
    /** The player died. */
    DEAD;

    private static final Status[] ALL = values();

    static Status of(int code) {
        return ALL[code];
    }
}

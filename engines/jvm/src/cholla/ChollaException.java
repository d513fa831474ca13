package cholla;

/**
 * Something that Cholla refused. A bad argument is an {@link IllegalArgumentException} instead, and
 * a closed level or run an {@link IllegalStateException}.
 */
public class ChollaException extends RuntimeException {
    /** What went wrong. */
    public enum Code {
        /** A level or its tuning cannot be read, or is not valid: a {@link LevelException}. */
        BAD_LEVEL(1),
        /** A saved game is damaged, too new, or of another level. */
        BAD_SAVE(2),
        /** The level has no object or replay of that name. */
        NOT_FOUND(3),
        /** A run has no recording if it began from a saved game, or has gone on for many hours. */
        NOT_RECORDED(6),
        /** A bug in Cholla. The run that met it can only be closed. */
        INTERNAL(7);

        private final int number;

        Code(int number) {
            this.number = number;
        }

        static Code of(int number) {
            for (Code code : values()) {
                if (code.number == number) {
                    return code;
                }
            }
            return INTERNAL;
        }
    }

    private static final long serialVersionUID = 1;

    private final Code code;

    ChollaException(Code code, String message) {
        super(message);
        this.code = code;
    }

    /** What went wrong. */
    public Code code() {
        return code;
    }
}

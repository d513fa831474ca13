package cholla;

/** A level or its tuning cannot be read, or is not valid. The message has the place and cause. */
public final class LevelException extends ChollaException {
    private static final long serialVersionUID = 1;

    private final String cause;
    private final String file;
    private final int line;
    private final int column;

    LevelException(String message, String cause, String file, int line, int column) {
        super(Code.BAD_LEVEL, message);
        this.cause = cause;
        this.file = file;
        this.line = line;
        this.column = column;
    }

    /** What is wrong, without the place. */
    public String cause() {
        return cause;
    }

    /** The file at fault. It is empty for a level that was given as text or bytes. */
    public String file() {
        return file;
    }

    /** From 1, or 0 if the fault has no place. */
    public int line() {
        return line;
    }

    /** In code points from 1, or 0 if the fault has no place. */
    public int column() {
        return column;
    }
}

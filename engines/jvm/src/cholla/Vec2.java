package cholla;

import java.nio.ByteBuffer;

/** A point, a move or a velocity. */
public final class Vec2 {
    static final int BYTES = 16;

    /** To the right. */
    public double x;
    /** Upwards. */
    public double y;

    Vec2() {}

    void read(ByteBuffer in) {
        x = in.getDouble();
        y = in.getDouble();
    }

    @Override
    public String toString() {
        return "(" + x + ", " + y + ")";
    }
}

package cholla;

import java.nio.ByteBuffer;

/** A rectangle, by its bottom-left corner. Its numbers go back into a run exactly. */
public final class Rect {
    static final int BYTES = 32;

    /** The left side. */
    public double x;
    /** The bottom. Y points up. */
    public double y;
    /** The width. */
    public double w;
    /** The height. */
    public double h;

    /** An empty one at the origin. */
    public Rect() {}

    /** One with that corner and size. */
    public Rect(double x, double y, double w, double h) {
        set(x, y, w, h);
    }

    /** Changes it, and gives it back. */
    public Rect set(double left, double bottom, double width, double height) {
        x = left;
        y = bottom;
        w = width;
        h = height;
        return this;
    }

    /** Makes it like another, and gives it back. */
    public Rect set(Rect other) {
        return set(other.x, other.y, other.w, other.h);
    }

    void read(ByteBuffer in) {
        set(in.getDouble(), in.getDouble(), in.getDouble(), in.getDouble());
    }

    @Override
    public String toString() {
        return "(" + x + ", " + y + ", " + w + ", " + h + ")";
    }
}

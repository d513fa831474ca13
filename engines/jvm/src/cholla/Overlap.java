package cholla;

import java.nio.ByteBuffer;
import java.util.Arrays;

/** How rectangle A overlaps rectangle B. Keep one, and {@link #measure} with it again and again. */
public final class Overlap {
    static final int BYTES = 104;

    /** The shared rectangle. */
    public final Rect intersection = new Rect();
    /** Its area. */
    public double area;
    /** That area as a percentage of A. */
    public double percentA;
    /** That area as a percentage of B. */
    public double percentB;
    /** That area as a percentage of the smaller rectangle. */
    public double percentSmaller;
    /** That area as a percentage of what the two cover together. */
    public double percentUnion;
    /** For each axis, the shortest move that takes A out of B. */
    public final Vec2 depth = new Vec2();
    /** The shorter of those two moves. */
    public final Vec2 push = new Vec2();

    private final ByteBuffer record = Packed.records(BYTES);

    /** One that has measured nothing yet. */
    public Overlap() {
        Library.load();
    }

    /** Fills the fields, and says whether the two share any area. If not, every field is 0. */
    public boolean measure(Rect a, Rect b) {
        Arrays.fill(record.array(), (byte) 0);
        int count = Native.overlap(a.x, a.y, a.w, a.h, b.x, b.y, b.w, b.h, record.array());
        record.clear();
        intersection.read(record);
        area = record.getDouble();
        percentA = record.getDouble();
        percentB = record.getDouble();
        percentSmaller = record.getDouble();
        percentUnion = record.getDouble();
        depth.read(record);
        push.read(record);
        return count != 0;
    }
}

package cholla;

import java.nio.ByteBuffer;

/** Something that a swept box met. */
public final class Hit extends Item {
    static final int BYTES = 56;
    static final int HIT_GROUND = 1;
    static final int HIT_CROSSED = 2;

    /** Which object it is. */
    public final ObjectRef object;
    /** Whether the box could stand on it. */
    public boolean ground;
    /** Whether the box passed through it or ended in it, as it does not block. The rest is 0. */
    public boolean crossed;
    /** The unit vector from the obstacle to the box. */
    public final Vec2 normal = new Vec2();
    /** The correction that it made to the move. */
    public final Vec2 push = new Vec2();
    /** The part of the move, from 0 to 1, that was made before the hit. */
    public double fraction;

    Hit(Names names) {
        object = new ObjectRef(names);
    }

    @Override
    void read(ByteBuffer in) {
        object.read(in);
        int flags = in.getInt();
        ground = (flags & HIT_GROUND) != 0;
        crossed = (flags & HIT_CROSSED) != 0;
        in.getInt(); // Reserved.
        normal.read(in);
        push.read(in);
        fraction = in.getDouble();
    }
}

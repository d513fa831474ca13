package cholla;

import java.nio.ByteBuffer;

/** An object as it is at the current tick. */
public final class Placed extends Item {
    static final int BYTES = 64;
    static final int GROUNDED = 1;
    static final int RISES_LEFT = 2;

    /** Which object it is. */
    public final ObjectRef object;
    /** What it is. */
    public Kind kind;
    /** Whether it stands on something. */
    public boolean grounded;
    /** Whether it is a slope whose top corner is on the left. */
    public boolean risesLeft;
    /** Where it is. */
    public final Rect rect = new Rect();
    /** In units/s. */
    public final Vec2 velocity = new Vec2();

    /** No object yet, for {@link Run#get(ObjectRef, Placed)} to fill. */
    public Placed() {
        this(null);
    }

    Placed(Names names) {
        object = new ObjectRef(names);
    }

    @Override
    void read(ByteBuffer in) {
        object.read(in);
        kind = Kind.of(in.getInt());
        int flags = in.getInt();
        grounded = (flags & GROUNDED) != 0;
        risesLeft = (flags & RISES_LEFT) != 0;
        rect.read(in);
        velocity.read(in);
    }
}

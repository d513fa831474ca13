package cholla;

import java.nio.ByteBuffer;

/** A body pressing on something during a tick. Resting is a contact too. */
public final class Contact extends Item {
    static final int BYTES = 48;

    /** The body: the player, if it is one of the two. */
    public final ObjectRef a;
    /** What it pressed on. */
    public final ObjectRef b;
    /** The unit vector from {@link #b} to {@link #a}. */
    public final Vec2 normal = new Vec2();
    /** The correction that {@link #b} made to the move of {@link #a}. */
    public final Vec2 push = new Vec2();

    Contact(Names names) {
        a = new ObjectRef(names);
        b = new ObjectRef(names);
    }

    @Override
    void read(ByteBuffer in) {
        a.read(in);
        b.read(in);
        normal.read(in);
        push.read(in);
    }
}

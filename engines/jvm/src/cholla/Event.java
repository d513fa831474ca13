package cholla;

import java.nio.ByteBuffer;

/** Something that happened during a tick. */
public final class Event extends Item {
    static final int BYTES = 20;

    /** What happened. */
    public EventKind kind;
    /** The player, the crate or the enemy that it happened to. */
    public final ObjectRef body;
    /** The other object, unless it {@link ObjectRef#isNone}. */
    public final ObjectRef object;

    Event(Names names) {
        body = new ObjectRef(names);
        object = new ObjectRef(names);
    }

    @Override
    void read(ByteBuffer in) {
        kind = EventKind.of(in.getInt());
        body.read(in);
        object.read(in);
    }
}

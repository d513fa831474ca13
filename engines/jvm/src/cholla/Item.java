package cholla;

import java.nio.ByteBuffer;

/** One of a run's {@link Items}. It is overwritten with them: see {@link Run}. */
public abstract class Item {
    Item() {}

    /** Takes its fields from a whole record. */
    abstract void read(ByteBuffer in);
}

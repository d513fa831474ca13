package cholla;

import java.nio.ByteBuffer;


/**
 * Names an object. One that is part of a run's answer is overwritten with it, so the key that you
 * put in a map must be a {@link #copy}.
 */
public final class ObjectRef {
    static final int BYTES = 8;
    static final int NO_OBJECT = -1;
    static final int BOUNDS = -2;

    /** Null in a {@link Placed} that no run has filled yet. */
    Names names;
    private int index = NO_OBJECT;
    private int serial;

    ObjectRef(Names names) {
        this.names = names;
    }

    ObjectRef(Names names, int index, int serial) {
        this.names = names;
        this.index = index;
        this.serial = serial;
    }

    void read(ByteBuffer in) {
        index = in.getInt();
        serial = in.getInt();
    }

    /** Its place in the level's objects, or its spawner's. Below 0 it is none of them. */
    public int index() {
        return index;
    }

    /** 0, or for a spawned object the number in its id: {@code cacti#3}. */
    public int serial() {
        return serial;
    }

    /** Whether it stands for no object, as in an event that has only a body. */
    public boolean isNone() {
        return index == NO_OBJECT;
    }

    /**
     * Its id: {@code bounds} for the level's walls, and empty for no object. That of a spawned
     * object is a new string each time.
     */
    public String id() {
        return serial == 0 ? ownId() : appendId(new StringBuilder()).toString();
    }

    StringBuilder appendId(StringBuilder text) {
        text.append(ownId());
        return serial == 0 ? text : text.append('#').append(serial & 0xffffffffL);
    }

    /** A marker's tag, or empty. */
    public String tag() {
        return index < 0 ? "" : names.tags.get(index);
    }

    /** The name of its layer, or empty. */
    public String layer() {
        return index < 0 ? "" : names.layers.get(index);
    }

    /** For a goal, the file of the level that follows, or empty. */
    public String next() {
        return index < 0 ? "" : names.nexts.get(index);
    }

    /** Whether the two name one object of one level. */
    @Override
    public boolean equals(Object other) {
        if (!(other instanceof ObjectRef)) {
            return false;
        }
        ObjectRef it = (ObjectRef) other;
        return names == it.names && index == it.index && serial == it.serial;
    }

    @Override
    public int hashCode() {
        return 31 * index + serial;
    }

    /** A copy that is never overwritten. */
    public ObjectRef copy() {
        return new ObjectRef(names, index, serial);
    }

    @Override
    public String toString() {
        return id();
    }

    void requireOf(Names level) {
        if (names != level) {
            throw new IllegalArgumentException("the object is of another level");
        }
    }

    private String ownId() {
        if (index == BOUNDS) {
            return "bounds";
        }
        return index < 0 ? "" : names.ids.get(index);
    }
}

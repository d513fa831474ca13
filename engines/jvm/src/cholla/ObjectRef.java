package cholla;

import java.nio.ByteBuffer;
import java.util.List;

/** Names an object. One that is part of a run's answer is overwritten with it: see {@link Run}. */
public final class ObjectRef {
    static final int BYTES = 8;
    static final int NO_OBJECT = -1;
    static final int BOUNDS = -2;

    final Names names;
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
     * object is made when it is first asked for, and then kept.
     */
    public String id() {
        if (index == BOUNDS) {
            return "bounds";
        }
        return serial == 0 ? entry(names.ids) : names.spawnedId(index, serial);
    }

    /** A marker's tag, or empty. */
    public String tag() {
        return entry(names.tags);
    }

    /** The name of its layer, or empty. */
    public String layer() {
        return entry(names.layers);
    }

    /** For a goal, the file of the level that follows, or empty. */
    public String next() {
        return entry(names.nexts);
    }

    /** Whether the two name one object of one level. */
    public boolean isSame(ObjectRef other) {
        return names == other.names && index == other.index && serial == other.serial;
    }

    /** A copy that is never overwritten. */
    public ObjectRef copy() {
        return new ObjectRef(names, index, serial);
    }

    @Override
    public String toString() {
        return id();
    }

    private String entry(List<String> list) {
        return index < 0 ? "" : list.get(index);
    }
}

package cholla;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;

/**
 * A list that a {@link Run} fills again with each call. Go through it by index: it has no iterator,
 * since that would be garbage.
 *
 * @param <T> what it lists
 */
public final class Items<T extends Item> {
    interface Maker<T> {
        T make(Names names);
    }

    private static final int LEAST_ROOM = 8;

    private final int bytesEach;
    private final Names names;
    private final Maker<T> maker;
    private final List<T> items = new ArrayList<>();
    private ByteBuffer records = Packed.records(0);
    private int size;

    Items(int bytesEach, Names names, Maker<T> maker) {
        this.bytesEach = bytesEach;
        this.names = names;
        this.maker = maker;
    }

    /** How many there are. */
    public int size() {
        return size;
    }

    /** The one at that index, from 0. */
    public T get(int index) {
        if (index < 0 || index >= size) {
            throw new IndexOutOfBoundsException("there is no item " + index + " among " + size);
        }
        return items.get(index);
    }

    byte[] bytes() {
        return records.array();
    }

    /** Reads that many from {@link #bytes}. If they did not fit, it makes room and says no. */
    boolean read(int count) {
        if (count > items.size()) {
            int room = Math.min(Math.max(2 * count, LEAST_ROOM), Integer.MAX_VALUE / bytesEach);
            records = Packed.records(room * bytesEach);
            while (items.size() < room) {
                items.add(maker.make(names));
            }
            return false;
        }
        records.clear();
        for (size = 0; size < count; size++) {
            items.get(size).read(records);
        }
        return true;
    }
}

package cholla;

import java.util.List;

/** A level's text, read once. Its runs share it, from any thread and after the level is closed. */
final class Names {
    /** The lists of text that a level has, in the order of their codes. */
    enum Text { NAME, ID, TAG, LAYER, NEXT, IMAGE, SIGNAL, REPLAY, WARNING }

    /** More than a spawner can have at once, so that two of its objects seldom share a slot. */
    private static final int SLOTS = 1 << 14;

    final String name;
    final List<String> ids;
    final List<String> tags;
    final List<String> layers;
    final List<String> nexts;
    final List<String> images;
    final List<String> signals;
    final List<String> replays;
    /** For each spawner that was asked about, the ids of its latest objects. */
    private final SpawnedId[][] spawned;

    Names(long level) {
        name = read(level, Text.NAME).get(0);
        ids = read(level, Text.ID);
        tags = read(level, Text.TAG);
        layers = read(level, Text.LAYER);
        nexts = read(level, Text.NEXT);
        images = read(level, Text.IMAGE);
        signals = read(level, Text.SIGNAL);
        replays = read(level, Text.REPLAY);
        spawned = new SpawnedId[ids.size()][];
    }

    private static List<String> read(long level, Text list) {
        return Packed.texts(Native.texts(level, list.ordinal()));
    }

    synchronized String spawnedId(int spawner, int serial) {
        if (spawned[spawner] == null) {
            spawned[spawner] = new SpawnedId[SLOTS];
        }
        SpawnedId[] slots = spawned[spawner];
        int slot = serial & (SLOTS - 1);
        if (slots[slot] == null || slots[slot].serial != serial) {
            slots[slot] = new SpawnedId(serial, ids.get(spawner) + "#" + (serial & 0xffffffffL));
        }
        return slots[slot].id;
    }

    private static final class SpawnedId {
        final int serial;
        final String id;

        SpawnedId(int serial, String id) {
            this.serial = serial;
            this.id = id;
        }
    }
}

package cholla;

import java.io.File;
import java.nio.ByteBuffer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * A loaded level. It never changes, any thread may use it, and any number of runs share it.
 *
 * <p>It holds native memory until it is closed. After that its methods throw {@link
 * IllegalStateException}, and its runs go on.
 */
public final class Level implements AutoCloseable {
    private final Names names;
    private final int tickRate;
    private volatile long handle;

    private Level(long handle) {
        this.handle = handle;
        names = new Names(handle);
        tickRate = Native.tickRate(handle);
    }

    /**
     * Reads a level file, and the tuning and the art file that it names.
     *
     * @throws LevelException if it or its tuning cannot be read or is not valid
     */
    public static Level load(File file) {
        Library.load();
        String path = Objects.requireNonNull(file, "file").getPath();
        return new Level(Native.loadFile(Utf8.copyOf(path, "file")));
    }

    /** Reads the text of a level that has no tuning file. */
    public static Level parse(String text) {
        return parse(Utf8.copyOf(text, "text"));
    }

    /** Reads the bytes of a level that has no tuning file. */
    public static Level parse(byte[] contents) {
        return parse(contents, Collections.<String, byte[]>emptyMap());
    }

    /** Reads the text of a level, given the contents of its {@link #linkedFiles} by name. */
    public static Level parse(String text, Map<String, byte[]> files) {
        return parse(Utf8.copyOf(text, "text"), files);
    }

    /**
     * Reads the bytes of a level, given the contents of its {@link #linkedFiles} by name.
     *
     * @throws LevelException if it is not valid, or its tuning is missing or not valid
     */
    public static Level parse(byte[] contents, Map<String, byte[]> files) {
        Library.load();
        Objects.requireNonNull(contents, "contents");
        return new Level(Native.load(contents, Packed.files(files)));
    }

    /** What a level calls its tuning and its art file, if it has them, relative to its folder. */
    public static List<String> linkedFiles(byte[] contents) {
        Library.load();
        return Packed.texts(Native.linkedFiles(Objects.requireNonNull(contents, "contents")));
    }

    /** The same, for the text of a level. */
    public static List<String> linkedFiles(String text) {
        return linkedFiles(Utf8.copyOf(text, "text"));
    }

    /** The title. */
    public String name() {
        return names().name;
    }

    /** The playing field, as a new rectangle. */
    public Rect bounds() {
        ByteBuffer record = Packed.records(Rect.BYTES);
        Native.bounds(handle(), record.array());
        Rect bounds = new Rect();
        bounds.read(record);
        return bounds;
    }

    /** How many times a second to step. */
    public int tickRate() {
        handle();
        return tickRate;
    }

    /** The file of each image that the art uses, relative to the level's folder. */
    public List<String> images() {
        return names().images;
    }

    /** What is wrong but lets the level run, such as an art file that is missing or broken. */
    public List<String> warnings() {
        return names().warnings;
    }

    /** The name of each stored replay. */
    public List<String> replays() {
        return names().replays;
    }

    /** The name of each signal. */
    public List<String> signals() {
        return names().signals;
    }

    /** The id of each object, in the file's order. */
    public List<String> ids() {
        return names().ids;
    }

    /** The object with that id, which may be a spawned one's, or null. */
    public ObjectRef find(String id) {
        long found = Native.find(handle(), Utf8.copyOf(id, "id"));
        ObjectRef object = new ObjectRef(names, (int) (found >> Integer.SIZE), (int) found);
        return object.isNone() ? null : object;
    }

    /** The level's own data under that key: a Boolean, a Long, a Double, a String, or null. */
    public Object prop(String key) {
        return Packed.prop(Native.prop(handle(), ObjectRef.NO_OBJECT, Utf8.copyOf(key, "key")));
    }

    /** The same for an object. A spawned one has its spawner's. */
    public Object prop(ObjectRef object, String key) {
        Objects.requireNonNull(object, "object").requireOf(names());
        byte[] name = Utf8.copyOf(key, "key");
        return object.index() < 0 ? null : Packed.prop(Native.prop(handle(), object.index(), name));
    }

    /** A run at tick 0, with the level's own seed. */
    public Run start() {
        return new Run(Native.start(handle()), names);
    }

    /** A run at tick 0. All 64 bits of the seed count, and a file shows them without a sign. */
    public Run start(long seed) {
        return new Run(Native.startWithSeed(handle(), seed), names);
    }

    /**
     * A run at tick 0 of a stored replay, for {@link Run#stepReplay} to play.
     *
     * @throws ChollaException if there is none of that name
     */
    public Run startReplay(String name) {
        return new Run(Native.startReplay(handle(), Utf8.copyOf(name, "name")), names);
    }

    /**
     * Goes on from what {@link Run#save} wrote, in any language.
     *
     * @throws ChollaException if it is damaged, too new, or of another level
     */
    public Run resume(String saved) {
        return resume(Utf8.copyOf(saved, "saved"));
    }

    /** The same, from the bytes of a file. */
    public Run resume(byte[] saved) {
        return new Run(Native.resume(handle(), Objects.requireNonNull(saved, "saved")), names);
    }

    /** Lets go of the level. Closing it again does nothing. */
    @Override
    public synchronized void close() {
        long open = handle;
        handle = 0;
        if (open != 0) {
            Native.closeLevel(open);
        }
    }

    private long handle() {
        long open = handle;
        if (open == 0) {
            throw new IllegalStateException("the level is closed");
        }
        return open;
    }

    private Names names() {
        handle();
        return names;
    }
}

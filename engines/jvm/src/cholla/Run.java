package cholla;

import java.nio.ByteBuffer;
import java.util.Objects;

/**
 * One play-through of a level, which records itself. One thread at a time may use it.
 *
 * <p>So that a frame makes no garbage, each method that answers with an object fills the same one
 * again. An answer holds until the next call of that method on this run. Copy what you keep.
 * The exceptions are {@link #get(String)} and {@link #snapshot}, whose answers are new.
 *
 * <p>It holds native memory until it is closed. After that its methods throw {@link
 * IllegalStateException}. A number that is not finite is an {@link IllegalArgumentException}.
 */
public final class Run implements AutoCloseable {
    private final Names names;
    private final Utf8 utf8 = new Utf8();
    private final StringBuilder idText = new StringBuilder();
    private final Summary summary = new Summary();
    private final Rect view = new Rect();
    private final Items<Placed> player;

    private final Items<Placed> overlapping;
    private final Items<Drawn> drawing;
    private final Items<Event> events;
    private final Items<Contact> contacts;
    private final Slide slide;
    /** Room for a summary, an object, or the end of a sweep. */
    private final ByteBuffer record = Packed.records(Math.max(Summary.BYTES, Placed.BYTES));
    private volatile long handle;

    Run(long handle, Names names) {
        this.handle = handle;
        this.names = names;
        player = new Items<>(Placed.BYTES, names, Placed::new);

        overlapping = new Items<>(Placed.BYTES, names, Placed::new);
        drawing = new Items<>(Drawn.BYTES, names, Drawn::new);
        events = new Items<>(Event.BYTES, names, Event::new);
        contacts = new Items<>(Contact.BYTES, names, Contact::new);
        slide = new Slide(names);
    }

    /** Advances by one tick, with those bits of {@link Buttons} held. */
    public void step(int buttons) {
        Native.step(handle(), buttons);
    }

    /** Plays the next tick of its stored replay. Once that is over it does nothing, and says no. */
    public boolean stepReplay() {
        return Native.stepReplay(handle());
    }

    /** Sets the accelerometer's reading, in m/s². Like each action, it acts in the next tick. */
    public void tilt(double x, double y) {
        Native.tilt(handle(), x, y);
    }

    /** The same, with what an {@link Accelerometer} gave. */
    public void tilt(Vec2 tilt) {
        tilt(tilt.x, tilt.y);
    }

    /** Puts the player's bottom-left corner there, at rest and alive. */
    public void place(double x, double y) {
        Native.place(handle(), x, y);
    }

    /** Sets the player's velocity, in units/s. */
    public void kick(double x, double y) {
        Native.kick(handle(), x, y);
    }

    /**
     * Takes an object out of the run.
     *
     * @throws ChollaException if the level has none with that id
     */
    public void off(String id) {
        Native.off(handle(), utf8.encode(id, "id"), utf8.length());
    }

    /** The same, with no need of a spawned object's id. */
    public void off(ObjectRef object) {
        Native.off(handle(), encode(object), utf8.length());
    }

    /** Brings it back. */
    public void on(String id) {
        Native.on(handle(), utf8.encode(id, "id"), utf8.length());
    }

    /** The same, with no need of a spawned object's id. */
    public void on(ObjectRef object) {
        Native.on(handle(), encode(object), utf8.length());
    }

    /** Goes back to the last checkpoint, or to the start. */
    public void respawn() {
        Native.respawn(handle());
    }

    /** How many ticks have passed. */
    public long tick() {
        return summary().tick;
    }

    /** Whether it is running, won or lost. */
    public Status status() {
        return summary().status;
    }

    /** The score by the level's own rules. */
    public long score() {
        return summary().score;
    }

    /** What the level's camera shows. */
    public Rect view() {
        return view.set(summary().view);
    }

    /** A fingerprint of the whole state. With {@code %016x} it prints as in every language. */
    public long hash() {
        return Native.hash(handle());
    }

    /** How many switches of that signal are active. */
    public int signal(String name) {
        return Native.signal(handle(), utf8.encode(name, "name"), utf8.length());
    }

    /** The player, or null if the level has none or it is switched off. */
    public Placed player() {
        int count;
        do {
            count = Native.player(handle(), player.bytes());
        } while (!player.read(count));
        return count == 0 ? null : player.get(0);
    }

    /** The object with that id, as a new answer. Null if there is none, or it is off or gone. */
    public Placed get(String id) {
        Placed placed = new Placed();
        return get(id, placed) ? placed : null;
    }

    /** The same without garbage: it fills {@code into}, or says no and leaves that as it was. */
    public boolean get(String id, Placed into) {
        return fill(utf8.encode(id, "id"), into);
    }

    /** The same, with no need of a spawned object's id. */
    public boolean get(ObjectRef object, Placed into) {
        return fill(encode(object), into);
    }

    /** All that overlaps an area now, by id. */
    public Items<Placed> overlapping(Rect area) {
        int count;
        do {
            count = Native.overlapping(
                    handle(), area.x, area.y, area.w, area.h, overlapping.bytes());
        } while (!overlapping.read(count));
        return overlapping;
    }

    /** What shows in an area now, such as the {@link #view}, from the back to the front. */
    public Items<Drawn> drawing(Rect area) {
        int count;
        do {
            count = Native.drawing(handle(), area.x, area.y, area.w, area.h, drawing.bytes());
        } while (!drawing.read(count));
        return drawing;
    }

    /** What happened during the last tick. */
    public Items<Event> events() {
        int count;
        do {
            count = Native.events(handle(), events.bytes());
        } while (!events.read(count));
        return events;
    }

    /** What pressed on what during the last tick. */
    public Items<Contact> contacts() {
        int count;
        do {
            count = Native.contacts(handle(), contacts.bytes());
        } while (!contacts.read(count));
        return contacts;
    }

    /** Where a box ends up if it slides by that much as the player would, and what it meets. */
    public Slide sweep(Rect box, double dx, double dy) {
        int count;
        do {
            count = Native.sweep(handle(), box.x, box.y, box.w, box.h, dx, dy,
                    record.array(), slide.hits.bytes());
        } while (!slide.hits.read(count));
        record.clear();
        slide.rect.read(record);
        return slide;
    }

    /** A copy, which goes on exactly as this would. Close it as any other run. */
    public Run snapshot() {
        return new Run(Native.snapshot(handle()), names);
    }

    /**
     * Takes this run, and its recording, back to a snapshot, which can be used again. The other way
     * round, {@code kept.restore(run)} takes a snapshot without garbage.
     */
    public void restore(Run snapshot) {
        Native.restore(handle(), Objects.requireNonNull(snapshot, "snapshot").handle());
    }

    /** The run as text, for {@link Level#resume}. */
    public String save() {
        return Utf8.decode(Native.save(handle()));
    }

    /**
     * A level file for the editor, with all of this run as a replay of that name.
     *
     * @throws ChollaException if the run began from a saved game, or has gone on for many hours
     */
    public String recording(String name) {
        return Utf8.decode(Native.recording(handle(), Utf8.copyOf(name, "name")));
    }

    /** Lets go of the run. Closing it again does nothing. */
    @Override
    public synchronized void close() {
        long open = handle;
        handle = 0;
        if (open != 0) {
            Native.closeRun(open);
        }
    }

    private long handle() {
        long open = handle;
        if (open == 0) {
            throw new IllegalStateException("the run is closed");
        }
        return open;
    }

    private byte[] encode(ObjectRef object) {
        Objects.requireNonNull(object, "object").requireOf(names);
        idText.setLength(0);
        return utf8.encode(object.appendId(idText), "id");
    }

    private boolean fill(byte[] encodedId, Placed into) {
        Objects.requireNonNull(into, "into");
        if (Native.get(handle(), encodedId, utf8.length(), record.array()) == 0) {
            return false;
        }
        record.clear();
        into.object.names = names;
        into.read(record);
        return true;
    }

    private Summary summary() {
        Native.summary(handle(), record.array());
        record.clear();
        summary.read(record);
        return summary;
    }
}

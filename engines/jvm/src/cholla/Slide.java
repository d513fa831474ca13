package cholla;

/** What became of a box in {@link Run#sweep}. */
public final class Slide {
    /** Where it ended up. */
    public final Rect rect = new Rect();
    /** What stopped it, earliest first, and then what it crossed. */
    public final Items<Hit> hits;

    Slide(Names names) {
        hits = new Items<>(Hit.BYTES, names, Hit::new);
    }
}

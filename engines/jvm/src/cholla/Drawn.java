package cholla;

import java.nio.ByteBuffer;

/** One thing to draw. Colours are {@code 0xRRGGBBAA}, which libGDX's {@code Color.set} takes. */
public final class Drawn extends Item {
    /** What there is to draw. */
    public enum Sort {
        /** An object that has no art, which the game draws in its own way. */
        OBJECT,
        /** A part of an image. */
        IMAGE,
        /** An area in one colour. */
        FILL
    }

    static final int BYTES = 104;
    static final int NO_KIND = 65535;
    static final int FLIP_HORIZONTAL = 1;
    static final int FLIP_VERTICAL = 2;
    static final int FLIP_DIAGONAL = 4;
    private static final Sort[] SORTS = Sort.values();

    /** Which of the other fields apply. */
    public Sort sort;
    /** For an image, its place in {@link Level#images}. Otherwise -1. */
    public int image;
    /** For an object, which one it is. */
    public final ObjectRef object;
    /** For an object, what it is. Otherwise null. */
    public Kind kind;
    /** For an object, whether it stands on something. */
    public boolean grounded;
    /** For an object, whether it is a slope whose top corner is on the left. */
    public boolean risesLeft;
    /** Its place in the level, which an image is stretched to fill. */
    public final Rect rect = new Rect();
    /** For an image, the part to draw, in pixels from its top-left corner. */
    public final Rect source = new Rect();
    /** For an image, whether left and right change places. */
    public boolean flipHorizontal;
    /** For an image, whether the top and the bottom change places. */
    public boolean flipVertical;
    /** For an image, whether the top-right and bottom-left corners change places, first of all. */
    public boolean flipDiagonal;
    /** A fill's colour, what an image is multiplied by, or an object's own colour, else white. */
    public int color;
    /** For an image, a colour of it that is not to be drawn, or 0. */
    public int seeThrough;

    Drawn(Names names) {
        object = new ObjectRef(names);
    }

    @Override
    void read(ByteBuffer in) {
        sort = SORTS[in.getInt()];
        image = in.getInt();
        object.read(in);
        int kindCode = in.getInt();
        kind = kindCode == NO_KIND ? null : Kind.of(kindCode);
        int flags = in.getInt();
        grounded = (flags & Placed.GROUNDED) != 0;
        risesLeft = (flags & Placed.RISES_LEFT) != 0;
        rect.read(in);
        source.read(in);
        int flip = in.getInt();
        flipHorizontal = (flip & FLIP_HORIZONTAL) != 0;
        flipVertical = (flip & FLIP_VERTICAL) != 0;
        flipDiagonal = (flip & FLIP_DIAGONAL) != 0;
        color = in.getInt();
        seeThrough = in.getInt();
        in.getInt(); // Reserved.
    }
}

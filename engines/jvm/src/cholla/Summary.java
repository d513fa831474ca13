package cholla;

import java.nio.ByteBuffer;

/** How a run stands as a whole. */
final class Summary {
    static final int BYTES = 56;

    long tick;
    long score;
    Status status;
    final Rect view = new Rect();

    void read(ByteBuffer in) {
        tick = in.getLong();
        score = in.getLong();
        status = Status.of(in.getInt());
        in.getInt(); // The tick rate, which Level has.
        view.read(in);
    }
}

package cholla;

import java.nio.ByteBuffer;

/** Turns a phone's accelerometer, whose axes do not turn with the screen, into a tilt. */
public final class Accelerometer {
    private static final int QUARTER_TURN = 90;
    private static final int FULL_TURN = 360;

    private final ByteBuffer record = Packed.records(Vec2.BYTES);
    private final Vec2 tilt = new Vec2();
    private double neutralX;
    private double neutralY;

    /** One for which lying flat is no tilt. */
    public Accelerometer() {
        Library.load();
    }

    /** The degrees for Android's {@code Display.getRotation()}, a {@code Surface.ROTATION_*}. */
    public static int surfaceDegrees(int rotation) {
        if (rotation < 0 || rotation >= FULL_TURN / QUARTER_TURN) {
            throw new IllegalArgumentException(rotation + " is no Surface.ROTATION_* constant");
        }
        return rotation * QUARTER_TURN;
    }

    /**
     * The degrees for libGDX's {@code Input.getRotation()}. On a device whose native orientation is
     * landscape, libGDX has turned the readings by a quarter already, which this makes up for.
     */
    public static int gdxDegrees(int rotation, boolean isNativelyLandscape) {
        return isNativelyLandscape ? (rotation + QUARTER_TURN) % FULL_TURN : rotation;
    }

    /** Makes that reading count as no tilt, for a player who holds the phone at an angle. */
    public void setNeutral(double x, double y) {
        neutralX = x;
        neutralY = y;
    }

    /**
     * The tilt for a reading in m/s², with the screen turned by 0, 90, 180 or 270 degrees. The next
     * call overwrites it.
     */
    public Vec2 tilt(double x, double y, int degrees) {
        Native.accelerometerTilt(x, y, neutralX, neutralY, degrees, record.array());
        record.clear();
        tilt.read(record);
        return tilt;
    }
}

package cholla;

/** What an object is. The level format describes each, and its ordinal is its stable code. */
public enum Kind {
    PLAYER, SOLID, LADDER, RUNG, CACTUS, CRATE, GOAL, MARKER, SPAWNER, ENEMY, CHECKPOINT, SLOPE,
    ZONE;

    private static final Kind[] ALL = values();

    static Kind of(int code) {
        return ALL[code];
    }
}

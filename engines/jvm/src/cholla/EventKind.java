package cholla;

/** What happened. The simulation's manual describes each, and its ordinal is its stable code. */
public enum EventKind {
    ESCAPE, JUMP, HIT, LAND, BOUNCE, WRAP, ENTER, COLLECT, LEAVE, SQUEEZE, FALL, DEATH, WIN, STOMP,
    CRUMBLE, BREAK, RETURN, CHECKPOINT, RESPAWN, WALL_JUMP, DASH;

    private static final EventKind[] ALL = values();

    static EventKind of(int code) {
        return ALL[code];
    }
}

package cholla;

import java.util.List;

/** A level's text, read once. Its runs share it, from any thread and after the level is closed. */
final class Names {
    /** The lists of text that a level has, in the order of their codes. */
    enum Text { NAME, ID, TAG, LAYER, NEXT, IMAGE, SIGNAL, REPLAY, WARNING }


    final String name;
    final List<String> ids;
    final List<String> tags;
    final List<String> layers;
    final List<String> nexts;
    final List<String> images;
    final List<String> signals;
    final List<String> replays;
    final List<String> warnings;

    Names(long level) {
        name = read(level, Text.NAME).get(0);
        ids = read(level, Text.ID);
        tags = read(level, Text.TAG);
        layers = read(level, Text.LAYER);
        nexts = read(level, Text.NEXT);
        images = read(level, Text.IMAGE);
        signals = read(level, Text.SIGNAL);
        replays = read(level, Text.REPLAY);
        warnings = read(level, Text.WARNING);
    }

    private static List<String> read(long level, Text list) {
        return Packed.texts(Native.texts(level, list.ordinal()));
    }
}

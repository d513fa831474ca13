#include <stdio.h>
#include <stdlib.h>

#include "test.h"

void check(bool truth, const char *source, const char *file, int line) {
    if (!truth) {
        fprintf(stderr, "%s:%d: failed: %s\n", file, line, source);
        fprintf(stderr, "the last error: %s\n", cholla_last_error().message);
        exit(1);
    }
}

char *read_file(const char *path, size_t *length) {
    FILE *file = fopen(path, "rb");
    CHECK(file != NULL && fseek(file, 0, SEEK_END) == 0);
    *length = (size_t)ftell(file);
    rewind(file);
    // With no NUL after it, so that valgrind sees any read past the end.
    char *contents = malloc(*length);
    CHECK(fread(contents, 1, *length, file) == *length);
    fclose(file);
    return contents;
}

bool is_rect(ChollaRect rect, double x, double y, double w, double h) {
    return rect.x == x && rect.y == y && rect.w == w && rect.h == h;
}

bool is_vec(ChollaVec2 vec, double x, double y) {
    return vec.x == x && vec.y == y;
}

bool has_id(const ChollaLevel *level, ChollaRef object, const char *id) {
    char text[64];
    size_t length;
    OK(cholla_level_id(level, object, text, sizeof text, &length));
    return strcmp(text, id) == 0;
}

ChollaLevel *load(const char *text) {
    ChollaLevel *level;
    OK(cholla_level_load(CHOLLA_STR(text), NULL, 0, &level));
    return level;
}

ChollaLevel *load_file(const char *path) {
    ChollaLevel *level;
    OK(cholla_level_load_file(CHOLLA_STR(path), &level));
    return level;
}

ChollaLevel *load_yard(void) {
    return load(
        "(version: 2, name: \"Yard\", bounds: (0, 0, 400, 200), physics: (tick_rate: 50),"
        " props: {\"hard\": true, \"par\": 1.5}, objects: ["
        "Player(id: \"hero\", rect: (20, 10, 10, 12)),"
        "Solid(id: \"floor\", rect: (0, 0, 400, 10)),"
        "Marker(id: \"coin\", rect: (50, 10, 8, 8), tag: \"gold\", layer: \"loot\", points: 5,"
        "  signal: \"paid\", props: {\"worth\": 9007199254740993, \"says\": \"ding\"}),"
        "Solid(id: \"door\", rect: (100, 10, 10, 50), when: \"!paid\"),"
        "Slope(id: \"ramp\", rect: (300, 10, 40, 20), rises: Left),"
        "Goal(id: \"flag\", rect: (200, 10, 10, 30), next: \"two.ron\"),"
        "], replays: [(name: \"walk\", inputs: \"30R\")])");
}

ChollaRun *start(const ChollaLevel *level) {
    ChollaRun *run;
    OK(cholla_level_start(level, &run));
    return run;
}

void hold(ChollaRun *run, uint32_t buttons, int ticks) {
    while (ticks-- > 0) {
        OK(cholla_run_step(run, buttons));
    }
}

void play_out(ChollaRun *run) {
    for (bool stepped = true; stepped;) {
        OK(cholla_run_step_replay(run, &stepped));
    }
}

uint64_t hash_of(const ChollaRun *run) {
    uint64_t hash;
    OK(cholla_run_hash(run, &hash));
    return hash;
}

ChollaSummary summary_of(const ChollaRun *run) {
    ChollaSummary summary;
    OK(cholla_run_summary(run, &summary));
    return summary;
}

ChollaPlaced player_of(const ChollaRun *run) {
    ChollaPlaced player;
    bool found;
    OK(cholla_run_player(run, &player, &found));
    CHECK(found);
    return player;
}

void close_both(ChollaLevel *level, ChollaRun *run) {
    OK(cholla_run_close(run));
    OK(cholla_level_close(level));
}

int main(void) {
    test_layout();
    test_levels();
    test_runs();
    test_answers();
    test_text();
    test_errors();
    puts("All passed.");
    return 0;
}

#include <stdlib.h>

#include "test.h"

static bool has_text(const ChollaLevel *level, ChollaText list, int32_t index, const char *wanted) {
    char text[64];
    size_t length;
    OK(cholla_level_text(level, list, index, text, sizeof text, &length));
    return length == strlen(wanted) && strcmp(text, wanted) == 0;
}

static size_t count_of(const ChollaLevel *level, ChollaText list) {
    size_t count;
    OK(cholla_level_count(level, list, &count));
    return count;
}

static void a_level_describes_itself(void) {
    ChollaLevel *level = load_yard();
    ChollaRect bounds;
    uint32_t tick_rate;
    OK(cholla_level_bounds(level, &bounds));
    OK(cholla_level_tick_rate(level, &tick_rate));
    CHECK(is_rect(bounds, 0, 0, 400, 200) && tick_rate == 50);
    CHECK(has_text(level, CHOLLA_TEXT_NAME, 0, "Yard"));
    CHECK(count_of(level, CHOLLA_TEXT_ID) == 6 && count_of(level, CHOLLA_TEXT_IMAGE) == 0);
    CHECK(has_text(level, CHOLLA_TEXT_SIGNAL, 0, "paid"));
    CHECK(has_text(level, CHOLLA_TEXT_REPLAY, 0, "walk"));

    ChollaRef coin;
    OK(cholla_level_find(level, CHOLLA_STR("coin"), &coin));
    CHECK(coin.index == 2 && coin.serial == 0 && has_id(level, coin, "coin"));
    CHECK(has_text(level, CHOLLA_TEXT_TAG, coin.index, "gold"));
    CHECK(has_text(level, CHOLLA_TEXT_LAYER, coin.index, "loot"));
    CHECK(has_text(level, CHOLLA_TEXT_NEXT, 5, "two.ron"));
    CHECK(has_id(level, (ChollaRef){CHOLLA_BOUNDS, 0}, "bounds"));
    CHECK(has_id(level, (ChollaRef){CHOLLA_NO_OBJECT, 0}, ""));
    FAILS(NOT_FOUND, cholla_level_find(level, CHOLLA_STR("ghost"), &coin));
    OK(cholla_level_close(level));
}

static void props_keep_their_types(void) {
    ChollaLevel *level = load_yard();
    ChollaProp prop;
    OK(cholla_level_prop(level, CHOLLA_NO_OBJECT, CHOLLA_STR("hard"), &prop));
    CHECK(prop.sort == CHOLLA_PROP_SORT_BOOL && prop.truth == 1);
    OK(cholla_level_prop(level, CHOLLA_NO_OBJECT, CHOLLA_STR("par"), &prop));
    CHECK(prop.sort == CHOLLA_PROP_SORT_FLOAT && prop.number == 1.5);
    OK(cholla_level_prop(level, 2, CHOLLA_STR("worth"), &prop));
    CHECK(prop.sort == CHOLLA_PROP_SORT_INT && prop.integer == 9007199254740993);
    CHECK(prop.number == 9007199254740992.0);
    OK(cholla_level_prop(level, 2, CHOLLA_STR("says"), &prop));
    CHECK(prop.sort == CHOLLA_PROP_SORT_TEXT);
    OK(cholla_level_prop(level, 2, CHOLLA_STR("par"), &prop));
    CHECK(prop.sort == CHOLLA_PROP_SORT_NONE);
    FAILS(NOT_FOUND, cholla_level_prop(level, 6, CHOLLA_STR("par"), &prop));

    char text[8];
    size_t length;
    OK(cholla_level_prop_text(level, 2, CHOLLA_STR("says"), text, sizeof text, &length));
    CHECK(strcmp(text, "ding") == 0);
    FAILS(NOT_FOUND, cholla_level_prop_text(level, 2, LITERAL("worth"), text, 8, &length));
    OK(cholla_level_close(level));
}

static void supplied_files_serve_as_those_on_disk(void) {
    size_t size, length;
    char *contents = read_file("levels/canyon-1.ron", &size);
    char names[2][32], path[96], *linked[2];
    ChollaFile files[2];
    for (size_t index = 0; index < 2; index++) {
        OK(cholla_level_linked_file(contents, size, index, names[index], 32, &length));
        strcat(strcpy(path, "levels/"), names[index]);
        linked[index] = read_file(path, &length);
        files[index] = (ChollaFile){CHOLLA_STR(names[index]), linked[index], length};
    }
    FAILS(NOT_FOUND, cholla_level_linked_file(contents, size, 2, path, sizeof path, &length));

    ChollaLevel *levels[2] = {NULL, load_file("levels/canyon-1.ron")};
    FAILS(BAD_LEVEL, cholla_level_load(contents, size, NULL, 0, &levels[0]));
    OK(cholla_level_load(contents, size, files, 2, &levels[0]));
    free(contents);
    free(linked[0]);
    free(linked[1]);

    uint64_t hashes[2];
    for (size_t index = 0; index < 2; index++) {
        ChollaRun *run;
        CHECK(has_text(levels[index], CHOLLA_TEXT_IMAGE, 0, "art/canyon.png"));
        OK(cholla_level_start_replay(levels[index], CHOLLA_STR("intended"), &run));
        play_out(run);
        CHECK(summary_of(run).status == CHOLLA_STATUS_WON);
        hashes[index] = hash_of(run);
        close_both(levels[index], run);
    }
    CHECK(hashes[0] == hashes[1]);
}

static void broken_art_is_a_warning(void) {
    const char *text = "(version: 2, bounds: (0, 0, 99, 99), art: \"art.ron\", objects: [])";
    ChollaFile art = {LITERAL("art.ron"), LITERAL("(oops")};
    ChollaLevel *level;
    char warning[256];
    size_t length;
    OK(cholla_level_load(CHOLLA_STR(text), &art, 1, &level));
    CHECK(count_of(level, CHOLLA_TEXT_WARNING) == 1);
    OK(cholla_level_text(level, CHOLLA_TEXT_WARNING, 0, warning, sizeof warning, &length));
    CHECK(strstr(warning, "art.ron:1:") != NULL);
    OK(cholla_level_close(level));
}

void test_levels(void) {
    CHECK(cholla_abi() == CHOLLA_ABI);
    broken_art_is_a_warning();
    a_level_describes_itself();
    props_keep_their_types();
    supplied_files_serve_as_those_on_disk();
}

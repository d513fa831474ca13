// Text and lists, and the buffers that they come in.

#include <stdlib.h>

#include "test.h"

#define ODD BOM "a\0" CACTUS

static void odd_text_passes_both_ways(void) {
    ChollaLevel *level;
    OK(cholla_level_load(LITERAL(BOM "(version: 1, bounds: (0, 0, 9, 9), objects: ["
                                     "Marker(id: \"" ODD "\", rect: (0, 0, 1, 1))])"),
                         NULL, 0, &level));
    char text[16];
    size_t length;
    OK(cholla_level_text(level, CHOLLA_TEXT_ID, 0, text, sizeof text, &length));
    CHECK(length == sizeof ODD - 1 && memcmp(text, ODD, sizeof ODD) == 0);

    ChollaRun *run = start(level);
    OK(cholla_run_off(run, LITERAL(ODD)));
    FAILS(NOT_FOUND, cholla_run_off(run, CHOLLA_STR(ODD)));
    FAILS(BAD_ARGUMENT, cholla_run_off(run, LITERAL("a\xF0\x9F")));
    // Half of a surrogate pair, and a NUL in two bytes.
    FAILS(BAD_ARGUMENT, cholla_run_off(run, LITERAL("\xED\xA0\xBC")));
    FAILS(BAD_ARGUMENT, cholla_run_off(run, LITERAL("\xC0\x80")));
    close_both(level, run);
    FAILS(BAD_LEVEL, cholla_level_load(LITERAL("(name: \"\xFF\")"), NULL, 0, &level));
}

static void long_text_passes_both_ways(void) {
    enum { LONG = 200000 };
    char *name = calloc(LONG + 1, 1), *source = malloc(LONG + 99), *back = malloc(LONG + 1);
    memset(name, 'x', LONG);
    strcpy(source, "(version: 1, bounds: (0, 0, 9, 9), objects: [], name: \"");
    ChollaLevel *level = load(strcat(strcat(source, name), "\")"));
    size_t length;
    OK(cholla_level_text(level, CHOLLA_TEXT_NAME, 0, back, LONG + 1, &length));
    CHECK(length == LONG && strcmp(back, name) == 0);
    OK(cholla_level_close(level));
    free(name);
    free(source);
    free(back);
}

static void text_that_does_not_fit_is_left_empty(void) {
    ChollaLevel *level = load_yard();
    char text[] = "......";
    size_t length;
    FAILS(TOO_SMALL, cholla_level_text(level, CHOLLA_TEXT_NAME, 0, text, 0, &length));
    CHECK(length == 4 && strcmp(text, "......") == 0);
    FAILS(TOO_SMALL, cholla_level_text(level, CHOLLA_TEXT_NAME, 0, text, 4, &length));
    CHECK(length == 4 && memcmp(text, "\0.....", 6) == 0);
    OK(cholla_level_text(level, CHOLLA_TEXT_NAME, 0, text, 5, &length));
    CHECK(length == 4 && memcmp(text, "Yard\0.", 6) == 0);
    FAILS(NOT_FOUND, cholla_level_text(level, CHOLLA_TEXT_NAME, 1, text, 5, &length));
    CHECK(length == 0 && text[0] == 0);
    OK(cholla_level_close(level));
}

static void a_list_that_does_not_fit_is_not_written(void) {
    ChollaLevel *level = load_yard();
    ChollaRun *run = start(level);
    ChollaRect all = {0, 0, 400, 200};
    ChollaPlaced *objects = calloc(6, sizeof *objects);
    size_t count;
    FAILS(TOO_SMALL, cholla_run_overlapping(run, all, NULL, 0, &count));
    CHECK(count == 6);
    FAILS(TOO_SMALL, cholla_run_overlapping(run, all, objects, 5, &count));
    CHECK(count == 6 && objects[0].rect.w == 0);
    OK(cholla_run_overlapping(run, all, objects, 6, &count));
    CHECK(has_id(level, objects[0].object, "coin") && has_id(level, objects[5].object, "ramp"));
    free(objects);
    close_both(level, run);
}

static void null_is_fine_with_a_size_of_0(void) {
    ChollaLevel *level = load_yard(), *empty;
    ChollaRun *run = start(level);
    size_t count;
    uint32_t value;
    OK(cholla_run_events(run, NULL, 0, &count));
    OK(cholla_run_signal(run, NULL, 0, &value));
    CHECK(count == 0 && value == 0);
    FAILS(BAD_LEVEL, cholla_level_load(NULL, 0, NULL, 0, &empty));
    FAILS(BAD_ARGUMENT, cholla_run_events(run, NULL, 1, &count));
    FAILS(BAD_ARGUMENT, cholla_run_signal(run, NULL, 1, &value));
    FAILS(BAD_ARGUMENT, cholla_run_signal(run, "paid", (size_t)-1, &value));
    FAILS(BAD_ARGUMENT, cholla_level_load(LITERAL("()"), NULL, 1, &empty));
    FAILS(BAD_ARGUMENT, cholla_level_load(LITERAL("()"), &(ChollaFile){NULL, 1, "", 0}, 1, &empty));
    close_both(level, run);
}

void test_text(void) {
    odd_text_passes_both_ways();
    long_text_passes_both_ways();
    text_that_does_not_fit_is_left_empty();
    a_list_that_does_not_fit_is_not_written();
    null_is_fine_with_a_size_of_0();
}

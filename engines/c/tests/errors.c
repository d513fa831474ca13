#include <math.h>

#include "test.h"

static const ChollaRect BOX = {0, 0, 9, 9};
static const ChollaVec2 STILL = {0, 0};

static void a_bad_level_names_its_place_and_cause(void) {
    ChollaLevel *level = (ChollaLevel *)&level;
    const char *text = "(version: 1, bounds: (0, 0, 9, 9),\n name: \"" CACTUS "\", objects: [Dog()])";
    FAILS(BAD_LEVEL, cholla_level_load(CHOLLA_STR(text), NULL, 0, &level));
    ChollaError error = cholla_last_error();
    CHECK(level == NULL && error.line == 2 && error.column == 23 && error.file_length == 0);
    CHECK(strstr(error.cause, "Dog") != NULL && error.cause_length == strlen(error.cause));
    CHECK(strstr(error.message, "line 2, column 23: ") == error.message);

    // It outlasts calls that work.
    OK(cholla_level_close(load_yard()));
    CHECK(error.message_length == strlen(error.message) && cholla_last_error().line == 2);
}

static void a_bad_file_is_named(void) {
    ChollaLevel *level;
    ChollaFile tuning = {LITERAL("moon.ron"), LITERAL("(\n\nphysics: (gravity: yes))")};
    const char *text = "(version: 1, bounds: (0, 0, 9, 9), tuning: \"moon.ron\", objects: [])";
    FAILS(BAD_LEVEL, cholla_level_load(CHOLLA_STR(text), &tuning, 1, &level));
    CHECK(strcmp(cholla_last_error().file, "moon.ron") == 0 && cholla_last_error().line == 3);
    FAILS(BAD_LEVEL, cholla_level_load_file(CHOLLA_STR("levels/" CACTUS ".ron"), &level));
    CHECK(strcmp(cholla_last_error().file, "levels/" CACTUS ".ron") == 0);
}

static void refuses_level(ChollaLevel *bad) {
    ChollaRun *run;
    ChollaRect rect;
    ChollaRef object = {0, 0};
    ChollaProp prop;
    uint32_t rate;
    size_t size;
    FAILS(BAD_HANDLE, cholla_level_bounds(bad, &rect));
    FAILS(BAD_HANDLE, cholla_level_tick_rate(bad, &rate));
    FAILS(BAD_HANDLE, cholla_level_count(bad, CHOLLA_TEXT_ID, &size));
    FAILS(BAD_HANDLE, cholla_level_text(bad, CHOLLA_TEXT_ID, 0, NULL, 0, &size));
    FAILS(BAD_HANDLE, cholla_level_id(bad, object, NULL, 0, &size));
    FAILS(BAD_HANDLE, cholla_level_find(bad, LITERAL("a"), &object));
    FAILS(BAD_HANDLE, cholla_level_prop(bad, 0, LITERAL("a"), &prop));
    FAILS(BAD_HANDLE, cholla_level_prop_text(bad, 0, LITERAL("a"), NULL, 0, &size));
    FAILS(BAD_HANDLE, cholla_level_start(bad, &run));
    FAILS(BAD_HANDLE, cholla_level_start_with_seed(bad, 1, &run));
    FAILS(BAD_HANDLE, cholla_level_start_replay(bad, LITERAL("a"), &run));
    FAILS(BAD_HANDLE, cholla_level_resume(bad, LITERAL("a"), &run));
    FAILS(BAD_HANDLE, cholla_level_close(bad));
}

static void refuses_run(ChollaRun *bad, ChollaRun *good) {
    ChollaRun *run;
    ChollaSummary summary;
    ChollaPlaced object;
    ChollaRect rect;
    uint64_t hash;
    uint32_t value;
    size_t size;
    bool truth;
    FAILS(BAD_HANDLE, cholla_run_step(bad, 0));
    FAILS(BAD_HANDLE, cholla_run_step_replay(bad, &truth));
    FAILS(BAD_HANDLE, cholla_run_tilt(bad, 0, 0));
    FAILS(BAD_HANDLE, cholla_run_place(bad, 0, 0));
    FAILS(BAD_HANDLE, cholla_run_kick(bad, 0, 0));
    FAILS(BAD_HANDLE, cholla_run_off(bad, LITERAL("a")));
    FAILS(BAD_HANDLE, cholla_run_on(bad, LITERAL("a")));
    FAILS(BAD_HANDLE, cholla_run_respawn(bad));
    FAILS(BAD_HANDLE, cholla_run_snapshot(bad, &run));
    FAILS(BAD_HANDLE, cholla_run_restore(bad, good));
    FAILS(BAD_HANDLE, cholla_run_restore(good, bad));
    FAILS(BAD_HANDLE, cholla_run_save(bad, NULL, 0, &size));
    FAILS(BAD_HANDLE, cholla_run_recording(bad, LITERAL("a"), NULL, 0, &size));
    FAILS(BAD_HANDLE, cholla_run_summary(bad, &summary));
    FAILS(BAD_HANDLE, cholla_run_hash(bad, &hash));
    FAILS(BAD_HANDLE, cholla_run_signal(bad, LITERAL("a"), &value));
    FAILS(BAD_HANDLE, cholla_run_player(bad, &object, &truth));
    FAILS(BAD_HANDLE, cholla_run_get(bad, LITERAL("a"), &object, &truth));
    FAILS(BAD_HANDLE, cholla_run_overlapping(bad, BOX, NULL, 0, &size));
    FAILS(BAD_HANDLE, cholla_run_drawing(bad, BOX, NULL, 0, &size));
    FAILS(BAD_HANDLE, cholla_run_events(bad, NULL, 0, &size));
    FAILS(BAD_HANDLE, cholla_run_contacts(bad, NULL, 0, &size));
    FAILS(BAD_HANDLE, cholla_run_sweep(bad, BOX, STILL, &rect, NULL, 0, &size));
    FAILS(BAD_HANDLE, cholla_run_close(bad));
}

static void a_null_closed_or_mistaken_handle_is_an_error(void) {
    ChollaLevel *closed_level = load_yard();
    ChollaRun *closed_run = start(closed_level);
    close_both(closed_level, closed_run);
    ChollaLevel *level = load_yard();
    ChollaRun *run = start(level);
    refuses_level(NULL);
    refuses_level(closed_level);
    refuses_level((ChollaLevel *)run);
    refuses_run(NULL, run);
    refuses_run(closed_run, run);
    refuses_run((ChollaRun *)level, run);
    close_both(level, run);
}

static void a_bad_argument_changes_nothing(void) {
    ChollaLevel *level = load_yard();
    ChollaRun *run;
    OK(cholla_level_start_replay(level, CHOLLA_STR("walk"), &run));
    uint64_t before = hash_of(run);
    ChollaPlaced object;
    size_t size;
    bool found;
    FAILS(BAD_ARGUMENT, cholla_run_step(run, 128));
    FAILS(BAD_ARGUMENT, cholla_run_tilt(run, NAN, 0));
    FAILS(BAD_ARGUMENT, cholla_run_place(run, 0, INFINITY));
    FAILS(BAD_ARGUMENT, cholla_run_kick(run, 1e300, 0));
    FAILS(BAD_ARGUMENT, cholla_run_drawing(run, (ChollaRect){0, 0, -1, 1}, NULL, 0, &size));
    FAILS(BAD_ARGUMENT, cholla_run_recording(run, LITERAL(""), NULL, 0, &size));
    FAILS(BAD_ARGUMENT, cholla_level_count(level, 99, &size));

    // With nowhere to store a handle, none may be left open.
    FAILS(BAD_ARGUMENT, cholla_level_load_file(CHOLLA_STR("levels/first-steps.ron"), NULL));
    FAILS(BAD_ARGUMENT, cholla_level_start(level, NULL));
    FAILS(BAD_ARGUMENT, cholla_run_snapshot(run, NULL));
    FAILS(BAD_ARGUMENT, cholla_level_bounds(level, NULL));
    FAILS(BAD_ARGUMENT, cholla_run_step_replay(run, NULL));
    FAILS(BAD_ARGUMENT, cholla_run_summary(run, NULL));
    FAILS(BAD_ARGUMENT, cholla_run_player(run, NULL, &found));
    FAILS(BAD_ARGUMENT, cholla_run_player(run, &object, NULL));
    FAILS(BAD_ARGUMENT, cholla_run_events(run, NULL, 0, NULL));
    FAILS(BAD_ARGUMENT, cholla_run_sweep(run, BOX, STILL, NULL, NULL, 0, &size));
    FAILS(BAD_ARGUMENT, cholla_overlap(BOX, BOX, NULL, &found));
    CHECK(hash_of(run) == before);
    close_both(level, run);
}

void test_errors(void) {
    a_bad_level_names_its_place_and_cause();
    a_bad_file_is_named();
    a_null_closed_or_mistaken_handle_is_an_error();
    a_bad_argument_changes_nothing();
}

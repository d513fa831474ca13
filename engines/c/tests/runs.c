#include <pthread.h>
#include <stdlib.h>

#include "test.h"

static bool is_there(const ChollaRun *run, const char *id) {
    ChollaPlaced object;
    bool found;
    OK(cholla_run_get(run, CHOLLA_STR(id), &object, &found));
    return found;
}

static void steps_match_the_stored_replay(void) {
    ChollaLevel *level = load_yard();
    ChollaRun *run = start(level), *replay;
    bool stepped;
    FAILS(BAD_ARGUMENT, cholla_run_step_replay(run, &stepped));
    FAILS(NOT_FOUND, cholla_level_start_replay(level, CHOLLA_STR("fly"), &replay));
    OK(cholla_level_start_replay(level, CHOLLA_STR("walk"), &replay));
    // Runs outlive their level.
    OK(cholla_level_close(level));
    hold(run, CHOLLA_BUTTON_RIGHT, 30);
    play_out(replay);
    CHECK(hash_of(run) == hash_of(replay));
    hold(run, CHOLLA_BUTTON_RIGHT, 30);
    ChollaSummary summary = summary_of(run);
    CHECK(summary.tick == 60 && summary.score == 5 && summary.status == CHOLLA_STATUS_WON);
    CHECK(summary.tick_rate == 50 && is_rect(summary.view, 0, 0, 400, 200));
    OK(cholla_run_close(run));
    OK(cholla_run_close(replay));
}

static void actions_apply_in_the_next_tick(void) {
    ChollaLevel *level = load_yard();
    ChollaRun *run = start(level);
    OK(cholla_run_place(run, 150, 10));
    OK(cholla_run_off(run, CHOLLA_STR("door")));
    CHECK(player_of(run).rect.x == 20 && is_there(run, "door"));
    hold(run, 0, 1);
    CHECK(is_rect(player_of(run).rect, 150, 10, 10, 12) && !is_there(run, "door"));
    OK(cholla_run_on(run, CHOLLA_STR("door")));
    OK(cholla_run_kick(run, 0, 500));
    hold(run, 0, 1);
    CHECK(player_of(run).velocity.y > 400 && is_there(run, "door"));
    OK(cholla_run_tilt(run, -40, 0));
    hold(run, 0, 5);
    CHECK(player_of(run).rect.x < 150);
    OK(cholla_run_tilt(run, 0, 0));
    OK(cholla_run_respawn(run));
    hold(run, 0, 1);
    CHECK(player_of(run).rect.x == 20);
    FAILS(NOT_FOUND, cholla_run_off(run, CHOLLA_STR("ghost")));
    close_both(level, run);
}

static void a_snapshot_can_be_restored_again_and_again(void) {
    ChollaLevel *level = load_yard(), *other = load_yard();
    ChollaRun *run = start(level), *stranger = start(other), *snapshot;
    hold(run, CHOLLA_BUTTON_RIGHT, 5);
    uint64_t then = hash_of(run);
    OK(cholla_run_snapshot(run, &snapshot));
    for (int round = 0; round < 2; round++) {
        hold(run, CHOLLA_BUTTON_JUMP, 9);
        CHECK(hash_of(run) != then);
        OK(cholla_run_restore(run, snapshot));
        CHECK(hash_of(run) == then);
    }
    OK(cholla_run_restore(run, run));
    FAILS(BAD_ARGUMENT, cholla_run_restore(stranger, snapshot));
    OK(cholla_run_close(snapshot));
    close_both(other, stranger);
    close_both(level, run);
}

static void a_game_saved_in_rust_resumes_and_saves_again(void) {
    ChollaLevel *level = load_file("tests/frozen/v1/saved-level.ron");
    ChollaRun *resumed, *played, *again;
    size_t length;
    char *saved = read_file("tests/frozen/v1/saved-game.ron", &length);
    FAILS(BAD_SAVE, cholla_level_resume(level, saved, length / 2, &resumed));
    OK(cholla_level_resume(level, saved, length, &resumed));
    free(saved);
    OK(cholla_level_start_replay(level, CHOLLA_STR("through"), &played));
    for (bool stepped = true; stepped && summary_of(played).tick < summary_of(resumed).tick;) {
        OK(cholla_run_step_replay(played, &stepped));
    }
    CHECK(summary_of(resumed).tick > 0 && hash_of(resumed) == hash_of(played));
    FAILS(NOT_RECORDED, cholla_run_recording(resumed, CHOLLA_STR("mine"), NULL, 0, &length));

    FAILS(TOO_SMALL, cholla_run_save(played, NULL, 0, &length));
    saved = malloc(length + 1);
    OK(cholla_run_save(played, saved, length + 1, &length));
    OK(cholla_level_resume(level, saved, length, &again));
    free(saved);
    CHECK(hash_of(again) == hash_of(played));
    OK(cholla_run_close(again));
    OK(cholla_run_close(resumed));
    close_both(level, played);
}

static void a_recording_opens_with_all_of_its_seed(void) {
    ChollaLevel *level = load_file("levels/tilt-jump.ron");
    ChollaRun *run, *replay;
    OK(cholla_level_start_with_seed(level, UINT64_MAX - 1, &run));
    OK(cholla_run_tilt(run, 1.25, 0));
    hold(run, 0, 90);

    size_t length;
    FAILS(TOO_SMALL, cholla_run_recording(run, LITERAL(CACTUS), NULL, 0, &length));
    char *text = malloc(length + 1);
    OK(cholla_run_recording(run, LITERAL(CACTUS), text, length + 1, &length));
    CHECK(strstr(text, "18446744073709551614") != NULL);
    ChollaLevel *recorded = load(text);
    free(text);
    OK(cholla_level_start_replay(recorded, LITERAL(CACTUS), &replay));
    play_out(replay);
    CHECK(hash_of(replay) == hash_of(run));
    close_both(recorded, replay);
    close_both(level, run);
}

static void *step_and_fail(void *run) {
    CHECK(cholla_last_error().code == CHOLLA_RESULT_OK && *cholla_last_error().message == 0);
    hold(run, 0, 200);
    FAILS(BAD_HANDLE, cholla_run_step(NULL, 0));
    return NULL;
}

static void threads_share_a_run_but_not_an_error(void) {
    ChollaLevel *level = load_yard();
    ChollaRun *run = start(level);
    FAILS(NOT_FOUND, cholla_run_on(run, CHOLLA_STR("ghost")));
    pthread_t threads[4];
    for (size_t index = 0; index < COUNT(threads); index++) {
        CHECK(pthread_create(&threads[index], NULL, step_and_fail, run) == 0);
    }
    for (size_t index = 0; index < COUNT(threads); index++) {
        CHECK(pthread_join(threads[index], NULL) == 0);
    }
    CHECK(summary_of(run).tick == 800 && cholla_last_error().code == CHOLLA_RESULT_NOT_FOUND);
    close_both(level, run);
}

void test_runs(void) {
    steps_match_the_stored_replay();
    actions_apply_in_the_next_tick();
    a_snapshot_can_be_restored_again_and_again();
    a_game_saved_in_rust_resumes_and_saves_again();
    a_recording_opens_with_all_of_its_seed();
    threads_share_a_run_but_not_an_error();
}

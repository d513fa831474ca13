#include "test.h"

static void a_coin_is_an_event_and_a_signal(void) {
    ChollaLevel *level = load_yard();
    ChollaRun *run = start(level);
    int collected = 0;
    for (int tick = 0; tick < 15; tick++) {
        ChollaEvent events[8];
        size_t count;
        uint32_t paid;
        hold(run, CHOLLA_BUTTON_RIGHT, 1);
        OK(cholla_run_events(run, events, COUNT(events), &count));
        for (ChollaEvent *event = events; event < events + count; event++) {
            if (event->kind == CHOLLA_EVENT_KIND_COLLECT) {
                CHECK(has_id(level, event->body, "hero") && has_id(level, event->object, "coin"));
                collected++;
            }
        }
        OK(cholla_run_signal(run, CHOLLA_STR("paid"), &paid));
        CHECK((int)paid == collected);
    }
    CHECK(collected == 1);
    close_both(level, run);
}

static void resting_is_a_contact(void) {
    ChollaLevel *level = load_yard();
    ChollaRun *run = start(level);
    hold(run, 0, 2);
    ChollaContact contact;
    size_t count;
    OK(cholla_run_contacts(run, &contact, 1, &count));
    CHECK(count == 1 && has_id(level, contact.a, "hero") && has_id(level, contact.b, "floor"));
    CHECK(is_vec(contact.normal, 0, 1) && contact.push.y > 0);
    CHECK(player_of(run).kind == CHOLLA_KIND_PLAYER && player_of(run).flags == CHOLLA_GROUNDED);

    ChollaPlaced ramp;
    OK(cholla_run_overlapping(run, (ChollaRect){301, 11, 5, 5}, &ramp, 1, &count));
    CHECK(count == 1 && ramp.kind == CHOLLA_KIND_SLOPE && ramp.flags == CHOLLA_RISES_LEFT);
    close_both(level, run);
}

static void a_sweep_stops_and_crosses(void) {
    ChollaLevel *level = load_yard();
    ChollaRun *run = start(level);
    ChollaRect box = {40, 12, 4, 4}, end;
    ChollaHit hits[4];
    size_t count;
    OK(cholla_run_sweep(run, box, (ChollaVec2){112, 0}, &end, hits, COUNT(hits), &count));
    CHECK(is_rect(end, 96, 12, 4, 4) && count == 2);
    CHECK(has_id(level, hits[0].object, "door") && hits[0].flags == 0 && hits[0].fraction == 0.5);
    CHECK(is_vec(hits[0].normal, -1, 0) && is_vec(hits[0].push, -56, 0));
    CHECK(has_id(level, hits[1].object, "coin") && hits[1].flags == CHOLLA_HIT_CROSSED);
    OK(cholla_run_sweep(run, box, (ChollaVec2){0, -9}, &end, hits, COUNT(hits), &count));
    CHECK(count == 1 && hits[0].flags == CHOLLA_HIT_GROUND);
    FAILS(TOO_SMALL, cholla_run_sweep(run, box, (ChollaVec2){112, 0}, &end, NULL, 0, &count));
    CHECK(end.x == 96 && count == 2);
    close_both(level, run);
}

static void a_drawing_has_fills_images_and_objects(void) {
    ChollaLevel *level = load(
        "(version: 2, bounds: (0, 0, 64, 48), objects: [Goal(id: \"flag\", rect: (40, 1, 2, 3))],"
        " sheets: [(name: \"s\", image: \"s.png\", size: (32, 16), tile: (16, 16),"
        "  see_through: \"#ff00ff\")],"
        " layers: [(name: \"sky\", fill: \"#102030\"),"
        "  (name: \"wall\", tint: \"#ff8000\", sheets: [\"s\"], origin: (8, 32), rows: [\"1hd\"])])");
    ChollaRun *run = start(level);
    ChollaDrawn drawn[3];
    size_t count;
    OK(cholla_run_drawing(run, summary_of(run).view, drawn, COUNT(drawn), &count));
    CHECK(count == 3 && drawn[0].sort == CHOLLA_DRAWN_SORT_FILL && drawn[0].color == 0x102030ff);
    CHECK(drawn[1].sort == CHOLLA_DRAWN_SORT_IMAGE && drawn[1].image == 0);
    CHECK(is_rect(drawn[1].source, 16, 0, 16, 16) && is_rect(drawn[1].rect, 8, 16, 16, 16));
    CHECK(drawn[1].flip == (CHOLLA_FLIP_HORIZONTAL | CHOLLA_FLIP_DIAGONAL));
    CHECK(drawn[1].color == 0xff8000ff && drawn[1].see_through == 0xff00ffff);
    CHECK(drawn[2].sort == CHOLLA_DRAWN_SORT_OBJECT && drawn[2].kind == CHOLLA_KIND_GOAL);
    CHECK(has_id(level, drawn[2].object, "flag") && is_rect(drawn[2].rect, 40, 1, 2, 3));

    ChollaPlaced player;
    bool found;
    OK(cholla_run_player(run, &player, &found));
    CHECK(!found && player.object.index == CHOLLA_NO_OBJECT && player.kind == CHOLLA_NO_KIND);
    close_both(level, run);
}

static void a_spawned_object_has_an_id(void) {
    ChollaLevel *level = load_file("levels/tilt-jump.ron");
    ChollaRun *run = start(level);
    hold(run, 0, 1);
    ChollaPlaced rung;
    bool found;
    OK(cholla_run_get(run, CHOLLA_STR("rungs#2"), &rung, &found));
    CHECK(found && rung.object.serial == 2 && has_id(level, rung.object, "rungs#2"));
    close_both(level, run);
}

static void overlaps_are_measured(void) {
    ChollaRect a = {0, 0, 10, 10};
    ChollaOverlap it;
    bool found;
    OK(cholla_overlap(a, (ChollaRect){6, 5, 10, 12}, &it, &found));
    CHECK(found && is_rect(it.intersection, 6, 5, 4, 5) && it.area == 20);
    CHECK(it.percent_a == 20 && it.percent_b > 16.6 && it.percent_b < 16.7);
    CHECK(it.percent_smaller == 20 && it.percent_union == 10);
    CHECK(is_vec(it.depth, -4, -5) && is_vec(it.push, -4, 0));
    OK(cholla_overlap(a, (ChollaRect){10, 0, 5, 5}, &it, &found));
    CHECK(!found && it.area == 0);
}

static void the_accelerometer_turns_with_the_screen(void) {
    ChollaVec2 reading = {0, 4}, neutral = {0, 1}, tilt;
    OK(cholla_accelerometer_tilt(reading, neutral, 90, &tilt));
    CHECK(is_vec(tilt, 3, 0));
    FAILS(BAD_ARGUMENT, cholla_accelerometer_tilt(reading, neutral, 1, &tilt));
}

void test_answers(void) {
    a_coin_is_an_event_and_a_signal();
    resting_is_a_contact();
    a_sweep_stops_and_crosses();
    a_drawing_has_fills_images_and_objects();
    a_spawned_object_has_an_id();
    overlaps_are_measured();
    the_accelerometer_turns_with_the_screen();
}

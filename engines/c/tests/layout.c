// What a compiled game relies on. The header follows Rust, so these keep Rust from changing.

#include "test.h"

#define AT(type, field, offset) (offsetof(Cholla##type, field) == (offset))

static void records_keep_their_layout(void) {
    CHECK(sizeof(ChollaVec2) == 16 && AT(Vec2, y, 8));
    CHECK(sizeof(ChollaRect) == 32 && AT(Rect, y, 8) && AT(Rect, w, 16) && AT(Rect, h, 24));
    CHECK(sizeof(ChollaRef) == 8 && AT(Ref, serial, 4));
    CHECK(sizeof(ChollaPlaced) == 64 && AT(Placed, kind, 8) && AT(Placed, flags, 12));
    CHECK(AT(Placed, rect, 16) && AT(Placed, velocity, 48));
    CHECK(sizeof(ChollaDrawn) == 104 && AT(Drawn, image, 4) && AT(Drawn, object, 8));
    CHECK(AT(Drawn, kind, 16) && AT(Drawn, flags, 20) && AT(Drawn, rect, 24));
    CHECK(AT(Drawn, source, 56) && AT(Drawn, flip, 88) && AT(Drawn, color, 92));
    CHECK(AT(Drawn, see_through, 96));
    CHECK(sizeof(ChollaEvent) == 20 && AT(Event, body, 4) && AT(Event, object, 12));
    CHECK(sizeof(ChollaContact) == 48 && AT(Contact, b, 8) && AT(Contact, normal, 16));
    CHECK(sizeof(ChollaHit) == 56 && AT(Hit, flags, 8) && AT(Hit, normal, 16));
    CHECK(AT(Hit, push, 32) && AT(Hit, fraction, 48));
    CHECK(sizeof(ChollaOverlap) == 104 && AT(Overlap, area, 32) && AT(Overlap, depth, 72));
    CHECK(sizeof(ChollaSummary) == 56 && AT(Summary, score, 8) && AT(Summary, status, 16));
    CHECK(AT(Summary, tick_rate, 20) && AT(Summary, view, 24));
    CHECK(sizeof(ChollaProp) == 24 && AT(Prop, truth, 4) && AT(Prop, integer, 8));
    CHECK(sizeof(ChollaResult) == 4 && sizeof(ChollaKind) == 4);
}

#define COUNTS_FROM_0(...)                                                                         \
    do {                                                                                           \
        const uint32_t codes[] = {__VA_ARGS__};                                                    \
        for (size_t place = 0; place < COUNT(codes); place++) {                                    \
            CHECK(codes[place] == place);                                                          \
        }                                                                                          \
    } while (0)
#define KIND(name) CHOLLA_KIND_##name
#define EVENT(name) CHOLLA_EVENT_KIND_##name
#define RESULT(name) CHOLLA_RESULT_##name
#define LIST(name) CHOLLA_TEXT_##name

static void codes_keep_their_numbers(void) {
    COUNTS_FROM_0(KIND(PLAYER), KIND(SOLID), KIND(LADDER), KIND(RUNG), KIND(CACTUS), KIND(CRATE),
                  KIND(GOAL), KIND(MARKER), KIND(SPAWNER), KIND(ENEMY), KIND(CHECKPOINT),
                  KIND(SLOPE), KIND(ZONE));
    COUNTS_FROM_0(EVENT(ESCAPE), EVENT(JUMP), EVENT(HIT), EVENT(LAND), EVENT(BOUNCE), EVENT(WRAP),
                  EVENT(ENTER), EVENT(COLLECT), EVENT(LEAVE), EVENT(SQUEEZE), EVENT(FALL),
                  EVENT(DEATH), EVENT(WIN), EVENT(STOMP), EVENT(CRUMBLE), EVENT(BREAK),
                  EVENT(RETURN), EVENT(CHECKPOINT), EVENT(RESPAWN), EVENT(WALL_JUMP), EVENT(DASH));
    COUNTS_FROM_0(RESULT(OK), RESULT(BAD_LEVEL), RESULT(BAD_SAVE), RESULT(NOT_FOUND),
                  RESULT(BAD_ARGUMENT), RESULT(BAD_HANDLE), RESULT(NOT_RECORDED), RESULT(INTERNAL));
    COUNTS_FROM_0(LIST(NAME), LIST(ID), LIST(TAG), LIST(LAYER), LIST(NEXT), LIST(IMAGE),
                  LIST(SIGNAL), LIST(REPLAY));
    COUNTS_FROM_0(CHOLLA_STATUS_RUNNING, CHOLLA_STATUS_WON, CHOLLA_STATUS_DEAD);
    COUNTS_FROM_0(CHOLLA_DRAWN_SORT_OBJECT, CHOLLA_DRAWN_SORT_IMAGE, CHOLLA_DRAWN_SORT_FILL);
    COUNTS_FROM_0(CHOLLA_PROP_SORT_NONE, CHOLLA_PROP_SORT_BOOL, CHOLLA_PROP_SORT_INT,
                  CHOLLA_PROP_SORT_FLOAT, CHOLLA_PROP_SORT_TEXT);
    CHECK(CHOLLA_RESULT_TOO_SMALL == 100 && CHOLLA_NO_OBJECT == -1 && CHOLLA_BOUNDS == -2);
    CHECK(CHOLLA_BUTTON_LEFT == 1 && CHOLLA_BUTTON_RIGHT == 2 && CHOLLA_BUTTON_UP == 4);
    CHECK(CHOLLA_BUTTON_DOWN == 8 && CHOLLA_BUTTON_JUMP == 16 && CHOLLA_BUTTON_SWAP == 32);
    CHECK(CHOLLA_BUTTON_DASH == 64);
}

void test_layout(void) {
    records_keep_their_layout();
    codes_keep_their_numbers();
}

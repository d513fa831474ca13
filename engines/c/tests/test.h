// What the tests share. They run from the root of the checkout.

#ifndef TEST_H
#define TEST_H

#include "cholla.h"

#define COUNT(array) (sizeof(array) / sizeof *(array))
// Both arguments for a literal, which may hold NULs.
#define LITERAL(text) text, sizeof(text) - 1
#define CACTUS "\xF0\x9F\x8C\xB5"
#define BOM "\xEF\xBB\xBF"

#define CHECK(truth) check(truth, #truth, __FILE__, __LINE__)
#define OK(call) CHECK((call) == CHOLLA_RESULT_OK)
#define FAILS(why, call)                                                                           \
    CHECK((call) == CHOLLA_RESULT_##why && cholla_last_error().code == CHOLLA_RESULT_##why)

// Ends the program unless it holds.
void check(bool truth, const char *source, const char *file, int line);

// The caller frees it.
char *read_file(const char *path, size_t *length);
bool is_rect(ChollaRect rect, double x, double y, double w, double h);
bool is_vec(ChollaVec2 vec, double x, double y);
bool has_id(const ChollaLevel *level, ChollaRef object, const char *id);

ChollaLevel *load(const char *text);
ChollaLevel *load_file(const char *path);
// A floor with a hero, a coin that is a key, its door, a slope and a goal.
ChollaLevel *load_yard(void);
ChollaRun *start(const ChollaLevel *level);
void hold(ChollaRun *run, uint32_t buttons, int ticks);
void play_out(ChollaRun *run);
uint64_t hash_of(const ChollaRun *run);
ChollaSummary summary_of(const ChollaRun *run);
ChollaPlaced player_of(const ChollaRun *run);
void close_both(ChollaLevel *level, ChollaRun *run);

void test_answers(void);
void test_errors(void);
void test_layout(void);
void test_levels(void);
void test_runs(void);
void test_text(void);

#endif

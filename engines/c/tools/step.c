// What a step costs, on the inputs of engines/core/examples/step.rs.

#define _POSIX_C_SOURCE 199309L

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "cholla.h"

enum { STEPS = 1000000, ROUNDS = 5 };

static void must(ChollaResult result) {
    if (result != CHOLLA_RESULT_OK) {
        fprintf(stderr, "%s\n", cholla_last_error().message);
        exit(1);
    }
}

static double nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e9 + (double)now.tv_nsec;
}

static uint32_t held(uint32_t step) {
    uint32_t way = step % 80 < 40 ? CHOLLA_BUTTON_RIGHT : CHOLLA_BUTTON_LEFT;
    return step % 40 < 10 ? way | CHOLLA_BUTTON_JUMP : way;
}

int main(int count, char **arguments) {
    if (count != 2) {
        fputs("usage: step LEVEL\n", stderr);
        return 2;
    }
    ChollaLevel *level;
    must(cholla_level_load_file(CHOLLA_STR(arguments[1]), &level));
    double best = 0;
    uint64_t hash = 0;
    for (int round = 0; round < ROUNDS; round++) {
        ChollaRun *run;
        must(cholla_level_start(level, &run));
        double started = nanoseconds();
        for (uint32_t step = 0; step < STEPS; step++) {
            must(cholla_run_step(run, held(step)));
        }
        double time = nanoseconds() - started;
        best = round == 0 || time < best ? time : best;
        must(cholla_run_hash(run, &hash));
        must(cholla_run_close(run));
    }
    printf("C: %.0f ns a step, to %016" PRIx64 "\n", best / STEPS, hash);
    must(cholla_level_close(level));
    return 0;
}

// Plays a stored replay, and prints its final hash.

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

#include "cholla.h"

static void must(ChollaResult result) {
    if (result != CHOLLA_RESULT_OK) {
        ChollaError error = cholla_last_error();
        fwrite(error.message, 1, error.message_length, stderr);
        fputc('\n', stderr);
        exit(1);
    }
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("usage: replay LEVEL NAME\n", stderr);
        return 2;
    }
    ChollaLevel *level;
    ChollaRun *run;
    must(cholla_level_load_file(CHOLLA_STR(arguments[1]), &level));
    must(cholla_level_start_replay(level, CHOLLA_STR(arguments[2]), &run));
    for (bool stepped = true; stepped;) {
        must(cholla_run_step_replay(run, &stepped));
    }
    ChollaSummary summary;
    uint64_t hash;
    must(cholla_run_summary(run, &summary));
    must(cholla_run_hash(run, &hash));
    printf("tick %" PRIu64 ", hash %016" PRIx64 "\n", summary.tick, hash);
    must(cholla_run_close(run));
    must(cholla_level_close(level));
    return 0;
}

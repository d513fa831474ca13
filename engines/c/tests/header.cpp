// The header compiles as C++, and its names link.

#include "cholla.h"

#include <memory>
#include <type_traits>

static_assert(!std::is_convertible<ChollaLevel *, ChollaRun *>::value, "handles are distinct");
static_assert(sizeof(ChollaResult) == 4, "codes are as wide as in C");

int main() {
    ChollaLevel *level;
    ChollaRun *run;
    cholla_level_load_file(CHOLLA_STR("levels/first-steps.ron"), &level);
    std::unique_ptr<ChollaLevel, decltype(&cholla_level_close)> owner(level, cholla_level_close);
    return cholla_level_start(level, &run) ||
           cholla_run_step(run, CHOLLA_BUTTON_RIGHT | CHOLLA_BUTTON_JUMP) || cholla_run_close(run);
}

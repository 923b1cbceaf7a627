#include "geometry/cut.h"

void br_gather_caps(br_cut *cut, const br_caps *batches, uint32_t batch_count) {
    br_arena *arena = cut->surface->arena;
    br_caps all = {0};
    size_t total = 0;
    for (uint32_t i = 0; i < batch_count; i++)
        total += batches[i].count;
    BR_RESERVE(arena, all, total);
    cut->first_cap = BR_ZEROED(arena, uint32_t, (size_t)cut->walls.count + 1);
    for (uint32_t i = 0; i < batch_count; i++) {
        for (uint32_t k = 0; k < batches[i].count; k++) {
            BR_PUSH(arena, all, batches[i].at[k]);
            cut->first_cap[batches[i].at[k].wall + 1]++;
        }
    }
    for (uint32_t wall = 0; wall < cut->walls.count; wall++)
        cut->first_cap[wall + 1] += cut->first_cap[wall];
    cut->caps = all.at;
}

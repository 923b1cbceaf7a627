// What both ragdoll benchmarks simulate: mannequins that walk on the spot, in rows, each at its own phase.
#ifndef BENCH_WALKERS_H
#define BENCH_WALKERS_H

#include <brunt/ragdoll.h>

enum { WALKERS = 100, WALKERS_ACROSS = 10, WALK_STEPS = 300, WALK_CLIP = 1, MOST_WALKER_BONES = 32 };

#define WALK_STEP (1.0f / 60)

// A world pose. Neither benchmark times this, since it is the host's own animation.
static inline void pose_walker(const brunt_figure *figure, int walker, int step, brunt_pose *pose) {
    const float spacing = 2.5f;
    int row = walker / WALKERS_ACROSS;
    brunt_pose place = {{spacing * (float)(walker % WALKERS_ACROSS), 0, spacing * (float)row}, {0, 0, 0, 1}};
    brunt_figure_sample(figure, WALK_CLIP, 0.037 * walker + (double)WALK_STEP * step, true, pose, 0);
    brunt_figure_resolve(figure, place, pose, pose);
}

#endif

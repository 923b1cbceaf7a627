// A film's shards on the GPU. They leave as the simulated ones did, and from then on meet only what the camera sees.
#include "scenes/show.h"

#include <stdlib.h>

// Those that hang in the frame for a moment start with no speed.
static bool launch(spill *s, brunt_error *error) {
    uint32_t count = s->shards.count;
    brunt_vec3 *velocities = calloc(count, sizeof *velocities);
    bool well = (velocities || refuse(error, BRUNT_ERROR_MEMORY, "Out of memory.")) &&
                brunt_take_pose(s->take, 0, 0, s->sampled, error);
    for (uint32_t i = 0; well && i < count; i++)
        s->drawn[i] = (brunt_shard_pose){s->sampled[i].rotation, s->sampled[i].position};
    well = well && brunt_take_pose(s->take, 0, 1 / s->take->frame_rate, s->sampled, error);
    for (uint32_t i = 0; well && velocities && i < count; i++)
        velocities[i] = from_glm(glms_vec3_scale(
            glms_vec3_sub(to_glm(s->sampled[i].position), to_glm(s->drawn[i].position)), s->take->frame_rate));
    well = well && brunt_gpu_launch(s->gpu, s->drawn, velocities, error);
    free(velocities);
    s->gpu_steps = 0;
    return well;
}

bool draw_on_gpu(const show *sh, spill *s, brunt_renderer *renderer, brunt_error *error) {
    uint32_t steps = (uint32_t)(s->age * s->take->frame_rate);
    brunt_effects_stats stats = {.step = 1 / s->take->frame_rate, .air = air_of(sh)};
    bool is_new = !s->gpu;
    bool well = (s->gpu || (s->gpu = brunt_upload_gpu_shards(renderer, s->drawable, &s->shards, error))) &&
                ((!is_new && steps >= s->gpu_steps) || launch(s, error));
    for (; well && s->gpu_steps < steps; s->gpu_steps++)
        well = brunt_gpu_step(s->gpu, &stats, NULL, error);
    return well && brunt_draw_gpu_particles(renderer, s->gpu, (float)(s->age - steps * (double)stats.step), error);
}

// Shards of glass as particles on the GPU. Each is a point that tumbles, bounces, and lies flat.
#include "camera.h"
#include "renderer.h"

#define LIFE 3600.0f  // s
#define RADIUS 0.012f // m, by which one is kept clear of what it lies on
#define DRAG 0.3f     // 1/s
#define TUMBLE 0.3f   // m/s at its tip

// A pane's faces are its largest triangles.
static brunt_quat laying_flat(const brunt_mesh *mesh) {
    vec3s largest = {{0, 1e-12f, 0}};
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        vec3s c[3];
        for (uint32_t k = 0; k < 3; k++) {
            const float *at = brunt_stream_at(mesh->positions, 3, mesh->indices ? mesh->indices[3 * t + k] : 3 * t + k);
            c[k] = (vec3s){{at[0], at[1], at[2]}};
        }
        vec3s area = glms_vec3_cross(glms_vec3_sub(c[1], c[0]), glms_vec3_sub(c[2], c[0]));
        largest = glms_vec3_norm(area) > glms_vec3_norm(largest) ? area : largest;
    }
    versors q = glms_quat_from_vecs(br_axes_from(largest).back, (vec3s){{0, 1, 0}});
    return (brunt_quat){q.x, q.y, q.z, q.w};
}

brunt_gpu_particles *brunt_upload_gpu_shards(brunt_renderer *renderer, const brunt_drawable *drawable,
                                             const brunt_shards *shards, brunt_error *error) {
    if (!drawable || drawable->renderer != renderer || !shards || shards->count != drawable->shard_count) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                       "brunt_upload_gpu_shards needs a drawable from brunt_upload_shards, and the same shards.");
        return NULL;
    }
    brunt_emitter e = brunt_emitter_default();
    e.form = BRUNT_FORM_MESH;
    e.collision = BRUNT_COLLIDE_BOUNCE;
    e.gravity = 1;
    e.drag = DRAG;
    e.spin = TUMBLE / fmaxf(shards->radius, RADIUS);
    e.capacity = shards->count;
    brunt_gpu_particles *gpu = brunt_upload_emitter(renderer, &e, error);
    if (gpu) {
        gpu->shards = drawable;
        gpu->laying_flat = laying_flat(&shards->mesh);
    }
    return gpu;
}

static bool upload_turns(brunt_gpu_particles *gpu, const brunt_quat *turns, brunt_error *error) {
    if (!br_context_enter(&gpu->renderer->context, error))
        return false;
    glDeleteTextures(1, &gpu->first_turns);
    gpu->first_turns = br_list_texture(gpu->renderer, turns, gpu->capacity, BR_SPRITES_IN_ROW, error);
    return br_context_leave(&gpu->renderer->context, gpu->first_turns, error);
}

bool brunt_gpu_launch(brunt_gpu_particles *gpu, const brunt_shard_pose *poses, const brunt_vec3 *velocities,
                      brunt_error *error) {
    if (!gpu || !gpu->shards || !poses || !velocities)
        return br_render_fail(
            error, BRUNT_ERROR_ARGUMENT,
            "brunt_gpu_launch needs what brunt_upload_gpu_shards returned, with poses and velocities.");
    const brunt_allocator *allocator = &gpu->renderer->def.allocator;
    brunt_particle *particles = br_render_alloc(allocator, gpu->capacity, sizeof *particles, error);
    brunt_quat *turns = particles ? br_render_alloc(allocator, gpu->capacity, sizeof *turns, error) : NULL;
    for (uint32_t i = 0; turns && i < gpu->capacity; i++) {
        particles[i] = (brunt_particle){poses[i].position, LIFE, velocities[i], LIFE, RADIUS, (float)i, 0, -1};
        turns[i] = poses[i].rotation;
    }
    bool well = turns && upload_turns(gpu, turns, error) && brunt_gpu_set(gpu, particles, gpu->capacity, error);
    br_render_free(allocator, particles);
    br_render_free(allocator, turns);
    return well;
}

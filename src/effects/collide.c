// Particles against the ground, a depth map and the physics. The first two are the twins of brunt_collide_particle in
// shaders/particles.glsl.
#include "effects/effects.h"

#define RESTING 0.5        // m/s
#define MESH_CLEARANCE 0.3 // Of its radius.
#define SKIN 0.1           // m. Further than this and its last move behind a depth map, it is passing behind.

static void meet(br_pool *pool, uint32_t i, br_vec normal, double offset) {
    const brunt_emitter *e = &pool->emitter;
    br_trait *trait = &pool->traits[i];
    br_vec position = br_lane_vec(pool->positions, i), velocity = br_lane_vec(pool->velocities, i);
    double depth =
        (e->form == BRUNT_FORM_MESH ? MESH_CLEARANCE * trait->radius : 0) + offset - br_dot(normal, position);
    double inward = -br_dot(normal, velocity);
    if (depth <= 0 || inward <= 0)
        return;
    velocity = br_scale(br_add_scaled(velocity, normal, inward), 1 - e->friction);
    velocity = br_add_scaled(velocity, normal, inward < RESTING ? 0 : inward * e->bounce);
    br_set_lanes(pool->positions, i, br_add_scaled(position, normal, depth));
    br_set_lanes(pool->velocities, i, velocity);
    if (trait->rested < 0 && br_length(velocity) < RESTING)
        trait->rested = trait->life - pool->left[i];
    if (e->collision == BRUNT_COLLIDE_DIE)
        pool->left[i] = 0;
}

static br_vec seen_at(const brunt_depth_map *map, int x, int y) {
    x = (int)br_clamp(x, 0, map->width - 1);
    y = (int)br_clamp(y, 0, map->height - 1);
    brunt_vec3 seen = {(2 * (float)x + 1) / (float)map->width - 1, (2 * (float)y + 1) / (float)map->height - 1,
                       map->ranges[(size_t)y * map->width + (size_t)x]};
    return br_widen(brunt_lens_unproject(&map->lens, seen));
}

// Towards whichever neighbour is more likely to be on the same surface.
static br_vec tangent_at(const brunt_depth_map *map, int x, int y, int across) {
    br_vec middle = seen_at(map, x, y), after = br_sub(seen_at(map, x + across, y + !across), middle),
           before = br_sub(middle, seen_at(map, x - across, y - !across));
    return br_length(before) == 0 || (br_length(after) > 0 && br_length(after) < br_length(before)) ? after : before;
}

static void meet_depths(const brunt_depth_map *map, br_pool *pool, uint32_t i, float seconds) {
    br_vec position = br_lane_vec(pool->positions, i);
    brunt_vec3 seen = brunt_lens_project(&map->lens, br_narrow(position));
    if (!(seen.z > 0 && fabsf(seen.x) < 1 && fabsf(seen.y) < 1))
        return;
    int x = (int)((seen.x + 1) / 2 * (float)map->width), y = (int)((seen.y + 1) / 2 * (float)map->height);
    br_vec surface = seen_at(map, x, y);
    double reach = SKIN + pool->traits[i].radius + br_length(br_lane_vec(pool->velocities, i)) * seconds;
    // At a glancing angle the surface is seen well away from where it is touched.
    if (!(br_length(br_sub(surface, position)) < 4 * reach))
        return;
    br_vec normal = br_unit(br_cross(tangent_at(map, x, y, 1), tangent_at(map, x, y, 0)));
    if (br_dot(normal, br_sub(surface, position)) < reach)
        meet(pool, i, normal, br_dot(normal, surface));
}

void br_collide(const brunt_effects *effects, br_pool *pool, uint32_t begin, uint32_t end) {
    float ground = effects->stats.air.ground;
    for (uint32_t i = begin; i < end; i++) {
        if (pool->positions[1][i] < ground + pool->traits[i].radius)
            meet(pool, i, (br_vec){0, 1, 0}, ground);
        if (pool->planes)
            meet(pool, i, br_widen(pool->planes[i].normal), pool->planes[i].offset);
        if (effects->depths.ranges)
            meet_depths(&effects->depths, pool, i, effects->stats.step);
    }
}

// It looks along the chord of its flight until its turn after next.
static bool cast_for(const brunt_effects *effects, br_pool *pool, uint32_t i, double seconds, brunt_error *error) {
    const double back_off = 0.02; // m, off a surface that it lies on
    br_vec pull = br_scale(br_widen(effects->stats.air.gravity), pool->emitter.gravity * seconds / 2);
    br_vec travel = br_scale(br_add(br_lane_vec(pool->velocities, i), pull), seconds);
    br_vec start = br_add_scaled(br_lane_vec(pool->positions, i), br_widen(pool->planes[i].normal), back_off);
    brunt_cast_def def = brunt_cast_def_default();
    brunt_cast_hit hit = {0};
    def.mask = effects->def.mask;
    def.start.position = br_narrow(start);
    def.travel =
        br_narrow(br_add_scaled(travel, br_widen(pool->planes[i].normal), -2 * back_off - pool->traits[i].radius));
    bool is_castable = br_length(br_widen(def.travel)) > 0 && br_check_vector(def.start.position, "", NULL) &&
                       br_check_vector(def.travel, "", NULL);
    if (is_castable && !brunt_physics_cast(effects->def.physics, &def, &hit, error))
        return false;
    bool is_ahead = hit.body.generation && hit.fraction > 0;
    pool->planes[i] =
        is_ahead ? (br_plane){hit.normal, (float)br_dot(br_widen(hit.normal), br_widen(hit.point))} : (br_plane){0};
    return true;
}

bool br_cast_ahead(brunt_effects *effects, brunt_error *error) {
    uint64_t total = 0;
    for (uint32_t i = 0; i < effects->pools.count; i++) {
        const br_pool *pool = effects->pools.at[i];
        total += pool->planes ? pool->shown.count : 0;
    }
    double wait = ceil((double)total / br_max(effects->def.casts, 1)); // Steps.
    for (uint32_t i = 0; total && effects->def.casts && i < effects->pools.count; i++) {
        br_pool *pool = effects->pools.at[i];
        for (uint32_t turns = pool->planes ? (uint32_t)ceil(pool->shown.count / wait) : 0; turns > 0; turns--) {
            pool->next_caster = (pool->next_caster + 1) % pool->shown.count;
            if (!cast_for(effects, pool, pool->next_caster, 2 * wait * effects->stats.step, error))
                return false;
        }
    }
    return true;
}

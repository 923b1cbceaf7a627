// Droplets on an actor. One that drips off falls on it again somewhere else.
#include "scenes/performance.h"

enum { SIDES = 8, RINGS = 2, DOME_VERTICES = SIDES * RINGS + 1, DOME_TRIANGLES = SIDES * (2 * RINGS - 1), TRIES = 20 };

static const float SMALLEST = 0.0015f, LARGEST = 0.005f; // m
static const float FLATNESS = 0.55f;

typedef struct dome_vertex {
    vec3s position, normal;
    float number;
} dome_vertex;

// From 0 to 1, by Knuth's linear congruence.
static float chance(wearing *w) {
    w->rain = w->rain * 6364136223846793005u + 1442695040888963407u;
    return (float)(w->rain >> 40) / (float)(1 << 24);
}

// Rain slants, so that it wets the sides as well.
static bool land_droplet(player *p, brunt_surface *surface, brunt_pose pose, brunt_droplet *drop, brunt_error *error) {
    brunt_box box = surface->marks.proxy->bounds;
    float size = glms_vec3_distance(to_glm(box.min), to_glm(box.max));
    brunt_impact impact = {{BRUNT_NONE}};
    for (int tries = 0; tries < TRIES && impact.site.triangle == BRUNT_NONE; tries++) {
        vec3s aim, way;
        for (int k = 0; k < 3; k++) {
            aim.raw[k] = glm_lerp(to_glm(box.min).raw[k], to_glm(box.max).raw[k], chance(&p->wear));
            way.raw[k] = size * (k == 1 ? -1 : 3 * chance(&p->wear) - 1.5f);
        }
        if (!brunt_surface_trace(
                surface, from_glm(glms_vec3_sub(to_glm(combine(pose, (brunt_pose){from_glm(aim)}).position), way)),
                from_glm(glms_vec3_scale(way, 2)), &impact, error))
            return false;
    }
    drop->site = impact.site;
    return true;
}

static void add_dome(dome_vertex *vertices, uint32_t *indices, uint32_t number, float radius) {
    uint32_t first = number * DOME_VERTICES;
    for (int i = 0; i < DOME_VERTICES; i++) {
        int ring = i / SIDES;
        float up = GLM_PI_2f * (float)ring / RINGS, around = 2 * GLM_PIf * (float)(i % SIDES) / SIDES;
        vec3s out = {{cosf(up) * cosf(around), cosf(up) * sinf(around), sinf(up)}};
        vertices[first + i] =
            (dome_vertex){glms_vec3_mul(out, (vec3s){{radius, radius, FLATNESS * radius}}),
                          glms_vec3_normalize((vec3s){{out.x, out.y, out.z + FLATNESS}}), (float)number};
    }
    indices += 3 * DOME_TRIANGLES * (size_t)number;
    for (uint32_t i = 0; i < SIDES * RINGS; i++) {
        uint32_t next = i - i % SIDES + (i + 1) % SIDES;
        bool is_top = i + SIDES >= SIDES * RINGS;
        const uint32_t corners[] = {i, next, is_top ? DOME_VERTICES - 1 : next + SIDES, i, next + SIDES, i + SIDES};
        for (int k = 0; k < (is_top ? 3 : 6); k++)
            *indices++ = first + corners[k];
    }
}

bool start_rain(performance *run, player *p) {
    pool *memory = &run->show->session->memory;
    uint32_t count = p->entry->droplets;
    if (!count)
        return true;
    dome_vertex *v = pool_alloc(memory, count, DOME_VERTICES * sizeof *v, run->error);
    uint32_t *indices = pool_alloc(memory, count, sizeof(uint32_t[3 * DOME_TRIANGLES]), run->error);
    if (!v || !indices || !(p->wear.droplets = pool_alloc(memory, count, sizeof(brunt_droplet), run->error)))
        return false;
    p->wear.rain = mix_hash(run->show->scene.top.seed, &p->entry->index, sizeof p->entry->index);
    for (uint32_t i = 0; i < count; i++) {
        float share = chance(&p->wear);
        p->wear.droplets[i] =
            (brunt_droplet){{BRUNT_NONE}, glm_lerp(SMALLEST, LARGEST, share * share), {.rotation.w = 1}};
        add_dome(v, indices, i, p->wear.droplets[i].radius);
    }
    brunt_shards domes = {.mesh = {count * DOME_VERTICES,
                                   count * DOME_TRIANGLES,
                                   {v->position.raw, sizeof *v},
                                   {v->normal.raw, sizeof *v},
                                   .indices = indices},
                          .numbers = {&v->number, sizeof *v},
                          .count = count,
                          .radius = LARGEST};
    p->wear.water = add_spill(run->show, p, &domes);
    return p->wear.water && (p->wear.water->is_water = true);
}

bool let_it_rain(performance *run, player *p, brunt_surface *surface, uint32_t frame) {
    const scene *sc = &run->show->scene;
    brunt_droplet *drops = p->wear.droplets;
    brunt_body_state state = {p->placement};
    if (!drops)
        return true;
    if (p->body.generation && !brunt_physics_get_state(run->physics, p->body, &state, run->error))
        return false;
    brunt_vec3 wind = from_glm(glms_vec3_sub(to_glm(sc->wear.velocity), to_glm(state.velocity)));
    bool well =
        brunt_surface_drip(surface, drops, p->entry->droplets, sc->physics.gravity, wind, run->seconds, run->error);
    for (uint32_t i = 0; well && i < p->entry->droplets; i++) {
        well = drops[i].site.triangle != BRUNT_NONE ||
               (land_droplet(p, surface, state.pose, &drops[i], run->error) &&
                brunt_surface_drip(surface, &drops[i], 1, sc->physics.gravity, wind, 0, run->error));
        p->wear.water->drawn[i] = (brunt_shard_pose){drops[i].pose.rotation, drops[i].pose.position};
    }
    return well && record_spill(run->show, p->wear.water, p->wear.water->drawn, frame);
}

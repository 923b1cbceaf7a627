// A scene's decals. Each keeps its time, so the film can show them at any moment of a take.
#include "report.h"
#include "scenes/performance.h"

// A film looks back over the whole scene, so it keeps more than a game would.
enum { CAPACITY = 16384 };

static bool find_site(void *user, brunt_vec3 from, brunt_vec3 travel, brunt_decal_site *site) {
    return brunt_world_find_site(((const show *)user)->stains.world, from, travel, site);
}

bool open_decals(performance *run) {
    show *sh = run->show;
    const entry *asked = &sh->scene.wear;
    brunt_decals_def def = brunt_decals_def_default();
    def.capacity = CAPACITY;
    def.bullet_radius = has_key(asked, "decal_radius") ? asked->fine : def.bullet_radius;
    def.blood_radius = has_key(asked, "blood_radius") ? asked->coarse : def.blood_radius;
    def.gravity = sh->scene.physics.gravity;
    def.seed = sh->scene.top.seed;
    def.find_site = find_site;
    def.user = sh;
    brunt_decals_destroy(sh->stains.decals);
    sh->stains.decals = asked->has_decals ? brunt_decals_create(&def, run->error) : NULL;
    return sh->stains.decals || !asked->has_decals;
}

bool read_decals(performance *run) {
    show *sh = run->show;
    double time = brunt_world_get_stats(run->world)->time;
    sh->stains.world = run->world;
    for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++)
        p->last_body = p->body.generation ? p->body : p->last_body;
    for (uint32_t i = 0; sh->stains.decals && i < brunt_world_event_count(run->world); i++)
        if (!brunt_decals_answer(sh->stains.decals, brunt_world_event(run->world, i), time, run->error))
            return false;
    return true;
}

void report_decals(const show *sh) {
    if (!sh->stains.decals)
        return;
    json_object *own = put(sh->session->report, "decals", json_object_new_object());
    put_count(own, "bullets", brunt_decals_count(sh->stains.decals, BRUNT_DECAL_BULLET));
    put_count(own, "blood", brunt_decals_count(sh->stains.decals, BRUNT_DECAL_BLOOD));
}

static bool gather(const show *sh, const player *p, double time, float *texels) {
    if (!p)
        return sh->scene.ground.is_solid &&
               brunt_decals_gather(sh->stains.decals, (brunt_actor_id){0}, sh->stains.ground,
                                   take_clock(sh, sh->scene.takes.first, time), texels);
    return has_pieces(p) &&
           brunt_decals_gather(sh->stains.decals, p->actor, p->last_body, time_in_take(sh, p, time), texels);
}

uint64_t mix_decals(uint64_t hash, const show *sh, const player *p, double time) {
    float texels[4 * BRUNT_DECAL_TEXELS] = {0};
    return gather(sh, p, time, texels) ? mix_hash(hash, texels, sizeof texels) : hash;
}

bool draw_decals(const show *sh, const player *p, brunt_renderer *renderer, double time, brunt_error *error) {
    float texels[4 * BRUNT_DECAL_TEXELS];
    return !gather(sh, p, time, texels) ||
           (p ? brunt_set_decals(renderer, texels, error)
              : brunt_set_ground_decals(renderer, texels, sh->stains.ground_origin, error));
}

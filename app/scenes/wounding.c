// Finds the places on a character that a scene names, and keeps a list of its wounds for the film.
#include "scenes/performance.h"

bool add_scar(performance *run, player *p, const brunt_wound_def *def, double time, bool is_painted) {
    scar *s = pool_alloc(&run->show->session->memory, 1, sizeof *s, run->error);
    if (!s)
        return false;
    *s = (scar){*def, time, is_painted};
    *(p->acting.last_scar ? &p->acting.last_scar->next : &p->acting.first_scar) = s;
    p->acting.last_scar = s;
    p->acting.scar_count++;
    return true;
}

static brunt_trace trace_to(const player *p, vec3s point, vec3s way) {
    brunt_trace trace = {.entry.bone = BRUNT_NONE};
    float reach = figure_of(p)->size;
    brunt_figure_trace(figure_of(p), p->poses, from_glm(glms_vec3_sub(point, glms_vec3_scale(way, reach))),
                       from_glm(glms_vec3_scale(way, 2 * reach)), &trace, NULL);
    return trace;
}

// Something else may be in the way, such as an arm or a shield, so it is also tried from a little to each side.
bool find_place(performance *run, const entry *e, brunt_vec3 *way, brunt_trace *trace) {
    static const float TURNS[] = {0, 0.4f, -0.4f, 0.8f, -0.8f, 1.3f, -1.3f};
    const player *p = &run->show->players[e->about->index];
    uint32_t bodies = brunt_ragdoll_find(ragdoll_of(p), member(e->source, "on")->text, run->error), first = 0;
    *trace = (brunt_trace){.entry.bone = BRUNT_NONE};
    if (!bodies)
        return mistake(source_of(e, "on"), run->error, "%s", run->error->message);
    while (!(bodies >> first & 1))
        first++;
    vec3s center = to_glm(brunt_ragdoll_center(ragdoll_of(p), p->poses, first)), given = to_glm(*way);
    if (glms_vec3_norm(given) == 0)
        given = glms_vec3_negate(
            to_glm(combine((brunt_pose){.rotation = p->placement.rotation}, (brunt_pose){ragdoll_of(p)->def->forward})
                       .position));
    for (size_t i = 0; i < 3 * sizeof TURNS / sizeof *TURNS; i++) {
        size_t tries = sizeof TURNS / sizeof *TURNS, round = i / tries;
        vec3s turned = glms_vec3_rotate(glms_vec3_normalize(given), TURNS[i % tries], (vec3s){{0, 1, 0}});
        brunt_trace found = trace_to(
            p,
            glms_vec3_add(center, glms_vec3_scale(to_glm(direction_of(e, e->values.position)), 1 - (float)round / 2)),
            turned);
        bool is_on_it = found.entry.bone != BRUNT_NONE && bodies >> ragdoll_of(p)->owners[found.entry.bone] & 1;
        if (is_on_it || trace->entry.bone == BRUNT_NONE) {
            *trace = found;
            *way = from_glm(turned);
        }
        if (is_on_it)
            return true;
    }
    if (trace->entry.bone == BRUNT_NONE)
        warn(run->show->session, "The entry on line %u finds no skin. Check its \"on\" and its \"position\".",
             e->source->line);
    return true;
}

// A corner is where the skin lies along the same way, or failing that level with the first.
static brunt_vec3 corner_at(const player *p, const brunt_trace *first, brunt_vec3 way, vec3s offset) {
    vec3s point = glms_vec3_add(to_glm(first->point), offset);
    brunt_trace found = trace_to(p, point, to_glm(way));
    bool is_near =
        found.entry.bone != BRUNT_NONE &&
        glms_vec3_distance(to_glm(found.entry.position), to_glm(first->entry.position)) < 1.5f * glms_vec3_norm(offset);
    return is_near ? found.entry.position
                   : brunt_figure_spot(figure_of(p), p->poses, first->entry.bone, from_glm(point), way).position;
}

// What is no blood has no hole and does not run, unless the scene says so.
static brunt_wound_def wound_of(const entry *e) {
    brunt_wound_def def = e->wound;
    bool is_blood = e->stain == BRUNT_STAIN_BLOOD, is_stamp = has_key(e, "stamp");
    def.stain = (brunt_stain)e->stain;
    def.shape = is_stamp              ? BRUNT_WOUND_STAMP
                : has_key(e, "sweep") ? BRUNT_WOUND_QUAD
                : has_key(e, "along") ? BRUNT_WOUND_CAPSULE
                                      : BRUNT_WOUND_SPHERE;
    def.dent = has_key(e, "dent") || (is_blood && def.shape <= BRUNT_WOUND_CAPSULE) ? def.dent : 0;
    def.run = has_key(e, "run") || e->stain <= BRUNT_STAIN_WET ? def.run : 0;
    return def;
}

// A straight slash would pass under a rounded chest, so it is laid in lengths that each start on the skin.
static bool add_slash(performance *run, player *p, const entry *e, const brunt_trace *trace, brunt_vec3 way,
                      brunt_wound_def def) {
    const float longest = 0.035f * figure_of(p)->size, most_lengths = 6;
    vec3s along = to_glm(direction_of(e, e->end));
    int count = (int)glm_clamp(ceilf(glms_vec3_norm(along) / longest), 1, most_lengths);
    for (int i = 1; i <= count; i++) {
        def.corners[0] = corner_at(p, trace, way, glms_vec3_scale(along, (float)i / (float)count));
        if (!add_scar(run, p, &def, e->at, e->is_painted))
            return false;
        def.spot.position = def.corners[0];
    }
    return true;
}

bool land_wound(performance *run, const entry *e) {
    player *p = &run->show->players[e->about->index];
    brunt_vec3 way = direction_of(e, e->values.direction), down = run->show->scene.physics.gravity;
    brunt_trace trace;
    if (!find_place(run, e, &way, &trace))
        return false;
    if (trace.entry.bone == BRUNT_NONE)
        return true;
    brunt_wound_def def = wound_of(e), exit = def;
    vec3s along = to_glm(direction_of(e, e->end)), sweep = to_glm(direction_of(e, e->aim));
    brunt_wound_aim(&def, &trace.entry, down);
    brunt_wound_aim(&exit, &trace.exit, down);
    def.corners[0] = corner_at(p, &trace, way, along);
    def.corners[1] = corner_at(p, &trace, way, glms_vec3_add(along, sweep));
    def.corners[2] = corner_at(p, &trace, way, sweep);
    exit.shape = BRUNT_WOUND_SPHERE;
    exit.damage *= 2;
    return (def.shape == BRUNT_WOUND_CAPSULE ? add_slash(run, p, e, &trace, way, def)
                                             : add_scar(run, p, &def, e->at, e->is_painted)) &&
           (!e->has_exit || trace.exit.bone == BRUNT_NONE || add_scar(run, p, &exit, e->at, e->is_painted));
}

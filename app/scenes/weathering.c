// A scene's surfaces while it is simulated.
#include "report.h"
#include "scenes/performance.h"

bool open_wear(performance *run) {
    const scene *sc = &run->show->scene;
    brunt_wear_def def = sc->wear.wear;
    def.seed = sc->top.seed;
    return (run->wear = brunt_world_wear(run->world, &def, run->error));
}

static bool is_all_glass(const player *p) {
    for (uint32_t t = 0; t < p->costume->workshop.model->mesh.triangle_count; t++)
        if (p->costume->substances[t] < BRUNT_SUBSTANCE_TEMPERED)
            return false;
    return true;
}

bool add_surface(performance *run, player *p, brunt_pose pose) {
    const entry *e = p->entry;
    if (!is_worn(run->show, p))
        return true;
    if (is_car(p)) {
        p->wear.id = brunt_world_add_car_surface(run->world, p->actor, p->costume->proxy,
                                                 has_key(e, "color") ? e->color : vehicle_of(p)->paint, run->error);
    } else {
        brunt_worn_def def = brunt_worn_def_default();
        def.proxy = p->costume->proxy;
        def.pose = pose;
        def.paint = has_key(e, "color") ? e->color : def.paint;
        def.body = p->body;
        def.has_open_panes = has_open_panes(p);
        def.is_frameless = is_all_glass(p);
        p->actor = p->wear.id = brunt_wear_add_surface(run->wear, &def, run->error);
    }
    return p->wear.id.generation && start_rain(run, p);
}

// A camera that follows an actor is taken to be at that actor.
bool place_viewer(performance *run, double time) {
    const show *sh = run->show;
    const entry *camera = camera_at(&sh->scene, time);
    brunt_vec3 eye = !camera         ? sh->players->placement.position
                     : camera->about ? sh->players[camera->about->index].poses->position
                                     : point_of(camera, values_at(camera, time).position);
    return brunt_wear_set_viewer(run->wear, eye, run->error);
}

bool place_surfaces(performance *run) {
    for (const player *p = run->show->players; p < run->show->players + run->show->scene.actors.count; p++) {
        brunt_surface *surface = is_car(p) || !p->body.generation ? NULL : brunt_wear_surface(run->wear, p->wear.id);
        brunt_body_state state;
        if (surface && !(brunt_physics_get_state(run->physics, p->body, &state, run->error) &&
                         brunt_surface_place(surface, state.pose, NULL, run->error)))
            return false;
    }
    return true;
}

static bool is_fastened(const scene *sc, const entry *actor) {
    for (int k = 0; k < 2; k++) {
        EACH (e, k ? sc->controls : sc->joints) {
            if (e->about == actor || e->other == actor)
                return true;
        }
    }
    EACH (e, sc->acts) {
        if (e->other == actor)
            return true;
    }
    return false;
}

static bool is_shattered(const player *p, const brunt_marks *marks) {
    uint32_t count = marks->proxy->pane_count;
    return !is_car(p) && count && marks->gone == UINT64_MAX >> (BRUNT_MAX_PANES - count) && is_all_glass(p);
}

// Its body goes, unless something holds on to that.
static bool retire(performance *run, player *p) {
    if (p->is_removed || is_fastened(&run->show->scene, p->entry))
        return true;
    brunt_body_id body = p->body;
    p->body = (brunt_body_id){0};
    p->is_removed = true;
    return is_car(p) ? brunt_traffic_remove_car(run->traffic, p->actor, run->error)
                     : !body.generation || brunt_physics_remove_body(run->physics, body, run->error);
}

bool read_wear(performance *run) {
    show *sh = run->show;
    uint32_t frame = brunt_world_get_stats(run->world)->steps;
    for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        if (!p->wear.id.generation || p->wear.is_culled)
            continue;
        brunt_surface *surface = brunt_wear_surface(run->wear, p->wear.id);
        bool is_gone = !surface || (!p->is_removed && is_shattered(p, &surface->marks));
        p->wear.is_culled = !surface;
        if ((is_gone && !retire(run, p)) || !note_marks(sh, p, surface, frame) ||
            (surface && !let_it_rain(run, p, surface, frame)))
            return false;
    }
    for (uint32_t i = 0; i < brunt_wear_shards_count(run->wear); i++) {
        const brunt_shards *shards = brunt_wear_shards(run->wear, i);
        for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++)
            if (p->wear.id.index == shards->surface.index && p->wear.id.generation == shards->surface.generation &&
                !note_shards(sh, p, shards, frame))
                return false;
    }
    return true;
}

void report_shards(const performance *run) {
    session *s = run->show->session;
    const brunt_wear_stats *stats = brunt_wear_get_stats(run->wear);
    json_object *own = put(s->report, "shards", json_object_new_object());
    put_count(own, "held", stats->held);
    put_count(own, "flying", stats->flying);
    put_count(own, "piled", stats->piled);
    put_count(own, "riding", stats->riding);
    put_count(own, "resting", stats->resting);
}

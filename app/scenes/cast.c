// Loads and fractures a scene's actors.
#include "desk.h"
#include "inputs.h"
#include "json_options.h"
#include "report.h"
#include "scenes/show.h"
#include "steps.h"
#include "workshop.h"

#include "brunt/export.h"

#include <stdlib.h>
#include <string.h>

enum { BODY_HULLS = 16 };

static const float PAINT_ROUGHNESS = 0.5f;

// Its model is read later.
static bool plan_car(show *sh, const entry *e, costume *made) {
    session *s = sh->session, *w = &made->workshop;
    w->settings.forward = e->forward;
    w->settings.given[find_option("scale", strlen("scale")) - OPTIONS] = has_key(e, "scale");
    if (!(made->garage = pool_alloc(&sh->script, 1, sizeof *made->garage, &s->error)) || !e->rig)
        return made->garage;
    if (!(made->garage->file = sh->drafts ? sh->drafts->rig : read_json(e->rig, &sh->script, &s->error)))
        return s->error.code == BRUNT_ERROR_FILE && mistake(source_of(e, "vehicle"), &s->error, "%s", s->error.message);
    return name_model(made->garage->file, w) || refuse(&s->error, w->error.code, "%s", w->error.message);
}

static bool plan_character(show *sh, const entry *e, costume *made) {
    session *s = sh->session, *w = &made->workshop;
    w->settings.given[find_option("scale", strlen("scale")) - OPTIONS] = has_key(e, "scale");
    if (!(made->wardrobe = pool_alloc(&sh->script, 1, sizeof *made->wardrobe, &s->error)) || !e->rig)
        return made->wardrobe;
    if (!(made->wardrobe->file = sh->drafts ? sh->drafts->rig : read_json(e->rig, &sh->script, &s->error)))
        return s->error.code == BRUNT_ERROR_FILE && mistake(source_of(e, "ragdoll"), &s->error, "%s", s->error.message);
    return name_figure(made->wardrobe->file, w) || refuse(&s->error, w->error.code, "%s", w->error.message);
}

static bool plan_actor(show *sh, const entry *e, session *w) {
    session *s = sh->session;
    const node *fracture = member(e->source, "fracture");
    settings *asked = &w->settings;
    *asked = default_settings();
    asked->input = e->path                      ? e->path
                   : e->shape == SHAPE_BOX      ? "builtin:cube"
                   : e->shape == SHAPE_CYLINDER ? "builtin:cylinder"
                                                : "builtin:sphere";
    asked->nodes = e->nodes;
    asked->scale = e->scale;
    asked->up = e->up;
    asked->seed = sh->scene.top.seed;
    asked->quiet = true;
    if (e->kind == IN_BODY) {
        asked->pieces = 1;
        asked->crumb_size = 1;
        asked->hulls = BODY_HULLS;
    }
    w->tasks = s->tasks;
    w->simulates = true;
    if (!(w->recipe = calloc(1, sizeof *w->recipe)))
        return refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    if (fracture &&
        !read_json_options(fracture, &(json_scope){"", "\"fracture\"", "steps", 0, COMMAND_FRACTURE, &sh->script},
                           asked, &s->error))
        return false;
    // Cracks need the outside in the atlas.
    if (has_key(e, "hairlines"))
        set_option(asked, find_option("hairlines", strlen("hairlines")), "true", NULL);
    return read_recipe(member(fracture, "steps"), asked, &sh->script, w->recipe, &s->error) ||
           (s->error.code == BRUNT_ERROR_FILE &&
            mistake(member(fracture, "recipe"), &s->error, "%s", s->error.message));
}

static uint64_t mix_looks(uint64_t hash, const entry *e) {
    hash = mix_hash(hash, &e->kind, sizeof e->kind);
    if (e->kind & (IN_CAR | IN_CHARACTER))
        return mix_hash(mix_hash(mix_hash(hash, &e->forward, sizeof e->forward), &(bool){has_key(e, "scale")}, 1),
                        e->rig, e->rig ? strlen(e->rig) : 0);
    const uint32_t finish[] = {e->has_marks, e->droplets > 0, has_key(e, "glass"), e->glass, e->is_visible};
    hash = mix_hash(mix_hash(hash, &e->color, sizeof e->color), finish, e->kind == IN_BODY ? sizeof finish : 0);
    return mix_hash(mix_hash(hash, &e->values.radius, sizeof(float)), &e->values.size, sizeof e->values.size);
}

uint64_t mix_costume_files(uint64_t hash, const entry *e, const settings *asked) {
    const char *const files[] = {asked->input, e->rig, asked->recipe, asked->cutter, asked->sites, asked->embed_model};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++)
        hash = mix_hash(hash, &(uint64_t){files[i] ? stamp_of(files[i]) : 0}, sizeof(uint64_t));
    return hash;
}

// A costume is made again once a file of it has changed.
static uint64_t mix_sources(uint64_t hash, const show *sh, const entry *e, const settings *asked) {
    const uint32_t wear[] = {sh->scene.wear.width, sh->scene.wear.has_marks};
    return mix_hash(mix_costume_files(hash, e, asked), wear, e->kind & (IN_CAR | IN_BODY) ? sizeof wear : 0);
}

static bool plan_player(show *sh, player *p) {
    session *s = sh->session;
    const entry *e = p->entry;
    costume made = {0};
    bool well = plan_actor(sh, e, &made.workshop) &&
                (e->kind == IN_BODY || read_inner(e, "play", &p->play, &sh->script, &s->error)) &&
                (e->kind != IN_CAR || plan_car(sh, e, &made)) &&
                (e->kind != IN_CHARACTER || plan_character(sh, e, &made)) &&
                (e->kind != IN_STRUCTURE || read_inner(e, "hairlines", &p->hairlines, &sh->script, &s->error));
    made.key = well ? mix_sources(mix_looks(hash_recipe(&made.workshop), e), sh, e, &made.workshop.settings) : 0;
    for (costume *own = sh->rack->first; well && own && !p->costume; own = own->next)
        p->costume = own->key == made.key && (own->is_loaded || own->wearers) ? own : NULL;
    if (well && !p->costume && (p->costume = pool_alloc(&sh->script, 1, sizeof made, &s->error))) {
        made.next = sh->rack->first;
        *(sh->rack->first = p->costume) = made;
        sh->has_new_costume = true;
    } else {
        clear_session(&made.workshop);
    }
    p->owns_costume = p->costume && p->costume->wearers++ == 0;
    p->placement = pose_of(e, &e->values);
    return p->costume;
}

bool plan_cast(show *sh) {
    session *s = sh->session;
    sh->players = pool_alloc(&s->memory, sh->scene.actors.count, sizeof *sh->players, &s->error);
    sh->recordings = pool_alloc(&s->memory, sh->scene.takes.count, sizeof *sh->recordings, &s->error);
    for (costume *own = sh->rack->first; own; own = own->next)
        own->wearers = 0;
    bool well = sh->has_begun = sh->players && sh->recordings;
    for (entry *e = sh->scene.actors.first; well && e; e = e->next) {
        sh->players[e->index].entry = e;
        well = plan_player(sh, &sh->players[e->index]);
    }
    return well;
}

// A built-in model of 1 m that stands on the ground, resized about the origin and painted. It shares what is left.
static bool make_shape(show *sh, const entry *e, const brunt_model *unit, brunt_model *shaped) {
    pool *memory = &sh->script;
    brunt_error *error = &sh->session->error;
    vec3s size = e->shape != SHAPE_SPHERE ? to_glm(e->values.size) : glms_vec3_broadcast(2 * e->values.radius);
    brunt_vec3 *points = pool_alloc(memory, unit->mesh.vertex_count, sizeof *points, error);
    brunt_material *paint = pool_alloc(memory, 1, sizeof *paint, error);
    const brunt_material **list = pool_alloc(memory, unit->material_count, sizeof(void *), error);
    if (!points || !paint || !list)
        return false;
    for (uint32_t v = 0; v < unit->mesh.vertex_count; v++) {
        const float *at = brunt_stream_at(unit->mesh.positions, 3, v);
        points[v] = from_glm(glms_vec3_mul((vec3s){{at[0], at[1] - e->scale / 2, at[2]}}, size));
    }
    *paint = brunt_material_default();
    paint->name = "paint";
    paint->roughness = PAINT_ROUGHNESS;
    memcpy(paint->base_color, &e->color, sizeof e->color);
    for (uint32_t i = 0; i < unit->material_count; i++)
        list[i] = i == unit->interior_material ? unit->materials[i] : paint;
    *shaped = *unit;
    shaped->mesh.positions = (brunt_stream){&points->x};
    shaped->materials = list;
    return true;
}

static bool load_costume(show *sh, player *p) {
    session *s = sh->session, *w = &p->costume->workshop;
    const entry *e = p->entry;
    bool was_cached = false;
    w->report = put(json_object_object_get(s->report, "actors"), e->name, json_object_new_object());
    w->warnings = json_object_new_array();
    if (is_car(p))
        p->costume->garage->workshop = w;
    if (is_character(p))
        p->costume->wardrobe->workshop = w;
    bool well = is_character(p) ? dress_character(p->costume->wardrobe)
                : is_car(p)
                    ? rig_car(p->costume->garage) && build_vehicle(p->costume->garage)
                    : load_model(w) && (e->path || make_shape(sh, e, w->model, w->model)) &&
                          (e->kind == IN_BODY ? run_steps(w, true) : fracture_or_recall(w, &s->settings, &was_cached));
    for (size_t i = 0; i < json_object_array_length(w->warnings) && (e->path || e->rig); i++)
        warn(s, "%s: %s", e->name, json_object_get_string(json_object_array_get_idx(w->warnings, i)));
    json_object_put(w->warnings);
    w->warnings = s->warnings;
    if (!well)
        return w->error.code == BRUNT_ERROR_CANCELLED || e->rig
                   ? refuse(&s->error, w->error.code, "%s", w->error.message)
                   : mistake(source_of(e, w->model ? "fracture" : "model"), &s->error, "%s", w->error.message);
    if (!has_pieces(p)) {
        say(s, "%s: %s, %u triangles", e->name, w->settings.input, w->model->mesh.triangle_count);
        if (is_car(p))
            report_guess(s, p->costume->garage, w->report);
        else
            report_ragdoll_guess(s, p->costume->wardrobe, w->report);
        return true;
    }
    put(w->report, "cached", json_object_new_boolean(was_cached));
    if (e->kind == IN_STRUCTURE)
        say(s, "%s: %u pieces, %u bonds%s", e->name, w->fractured->piece_count, w->fractured->bond_count,
            was_cached ? ", from the cache" : "");
    return true;
}

static brunt_blueprint_def blueprint_def(const show *sh, const player *p) {
    brunt_blueprint_def def = brunt_blueprint_def_default();
    brunt_quat q = p->placement.rotation;
    def.safety = p->entry->has_stress && !p->played ? p->entry->safety : 0;
    def.cluster_strength = p->entry->cluster_strength;
    def.stress_nodes = p->entry->stress_nodes;
    def.gravity = from_glm(glms_quat_rotatev((versors){{-q.x, -q.y, -q.z, q.w}}, to_glm(sh->scene.physics.gravity)));
    return def;
}

static bool draw_up(show *sh, player *p) {
    const float same_gravity = 1e-3f; // m/s²
    brunt_blueprint_def def = blueprint_def(sh, p);
    for (const player *other = sh->players; other < p && !p->blueprint; other++) {
        brunt_blueprint_def its = blueprint_def(sh, other);
        if (other->costume == p->costume && its.safety == def.safety && its.cluster_strength == def.cluster_strength &&
            its.stress_nodes == def.stress_nodes &&
            glms_vec3_distance(to_glm(its.gravity), to_glm(def.gravity)) < same_gravity)
            p->blueprint = other->blueprint;
    }
    p->owns_blueprint = !p->blueprint;
    return p->blueprint || (p->blueprint = brunt_blueprint_create(pieces_of(p), &def, &sh->session->error));
}

static bool load_played_take(show *sh, player *p) {
    brunt_error *error = &sh->session->error;
    const node *where = source_of(&p->play, "take");
    note_input(p->play.path);
    if (!(p->played = brunt_take_read(p->play.path, NULL, error)))
        return mistake(where, error, "%s", error->message);
    p->play.playback.offset += p->entry->delay;
    p->played_track = BRUNT_NONE;
    for (uint32_t i = 0; i < p->played->track_count; i++) {
        const brunt_track *track = brunt_take_track(p->played, i);
        bool is_named = strcmp(track->name, p->play.track ? p->play.track : p->entry->name) == 0;
        if (track->model_hash == track_of(p).hash && track->piece_count == track_of(p).pose_count &&
            (is_named || (!p->play.track && p->played_track == BRUNT_NONE)))
            p->played_track = i;
    }
    return p->played_track != BRUNT_NONE ||
           mistake(where, error,
                   "the take has no track%s%s that was recorded from these pieces. Give the actor the same \"model\", "
                   "\"fracture\" and seed, or record it again. brunt info lists its tracks.",
                   p->play.track ? " " : "", p->play.track ? p->play.track : "");
}

void grow_to_hold(brunt_box *box, const player *p) {
    float flesh = is_character(p) ? figure_of(p)->size / 10 : 0;
    brunt_piece whole = {.bounds = is_car(p) ? vehicle_of(p)->bounds
                                             : (brunt_box){{-flesh, -flesh, -flesh}, {flesh, flesh, flesh}}};
    for (uint32_t i = 0; i < (is_car(p) ? 1 : track_of(p).pose_count); i++) {
        const brunt_piece *piece = has_pieces(p) ? brunt_fractured_piece(pieces_of(p), i) : &whole;
        for (int k = 0; k < 8; k++) {
            brunt_vec3 low = piece->bounds.min, high = piece->bounds.max;
            vec3s corner =
                glms_vec3_sub((vec3s){{k & 1 ? high.x : low.x, k & 2 ? high.y : low.y, k & 4 ? high.z : low.z}},
                              to_glm(piece->center));
            corner = to_glm(combine(p->poses[i], (brunt_pose){from_glm(corner)}).position);
            *box = (brunt_box){from_glm(glms_vec3_minv(to_glm(box->min), corner)),
                               from_glm(glms_vec3_maxv(to_glm(box->max), corner))};
        }
    }
}

static bool load_player(show *sh, player *p) {
    session *s = sh->session;
    if (!show_progress(s, "Fracturing", (double)p->entry->index / sh->scene.actors.count) ||
        !(p->costume->is_loaded = p->costume->is_loaded || load_costume(sh, p)) || !make_proxy(sh, p) ||
        !(p->poses = pool_alloc(&s->memory, track_of(p).pose_count, 4 * sizeof *p->poses, &s->error)))
        return false;
    // A live show is drawn before it has run. Dressing replaces the pieces, so it comes before all that points at them.
    if (sh->viewing == VIEWING_LIVE && has_pieces(p) && !p->costume->workshop.dressed && !dress_player(sh, p))
        return false;
    p->pose_count = track_of(p).pose_count;
    p->before = p->poses + p->pose_count;
    p->last_steps = p->before + p->pose_count;
    if (!has_pieces(p))
        return (is_car(p) ? read_layer(sh, p) : read_stamps(sh, p) && prepare_canvas(sh, p)) &&
               (!p->play.path || load_played_take(sh, p));
    for (uint32_t i = 0; i < pieces_of(p)->piece_count; i++)
        p->poses[i] = combine(p->placement, (brunt_pose){brunt_fractured_piece(pieces_of(p), i)->center, {0, 0, 0, 1}});
    return p->entry->is_baked
               ? bake_player(sh, p)
               : p->entry->kind == IN_BODY || ((!p->play.path || load_played_take(sh, p)) && draw_up(sh, p));
}

bool load_cast(show *sh) {
    brunt_box box = NO_BOX;
    uint64_t pieces = 0;
    put(sh->session->report, "actors", json_object_new_object());
    for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        if (!load_player(sh, p))
            return false;
        pieces += p->entry->kind == IN_STRUCTURE ? pieces_of(p)->piece_count : 0;
        if (p->entry->is_visible && p->entry->kind == IN_STRUCTURE)
            grow_to_hold(&box, p);
    }
    put_count(sh->session->report, "pieces", pieces);
    sh->ground_height = has_key(&sh->scene.ground, "height") ? sh->scene.ground.height : fminf(box.min.y, 0);
    return true;
}

void free_cast(show *sh) {
    for (uint32_t i = 0; sh->has_begun && i < sh->scene.takes.count; i++) {
        brunt_recorder_destroy(sh->recordings[i].recorder);
        brunt_take_destroy(sh->recordings[i].take);
    }
    for (player *p = sh->players; sh->has_begun && p < sh->players + sh->scene.actors.count; p++) {
        brunt_take_destroy(p->played);
        brunt_masked_vat_destroy(p->baked);
        if (p->owns_blueprint)
            brunt_blueprint_destroy(p->blueprint);
        free_stamps(p);
        free_journal(p);
    }
}

void free_rack(rack *r) {
    for (costume *c = r->first; c; c = c->next) {
        brunt_car_mesh_destroy(c->car_mesh);
        brunt_proxy_destroy(c->proxy);
        brunt_vat_destroy(c->vat);
        if (c->garage)
            clear_garage(c->garage);
        if (c->wardrobe)
            clear_wardrobe(c->wardrobe);
        clear_session(&c->workshop);
    }
    pool_free(&r->memory);
}

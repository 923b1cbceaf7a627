// Simulates a scene, step by step.
#include "physics.h"
#include "report.h"
#include "scenes/performance.h"

#include <inttypes.h>
#include <stdlib.h>
#include <time.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// A piece may be a body and lie in a tile. Contacts are for those that move.
enum { SPARE_BODIES = 256, CONTACTS_PER_BODY = 64, SPARE_CONTACTS = 20000 };

brunt_physics *create_physics(const performance *run) {
    const show *sh = run->show;
    const scene *sc = &sh->scene;
    double pieces = SPARE_BODIES, moving = sc->actors.count;
    for (const player *p = sh->players; p < sh->players + sc->actors.count; p++) {
        double parts = is_car(p)         ? vehicle_of(p)->def->part_count
                       : is_character(p) ? ragdoll_of(p)->def->body_count
                                         : 0;
        pieces += has_pieces(p) ? 2.0 * pieces_of(p)->piece_count : parts;
        moving += parts / 4;
    }
    brunt_physics_def def = brunt_physics_def_default();
    def.max_bodies = (uint32_t)fmin(pieces, BRUNT_MAX_BODIES);
    def.max_contacts = (uint32_t)fmin(
        SPARE_CONTACTS + CONTACTS_PER_BODY * (moving + fmin(pieces, sc->budget.budget.bodies)), BRUNT_MAX_CONTACTS);
    def.iterations = sc->physics.iterations;
    def.gravity = sc->physics.gravity;
    def.tolerance = sc->physics.tolerance;
    def.push_out = sc->physics.push_out;
    def.tasks = sh->session->tasks;
    const brunt_physics_backend *backend = choose_physics(sh->session, sc->physics.engine);
    return backend ? brunt_physics_create(backend, &def, run->error) : NULL;
}

static bool create_world(performance *run) {
    const scene *sc = &run->show->scene;
    brunt_world_def world = brunt_world_def_default();
    world.timed = true;
    world.seed = sc->top.seed;
    world.budget = sc->budget.budget;
    return (run->physics = create_physics(run)) && (run->world = brunt_world_create(run->physics, &world, run->error));
}

// A puppet goes straight to its first pose, and to any that a loop brings it back to.
static bool pose_puppet(performance *run, player *p, double time) {
    double now = brunt_take_time(p->played, &p->play.playback, time),
           before = brunt_take_time(p->played, &p->play.playback, time - run->seconds);
    if (!brunt_take_pose(p->played, p->played_track, now, p->poses, run->error))
        return false;
    for (uint32_t i = 0; i < pieces_of(p)->piece_count; i++)
        p->poses[i] = combine(p->placement, p->poses[i]);
    return brunt_world_pose_puppet(run->world, p->actor, p->poses,
                                   time == 0 || (now - before) * p->play.playback.speed < 0, run->error);
}

static bool add_structure(performance *run, player *p) {
    const entry *e = p->entry;
    brunt_structure_def def = brunt_structure_def_default();
    def.blueprint = p->blueprint;
    def.pose = p->placement;
    def.velocity = first_velocity(e);
    def.spin = direction_of(e, e->spin);
    def.friction = e->friction;
    def.restitution = e->restitution;
    def.fragility = e->fragility;
    def.material = p->costume->workshop.settings.material;
    def.stress = e->has_stress;
    p->actor = (p->played ? brunt_world_add_puppet : brunt_world_add_structure)(run->world, &def, run->error);
    return p->actor.generation && (!p->played || pose_puppet(run, p, 0));
}

static brunt_actor_id target_of(const performance *run, const entry *e) {
    return e->about ? run->show->players[e->about->index].actor : (brunt_actor_id){0};
}

static brunt_field_def field_at(const performance *run, const entry *e, double time) {
    keyable v = values_at(e, time);
    const float strengths[] = {v.stress, v.acceleration, v.spin_up, 0, v.speed, v.speed};
    return (brunt_field_def){sizeof(brunt_field_def),
                             (brunt_field_kind)e->variety,
                             (brunt_field_shape)e->shape,
                             pose_of(e, &v),
                             v.radius,
                             from_glm(glms_vec3_scale(to_glm(v.size), 0.5f)),
                             (brunt_falloff)e->falloff,
                             strengths[e->variety],
                             direction_of(e, v.direction),
                             e->at,
                             e->duration,
                             target_of(run, e)};
}

static bool set_stage(performance *run) {
    show *sh = run->show;
    bool well =
        create_world(run) && open_wear(run) && open_decals(run) && open_effects(run) && arm_gunners(run) &&
        (!sh->scene.ground.is_solid || add_ground(run)) &&
        (run->fields = pool_alloc(&sh->session->memory, sh->scene.fields.count, sizeof *run->fields, run->error)) &&
        (run->joints = pool_alloc(&sh->session->memory, sh->scene.joints.count, sizeof *run->joints, run->error)) &&
        (run->controls = pool_alloc(&sh->session->memory, sh->scene.controls.count, sizeof *run->controls, run->error));
    for (player *p = sh->players; well && p < sh->players + sh->scene.actors.count; p++)
        well = is_car(p)         ? add_car(run, p)
               : is_character(p) ? add_character(run, p)
               : p->baked        ? add_baked(run, p)
                                 : !p->blueprint || add_structure(run, p) ||
                                mistake(p->entry->source, run->error, "%s", run->error->message);
    for (player *p = sh->players; well && p < sh->players + sh->scene.actors.count; p++)
        well = load_damage(run, p);
    for (const entry *e = sh->scene.fields.first; well && e; e = e->next) {
        brunt_field_def def = field_at(run, e, 0);
        well = (run->fields[e->index] = brunt_world_add_field(run->world, &def, run->error)).generation;
    }
    return well;
}

// A model that is not about its origin is the usual cause.
static void warn_of_a_miss(const performance *run, const entry *e) {
    const show *sh = run->show;
    vec3s from = to_glm(point_of(e, e->values.position)), to = has_key(e, "end") ? to_glm(point_of(e, e->end)) : from;
    vec3s low = glms_vec3_subs(glms_vec3_minv(from, to), e->values.radius),
          high = glms_vec3_adds(glms_vec3_maxv(from, to), e->values.radius);
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        brunt_box box = NO_BOX;
        if (!e->about || e->about == p->entry)
            grow_to_hold(&box, p);
        if (glms_vec3_min(glms_vec3_sub(glms_vec3_minv(high, to_glm(box.max)), glms_vec3_maxv(low, to_glm(box.min)))) >=
            0)
            return;
    }
    warn(sh->session, "The hit on line %u of %s reaches nothing. brunt info tells where a model lies.", e->source->line,
         e->source->file);
}

static bool land_hit(performance *run, const entry *e) {
    brunt_hit hit = {sizeof(brunt_hit),
                     (brunt_hit_kind)e->variety,
                     point_of(e, e->values.position),
                     point_of(e, e->end),
                     e->values.radius,
                     (brunt_falloff)e->falloff,
                     e->values.stress,
                     direction_of(e, e->impulse),
                     e->values.speed,
                     target_of(run, e),
                     (brunt_weapon_class)e->weapon,
                     e->depth};
    brunt_vec3 way = hit.impulse;
    brunt_trace trace;
    if (e->about && run->show->players[e->about->index].is_removed)
        return true;
    if (!has_key(e, "on"))
        return brunt_world_hit(run->world, &hit, run->error);
    if (!find_place(run, e, &way, &trace))
        return false;
    // It starts just outside the skin that was found, and reaches to the far side.
    hit.radius = figure_of(&run->show->players[e->about->index])->size / 100;
    hit.position = trace.point;
    hit.impulse = from_glm(glms_vec3_scale(to_glm(way), fmaxf(glms_vec3_norm(to_glm(hit.impulse)), 1e-6f)));
    return trace.entry.bone == BRUNT_NONE || brunt_world_hit(run->world, &hit, run->error);
}

static bool direct_player(performance *run, player *p, double end) {
    return p->is_removed               ? true
           : p->entry->kind == IN_BODY ? direct_body(run, p, end)
           : is_car(p)                 ? direct_car(run, p, end)
           : is_character(p)           ? direct_character(run, p, end)
                                       : !p->played || pose_puppet(run, p, end);
}

static bool land_cue(performance *run, const entry *e) {
    return (e->kind == IN_ACT     ? land_act
            : e->kind == IN_WOUND ? land_wound
            : e->kind == IN_THROW ? land_throw
            : e->kind == IN_DRAG  ? land_drag
                                  : land_direction)(run, e);
}

// What the timeline asks of the step that ends at a time.
static bool direct(performance *run, double end) {
    const scene *sc = &run->show->scene;
    bool well = true;
    for (uint32_t i = 0; well && i < sc->actors.count; i++)
        well = direct_player(run, &run->show->players[i], end);
    for (const entry *e; well && (e = next_due(run, sc->hits, run->last_hit, end));)
        well = land_hit(run, run->last_hit = e);
    for (const entry *e; well && (e = next_due(run, sc->acts, run->last_act, end));)
        well = land_cue(run, run->last_act = e);
    well = well && fade_directions(run, end) && direct_joints(run, end) && direct_controls(run, end) &&
           direct_grip(run) && place_viewer(run, end) && direct_effects(run, end);
    for (const entry *e = sc->fields.first; well && e; e = e->next) {
        if (!e->next_key || e->next_key->at > end)
            continue;
        brunt_field_def def = field_at(run, e, end);
        bool is_changing = false;
        for (const entry *change = e->next_key; change && change->at <= end; change = change->next_key)
            is_changing |= change->at + change->duration >= end - 2 * run->seconds;
        well = !is_changing || brunt_world_change_field(run->world, run->fields[e->index], &def, run->error);
    }
    return well;
}

static bool read_poses(performance *run) {
    show *sh = run->show;
    for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        brunt_body_state state;
        if (p->baked)
            read_baked(run, p);
        if (p->blueprint && p->entry->about && !brunt_world_get_poses(run->world, p->actor, p->poses, run->error))
            return false;
        if (!has_pieces(p) && !p->is_removed && !(is_car(p) ? read_car : read_character)(run, p))
            return false;
        if (!has_pieces(p) || !p->body.generation ||
            !brunt_physics_get_state(run->physics, p->body, &state, run->error))
            continue;
        run->hash = mix_hash(run->hash, &state.pose, sizeof state.pose);
        for (uint32_t i = 0; i < pieces_of(p)->piece_count; i++)
            p->poses[i] =
                combine(state.pose, (brunt_pose){brunt_fractured_piece(pieces_of(p), i)->center, {0, 0, 0, 1}});
    }
    return record_frame(sh) && read_wear(run) && read_decals(run) && read_effects(run) && sketch_step(run);
}

// Bodies move even in a step that finds too many contacts, so it is ended either way.
static bool step_world(performance *run) {
    if (!brunt_world_begin_step(run->world, run->seconds, run->error))
        return false;
    bool stepped = brunt_physics_step(run->physics, run->seconds, run->error) && place_surfaces(run);
    return brunt_world_end_step(run->world, stepped ? run->error : NULL) && stepped;
}

static void wait_until(double ms) {
    double left = ms - now_ms();
    if (left > 0)
        nanosleep(&(struct timespec){0, (long)(1e6 * fmin(left, 999))}, NULL);
}

bool take_step(performance *run) {
    double end = (run->step + 1.0) / run->show->scene.physics.step_rate;
    for (const entry *e = run->last_hit; (e = next_due(run, run->show->scene.hits, e, end));)
        if (!has_key(e, "on"))
            warn_of_a_miss(run, e);
    double began = now_ms();
    if (!direct(run, end) || !step_world(run))
        return run->error->code == BRUNT_ERROR_PHYSICS &&
               refuse(run->error, run->error->code,
                      "The physics cannot step so dense a heap. Lower the budget's \"bodies\". (%s)",
                      run->error->message);
    double elapsed = now_ms() - began;
    const brunt_world_stats *stats = brunt_world_get_stats(run->world);
    for (int system = 0; system < BRUNT_SYSTEMS; system++)
        run->system_ms[system] += 1e3 * stats->seconds[system];
    run->total_ms += run->last_ms = elapsed;
    run->longest_ms = fmax(run->longest_ms, elapsed);
    run->most_bodies = stats->bodies > run->most_bodies ? stats->bodies : run->most_bodies;
    run->most_debris = stats->debris > run->most_debris ? stats->debris : run->most_debris;
    bool well = read_poses(run);
    run->show->crew.steps = ++run->step;
    return well;
}

uint64_t hash_performance(const performance *run) {
    return brunt_world_hash(run->world) ^ run->hash;
}

static void report_performance(const performance *run) {
    session *s = run->show->session;
    const brunt_world_stats *stats = brunt_world_get_stats(run->world);
    double steps = fmax(stats->steps - run->first_step, 1);
    report_steps(s->report, hash_performance(run), stats->steps, run->total_ms * stats->steps / steps, run->longest_ms);
    json_object *systems = put(s->report, "system_ms", json_object_new_object());
    for (int system = 0; system < BRUNT_SYSTEMS; system++)
        put_milliseconds(systems, brunt_system_name((brunt_system)system), run->system_ms[system] / steps);
    json_object *events = put(s->report, "events", json_object_new_object());
    for (int kind = 0; kind < BRUNT_EVENT_KINDS; kind++)
        put_count(events, brunt_event_name((brunt_event_kind)kind), stats->events[kind]);
    put_count(s->report, "most_bodies", run->most_bodies);
    put_count(s->report, "most_debris", run->most_debris);
    put_count(s->report, "stress_solves", stats->solves);
    put_count(s->report, "refused_bodies", brunt_physics_get_stats(run->physics)->refused_bodies);
    bool is_at_rest = stats->bodies + stats->debris == 0, has_structure = false;
    for (const player *p = run->show->players; p < run->show->players + run->show->scene.actors.count; p++) {
        is_at_rest &= has_pieces(p) || p->outcome.is_asleep;
        has_structure |= p->blueprint != NULL;
    }
    put(s->report, "at_rest", json_object_new_boolean(is_at_rest));
    report_joints(run);
    report_shards(run);
    report_weapons(run);
    report_decals(run->show);
    say(s, "Simulated %.1f s in %u steps: %.2f ms each, and %.1f ms at most.", stats->time, stats->steps,
        run->total_ms / steps, run->longest_ms);
    if (has_structure)
        say(s, "%" PRIu64 " breaks. At most %u bodies and %u pieces of debris moved at once, and %u still do.",
            stats->events[BRUNT_EVENT_BREAK], run->most_bodies, run->most_debris, stats->bodies + stats->debris);
    const entry *late = next_due(run, run->show->scene.hits, run->last_hit, INFINITY);
    if (late)
        warn(s, "The hit on line %u comes after the end. Raise \"duration\".", late->source->line);
}

// The system takes longer to hand over fresh pages than a pane takes to shatter into them. So, as a game would, the
// heap is grown before the first step, and is not given back.
static void reserve_heap(const show *sh) {
#ifdef __GLIBC__
    const size_t page = 4096, for_each = 3 << 19, most = 24 << 20; // bytes. Larger blocks would not come from the heap.
    enum { MOST_BLOCKS = 8 };
    volatile char *blocks[MOST_BLOCKS] = {0};
    size_t wanted = 0;
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++)
        wanted += is_worn(sh, p) ? for_each : 0;
    mallopt(M_MMAP_THRESHOLD, (int)(most + page));
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    for (size_t i = 0; i < MOST_BLOCKS && i * most < wanted; i++) {
        blocks[i] = malloc(most);
        for (size_t at = 0; blocks[i] && at < most; at += page)
            blocks[i][at] = 0;
    }
    for (size_t i = 0; i < MOST_BLOCKS; i++)
        free((void *)blocks[i]);
#endif
}

bool open_performance(performance *run, show *sh) {
    const scene *sc = &sh->scene;
    *run = (performance){sh, &sh->session->error, .seconds = 1 / sc->physics.step_rate,
                         .step_count = (uint32_t)fmax(1, round((double)sc->top.duration * sc->physics.step_rate))};
    bool well = set_stage(run) && restore_state(run) && start_takes(sh);
    uint64_t restored_hash = run->hash;
    well = well && read_poses(run);
    // Takes keep the scene's clock, so they hold the restored pose up to its time.
    run->hash = sh->session->settings.restore ? restored_hash : run->hash;
    for (uint32_t frame = 0; well && frame < run->step; frame++)
        well = record_frame(sh);
    reserve_heap(sh);
    return well;
}

void close_performance(performance *run) {
    brunt_world_destroy(run->world);
    brunt_physics_destroy(run->physics);
}

bool perform(show *sh) {
    performance run;
    bool well = open_performance(&run, sh);
    well = well && save_if_due(&run);
    for (double began = now_ms() - 1e3 * run.step * run.seconds; well && run.step < run.step_count;) {
        wait_until(sh->session->settings.real_time ? began + 1e3 * run.step * run.seconds : 0);
        well = show_progress(sh->session, "Simulating", (double)run.step / run.step_count) && take_step(&run) &&
               save_if_due(&run);
    }
    well = well && save_damage(&run) && finish_takes(sh);
    if (well) {
        report_performance(&run);
        report_takes(sh);
    }
    close_performance(&run);
    return well && report_effects(sh);
}

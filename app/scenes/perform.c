// Simulates a scene, step by step.
#include "report.h"
#include "scenes/performance.h"

#include <inttypes.h>
#include <time.h>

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

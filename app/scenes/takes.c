// Records a scene's takes, all at once.
#include "report.h"
#include "scenes/show.h"

static bool start_take(show *sh, const entry *take) {
    session *s = sh->session;
    recorded *r = &sh->recordings[take->index];
    brunt_recorder_def def = brunt_recorder_def_default();
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++)
        def.track_count += p->entry->about == take;
    brunt_track_def *tracks = pool_alloc(&s->memory, def.track_count, sizeof *tracks, &s->error);
    if (!tracks || !(r->poses = pool_alloc(&s->memory, def.track_count, sizeof(void *), &s->error)))
        return false;
    uint32_t count = 0;
    for (player *p = sh->players; p < sh->players + sh->scene.actors.count; p++) {
        if (p->entry->about != take)
            continue;
        tracks[count] = track_of(p);
        r->poses[count] = p->poses;
        p->track = count++;
    }
    def.tracks = tracks;
    def.frame_rate = sh->scene.physics.step_rate;
    def.tolerance = take->tolerance;
    return (r->recorder = brunt_recorder_create(&def, &s->error)) ||
           mistake(take->source, &s->error, "%s", s->error.message);
}

bool start_takes(show *sh) {
    EACH (take, sh->scene.takes) {
        if (!start_take(sh, take))
            return false;
    }
    return true;
}

bool record_frame(show *sh) {
    for (const recorded *r = sh->recordings; r < sh->recordings + sh->scene.takes.count; r++)
        if (!brunt_recorder_add_frame(r->recorder, r->poses, &sh->session->error))
            return false;
    return true;
}

void report_take(session *s, const char *name, const brunt_take *take, json_object *report) {
    uint64_t pieces = 0;
    for (uint32_t i = 0; i < take->track_count; i++)
        pieces += brunt_take_track(take, i)->piece_count;
    uint64_t raw = pieces * take->frame_count * sizeof(brunt_pose);
    put_count(report, "tracks", take->track_count);
    put_count(report, "pieces", pieces);
    put_count(report, "frames", take->frame_count);
    put_float(report, "fps", take->frame_rate);
    put_count(report, "bytes", take->byte_count);
    put_count(report, "raw_bytes", raw);
    put_float(report, "worst_error_mm", 1000 * take->worst_error);
    if (s)
        say(s, "%s: a take of %.1f s in %.1f kB, %.0f times smaller than its poses, and within %.2g mm of them", name,
            take->duration, (double)take->byte_count / 1000, (double)raw / (double)take->byte_count,
            1000 * take->worst_error);
}

bool finish_takes(show *sh) {
    bool well = true;
    for (recorded *r = sh->recordings; well && r < sh->recordings + sh->scene.takes.count; r++) {
        if (r->take && r->take->frame_count > sh->crew.steps)
            continue;
        brunt_take_destroy(r->take);
        well = (r->take = brunt_recorder_finish(r->recorder, &sh->session->error));
    }
    for (uint32_t i = 0; well && i < sh->scene.actors.count; i++)
        well = finish_journal(sh, &sh->players[i], sh->crew.steps);
    return well;
}

void report_takes(show *sh) {
    session *s = sh->session;
    json_object *takes = put(s->report, "takes", json_object_new_object());
    EACH (e, sh->scene.takes) {
        report_take(sh->scene.outputs.takes ? s : NULL, e->name, sh->recordings[e->index].take,
                    put(takes, e->name, json_object_new_object()));
    }
}

// A scene's cars once it has been simulated: their poses from the takes, their figures, and their files.
#include "report.h"
#include "scenes/show.h"

#include "brunt/export.h"
#include "brunt/files.h"

#include <stdlib.h>
#include <string.h>

static bool add_key(player *p, const entry *e, brunt_car_channel channel, uint32_t index, float value) {
    uint32_t place = p->key_count++;
    for (; place && p->keys[place - 1].time > e->at + p->entry->delay; place--)
        p->keys[place] = p->keys[place - 1];
    p->keys[place] = (brunt_car_key){e->at + p->entry->delay, channel, index, value};
    return index != BRUNT_NONE;
}

static bool read_layer_key(player *p, const entry *e, brunt_error *error) {
    const brunt_vehicle_def *def = vehicle_of(p)->def;
    const node *sensor = member(e->source, "sensor"), *part = member(e->source, "part");
    if (!sensor != !has_key(e, "depth") || !part != !has_key(e, "swing"))
        return mistake(e->source, error,
                       "\"sensor\" goes with \"depth\", and \"part\" with \"swing\". Give both of a pair.");
    for (uint32_t axis = 0; axis < 3; axis++) {
        if (has_key(e, "position"))
            add_key(p, e, BRUNT_CHANNEL_MOVE, axis, to_glm(e->values.position).raw[axis]);
        if (has_key(e, "rotation"))
            add_key(p, e, BRUNT_CHANNEL_TURN, axis, to_glm(e->values.rotation).raw[axis]);
    }
    return (!sensor || add_key(p, e, BRUNT_CHANNEL_DENT, find_sensor(def, sensor, error), e->depth)) &&
           (!part || add_key(p, e, BRUNT_CHANNEL_SWING, find_part(def, part, error), e->swing));
}

bool read_layer(show *sh, player *p) {
    enum { MOST_IN_ONE = 8 };
    session *s = sh->session;
    const node *list = member(p->entry->source, "layer");
    bool well = !list || (p->keys = pool_alloc(&s->memory, list->count + 1, MOST_IN_ONE * sizeof *p->keys, &s->error));
    for (const node *n = list ? list->first : NULL; well && n; n = n->next) {
        entry e = default_entry(IN_LAYER);
        well = read_entry(n, &e, &s->memory, &s->error) && read_layer_key(p, &e, &s->error);
    }
    return well;
}

bool car_pose_at(const show *sh, const player *p, double time, brunt_car_pose *pose, brunt_error *error) {
    return sample_poses(sh, p, time, p->poses, error) && brunt_car_unpack(vehicle_of(p), p->poses, pose, error) &&
           brunt_car_add_keys(vehicle_of(p), pose, p->keys, p->key_count, time, error);
}

static void report_rig(const brunt_rig *rig, json_object *report) {
    put_count(report, "updates", rig->updates);
    put_count(report, "lazy_updates", rig->lazy_updates);
    for (uint32_t face = 0; face < BRUNT_FACES; face++) {
        json_object *name = json_word(FACE_WORDS, face),
                    *own = put(report, json_object_get_string(name), json_object_new_object());
        put_count(own, "evaluations", rig->sections[face].evaluations);
        put_count(own, "cache_hits", rig->sections[face].cache_hits);
        put_milliseconds(own, "ms", 1000 * rig->sections[face].seconds);
        json_object_put(name);
    }
}

// Returns the deepest face's.
static float report_crush(const brunt_rig *rig, const brunt_car_mesh *mesh, json_object *report) {
    json_object *faces = put(report, "crush", json_object_new_object());
    float deepest = 0;
    for (uint32_t face = 0; face < BRUNT_FACES; face++) {
        json_object *name = json_word(FACE_WORDS, face);
        float crush = roundf(1e4f * brunt_rig_crush(rig, mesh, (brunt_face)face)) / 1e4f;
        put_float(faces, json_object_get_string(name), crush);
        deepest = fmaxf(deepest, crush);
        json_object_put(name);
    }
    put_float(report, "crush_m", deepest);
    return deepest;
}

static uint32_t report_parts(const brunt_vehicle_def *def, const brunt_car_pose *pose, brunt_part_phase phase,
                             json_object *list) {
    for (uint32_t i = 0; i < def->part_count; i++)
        if (pose->parts[i].phase == phase)
            json_object_array_add(list, json_text(def->parts[i].name));
    return (uint32_t)json_object_array_length(list);
}

static void report_wreck(show *sh, const player *p, const brunt_rig *rig, const brunt_car_pose *pose,
                         json_object *report) {
    const car_outcome *o = &p->outcome;
    const brunt_vehicle_def *def = rig->vehicle->def;
    float crush = report_crush(rig, p->costume->car_mesh, report);
    json_object *dents = put(report, "dents", json_object_new_object());
    float deepest = 0;
    for (uint32_t i = 0; i < def->sensor_count; i++) {
        if (pose->dents[i].depth > 0)
            put_float(dents, def->sensors[i].name, roundf(1e3f * pose->dents[i].depth) / 1e3f);
        deepest = fmaxf(deepest, pose->dents[i].depth);
    }
    put_count(report, "wheels", def->wheel_count);
    put(report, "disabled", json_object_new_boolean(o->is_disabled));
    put(report, "rolled_over", json_object_new_boolean(o->has_rolled));
    put(report, "lost_control", json_object_new_boolean(o->lost_control));
    put_float(report, "rebound", o->fastest > 1 ? o->fastest_back / o->fastest : 0);
    put(report, "position", json_point(pose->body.position));
    uint32_t hinged = report_parts(def, pose, BRUNT_PHASE_HINGED, put(report, "hanging", json_object_new_array()));
    uint32_t lost = report_parts(def, pose, BRUNT_PHASE_LOOSE, put(report, "lost", json_object_new_array()));
    report_rig(rig, put(report, "rig", json_object_new_object()));
    if (crush > 0 || hinged + lost || o->has_rolled)
        say(sh->session, "%s: crushed by %.2f m, with a dent of %.2f m%s%s. Parts hanging: %u. Lost: %u.",
            p->entry->name, crush, deepest, o->has_rolled ? ", rolled over" : "", o->is_disabled ? ", disabled" : "",
            hinged, lost);
    else if (is_subject(sh, p))
        say(sh->session, "%s: no lasting damage.", p->entry->name);
}

// The figures are of the take as it replays through the rig, which is what the files hold.
bool report_car(show *sh, player *p) {
    session *s = sh->session;
    const brunt_take *take = sh->recordings[p->entry->about->index].take;
    brunt_rig_def def = brunt_rig_def_default();
    def.timed = true;
    brunt_car_pose pose;
    brunt_rig *rig = brunt_rig_create(vehicle_of(p), &def, &s->error);
    bool well = rig && (p->costume->car_mesh || (p->costume->car_mesh = brunt_car_mesh_create(
                                                     vehicle_of(p), BRUNT_LAYER_EXTERIOR, 0, true, NULL, &s->error)));
    for (uint32_t frame = 0; well && (frame == 0 || frame < take->frame_count); frame++)
        well = car_pose_at(sh, p, frame / (double)take->frame_rate, &pose, &s->error) &&
               brunt_rig_update(rig, &pose, &s->error);
    json_object *own = report_for(sh, "cars", p);
    if (well)
        report_wreck(sh, p, rig, &pose, own);
    raise_report(sh, p, own);
    brunt_rig_destroy(rig);
    return well;
}

static bool export_animation(show *sh, const player *p, brunt_exporter *exporter, const char *path) {
    brunt_error *error = &sh->session->error;
    float rate = sh->scene.outputs.frame_rate;
    uint32_t count = (uint32_t)ceilf(sh->recordings[p->entry->about->index].take->duration * rate - 1e-3f) + 1;
    brunt_car_pose *poses = calloc(count, sizeof *poses);
    bool well = poses || refuse(error, BRUNT_ERROR_MEMORY, "Out of memory. Lower the outputs' \"fps\".");
    for (uint32_t frame = 0; well && poses && frame < count; frame++)
        well = car_pose_at(sh, p, frame / (double)rate, &poses[frame], error);
    well = well && brunt_export_car_animation(exporter, vehicle_of(p), poses, count, rate, path, error);
    free(poses);
    return well;
}

static json_object *describe(const player *p, const char *folder) {
    return describe_vehicle(p->costume->garage, folder);
}

bool export_car(show *sh, player *p) {
    session *s = sh->session;
    const entry *asked = &sh->scene.outputs;
    if (!asked->assets && !asked->animation)
        return true;
    brunt_car_pose last;
    const brunt_marks *marks = is_worn(sh, p) ? marks_at(p, INFINITY) : NULL, blank = {p->costume->proxy};
    brunt_exporter *exporter = brunt_exporter_create(&p->costume->garage->model, NULL, &s->tasks, &s->error);
    bool well = exporter && brunt_make_folder(staged(sh, actor_file(sh, p, "").text).text, &s->error);
    if (well && asked->assets && (p->owns_costume || is_subject(sh, p)))
        well = export_rig(sh, p, "vehicle.json", describe) &&
               brunt_export_car(exporter, vehicle_of(p), NULL, marks ? &blank : NULL,
                                staged(sh, actor_file(sh, p, "intact.glb").text).text, &s->error);
    if (well && asked->assets)
        well = car_pose_at(sh, p, sh->scene.top.duration + 1, &last, &s->error) &&
               brunt_export_car(exporter, vehicle_of(p), &last, marks,
                                staged(sh, actor_file(sh, p, "wreck.glb").text).text, &s->error);
    if (well && asked->animation)
        well = export_animation(sh, p, exporter, staged(sh, actor_file(sh, p, "animation.glb").text).text);
    brunt_exporter_destroy(exporter);
    return well;
}

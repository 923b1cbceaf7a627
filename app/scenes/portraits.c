// A scene's characters once it has been simulated: their figures, their files, and how the film draws them.
#include "loading.h"
#include "report.h"
#include "scenes/show.h"

#include "brunt/export.h"
#include "brunt/files.h"

#include <stb_image.h>
#include <stdlib.h>

enum { MAP_SIZE = 1024 };

static const float POOR_TRACKING = 10; // degrees

// s after the last blow, or null.
static json_object *time_after(const acting *a, bool happened, double time) {
    return happened ? json_float((float)(round(1000 * fmax(time - a->last_hit, 0)) / 1000)) : NULL;
}

// As brunt_export_character chooses it.
static uint32_t uv_set_of(const brunt_rest_map *map) {
    uint32_t set = 0;
    while (map->is_generated && set < BRUNT_MAX_UV_SETS - 1 && map->figure->model->mesh.uvs[set].data)
        set++;
    return set;
}

void report_character(show *sh, const player *p) {
    const acting *a = &p->acting;
    json_object *own = report_for(sh, "characters", p);
    float tracking = glm_deg((float)sqrt(a->squares / fmax(a->tracked_steps, 1)));
    put_count(own, "bodies", ragdoll_of(p)->def->body_count);
    put_float(own, "mass_kg", roundf(10 * ragdoll_of(p)->mass) / 10);
    put_float(own, "tracking_deg", tracking);
    put_float(own, "peak_deg", glm_deg(a->peak));
    put_float(own, "joint_gap_m", a->gap);
    put_count(own, "wounds", a->scar_count);
    if (sh->scene.outputs.saves_wounds)
        put_count(own, "wounds_uv_set", uv_set_of(p->costume->wardrobe->map));
    put(own, "down", json_object_new_boolean(a->is_down));
    put(own, "recovered_after", time_after(a, a->is_back && a->first_hit < INFINITY, a->strayed));
    put(own, "rested_after", time_after(a, p->outcome.is_asleep, a->rested));
    put(own, "position", json_point(p->acting.last_place));
    raise_report(sh, p, own);
    if (!is_subject(sh, p))
        return;
    say(sh->session, "%s: tracked within %.1f degrees, and reeled by up to %.0f. Wounds: %u.", p->entry->name, tracking,
        glm_deg(a->peak), a->scar_count);
    if (p->outcome.is_asleep || (a->is_back && a->first_hit < INFINITY))
        say(sh->session, "It was %s %.1f s after the %s.", p->outcome.is_asleep ? "at rest" : "back on its animation",
            fmax((p->outcome.is_asleep ? a->rested : a->strayed) - a->last_hit, 0),
            a->scar_count ? "last hit" : "last disturbance");
    else if (a->first_hit < INFINITY)
        say(sh->session, "It had not recovered by the end.");
    if (tracking > POOR_TRACKING)
        warn(sh->session,
             "It strayed from its clip before any hit. Check its up axis, and the limits in ragdoll.json.");
}

static bool splat(brunt_canvas *canvas, const acting *a, const scar *s, brunt_error *error) {
    enum { SIZE = 128 };
    static uint8_t own_pixels[BRUNT_STAMPS * SIZE * SIZE * 4];
    if (s->def.shape == BRUNT_WOUND_STAMP && !a->stamps.pixels)
        brunt_standard_stamps(SIZE, own_pixels);
    return brunt_canvas_splat(canvas, &s->def,
                              a->stamps.pixels ? &a->stamps : &(brunt_image){"", BRUNT_STAMPS * SIZE, SIZE, own_pixels},
                              error);
}

// Live wounds are painted too, unless they have healed by the end.
static bool export_wounds(show *sh, const player *p, brunt_exporter *exporter, const brunt_rest_map *map) {
    brunt_error *error = &sh->session->error;
    brunt_canvas *canvas = brunt_canvas_create(map, NULL, error);
    bool well = canvas;
    for (const scar *s = p->acting.first_scar; well && s; s = s->next)
        well = (!s->is_painted && s->time + s->def.healing <= sh->scene.top.duration) ||
               splat(canvas, &p->acting, s, error);
    well = well && brunt_export_canvas(exporter, canvas, staged(sh, actor_file(sh, p, WOUNDS_FILE).text).text, error) &&
           brunt_export_rest_map(exporter, map, staged(sh, actor_file(sh, p, REST_MAP_FILE).text).text, error);
    brunt_canvas_destroy(canvas);
    return well;
}

// With a map, its wounds go beside it.
static bool export_clip(show *sh, const player *p, const brunt_rest_map *map) {
    session *s = sh->session;
    const brunt_take *take = sh->recordings[p->entry->about->index].take;
    float rate = sh->scene.outputs.frame_rate;
    size_t count = (size_t)ceilf(take->duration * rate - 1e-3f) + 1, bones = figure_of(p)->bone_count;
    brunt_pose *poses = calloc(count, bones * sizeof *poses);
    brunt_exporter *exporter = poses ? brunt_exporter_create(figure_of(p)->model, NULL, &s->tasks, &s->error) : NULL;
    bool well =
        poses ? exporter != NULL : refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory. Lower the outputs' \"fps\".");
    for (size_t frame = 0; well && frame < count; frame++)
        well = brunt_take_pose(take, p->track, (double)frame / rate, poses + frame * bones, &s->error);
    file_path path = staged(sh, actor_file(sh, p, "animation.glb").text);
    well = well &&
           brunt_export_character(exporter, figure_of(p), map, poses, (uint32_t)count, rate, path.text, &s->error) &&
           (!map || export_wounds(sh, p, exporter, map));
    brunt_exporter_destroy(exporter);
    free(poses);
    return well;
}

static json_object *describe(const player *p, const char *folder) {
    return describe_ragdoll(p->costume->wardrobe, folder);
}

bool export_character(show *sh, const player *p) {
    const entry *asked = &sh->scene.outputs;
    bool assets = asked->assets && (p->owns_costume || is_subject(sh, p));
    bool has_clip = asked->animation || asked->saves_wounds;
    return !(assets || has_clip) ||
           (brunt_make_folder(staged(sh, actor_file(sh, p, "").text).text, &sh->session->error) &&
            (!assets || export_rig(sh, p, "ragdoll.json", describe)) &&
            (!has_clip || export_clip(sh, p, asked->saves_wounds ? p->costume->wardrobe->map : NULL)));
}

bool prepare_canvas(show *sh, const player *p) {
    wardrobe *w = p->costume->wardrobe;
    bool is_needed = sh->scene.outputs.saves_wounds;
    EACH (e, sh->scene.acts) {
        is_needed |= e->about == p->entry && e->is_painted;
    }
    if (!is_needed || w->map)
        return true;
    p->costume->drawable = NULL; // It must be uploaded with its map.
    return (w->map = brunt_rest_map_create(w->figure, MAP_SIZE, NULL, &sh->session->error));
}

bool read_stamps(show *sh, player *p) {
    brunt_image *image = &p->acting.stamps;
    int width = 0, height = 0;
    if (!p->entry->stamps)
        return true;
    brunt_error *error = &sh->session->error;
    if (!(image->pixels = load_noted_image(p->entry->stamps, 4, &width, &height, error)))
        return mistake(source_of(p->entry, "stamps"), error, "%s", error->message);
    *image = (brunt_image){"stamps", (uint32_t)width, (uint32_t)height, image->pixels};
    return width >= height ||
           mistake(source_of(p->entry, "stamps"), error,
                   "\"%s\" cannot be read as a row of squares. Give a PNG or a JPEG that is no taller than it is wide.",
                   p->entry->stamps);
}

void free_stamps(player *p) {
    stbi_image_free((void *)p->acting.stamps.pixels);
}

bool open_portrait(player *p, brunt_renderer *renderer, brunt_error *error) {
    const wardrobe *w = p->costume->wardrobe;
    p->acting.painted = 0;
    return (p->acting.wounds = brunt_wounds_create(w->figure, NULL, error)) &&
           (!w->map || (p->acting.canvas = brunt_canvas_create(w->map, NULL, error))) &&
           (p->costume->drawable || (p->costume->drawable = brunt_upload_figure(renderer, w->figure, w->map, error)));
}

void close_portrait(player *p) {
    brunt_wounds_destroy(p->acting.wounds);
    brunt_canvas_destroy(p->acting.canvas);
    p->acting.wounds = NULL;
    p->acting.canvas = NULL;
}

static bool paint(acting *a, const scar *s, brunt_error *error) {
    a->painted++;
    return splat(a->canvas, a, s, error);
}

// The film may go back and forth, so the wounds are made again for each picture.
bool age_wounds(player *p, double time, uint64_t *hash, brunt_error *error) {
    acting *a = &p->acting;
    uint32_t due = 0, seen = 0;
    for (const scar *s = a->first_scar; s; s = s->next)
        due += s->is_painted && s->time <= time;
    if (due < a->painted) {
        brunt_canvas_clear(a->canvas);
        a->painted = 0;
    }
    brunt_wounds_clear(a->wounds);
    for (const scar *s = a->first_scar; s; s = s->next)
        if (s->time <= time && !(s->is_painted ? seen++ < a->painted || paint(a, s, error)
                                               : brunt_wounds_add(a->wounds, &s->def, s->time, error) != BRUNT_NONE))
            return false;
    brunt_wounds_update(a->wounds, time);
    *hash = mix_hash(*hash + due, &time, a->wounds->count ? sizeof time : 0);
    return true;
}

bool draw_portrait(const player *p, brunt_renderer *renderer, brunt_error *error) {
    const acting *a = &p->acting;
    brunt_figure_look look = {sizeof look, a->wounds, a->painted ? a->canvas : NULL,
                              a->stamps.pixels ? &a->stamps : NULL,
                              has_key(p->entry, "color") ? &p->entry->color : NULL};
    return brunt_draw_figure(renderer, p->costume->drawable, p->poses, &look, error);
}

// An actor's surface, apart from its simulation: its proxy, its figures, its files, and how the film draws it.
#include "report.h"
#include "scenes/show.h"

#include <string.h>

bool is_worn(const show *sh, const player *p) {
    const entry *e = p->entry;
    return sh->scene.wear.has_marks && e->is_visible &&
           (is_car(p) ? e->has_marks : e->kind == IN_BODY && (e->has_marks || e->droplets || has_key(e, "glass")));
}

static brunt_substance glass_of(const entry *e) {
    return has_key(e, "glass") ? (brunt_substance)(BRUNT_SUBSTANCE_TEMPERED + e->glass) : BRUNT_SUBSTANCE_PLATE;
}

// A box of glass that stands on its edge is a window. Any other shape is solid, so that things can rest on it.
static bool is_window(const entry *e) {
    const float thickest = 0.05f; // m
    return has_key(e, "glass") && e->shape == SHAPE_BOX && fminf(e->values.size.x, e->values.size.z) <= thickest;
}

bool has_open_panes(const player *p) {
    return p->costume->substances && (p->entry->path || is_window(p->entry)) &&
           p->entry->motion != BRUNT_BODY_DYNAMIC && glass_of(p->entry) != BRUNT_SUBSTANCE_LAMINATED;
}

static brunt_panels panels_of(const player *p) {
    return (brunt_panels){p->costume->workshop.model->mesh, .substances = p->costume->substances};
}

static bool guess_substances(show *sh, const player *p) {
    const brunt_model *model = p->costume->workshop.model;
    uint8_t *substances = p->costume->substances =
        pool_alloc(&sh->rack->memory, model->mesh.triangle_count, 1, &sh->session->error);
    if (!substances)
        return false;
    // A model with no glass of its own is taken to be all glass.
    p->costume->is_glazed =
        !brunt_guess_substances(model, glass_of(p->entry), substances) && has_key(p->entry, "glass");
    if (p->costume->is_glazed)
        memset(substances, (int)glass_of(p->entry), model->mesh.triangle_count);
    for (uint32_t t = 0; t < model->mesh.triangle_count && !p->entry->has_marks; t++)
        substances[t] = substances[t] == BRUNT_SUBSTANCE_METAL ? BRUNT_SUBSTANCE_PLAIN : substances[t];
    return true;
}

bool make_proxy(show *sh, player *p) {
    session *s = sh->session;
    costume *c = p->costume;
    brunt_proxy_def def = brunt_proxy_def_default();
    def.map_size = sh->scene.wear.width;
    if (!is_worn(sh, p) || c->proxy)
        return true;
    if (is_car(p)) {
        c->proxy = brunt_vehicle_proxy(vehicle_of(p), &def, &s->error);
    } else if (guess_substances(sh, p)) {
        brunt_panels panels = panels_of(p);
        c->proxy = brunt_proxy_create(&panels, &def, &s->error);
    }
    return c->proxy ||
           mistake(source_of(s->error.code == BRUNT_ERROR_ARGUMENT ? &sh->scene.wear : p->entry, "map_size"), &s->error,
                   "%s", s->error.message);
}

static void report_map(const brunt_marks *m, json_object *own) {
    uint32_t most[2] = {0}, scratched = 0;
    for (size_t i = 0; m->pixels && i < (size_t)m->proxy->map_size * m->proxy->map_size; i++) {
        for (size_t k = 0; k < 2; k++)
            most[k] = m->pixels[4 * i + k] > most[k] ? m->pixels[4 * i + k] : most[k];
        scratched += m->pixels[4 * i + 2] > 0;
    }
    put_float(own, "texel_m", m->proxy->texel);
    put_float(own, "compression", roundf(1e3f * BRUNT_FULL_STRAIN * (float)most[0] / UINT8_MAX) / 1e3f);
    put_float(own, "stretch", roundf(1e3f * BRUNT_FULL_STRAIN * (float)most[1] / UINT8_MAX) / 1e3f);
    put_float(own, "scratched_m2", roundf(1e3f * (float)scratched * m->proxy->texel * m->proxy->texel) / 1e3f);
    json_object *paints = put(own, "paints", json_object_new_array());
    for (uint32_t i = 1; i < m->paint_count; i++)
        json_object_array_add(paints, json_point(m->paints[i]));
}

void report_marks(show *sh, player *p) {
    const brunt_marks *m = marks_at(p, INFINITY);
    json_object *own = report_for(sh, "surfaces", p);
    uint32_t holes = 0, broken = 0, cracked = 0, shards = 0;
    uint64_t webs = 0;
    for (uint32_t i = 0; i < m->hole_count; i++) {
        holes += m->holes[i].bore > 0;
        webs |= m->holes[i].coat >= BRUNT_COAT_PANE ? (uint64_t)1 << ((int)m->holes[i].coat - BRUNT_COAT_PANE) : 0;
    }
    for (uint32_t i = 0; i < m->proxy->pane_count; i++) {
        broken += m->gone >> i & 1;
        cracked += webs >> i & 1;
    }
    for (const spill *s = p->wear.spills; s; s = s->next)
        shards += s->is_water ? 0 : s->shards.count;
    report_map(m, own);
    put_count(own, "holes", holes);
    put_count(own, "panes", m->proxy->pane_count);
    put_count(own, "panes_cracked", cracked);
    put_count(own, "panes_broken", broken);
    put_count(own, "shards", shards);
    put(own, "culled", json_object_new_boolean(p->wear.is_culled));
    if (!is_subject(sh, p))
        return;
    put(sh->session->report, "marks", json_object_get(own));
    if (cracked + broken)
        say(sh->session, "Of its %u panes, %u cracked and %u shattered, into %u shards.", m->proxy->pane_count, cracked,
            broken, shards);
}

static const brunt_material_set *upload_water(brunt_renderer *renderer, brunt_error *error) {
    brunt_material water = brunt_material_default();
    memcpy(water.base_color, (float[]){0.8f, 0.85f, 0.9f, 0.5f}, sizeof water.base_color);
    water.alpha = BRUNT_ALPHA_BLEND;
    water.metallic = 1;
    water.roughness = 0.25f;
    return brunt_upload_materials(
        renderer, &(brunt_model){.materials = (const brunt_material *[]){&water}, .material_count = 1}, error);
}

// Each of the model's materials becomes clear glass.
static const brunt_material_set *upload_glazed(const brunt_model *model, brunt_renderer *renderer, brunt_error *error) {
    brunt_material glass = brunt_material_default();
    memcpy(glass.base_color, (float[]){0.26f, 0.48f, 0.48f, 0.4f}, sizeof glass.base_color);
    glass.alpha = BRUNT_ALPHA_BLEND;
    glass.roughness = 0.05f;
    pool memory = {0};
    const brunt_material **list = pool_alloc(&memory, model->material_count, sizeof(void *), error);
    for (uint32_t i = 0; list && i < model->material_count; i++)
        list[i] = &glass;
    const brunt_material_set *set =
        list ? brunt_upload_materials(renderer,
                                      &(brunt_model){.materials = list, .material_count = model->material_count}, error)
             : NULL;
    pool_free(&memory);
    return set;
}

bool open_finish(player *p, brunt_renderer *renderer, brunt_error *error) {
    costume *c = p->costume;
    if (!is_car(p) && !c->drawable) {
        brunt_panels panels = panels_of(p);
        brunt_laid_mesh *mesh = brunt_proxy_lay_out(c->proxy, &panels, NULL, error);
        c->materials = !mesh          ? NULL
                       : c->is_glazed ? upload_glazed(c->workshop.model, renderer, error)
                                      : brunt_upload_materials(renderer, c->workshop.model, error);
        c->drawable = c->materials ? brunt_upload_laid_mesh(renderer, mesh, c->materials, error) : NULL;
        brunt_laid_mesh_destroy(mesh);
        if (!c->drawable)
            return false;
    }
    for (spill *s = p->wear.spills; s; s = s->next) {
        s->gpu = NULL;
        s->drawable = NULL;
    }
    return true;
}

static bool upload_spill(const player *p, spill *s, brunt_renderer *renderer, brunt_error *error) {
    const brunt_material_set *materials = s->is_water ? upload_water(renderer, error)
                                          : is_car(p) ? brunt_car_materials(p->costume->car_drawable)
                                                      : p->costume->materials;
    return materials && (s->drawable = brunt_upload_shards(renderer, &s->shards, materials, error));
}

static bool pose_spill(const show *sh, spill *s, double time, brunt_error *error) {
    const double slack = 1e-6; // s
    bool is_live = sh->viewing == VIEWING_LIVE;
    double age = time - s->first_frame / (double)sh->scene.physics.step_rate;
    s->age = fmax(age, 0);
    s->is_shown = s->frames && age >= -slack && (is_live ? s->seen_frame == sh->crew.steps : s->take && time <= s->end);
    if (s->is_shown && !is_live && !brunt_take_pose(s->take, 0, s->age, s->sampled, error))
        return false;
    float share = s->frames > 1 && s->first_frame + s->frames > sh->crew.steps ? share_of_step(sh, time) : 1;
    for (uint32_t i = 0; s->is_shown && i < s->shards.count; i++) {
        brunt_pose pose = !is_live    ? s->sampled[i]
                          : share < 1 ? between_poses(s->earlier[i], s->poses[i], share)
                                      : s->poses[i];
        s->drawn[i] = (brunt_shard_pose){pose.rotation, pose.position};
    }
    return true;
}

bool pose_finish(const show *sh, player *p, double time, uint64_t *hash, brunt_error *error) {
    marks_at(p, sh->viewing == VIEWING_LIVE ? INFINITY : time);
    *hash = mix_hash(*hash, &(double){p->wear.shown ? p->wear.shown->time : -1}, sizeof(double));
    for (spill *s = p->wear.spills; s; s = s->next) {
        if (!pose_spill(sh, s, time, error))
            return false;
        *hash = mix_hash(*hash, s->drawn,
                         s->is_shown && sh->viewing == VIEWING_FILM ? s->shards.count * sizeof *s->drawn : 0);
        *hash = mix_hash(*hash, &s->age, s->gpu ? sizeof s->age : 0);
    }
    return true;
}

static bool is_on(brunt_vec3 point, brunt_pose car, brunt_box bounds) {
    const float margin = 0.1f; // m
    brunt_quat q = car.rotation;
    vec3s at =
        glms_quat_rotatev((versors){{-q.x, -q.y, -q.z, q.w}}, glms_vec3_sub(to_glm(point), to_glm(car.position)));
    return glms_vec3_min(glms_vec3_minv(glms_vec3_sub(at, to_glm(bounds.min)), glms_vec3_sub(to_glm(bounds.max), at))) >
           -margin;
}

void hide_shards_on(player *p, brunt_pose car, brunt_box bounds) {
    const float out_of_sight = -1e5f; // m
    for (spill *s = p->wear.spills; s; s = s->next)
        for (brunt_shard_pose *shard = s->drawn; s->is_shown && shard < s->drawn + s->shards.count; shard++)
            if (is_on(shard->position, car, bounds))
                shard->position.y = out_of_sight;
}

brunt_pose marked_pose(const player *p, brunt_pose pose) {
    vec3s center = to_glm(brunt_fractured_piece(pieces_of(p), 0)->center);
    return combine(pose, (brunt_pose){from_glm(glms_vec3_negate(center)), {0, 0, 0, 1}});
}

bool draw_finish(const show *sh, const player *p, brunt_renderer *renderer, brunt_error *error) {
    for (spill *s = p->wear.spills; s; s = s->next)
        if (s->is_shown &&
            !((s->drawable || upload_spill(p, s, renderer, error)) &&
              (sh->scene.effects.uses_gpu && !s->is_water ? draw_on_gpu(sh, s, renderer, error)
                                                          : brunt_draw_shards(renderer, s->drawable, s->drawn, error))))
            return false;
    if (is_car(p))
        return true;
    brunt_pose pose = marked_pose(p, p->poses[0]);
    return brunt_draw_marked(renderer, p->costume->drawable, &pose, &p->wear.marks, error);
}

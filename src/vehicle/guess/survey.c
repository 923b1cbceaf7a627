#include "vehicle/guess/survey.h"

#include <stdio.h>
#include <string.h>

void br_open_survey(br_survey *v) {
    const brunt_model *model = v->model;
    v->s = br_load_bodywork(v->arena, model);
    uint32_t count = v->s.triangles.count, total = model->mesh.triangle_count;
    uint32_t *source_nodes = BR_ZEROED(v->arena, uint32_t, total);
    for (uint32_t n = 0; n < model->part_count; n++)
        for (uint32_t t = model->parts[n]->first_triangle;
             t < total && t - model->parts[n]->first_triangle < model->parts[n]->triangle_count; t++)
            source_nodes[t] = n;
    v->node_count = model->part_count ? model->part_count : 1;
    v->node_of = BR_NEW(v->arena, uint32_t, count);
    v->shell_of = BR_NEW(v->arena, uint32_t, count);
    v->parts = BR_ZEROED(v->arena, uint8_t, count);
    for (uint32_t t = 0; t < count; t++)
        v->node_of[t] = source_nodes[v->s.triangles.at[t].reverse];
    v->shell_count = br_number_shells(v->arena, &v->s, v->node_of, v->shell_of);
    v->nodes = br_group(v->arena, v->node_of, count, v->node_count);
    v->shells = br_group(v->arena, v->shell_of, count, v->shell_count);
    br_claim_part(v, "body", BRUNT_PART_BODY);
}

void br_note(br_survey *v, const char *format, ...) {
    if (v->note_count == BR_MOST_NOTES)
        return;
    char *note = BR_NEW(v->keep, char, BR_NOTE_SIZE);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(note, BR_NOTE_SIZE, format, arguments);
    va_end(arguments);
    v->notes[v->note_count++] = note;
}

const char *br_node_name(const br_survey *v, uint32_t triangle) {
    return v->model->part_count ? v->model->parts[v->node_of[triangle]]->name : "";
}

const brunt_material *br_material_of(const br_survey *v, uint32_t triangle) {
    static const brunt_material NAMELESS = {.name = ""};
    uint32_t material = v->s.triangles.at[triangle].material;
    return material < v->model->material_count ? v->model->materials[material] : &NAMELESS;
}

br_vec br_color_of(const br_survey *v, uint32_t triangle) {
    return br_color_at(v->model, &v->s, &v->s.triangles.at[triangle], br_splat(1 / 3.0));
}

static br_patch patch_of(const br_survey *v, br_groups groups, uint32_t group) {
    br_patch patch = {br_group_items(groups, group), br_group_size(groups, group), br_bounds_empty(), .name = ""};
    for (uint32_t i = 0; i < patch.count; i++) {
        const br_triangle *t = &v->s.triangles.at[patch.triangles[i]];
        if (v->parts[patch.triangles[i]])
            continue;
        br_vec vector = br_scale(br_triangle_vector(&v->s, t), 0.5);
        patch.area += br_length(vector);
        patch.shown = br_add(patch.shown, br_abs(vector));
        patch.name = br_node_name(v, patch.triangles[i]);
        for (int k = 0; k < 3; k++)
            patch.bounds = br_bounds_add(patch.bounds, br_corner(&v->s, t, k));
    }
    return patch;
}

br_patch br_node_patch(const br_survey *v, uint32_t node) {
    return patch_of(v, v->nodes, node);
}

br_patch br_shell_patch(const br_survey *v, uint32_t shell) {
    return patch_of(v, v->shells, shell);
}

uint32_t br_claim_part(br_survey *v, const char *name, brunt_part_kind kind) {
    enum { MOST_GUESSED_PARTS = 64 }; // The rest is for shards, and for the user.
    brunt_vehicle_def *def = v->def;
    for (uint32_t i = 0; i < def->part_count; i++)
        if (strcmp(def->parts[i].name, name) == 0)
            return i;
    if (def->part_count == MOST_GUESSED_PARTS)
        return 0;
    brunt_car_part *part = &def->parts[def->part_count];
    *part = (brunt_car_part){.kind = kind};
    (void)snprintf(part->name, sizeof part->name, "%s", name);
    return def->part_count++;
}

void br_give_triangle(br_survey *v, uint32_t triangle, uint32_t part) {
    brunt_part_kind kind = v->def->parts[part].kind;
    v->parts[triangle] = (uint8_t)part;
    v->s.triangles.at[triangle].flags |= kind == BRUNT_PART_IGNORED || kind == BRUNT_PART_ROTOR  ? BR_UNSEEN
                                         : kind == BRUNT_PART_WHEEL || kind == BRUNT_PART_MIRROR ? BR_APPENDAGE
                                                                                                 : 0;
}

void br_give_patch(br_survey *v, const br_patch *patch, uint32_t part) {
    for (uint32_t i = 0; i < patch->count; i++)
        if (!v->parts[patch->triangles[i]])
            br_give_triangle(v, patch->triangles[i], part);
}

void br_reframe(br_survey *v, const br_frame *frame, br_vec origin, double scale) {
    brunt_vehicle_def *def = v->def;
    br_frame so_far = br_car_axes(br_widen(def->forward), br_widen(def->up));
    def->origin = br_narrow(br_add_scaled(br_widen(def->origin), br_out_of_frame(&so_far, origin), 1 / def->scale));
    def->up = br_narrow(br_add(br_out_of_frame(&so_far, frame->axes[1]), br_splat(0))); // Adding 0 clears a -0.
    def->forward = br_narrow(br_add(br_out_of_frame(&so_far, frame->axes[2]), br_splat(0)));
    def->scale *= (float)scale;
    br_move_bodywork(&v->s, frame, origin, scale);
    for (brunt_wheel *w = def->wheels; w < def->wheels + def->wheel_count; w++) {
        w->center = br_narrow(br_scale(br_into_frame(frame, br_sub(br_widen(w->center), origin)), scale));
        w->radius *= (float)scale;
        w->width *= (float)scale;
    }
}

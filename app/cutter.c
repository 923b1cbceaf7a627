#include "cutter.h"

#include <stdlib.h>

// As a share of the model's middle side: the size of a built-in cutter that is given none.
static const float USUAL_BITE = 0.6f;

static vec3s point_of(const brunt_mesh *mesh, uint32_t vertex) {
    const float *p = brunt_stream_at(mesh->positions, 3, vertex);
    return (vec3s){{p[0], p[1], p[2]}};
}

void measure_mesh(const brunt_mesh *mesh, vec3s *center, vec3s *size) {
    vec3s low = glms_vec3_broadcast(INFINITY), high = glms_vec3_negate(low);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        low = glms_vec3_minv(low, point_of(mesh, v));
        high = glms_vec3_maxv(high, point_of(mesh, v));
    }
    *center = glms_vec3_center(low, high);
    *size = glms_vec3_sub(high, low);
}

// Where a shot at the middle of the surface lands, coming square to the broad side. Should it pass through an opening,
// the middle of the nearest triangle.
static vec3s middle_of_broad_side(const brunt_mesh *mesh, vec3s size) {
    vec3s middle = {0}, inward = {0}, best = {0};
    float area = 0, least = INFINITY;
    inward.raw[size.y < 0.5f * fminf(size.x, size.z) ? 1 : size.x < size.z ? 0 : 2] = -1;
    for (uint32_t i = 0; i < 2 * mesh->triangle_count; i++) {
        const uint32_t *v = mesh->indices + 3 * (size_t)(i < mesh->triangle_count ? i : i - mesh->triangle_count);
        vec3s a = point_of(mesh, v[0]), ab = glms_vec3_sub(point_of(mesh, v[1]), a),
              ac = glms_vec3_sub(point_of(mesh, v[2]), a);
        vec3s center = glms_vec3_add(a, glms_vec3_scale(glms_vec3_add(ab, ac), 1.0f / 3)),
              normal = glms_vec3_cross(ab, ac);
        if (i < mesh->triangle_count) {
            area += glms_vec3_norm(normal);
            middle = area > 0 ? glms_vec3_lerp(middle, center, glms_vec3_norm(normal) / area) : center;
            continue;
        }
        vec3s offset = glms_vec3_sub(middle, a);
        float facing = glms_vec3_dot(normal, inward), way = -glms_vec3_dot(normal, offset) / facing;
        float u = glms_vec3_dot(glms_vec3_cross(offset, ac), inward) / facing,
              w = glms_vec3_dot(glms_vec3_cross(ab, offset), inward) / facing;
        bool hit = facing != 0 && u >= 0 && w >= 0 && u + w <= 1;
        float rank = hit ? way - 2 * glms_vec3_max(size) : glms_vec3_distance(center, middle);
        best = rank < least ? hit ? glms_vec3_add(middle, glms_vec3_scale(inward, way)) : center : best;
        least = fminf(rank, least);
    }
    return best;
}

// A cutter from a file stays where it was modelled. A built-in one has no such place, and goes on the broad side.
static mat4s place_cutter(const session *s, const settings *asked, const brunt_mesh *mesh) {
    vec3s own_center, own_size, center, size;
    measure_mesh(mesh, &own_center, &own_size);
    measure_mesh(&s->model->mesh, &center, &size);
    bool built_in = is_built_in(asked->cutter);
    const triple *at = asked->cutter_at.given || !built_in ? &asked->cutter_at : &asked->impact;
    center = at->given  ? (vec3s){{at->value.x, at->value.y, at->value.z}}
             : built_in ? middle_of_broad_side(&s->model->mesh, size)
                        : own_center;
    float middle = size.x + size.y + size.z - glms_vec3_max(size) - glms_vec3_min(size);
    float length = asked->cutter_size != BRUNT_AUTO ? asked->cutter_size
                   : built_in                       ? USUAL_BITE * middle
                                                    : glms_vec3_max(own_size);
    brunt_vec3 turn = asked->cutter_turn.value;
    mat4s place = glms_mat4_mul(glms_translate_make(center),
                                glms_euler_zyx((vec3s){{glm_rad(turn.x), glm_rad(turn.y), glm_rad(turn.z)}}));
    return glms_translate(glms_scale_uni(place, length / glms_vec3_max(own_size)), glms_vec3_negate(own_center));
}

void tell_where_cutter_is(session *s, const cutter *c) {
    vec3s at, size, model_at, model_size;
    measure_mesh(&c->mesh, &at, &size);
    measure_mesh(&s->model->mesh, &model_at, &model_size);
    refuse(&s->error, s->error.code,
           "%s It is %.3g m across, about %.3g,%.3g,%.3g; the model is %.3g m, about %.3g,%.3g,%.3g. See --cutter-at.",
           s->error.message, glms_vec3_max(size), at.x, at.y, at.z, glms_vec3_max(model_size), model_at.x, model_at.y,
           model_at.z);
}

bool load_cutter(session *s, const settings *asked, cutter *c) {
    if (!(c->model = load_beside(s, asked->cutter)))
        return false;
    const brunt_mesh *mesh = &c->model->mesh;
    if (!(c->points = calloc(mesh->vertex_count, sizeof *c->points)))
        return refuse(&s->error, BRUNT_ERROR_MEMORY, "Out of memory.");
    mat4s place = place_cutter(s, asked, mesh);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        c->points[v] = glms_mat4_mulv3(place, point_of(mesh, v), 1);
    c->mesh = (brunt_mesh){
        mesh->vertex_count, mesh->triangle_count, {c->points->raw, sizeof(vec3s)}, .indices = mesh->indices};
    return true;
}

void free_cutter(cutter *c) {
    brunt_model_destroy(c->model);
    free(c->points);
}

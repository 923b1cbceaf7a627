// A vehicle's meshes, each uploaded when it is first needed, and the shells over its wheels.
#include "camera.h"
#include "renderer.h"

enum { LAYERS = 2, PICTURE_SIZE = 64 };

#define SHELL_GAP 0.004f // m off the wheel

typedef struct car_mesh {
    const brunt_drawable *drawable; // It stays NULL if it has no triangles.
    const brunt_proxy *proxy;       // Whose layout it has.
    bool is_made;
} car_mesh;

struct brunt_car_drawable {
    brunt_renderer *renderer;
    brunt_car_drawable *next;
    const brunt_vehicle *vehicle;
    const brunt_model *model;
    const brunt_material_set *materials;
    car_mesh meshes[2][2][LAYERS][BRUNT_CAR_LEVELS]; // Static or deformable, and then plain or laid out.
    const brunt_drawable *shells[BRUNT_MAX_WHEELS];
};

brunt_car_drawable *brunt_upload_vehicle(brunt_renderer *renderer, const brunt_vehicle *vehicle,
                                         const brunt_model *model, brunt_error *error) {
    if (!renderer || !vehicle || !model) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT, "brunt_upload_vehicle needs a renderer, a vehicle and its model.");
        return NULL;
    }
    const brunt_material_set *materials = brunt_upload_materials(renderer, model, error);
    brunt_car_drawable *car = materials ? br_render_alloc(&renderer->def.allocator, 1, sizeof *car, error) : NULL;
    if (car) {
        *car = (brunt_car_drawable){renderer, renderer->cars, vehicle, model, materials};
        renderer->cars = car;
    }
    return car;
}

void br_free_cars(brunt_renderer *renderer) {
    for (brunt_car_drawable *car = renderer->cars, *next; car; car = next) {
        next = car->next;
        br_render_free(&renderer->def.allocator, car);
    }
}

const brunt_material_set *brunt_car_materials(const brunt_car_drawable *drawable) {
    return drawable ? drawable->materials : NULL;
}

static const brunt_drawable *upload_layer(const brunt_car_drawable *car, const brunt_car_mesh *mesh,
                                          const brunt_proxy *proxy, brunt_error *error) {
    if (!proxy)
        return br_upload_numbered(car->renderer, &mesh->mesh, mesh->bones, car->materials, error);
    brunt_laid_mesh *laid = brunt_proxy_lay_out(proxy, &(brunt_panels){mesh->mesh, mesh->bones, mesh->substances},
                                                &car->renderer->def.allocator, error);
    const brunt_drawable *drawable = laid ? brunt_upload_laid_mesh(car->renderer, laid, car->materials, error) : NULL;
    brunt_laid_mesh_destroy(laid);
    return drawable;
}

static bool draw_layer(brunt_car_drawable *car, const brunt_rig *rig, int layer, const brunt_car_look *look,
                       brunt_error *error) {
    brunt_renderer *renderer = car->renderer;
    const float *limits = layer ? car->vehicle->def->interior_levels : car->vehicle->def->exterior_levels;
    uint32_t level = (uint32_t)(look->distance > limits[0]) + (look->distance > limits[1]);
    bool deformable = rig->lattice;
    const brunt_proxy *proxy = look->marks ? look->marks->proxy : NULL;
    car_mesh *own = &car->meshes[deformable][proxy != NULL][layer][level];
    if (!own->is_made || own->proxy != proxy) {
        brunt_car_mesh *mesh = brunt_car_mesh_create(car->vehicle, layer ? BRUNT_LAYER_INTERIOR : BRUNT_LAYER_EXTERIOR,
                                                     level, deformable, &renderer->def.allocator, error);
        *own = (car_mesh){NULL, proxy};
        own->is_made = mesh && (!mesh->mesh.triangle_count || (own->drawable = upload_layer(car, mesh, proxy, error)));
        brunt_car_mesh_destroy(mesh);
        if (!own->is_made)
            return false;
    }
    if (!own->drawable || !brunt_draw(renderer, own->drawable, &rig->body, error))
        return !own->drawable;
    br_draw *draw = &renderer->draws[renderer->draw_count - 1];
    draw->rig = rig;
    draw->marks = look->marks;
    if (car->vehicle->def->paint < car->materials->count) {
        draw->repainted = &car->materials->materials[car->vehicle->def->paint];
        const float *base = draw->repainted->values.base_color;
        draw->paint = look->paint.x >= 0 ? look->paint : (brunt_vec3){base[0], base[1], base[2]};
    }
    return true;
}

static const brunt_drawable *upload_shell(const brunt_car_drawable *car, uint32_t index, brunt_error *error) {
    const brunt_wheel *wheel = &car->vehicle->def->wheels[index];
    uint8_t pixels[4 * PICTURE_SIZE * PICTURE_SIZE];
    brunt_material material = brunt_material_default();
    brunt_image image = {"wheel", PICTURE_SIZE, PICTURE_SIZE, pixels};
    material.alpha = BRUNT_ALPHA_BLEND;
    material.roughness = 0.6f;
    material.base_color_map.image = &image;
    const brunt_material *list[] = {&material};
    float out = wheel->center.x > 0 ? 1 : -1, x = out * (wheel->width / 2 + SHELL_GAP), r = wheel->radius;
    const float positions[] = {x, r, -r, x, r, r, x, -r, r, x, -r, -r}, uvs[] = {0, 0, 1, 0, 1, 1, 0, 1};
    const uint32_t indices[2][6] = {{0, 2, 1, 0, 3, 2}, {0, 1, 2, 0, 2, 3}};
    const brunt_material_set *set =
        brunt_wheel_picture(car->vehicle, car->model, index, PICTURE_SIZE, pixels, error)
            ? brunt_upload_materials(car->renderer, &(brunt_model){.materials = list, .material_count = 1}, error)
            : NULL;
    brunt_mesh mesh = {4, 2, {positions}, .uvs = {{uvs}}, .indices = indices[out > 0]};
    return set ? brunt_upload_mesh(car->renderer, &mesh, set, error) : NULL;
}

static bool draw_shell(brunt_car_drawable *car, const brunt_rig *rig, uint32_t index, brunt_error *error) {
    const float least_blur = 0.01f;
    const brunt_wheel_shell *shell = &rig->shells[index];
    if (shell->blur < least_blur || car->vehicle->def->wheels[index].part == BRUNT_NONE)
        return true;
    brunt_quat a = rig->body.rotation, b = shell->pose.rotation;
    versors body = {{a.x, a.y, a.z, a.w}}, q = glms_quat_mul(body, (versors){{b.x, b.y, b.z, b.w}});
    vec3s at = glms_vec3_add(br_to_glm(rig->body.position), glms_quat_rotatev(body, br_to_glm(shell->pose.position)));
    if (!(car->shells[index] || (car->shells[index] = upload_shell(car, index, error))) ||
        !brunt_draw(car->renderer, car->shells[index], &(brunt_pose){{at.x, at.y, at.z}, {q.x, q.y, q.z, q.w}}, error))
        return false;
    car->renderer->draws[car->renderer->draw_count - 1].shell = shell;
    return true;
}

bool brunt_draw_car(brunt_renderer *renderer, brunt_car_drawable *drawable, const brunt_rig *rig,
                    const brunt_car_look *look, brunt_error *error) {
    brunt_car_look full = brunt_car_look_default();
    if (!drawable || drawable->renderer != renderer || !rig || rig->vehicle != drawable->vehicle)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_draw_car needs a drawable from brunt_upload_vehicle, and a rig of that vehicle.");
    bool well =
        br_render_read_def(&full, look, "brunt_car_look", error) && (!full.marks || br_check_marks(full.marks, error));
    const brunt_marks *m = full.marks;
    uint32_t first = renderer->draw_count;
    full.marks = m && (m->pixels || m->hole_count || m->gone || m->dissolve > 0) ? m : NULL;
    for (int layer = 0; well && layer < LAYERS; layer++)
        well = draw_layer(drawable, rig, layer, &full, error);
    bool has_shells = !(m && m->dissolve > 0) && full.distance <= rig->vehicle->def->exterior_levels[1];
    for (uint32_t i = 0; well && has_shells && i < rig->vehicle->def->wheel_count; i++)
        well = draw_shell(drawable, rig, i, error);
    renderer->latest = first;
    return well;
}

void br_upload_rig(br_draw *draw) {
    const brunt_rig *rig = draw->rig;
    const uint32_t *size = rig->vehicle->lattice_size;
    const GLsizei texels = sizeof(brunt_car_bone) / (4 * sizeof(float));
    draw->mask =
        br_data_texture(GL_RGBA32F, GL_RGBA, texels, (GLsizei)rig->vehicle->def->part_count, &rig->bones->rotation.x);
    if (rig->lattice)
        draw->lattice =
            br_data_texture(GL_RGBA32F, GL_RGBA, (GLsizei)size[1], (GLsizei)(size[0] * size[2]), rig->lattice);
}

void br_bind_car(const br_draw *draw, const br_material *material, GLuint program) {
    if (draw->shell) {
        glUniform2f(glGetUniformLocation(program, "wheel_spin"), draw->shell->angle, draw->shell->blur);
        return;
    }
    const brunt_vehicle *v = draw->rig->vehicle;
    br_bind_texture(BR_UNIT_VAT_MASK, draw->mask);
    br_bind_texture(BR_UNIT_VAT_POSITIONS, draw->lattice);
    glUniform3fv(glGetUniformLocation(program, "lattice.origin"), 1, &v->lattice_origin.x);
    glUniform1f(glGetUniformLocation(program, "lattice.spacing"), v->lattice_spacing);
    glUniform3i(glGetUniformLocation(program, "lattice.size"), (GLint)v->lattice_size[0], (GLint)v->lattice_size[1],
                (GLint)v->lattice_size[2]);
    if (material == draw->repainted)
        glUniform4f(glGetUniformLocation(program, "base_color"), draw->paint.x, draw->paint.y, draw->paint.z,
                    material->values.base_color[3]);
}

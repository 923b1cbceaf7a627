// A wheel's face as a picture, and how its shell blurs that.
#include "physics/checks.h"
#include "vehicle/vehicle.h"

enum { LARGEST_PICTURE = 256 };

#define FULL_ARC 1.3 // rad, that a blur of 1 smears each point over
#define DEEPEST_SHADE 0.25
#define METAL_SHADE 0.45 // A shell is matt, and metal that faces sideways mirrors the dark road.

typedef struct painting {
    const br_vehicle *v;
    const brunt_model *model;
    const brunt_wheel *wheel;
    uint32_t size;
    uint8_t *pixels; // Until it is done, alpha holds how far out each one is.
} painting;

// Pixels in x and y, and from 0 at the inner face to 1 at the outer in z.
static br_vec projected(const painting *p, br_vec point) {
    const brunt_wheel *w = p->wheel;
    br_vec at = br_rotate(br_quat_of_turn((br_vec){0, -w->modelled_turn, 0}), br_sub(point, br_widen(w->center)));
    return (br_vec){(1 + at.z / w->radius) * p->size / 2, (1 - at.y / w->radius) * p->size / 2,
                    0.5 + (w->center.x > 0 ? at.x : -at.x) / br_max(w->width, w->radius / 4)};
}

static void paint_triangle(const painting *p, const br_triangle *t) {
    br_vec c[3] = {projected(p, br_corner(&p->v->s, t, 0)), projected(p, br_corner(&p->v->s, t, 1)),
                   projected(p, br_corner(&p->v->s, t, 2))};
    br_bounds box = br_point_bounds(c, 3);
    double area = br_area_vector(c[0], c[1], c[2]).z;
    double dimming =
        t->material < p->model->material_count ? 1 - METAL_SHADE * p->model->materials[t->material]->metallic : 1;
    for (uint32_t y = (uint32_t)br_clamp(box.min.y, 0, p->size); area != 0 && y < p->size && y < box.max.y; y++) {
        for (uint32_t x = (uint32_t)br_clamp(box.min.x, 0, p->size); x < p->size && x < box.max.x; x++) {
            br_vec at = {x + 0.5, y + 0.5, 0};
            br_vec weights = {br_area_vector(at, c[1], c[2]).z / area, br_area_vector(c[0], at, c[2]).z / area,
                              br_area_vector(c[0], c[1], at).z / area};
            double out = br_clamp(br_dot(weights, (br_vec){c[0].z, c[1].z, c[2].z}), 0, 1.25);
            uint8_t *pixel = p->pixels + 4 * ((size_t)y * p->size + x), height = (uint8_t)(1 + 200 * out);
            if (weights.x < 0 || weights.y < 0 || weights.z < 0 || height < pixel[3])
                continue;
            double shade = DEEPEST_SHADE + (1 - DEEPEST_SHADE) * br_ease(0.3, 0.85, out);
            br_vec color = br_scale(br_color_at(p->model, &p->v->s, t, weights), 255 * shade * dimming);
            for (int i = 0; i < 3; i++)
                pixel[i] = (uint8_t)br_clamp(br_component(color, i), 0, 255);
            pixel[3] = height;
        }
    }
}

bool brunt_wheel_picture(const brunt_vehicle *vehicle, const brunt_model *model, uint32_t wheel, uint32_t size,
                         uint8_t *pixels, brunt_error *error) {
    if (!br_check_given(vehicle, "vehicle", error) || !br_check_given(model, "model", error) ||
        !br_check_range(wheel, 0, vehicle->def->wheel_count - 1, "wheel", error) ||
        !br_check_range(size, 1, LARGEST_PICTURE, "picture's size", error) ||
        !br_check_given(pixels, "place for the pixels", error))
        return false;
    painting p = {br_vehicle_of(vehicle), model, &vehicle->def->wheels[wheel], size, pixels};
    for (size_t i = 0; i < 4 * (size_t)size * size; i++)
        pixels[i] = 0;
    for (uint32_t t = 0; t < p.v->s.triangles.count; t++)
        if (p.v->parts[t] == p.wheel->part)
            paint_triangle(&p, &p.v->s.triangles.at[t]);
    for (size_t i = 0; i < (size_t)size * size; i++)
        pixels[4 * i + 3] = UINT8_MAX;
    return br_succeed(error);
}

void brunt_wheel_blur_tap(const float uv[2], float angle, float blur, uint32_t tap, float place[2]) {
    if (!uv || !place)
        return;
    double turn = angle + FULL_ARC * blur * ((tap + 0.5) / BRUNT_BLUR_TAPS - 0.5);
    double u = uv[0] - 0.5, v = uv[1] - 0.5, c = br_cosine(turn), s = br_sine(turn);
    place[0] = (float)(0.5 + c * u + s * v);
    place[1] = (float)(0.5 + c * v - s * u);
}

#include "surface/sheet.h"

#include <stdlib.h>

br_vec flat_form(double u, double v) {
    return (br_vec){u - 0.5, v - 0.5, 0};
}

br_vec ball_form(double u, double v) {
    double ring = v > 0 && v < 1 ? sin(BR_PI * v) : 0, turn = u < 1 ? 2 * BR_PI * u : 0;
    return (br_vec){ring * sin(turn), -cos(BR_PI * v), ring * cos(turn)};
}

br_vec tube_form(double u, double v) {
    double turn = u < 1 ? 2 * BR_PI * u : 0;
    return (br_vec){0.5 * sin(turn), 6 * v - 3, 0.5 * cos(turn)};
}

br_vec bowed_form(double u, double v) {
    double radius = 2 / BR_PI, turn = (u - 0.5) / radius;
    return (br_vec){radius * sin(turn), v - 0.5, radius * (cos(turn) - 1)};
}

static br_vec grid_point(form_fn *form, int x, int y, int columns, int rows, double jitter) {
    br_random random = br_random_for((uint64_t)x, (uint64_t)y);
    br_vec off = br_scale(br_random_in_cube(&random), x % columns && y % rows ? jitter : 0);
    return form((x + off.x) / columns, (y + off.y) / rows);
}

shape make_grid(form_fn *form, int columns, int rows, double jitter) {
    shape s = {0};
    for (int y = 0; y < rows; y++) {
        for (int x = 0; x < columns; x++) {
            br_vec c[4];
            for (int k = 0; k < 4; k++)
                c[k] = grid_point(form, x + (k == 1 || k == 2), y + (k > 1), columns, rows, jitter);
            shape_quad(&s, c[0], c[1], c[2], c[3]);
        }
    }
    return s;
}

sheet make_sheet(shape s, brunt_substance substance, uint32_t map_size) {
    sheet made = {s, malloc(s.count)};
    brunt_proxy_def def = brunt_proxy_def_default();
    def.map_size = map_size;
    assert_non_null(made.substances);
    for (uint32_t t = 0; t < s.count; t++)
        made.substances[t] = (uint8_t)(s.materials[t] ? BRUNT_SUBSTANCE_PLAIN : substance);
    made.panels = (brunt_panels){shape_mesh(&s), .substances = made.substances};
    assert_done((made.proxy = brunt_proxy_create(&made.panels, &def, &last_error)));
    assert_done((made.surface = brunt_surface_create(made.proxy, NULL, &last_error)));
    return made;
}

void free_sheet(sheet *s) {
    brunt_surface_destroy(s->surface);
    brunt_proxy_destroy(s->proxy);
    free(s->substances);
    shape_free(&s->shape);
}

void bend_sheet(const sheet *s, brunt_surface *surface, bend_fn *bend, double amount) {
    brunt_vec3 *points = calloc(s->panels.mesh.vertex_count, sizeof *points);
    assert_non_null(points);
    for (uint32_t v = 0; v < s->panels.mesh.vertex_count; v++)
        points[v] = br_narrow(bend(br_load(s->shape.vertices[v].position), amount));
    bool done = brunt_surface_deform(surface, (brunt_stream){&points->x}, &last_error);
    free(points);
    assert_done(done);
}

brunt_impact trace(brunt_surface *surface, br_vec from, br_vec to) {
    brunt_impact impact;
    assert_done(brunt_surface_trace(surface, br_narrow(from), br_narrow(br_sub(to, from)), &impact, &last_error));
    return impact;
}

br_vec place_of(const brunt_surface *surface, brunt_site site) {
    brunt_impact impact;
    assert_done(brunt_surface_locate(surface, site, &impact, &last_error));
    return br_widen(impact.position);
}

uint32_t count_marked(const brunt_marks *marks, int channel) {
    uint32_t count = 0;
    for (size_t i = 0; marks->pixels && i < (size_t)marks->proxy->map_size * marks->proxy->map_size; i++)
        count += marks->pixels[4 * i + channel] > 0;
    return count;
}

const uint8_t *texel_near(const brunt_surface *surface, br_vec point) {
    const brunt_proxy *proxy = surface->marks.proxy;
    size_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < proxy->map_size * proxy->map_size; i++) {
        brunt_site sites[4];
        double square = brunt_proxy_sensor(proxy, i % proxy->map_size, i / proxy->map_size, sites)
                            ? br_distance_squared(place_of(surface, *sites), point)
                            : INFINITY;
        nearest = square < least ? i : nearest;
        least = br_min(square, least);
    }
    assert_non_null(surface->marks.pixels);
    return surface->marks.pixels + 4 * nearest;
}

gallery make_gallery(const brunt_wear_def *def) {
    gallery g = {plain_road()};
    assert_done((g.wear = brunt_wear_create(g.road.physics, def, &last_error)));
    return g;
}

void free_gallery(gallery *g) {
    brunt_wear_destroy(g->wear);
    road_free(&g->road);
}

brunt_actor_id hang(gallery *g, const sheet *s, brunt_pose pose, bool is_frameless) {
    brunt_worn_def def = brunt_worn_def_default();
    def.proxy = s->proxy;
    def.pose = pose;
    def.material = 7;
    def.has_open_panes = true;
    def.is_frameless = is_frameless;
    brunt_actor_id id = brunt_wear_add_surface(g->wear, &def, &last_error);
    assert_done(id.generation);
    return id;
}

void step_gallery(gallery *g) {
    assert_done(brunt_physics_step(g->road.physics, STEP, &last_error) && brunt_wear_step(g->wear, STEP, &last_error));
    for (uint32_t i = 0; i < brunt_wear_event_count(g->wear); i++) {
        const brunt_event *event = brunt_wear_event(g->wear, i);
        g->events[event->kind]++;
        g->last[event->kind] = *event;
    }
}

void run_gallery(gallery *g, double seconds) {
    for (long i = 0; i < lround(seconds / STEP); i++)
        step_gallery(g);
}

brunt_hit bullet(br_vec from, br_vec to) {
    brunt_hit hit = brunt_hit_default();
    hit.kind = BRUNT_HIT_BULLET;
    hit.position = br_narrow(from);
    hit.end = br_narrow(to);
    return hit;
}

void shoot(gallery *g, br_vec from, br_vec to) {
    brunt_hit hit = bullet(from, to);
    assert_done(brunt_wear_hit(g->wear, &hit, &last_error));
}

// The surfaces of a car, and slabs of them.
#include "builtin/car.h"

enum { MOST_STEPS = 64 };

// m
static const double ROUNDING = 0.075, TUCK = 0.07, TUMBLEHOME = 0.03, CROWN = 0.05, FLARE = 0.022;
static const double ROOF_ROUNDING = 0.13, THICKNESS = 0.018, FACET = 0.16;

static double side_start(const br_plan *p) {
    return p->front - p->front_radius - p->front_bow;
}

static double side_end(const br_plan *p) {
    return p->back + p->back_radius + p->back_bow;
}

double br_side_at(const br_plan *plan, double z) {
    return 2 + (side_start(plan) - z) / (side_start(plan) - side_end(plan));
}

static br_vec on_plan(const br_plan *p, double s, double inset) {
    if (s > 2 && s < 3)
        return (br_vec){p->half_width - inset, 0, side_start(p) + (side_end(p) - side_start(p)) * (s - 2)};
    bool is_front = s <= 2;
    double t = is_front ? s : 5 - s, radius = is_front ? p->front_radius : p->back_radius,
           flat = p->half_width - radius;
    double angle = br_max(t - 1, 0) * BR_PI / 2, x = flat * br_min(t, 1) + (radius - inset) * br_sine(angle);
    double across = x / (p->half_width - inset);
    double behind =
        radius - (radius - inset) * br_cosine(angle) + (is_front ? p->front_bow : p->back_bow) * across * across;
    return (br_vec){x, 0, is_front ? p->front - behind : p->back + behind};
}

static double square(double x) {
    return x * x;
}

static double deck_height(const br_car_style *c, double x, double z) {
    double cowl = side_start(&c->cabin), ahead = br_max(z - cowl, 0) / (c->body.front - cowl);
    double behind = br_clamp((z - cowl) / (c->body.back - cowl), 0, 1);
    double edge = c->belt + (c->nose - c->belt) * ahead * (0.25 + 0.75 * square(ahead)) + (c->rump - c->belt) * behind;
    return edge + (c->tail == BR_BED && z < c->cabin.back ? 0 : CROWN * (1 - square(x / c->body.half_width)));
}

// The body narrows a little towards its ends.
static br_vec tapered(const br_car_style *c, br_vec p) {
    double end = p.z / (p.z > 0 ? c->body.front : c->body.back);
    bool is_boxy = c->tail >= BR_BACK_DOORS && p.z < 0;
    p.x *= 1 - (is_boxy ? 0 : 0.055) * square(square(end));
    return p;
}

static double flare_at(const br_car_style *c, double y, double z) {
    double nearest = INFINITY;
    for (int i = 0; i < 2; i++)
        nearest = br_min(nearest, br_length((br_vec){0, br_max(y - c->wheel_radius, 0), z - c->axles[i]}));
    return FLARE * br_ease(br_arch_radius(c) + 0.15, br_arch_radius(c) + 0.02, nearest);
}

static br_vec untapered_wall(const br_car_style *c, double s, double v) {
    const double widest = 0.55; // Of the way up.
    br_vec rim = on_plan(&c->body, s, TUMBLEHOME + ROUNDING);
    double top = deck_height(c, rim.x, rim.z), up = br_min(v / BR_SHOULDER, 1);
    double angle = br_max(v - BR_SHOULDER, 0) / (1 - BR_SHOULDER) * BR_PI / 2;
    double y = c->sill + (top - ROUNDING - c->sill) * up + ROUNDING * br_sine(angle);
    double inset = up < widest ? TUCK * square(1 - up / widest) : TUMBLEHOME * square((up - widest) / (1 - widest));
    inset += ROUNDING * (1 - br_cosine(angle)) - flare_at(c, y, rim.z) * br_cosine(angle);
    br_vec p = on_plan(&c->body, s, inset);
    return (br_vec){p.x, y, p.z};
}

br_vec br_body_wall(const br_car_style *style, double s, double v) {
    return tapered(style, untapered_wall(style, s, v));
}

// From a point of a plan's rim towards its middle, along a line that bows as the nearer end does.
static br_vec across_plan(const br_plan *p, double s, double inset, double v) {
    br_vec rim = on_plan(p, s, inset);
    double bow = p->front_bow - (p->front_bow + p->back_bow) * br_clamp(s - 2, 0, 1);
    return (br_vec){rim.x * v, 0, rim.z + bow * square(rim.x / (p->half_width - inset)) * (1 - v * v)};
}

br_vec br_body_deck(const br_car_style *style, double s, double v) {
    br_vec at = across_plan(&style->body, s, TUMBLEHOME + ROUNDING, v);
    return tapered(style, (br_vec){at.x, deck_height(style, at.x, at.z), at.z});
}

static double roof_height(const br_car_style *c, double x, double z) {
    double along = (2 * z - c->roof.front - c->roof.back) / (c->roof.front - c->roof.back);
    return c->height - 0.045 * square(along) - 0.04 * square(x / c->roof.half_width);
}

// Nearly straight from the belt towards the roof's outline, and then round the corner.
br_vec br_cabin_wall(const br_car_style *style, double s, double v) {
    const double straight = 0.84, swell = 0.018;
    br_vec base = on_plan(&style->cabin, s, 0), corner = on_plan(&style->roof, s, 0),
           end = on_plan(&style->roof, s, ROOF_ROUNDING);
    base.y = deck_height(style, base.x, base.z) - 0.015;
    base = tapered(style, base);
    corner.y = roof_height(style, corner.x, corner.z);
    end.y = roof_height(style, end.x, end.z);
    double up = br_min(v / BR_SHOULDER, 1), t = br_max(v - BR_SHOULDER, 0) / (1 - BR_SHOULDER);
    br_vec out = br_unit(br_sub(on_plan(&style->roof, s, 0), on_plan(&style->roof, s, 0.01)));
    br_vec start = br_add_scaled(br_lerp(base, corner, straight * up), out, 4 * swell * up * (1 - up));
    return br_lerp(br_lerp(start, corner, t), br_lerp(corner, end, t), t);
}

br_vec br_cabin_roof(const br_car_style *style, double s, double v) {
    br_vec at = across_plan(&style->roof, s, ROOF_ROUNDING, v);
    return (br_vec){at.x, roof_height(style, at.x, at.z), at.z};
}

// The least `v` of the body's wall that is clear of a wheel.
static double arch_at(const br_car_style *c, double s) {
    br_vec rim = on_plan(&c->body, s, TUMBLEHOME + ROUNDING);
    double y = 0;
    for (int i = 0; i < 2; i++) {
        double rise = square(br_arch_radius(c)) - square(rim.z - c->axles[i]);
        y = rise > 0 ? c->wheel_radius + sqrt(rise) : y;
    }
    return BR_SHOULDER * (y - c->sill) / (deck_height(c, rim.x, rim.z) - ROUNDING - c->sill);
}

static br_vec panel_point(const br_car_style *c, const br_panel *p, double along, double up, br_vec *normal) {
    const double step = 2e-3;
    double s = p->from + (p->to - p->from) * along, low = p->low + p->tapers[0] * along,
           high = p->high + p->tapers[1] * along;
    low = p->skin == br_body_wall ? br_clamp(arch_at(c, s), low, high - step) : low;
    double v = low + (high - low) * up;
    s += v * (p->leans[0] + (p->leans[1] - p->leans[0]) * along);
    br_vec at = p->skin(c, s, v), onwards = br_sub(p->skin(c, s + step, v), p->skin(c, s - step, v));
    br_vec upwards = br_sub(p->skin(c, s, v + step), p->skin(c, s, v - step));
    bool is_wall = p->skin == br_body_wall || p->skin == br_cabin_wall;
    *normal = br_cross(onwards, upwards);
    normal->x = fabs(at.x) < 1e-9 ? 0 : normal->x;
    *normal = br_scale(br_unit(*normal), is_wall ? 1 : -1);
    *normal = !is_wall && !(normal->y > 0.5) ? (br_vec){0, 1, 0} : *normal;
    return br_add_scaled(at, *normal, p->proud);
}

static int steps_for(const br_car_style *c, const br_panel *p, bool is_up) {
    enum { SAMPLES = 16 };
    const double turn_per_facet = 0.27; // rad
    double facets = 0;
    br_vec normal, last_normal = {0}, last = {0};
    for (int i = 0; i <= SAMPLES; i++) {
        br_vec at = panel_point(c, p, is_up ? 0.5 : (double)i / SAMPLES, is_up ? (double)i / SAMPLES : 0, &normal);
        facets +=
            i ? br_max(br_length(br_sub(at, last)) / FACET, br_length(br_sub(normal, last_normal)) / turn_per_facet)
              : 0;
        last = at;
        last_normal = normal;
    }
    return (int)br_clamp(facets * (p->skin == br_body_wall && !is_up ? 1.8 : 1) + 1, 1, MOST_STEPS);
}

// The quad is anticlockwise on the left half. With `flat` it takes its own normal.
static void add_quad(const br_coachwork *c, const br_shape_vertex quad[4], bool reversed, bool flat, br_finish finish) {
    for (int side = -1; side <= 1; side += 2) {
        br_shape_vertex corners[4];
        for (int i = 0; i < 4; i++) {
            corners[i] = quad[(side < 0) != reversed ? 3 - i : i];
            corners[i].position.x = side * corners[i].position.x + 0;
            corners[i].normal.x *= side;
        }
        br_vec normal = br_unit(br_cross(br_sub(corners[2].position, corners[0].position),
                                         br_sub(corners[3].position, corners[1].position)));
        for (int i = 0; i < 4 && flat; i++)
            corners[i].normal = normal;
        if (c->side * side >= 0 && br_length(normal) > 0)
            br_shapes_polygon(c->shapes, corners, 4, finish);
    }
}

static br_shape_vertex beneath(br_shape_vertex v, double depth) {
    return (br_shape_vertex){br_add_scaled(v.position, v.normal, -depth), br_scale(v.normal, -1), v.uv};
}

void br_add_panel(const br_coachwork *c, br_panel panel) {
    bool is_glass = panel.finish == BR_TINTED_GLASS,
         reversed = panel.skin == br_body_deck || panel.skin == br_cabin_roof;
    double depth = is_glass ? THICKNESS / 4 : THICKNESS;
    br_finish rim = panel.has_dark_edge ? BR_UNDERSEAL : panel.finish;
    int columns = steps_for(c->style, &panel, false), rows = steps_for(c->style, &panel, true);
    for (int cell = 0; cell < columns * rows; cell++) {
        int column = cell / rows, row = cell % rows;
        br_shape_vertex top[4], under[4];
        for (int k = 0; k < 4; k++) {
            top[k].position = panel_point(c->style, &panel, (column + (double)(k == 1 || k == 2)) / columns,
                                          (row + (double)(k > 1)) / rows, &top[k].normal);
            top[k].uv = (br_flat){top[k].position.z, top[k].position.y};
            under[k] = beneath(top[k], depth);
        }
        add_quad(c, top, reversed, false, panel.finish);
        add_quad(c, under, !reversed, false, panel.finish);
        const bool is_edge[4] = {row == 0, column == columns - 1, row == rows - 1, column == 0};
        for (int k = 0; k < 4; k++) {
            int next = (k + 1) % 4;
            bool is_seam = c->side == 0 && fabs(top[k].position.x) + fabs(top[next].position.x) == 0;
            if (is_edge[k] && !is_seam)
                add_quad(c, (br_shape_vertex[]){top[next], top[k], under[k], under[next]}, reversed, true, rim);
        }
    }
}

// Meshes that are grids bent into a shape, with their proxies; and a wear over a ground at y = 0.
#ifndef TEST_SHEET_H
#define TEST_SHEET_H

#include "base/random.h"
#include "brunt/paintwork.h"
#include "brunt/world.h"
#include "support/shapes.h"
#include "vehicle/road.h"

#define STEP (1.0f / 60)
#define HERE ((brunt_pose){.rotation.w = 1})

enum { COMPRESSION, STRETCH, SCRATCH, CODE };

// Takes u and v, from 0 to 1.
typedef br_vec form_fn(double u, double v);

br_vec flat_form(double u, double v);  // 1 m square about the origin, facing +Z.
br_vec ball_form(double u, double v);  // Of radius 1.
br_vec tube_form(double u, double v);  // Of radius 0.5, and 6 m long along Y.
br_vec bowed_form(double u, double v); // As the flat one, but curved through 90 degrees about Y.

// Each triangle has vertices of its own, so every edge is a seam. `jitter` is in cells, and under 0.5.
shape make_grid(form_fn *form, int columns, int rows, double jitter);

typedef struct sheet {
    shape shape;
    uint8_t *substances;
    brunt_panels panels;
    brunt_proxy *proxy;
    brunt_surface *surface;
} sheet;

// It takes the shape. Triangles of material 0 have the substance, and any others are plain.
sheet make_sheet(shape s, brunt_substance substance, uint32_t map_size);
void free_sheet(sheet *s);

typedef br_vec bend_fn(br_vec rest, double amount);
void bend_sheet(const sheet *s, brunt_surface *surface, bend_fn *bend, double amount);

brunt_impact trace(brunt_surface *surface, br_vec from, br_vec to);
br_vec place_of(const brunt_surface *surface, brunt_site site);
uint32_t count_marked(const brunt_marks *marks, int channel);

// The texel whose sensor is nearest to a point of the world.
const uint8_t *texel_near(const brunt_surface *surface, br_vec point);

typedef struct gallery {
    road road;
    brunt_wear *wear;
    uint32_t events[BRUNT_EVENT_KINDS];
    brunt_event last[BRUNT_EVENT_KINDS];
} gallery;

// `def` may be NULL.
gallery make_gallery(const brunt_wear_def *def);
void free_gallery(gallery *g);
brunt_actor_id hang(gallery *g, const sheet *s, brunt_pose pose, bool is_frameless);
void step_gallery(gallery *g);
void run_gallery(gallery *g, double seconds);
brunt_hit bullet(br_vec from, br_vec to);
void shoot(gallery *g, br_vec from, br_vec to);

#endif

// The inside of a proxy. Its triangles have an order of their own, by part and then by shingle.
#ifndef BR_PROXY_H
#define BR_PROXY_H

#include "base/sort.h"
#include "brunt/proxy.h"
#include "geometry/charts.h"
#include "geometry/forest.h"
#include "geometry/frame.h"
#include "geometry/node_grid.h"
#include "geometry/walk.h"

enum { BR_VIEWS = 6, BR_BLOCK_SIDE = 4, BR_BLOCK_SENSORS = 16, BR_SHINGLE_TRIANGLES = 16, BR_PANE_PINS = 16 };

// m, that boxes are padded by, since rays meet them in floats.
#define BR_BOX_MARGIN 1e-4f

// A few connected triangles that face much the same way. The first is in their middle.
typedef struct br_shingle {
    uint32_t first, end;
    uint32_t first_point, end_point; // Those that no earlier shingle uses.
    uint32_t first_loan, end_loan;   // Its others, as places in the proxy's `loans`.
} br_shingle;

// A sphere that holds a shingle, and the slice of that which does.
typedef struct br_shingle_disc {
    brunt_vec3 center, normal;
    float radius;
    float below, above; // m along the normal
    float tilt;         // The squared sine of the furthest that a triangle leans from it, or 1 if one is folded over.
} br_shingle_disc;

// For a radius: the shingle has moved, and its disc is fitted when a ray next needs it.
#define BR_STALE_DISC (-1.0f)

// What one side of the model's box sees. Its chart's `u` and `v` take a point to metres in the map.
typedef struct br_side_view {
    br_chart chart;
    br_vec out;
    bool is_used;
} br_side_view;

typedef struct br_sensor {
    brunt_site site;
    uint32_t texel;
    uint32_t probed[3]; // The triangles that its probes are in.
    bool faces_in;      // Its triangle is wound away from its view.
} br_sensor;

// Four sensors' probes, as the tension map reads them.
typedef struct br_probes {
    uint32_t corners[4][3][3];
    float weights[4][3][2];

    // With the probes' triangle's edges e and f, these give what has become of two unit vectors at right angles:
    // basis[0] e, and basis[1] e + basis[2] f.
    float basis[3][4];
    float gain[4]; // Map levels for each unit of strain. 0 if the triangle is too thin to measure.
    uint32_t texels[4];
} br_probes;

// How far ahead they are fetched. So many spare ones follow the last.
enum { BR_PROBES_AHEAD = 6 };

// The sensors of one part in a square of texels, at about one depth. The last is repeated up to a multiple of 4.
typedef struct br_sensor_block {
    uint32_t first;
    uint16_t x, y;
    uint8_t count, view, part;
} br_sensor_block;

typedef struct br_pane_corner {
    br_vec flat; // In the pane's frame.
    float normal[3], uv[2], color[4];
} br_pane_corner;

typedef struct br_pane_face {
    uint32_t triangle;
    br_pane_corner corners[3];
    bool is_rim[3]; // For the edge from each corner.
} br_pane_face;

// The outer face of a pane, flattened.
typedef struct br_pane_sheet {
    br_frame frame;
    br_pane_face *faces;
    uint32_t face_count;
    br_bvh bvh; // Of the faces, with z at 0.
    br_bounds bounds;
    uint32_t pins[BR_PANE_PINS]; // Points of its rim, in order around it.
    uint32_t whole;              // The same for all the panes that one round piece was divided into.
} br_pane_sheet;

// The mesh as it was read, until the stages that need it are done.
typedef struct br_proxy_draft {
    br_arena *arena;
    br_surface s;
    uint8_t *parts, *substances; // For each triangle of that.
    uint32_t *vertices;          // Likewise, for each corner.
    uint32_t *order;             // The triangle of that for each of the proxy's.
} br_proxy_draft;

typedef struct br_proxy {
    brunt_proxy shown;
    brunt_proxy_def def;
    br_arena arena;
    br_proxy_draft draft;
    uint32_t stage, probed_blocks;
    brunt_error failure;

    // For one that is made from a vehicle: that, its lattice, and where each point lies in the lattice.
    const void *vehicle;
    uint64_t vehicle_tuning; // It tells the proxies of two cars apart in a state.
    br_node_grid grid;
    br_grid_place *grid_places;

    br_net net;
    uint32_t point_count, triangle_count, given_count;
    uint32_t *sources;   // A vertex of the mesh for each point.
    uint32_t *originals; // The mesh's triangle for each of these...
    uint32_t *places;    // ...and the reverse, with BRUNT_NONE for one that has no area.
    uint8_t *parts, *coats;
    uint16_t *materials;
    br_shingle *shingles;
    uint32_t *loans;
    br_shingle_disc *discs;
    br_forest shingle_trees;

    brunt_pane panes[BRUNT_MAX_PANES];
    br_pane_sheet *sheets;
    bool is_all_glass;

    br_side_view views[BR_VIEWS];
    float *depths;           // For each texel, how far out its sensor is.
    uint32_t *texel_sensors; // Or BRUNT_NONE.
    br_sensor *sensors;
    br_probes *probes;
    br_sensor_block *blocks;
    uint32_t block_count;
    brunt_box *block_boxes;
    br_forest block_trees;
    br_groups watchers; // For each shingle, the blocks that have a probe in it.
} br_proxy;

static inline const br_proxy *br_proxy_of(const brunt_proxy *shown) {
    return (const br_proxy *)shown;
}

static inline bool br_is_glass(uint32_t substance) {
    return substance >= BRUNT_SUBSTANCE_TEMPERED;
}

static inline br_f4 br_f4_on_triangle(const br_point4 *points, const uint32_t corners[3], const float weights[2]) {
    br_f4 first = br_f4_load(points[corners[0]].at);
    return br_f4_add_product(
        br_f4_add_product(first, br_f4_sub(br_f4_load(points[corners[1]].at), first), br_f4_splat(weights[0])),
        br_f4_sub(br_f4_load(points[corners[2]].at), first), br_f4_splat(weights[1]));
}

static inline br_vec br_site_point(const br_net *net, brunt_site site) {
    float at[4];
    br_f4_store(at, br_f4_on_triangle(net->points, net->corners + 3 * (size_t)site.triangle, site.weights));
    return br_load(at);
}

static inline br_walker br_walker_at(brunt_site site, br_vec way) {
    return (br_walker){
        site.triangle, {br_max(1.0 - site.weights[0] - site.weights[1], 0), site.weights[0], site.weights[1]}, way};
}

static inline brunt_site br_site_of(const br_walker *w) {
    return (brunt_site){w->triangle, {(float)w->weights[1], (float)w->weights[2]}};
}

// proxy.c
// The two halves of brunt_proxy_create. The second destroys it on failure.
br_proxy *br_begin_proxy(const brunt_panels *panels, const brunt_proxy_def *def, brunt_error *error);
brunt_proxy *br_finish_proxy(br_proxy *p, brunt_error *error);
bool br_check_proxy(const brunt_proxy *proxy, brunt_error *error);
// Fails the arena on a part or a substance that is out of range. The mesh's indices have been checked.
uint8_t br_read_part(br_arena *arena, const brunt_panels *panels, uint32_t vertex);
uint8_t br_read_substance(br_arena *arena, const brunt_panels *panels, uint32_t triangle);

// shingles.c
void br_weave_net(br_proxy *p);
brunt_box br_shingle_box(const br_proxy *p, const br_point4 *points, const br_shingle *shingle);
br_shingle_disc br_fit_disc(const br_net *net, const br_shingle *shingle, brunt_box box);

// panes.c
void br_find_panes(br_proxy *p);
// sheets.c
void br_flatten_pane(br_proxy *p, uint32_t pane, const uint32_t *triangles, uint32_t count, br_vec axis);

// views.c
void br_lay_out_views(br_proxy *p);
// In texels, with z as the depth.
br_vec br_view_place(const br_proxy *p, uint32_t view, br_vec point);

// sensors.c
// `texels` has one for each texel, which is nowhere if it is empty.
void br_gather_sensors(br_proxy *p, const br_sensor *texels, const uint8_t *views);
// Returns how many sensors the block has.
uint32_t br_place_probes(br_proxy *p, uint32_t block);
void br_index_blocks(br_proxy *p);

#endif

/// Creases, scratches and bullet holes on one copy of a deforming model. It needs no physics; wear.h adds that.
///
/// It belongs to one thread at a time, even to trace against.
#ifndef BRUNT_DAMAGE_H
#define BRUNT_DAMAGE_H

#include "proxy.h"

#define BRUNT_MAX_HOLES 64u
#define BRUNT_MAX_PAINTS 8u
#define BRUNT_MAX_DIRTY 6u

/// The strain that fills the map's red or green.
#define BRUNT_FULL_STRAIN 0.5f

/// A bullet hole, or a web of cracks in glass. It lies in the mesh's rest space. Three RGBA32F texels.
typedef struct brunt_hole {
    brunt_vec3 position; ///< m
    float radius;        ///< m, of the dent or the cracks around it
    brunt_vec3 normal;
    float coat; ///< As in brunt_laid_mesh. It shows only on that.
    float bore; ///< m, the radius of the hole itself. 0 for cracks alone.
    float seed; ///< A whole number.
    float reserved[2];
} brunt_hole;

/// All that shows of the damage, as plain data for a renderer. The library may append fields.
typedef struct brunt_marks {
    const brunt_proxy *proxy;

    /// RGBA, `map_size` square and top row first, or NULL while it is blank. Red is compression, green stretch and blue
    /// the depth of scratches. Alpha is 255, less their direction in eighths of a half turn, less 8 times their paint.
    const uint8_t *pixels;
    brunt_vec3 paints[BRUNT_MAX_PAINTS]; ///< Linear. Number 0 stands for none.
    uint32_t paint_count;

    const brunt_hole *holes; ///< When it is full, a new one replaces the oldest.
    uint32_t hole_count;
    uint64_t gone;  ///< A bit for each pane that has broken out.
    float dissolve; ///< 0 shows it whole, and 1 not at all.
} brunt_marks;

/// The library may append fields.
typedef struct brunt_surface {
    brunt_marks marks;
    uint32_t version;       ///< It changes whenever the marks do. It is 0 while there are none.
    uint32_t pending;       ///< Sensors that have moved, and that the budget has left to map.
    uint64_t sensor_visits; ///< How many have been evaluated, so far.
} brunt_surface;

typedef struct brunt_surface_def {
    uint32_t size;
    brunt_pose pose;
    brunt_vec3 paint; ///< Linear, that it leaves on others. BRUNT_AUTO for none.
    uint32_t budget;  ///< About the most sensors that one call maps the tension of.
    brunt_allocator allocator;
} brunt_surface_def;

static inline brunt_surface_def brunt_surface_def_default(void) {
    brunt_surface_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.pose.rotation.w = 1.0f;
    def.paint.x = def.paint.y = def.paint.z = BRUNT_AUTO;
    def.budget = UINT32_MAX;
    return def;
}

/// It is small until it is first damaged. `proxy` must outlive it. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_surface *brunt_surface_create(const brunt_proxy *proxy, const brunt_surface_def *def,
                                              brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_surface_destroy(brunt_surface *surface);

/// Makes it as new, where it is, and gives back its memory.
BRUNT_API void brunt_surface_reset(brunt_surface *surface);

/// Call it once a step: scratches follow the move from the place before. `parts` has a pose for each, within the
/// mesh's space, and one of all zeros hides its part. NULL leaves them as they were.
BRUNT_API bool brunt_surface_place(brunt_surface *surface, brunt_pose pose, const brunt_pose *parts,
                                   brunt_error *error);

/// Takes a position for each vertex of the proxy's mesh, before its part's pose, and maps the tension where it changed.
BRUNT_API bool brunt_surface_deform(brunt_surface *surface, brunt_stream positions, brunt_error *error);

/// Maps another budget of the sensors that are pending. Call it in the steps in which the surface does not deform.
BRUNT_API void brunt_surface_catch_up(brunt_surface *surface);

typedef struct brunt_rect {
    uint32_t x, y, width, height; ///< texels
} brunt_rect;

/// The parts of the map that have changed since the last call. Returns how many it filled.
BRUNT_API uint32_t brunt_surface_take_changes(brunt_surface *surface, brunt_rect rects[BRUNT_MAX_DIRTY]);

/// Where something rubbed, in the world.
typedef struct brunt_touch {
    uint32_t sensors;    ///< That felt it. With 0, the rest is zero too.
    brunt_vec3 position; ///< m, their mean
    brunt_vec3 normal;   ///< Likewise, out of the surface.
    brunt_vec3 slide;    ///< m, that the other thing moved over them
    uint64_t panes;      ///< A bit for each that it pressed on.
} brunt_touch;

/// Scratches `surface` wherever `other` is within `reach` metres and has moved over it, and leaves its paint. Call it
/// both ways round to mark both. `touch` may be NULL.
BRUNT_API bool brunt_surface_touch(brunt_surface *surface, const brunt_surface *other, float reach, brunt_touch *touch,
                                   brunt_error *error);

/// A flat patch of the world, such as a physics engine reports.
typedef struct brunt_scrape {
    uint32_t size;
    brunt_vec3 position; ///< m
    brunt_vec3 normal;   ///< Towards the surface that it marks.
    float radius;        ///< m
    float reach;         ///< m. What is nearer to its plane is marked.
    brunt_vec3 move;     ///< m, its own since the last step
    brunt_vec3 paint;    ///< As in brunt_surface_def.
} brunt_scrape;

static inline brunt_scrape brunt_scrape_default(void) {
    brunt_scrape scrape = BRUNT_ZERO;
    scrape.size = sizeof scrape;
    scrape.normal.y = 1.0f;
    scrape.radius = 0.5f;
    scrape.reach = 0.03f;
    scrape.paint.x = scrape.paint.y = scrape.paint.z = BRUNT_AUTO;
    return scrape;
}

/// Scratches what lies against the patch and has moved over it. `touch` may be NULL.
BRUNT_API bool brunt_surface_scrape(brunt_surface *surface, const brunt_scrape *scrape, brunt_touch *touch,
                                    brunt_error *error);

/// A site as it is now, in the world.
typedef struct brunt_impact {
    brunt_site site;
    brunt_vec3 position; ///< m
    brunt_vec3 normal;   ///< After a trace, on the side that the ray came from.
    float fraction;      ///< Of a trace's travel.
    brunt_substance substance;
    uint32_t part;
    uint32_t pane; ///< Or BRUNT_NONE.
    uint32_t material;
    float reserved[4];
} brunt_impact;

/// The first of the deformed surface that a ray meets, from either side. A miss is no failure: its site is nowhere.
BRUNT_API bool brunt_surface_trace(brunt_surface *surface, brunt_vec3 from, brunt_vec3 travel, brunt_impact *impact,
                                   brunt_error *error);

/// Where a site is now, as the surface is placed and deformed.
BRUNT_API bool brunt_surface_locate(const brunt_surface *surface, brunt_site site, brunt_impact *impact,
                                    brunt_error *error);

/// Leaves a hole of `bore` metres in metal or glass, with a dent or cracks out to `radius`. What is plain takes none.
BRUNT_API bool brunt_surface_pierce(brunt_surface *surface, brunt_site site, float bore, float radius,
                                    brunt_error *error);

/// Goes straight along the deformed surface, across edges and seams. `direction` is in the world, and turns with the
/// surface. `distance` is in metres, and becomes what was left when it met an open edge.
BRUNT_API bool brunt_surface_walk(const brunt_surface *surface, brunt_site *site, brunt_vec3 *direction,
                                  float *distance, brunt_error *error);

/// Give it a site and a radius. Its site becomes nowhere when it drips off.
typedef struct brunt_droplet {
    brunt_site site;
    float radius;        ///< m. One of about 2 mm just runs down a wall.
    brunt_pose pose;     ///< In the world, with Z out of the surface.
    brunt_vec3 velocity; ///< m/s over the surface, in the world's axes
    float reserved[2];
} brunt_droplet;

/// Walks droplets for a step. `wind` is in m/s, as the surface feels it.
BRUNT_API bool brunt_surface_drip(const brunt_surface *surface, brunt_droplet *droplets, uint32_t count,
                                  brunt_vec3 gravity, brunt_vec3 wind, float seconds, brunt_error *error);

#endif

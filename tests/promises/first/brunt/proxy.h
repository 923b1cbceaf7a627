/// What all copies of a deforming model share: one proxy surface, the UV layout of its damage map, a sensor for each of
/// that map's texels, and its panes of glass.
///
/// damage.h marks one copy. rig.h makes the proxy of a vehicle.
///
/// A proxy belongs to one thread until it is prepared. Then any number may share it.
#ifndef BRUNT_PROXY_H
#define BRUNT_PROXY_H

#include "hit.h"
#include "model.h"

#define BRUNT_MAX_PANES 64u
#define BRUNT_MAX_PROXY_PARTS 256u
#define BRUNT_MAX_MAP_SIZE 2048u

/// A mesh whose vertices may deform, and whose parts may then each move rigidly.
typedef struct brunt_panels {
    brunt_mesh mesh;
    brunt_stream parts;        ///< 1 float, below BRUNT_MAX_PROXY_PARTS. Without it, all is part 0.
    const uint8_t *substances; ///< A brunt_substance for each triangle, or NULL for all metal.
} brunt_panels;

/// Fills a substance for each triangle of a model: `glass` where the material is blended or is named as glass is, and
/// otherwise metal. Returns how many are glass.
BRUNT_API uint32_t brunt_guess_substances(const brunt_model *model, brunt_substance glass, uint8_t *substances);

/// A point of the surface, which stays the same however that deforms.
typedef struct brunt_site {
    uint32_t triangle; ///< Of the proxy's mesh, or BRUNT_NONE for nowhere.
    float weights[2];  ///< Of its second and third corners.
} brunt_site;

/// A connected sheet of glass, with both of its faces.
typedef struct brunt_pane {
    brunt_substance substance;
    uint32_t part;
    uint32_t material;
    brunt_vec3 center; ///< m
    brunt_vec3 normal;
    float area;      ///< m², of one face
    float thickness; ///< m
    float reserved[5];
} brunt_pane;

typedef struct brunt_proxy_def {
    uint32_t size;
    uint32_t map_size; ///< Texels along each side of the map, a multiple of 4 from 32.
    float probe;       ///< m along the surface, from a sensor to each of its probes. BRUNT_AUTO is one texel.
    bool deferred;     ///< It only reads the mesh, and leaves the rest to brunt_proxy_prepare.
    brunt_allocator allocator;
} brunt_proxy_def;

static inline brunt_proxy_def brunt_proxy_def_default(void) {
    brunt_proxy_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.map_size = 256;
    def.probe = BRUNT_AUTO;
    return def;
}

/// Once it is ready it is immutable. Until then it can only be prepared or destroyed. The library may append fields.
typedef struct brunt_proxy {
    bool ready;
    uint32_t vertex_count, part_count; ///< Of its mesh.
    brunt_box bounds;
    uint32_t map_size;
    float texel; ///< m
    float probe; ///< m
    uint32_t sensor_count;
    const brunt_pane *panes; ///< The largest first. Glass past BRUNT_MAX_PANES counts as plain.
    uint32_t pane_count;
} brunt_proxy;

/// Nothing that `panels` points to is kept. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_proxy *brunt_proxy_create(const brunt_panels *panels, const brunt_proxy_def *def, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_proxy_destroy(brunt_proxy *proxy);

/// Does one frame's share of a deferred proxy: one of its first few stages, or the probes of about so many `sensors`.
/// Call it until the proxy is ready. After a failure, the proxy can only be destroyed.
BRUNT_API bool brunt_proxy_prepare(brunt_proxy *proxy, uint32_t sensors, brunt_error *error);

/// The sensor of a texel, and then its three probes. Returns false for a texel that has none.
BRUNT_API bool brunt_proxy_sensor(const brunt_proxy *proxy, uint32_t x, uint32_t y, brunt_site sites[4]);

/// What a laid-out vertex belongs to, for shaders/damage.glsl. Pane `i` is BRUNT_COAT_PANE + i.
enum { BRUNT_COAT_PLAIN = 0, BRUNT_COAT_METAL = 1, BRUNT_COAT_PANE = 2 };

/// The same triangles in the same order, with vertices split along the map's seams. The library may append fields.
typedef struct brunt_laid_mesh {
    brunt_panels panels;
    brunt_stream uvs;        ///< 2 floats, in the damage map.
    uint32_t uv_set;         ///< The set of the mesh that repeats them, after its own. BRUNT_NONE if it had no room.
    brunt_stream coats;      ///< 1 float
    const uint32_t *sources; ///< For each vertex, the one that it is a copy of.
} brunt_laid_mesh;

/// Gives the proxy's layout to any mesh of the same model and parts: the one that it was made from, a level of detail,
/// or a single door. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_laid_mesh *brunt_proxy_lay_out(const brunt_proxy *proxy, const brunt_panels *panels,
                                               const brunt_allocator *allocator, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_laid_mesh_destroy(brunt_laid_mesh *mesh);

#endif

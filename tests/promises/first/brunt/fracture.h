/// Breaks any triangle mesh into closed pieces, each with its mass, collision hulls and bonds to its neighbours.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_FRACTURE_H
#define BRUNT_FRACTURE_H

#include "pieces.h"

#define BRUNT_MAX_LEVELS 8u
#define BRUNT_MAX_NOISE_DETAIL 4u
#define BRUNT_MAX_RINGS 2000u ///< And spokes, and clumps.
#define BRUNT_MAX_STRETCH 50.0f

/// How the cuts are laid out. Later versions may add more.
typedef enum brunt_pattern {
    BRUNT_PATTERN_UNIFORM = 0,   ///< Voronoi cells of like size.
    BRUNT_PATTERN_CLUSTERED = 1, ///< Clumps of small cells among large ones.
    BRUNT_PATTERN_RADIAL = 2,    ///< Rings and spokes of cells, which shrink towards the impact.
    BRUNT_PATTERN_SLICE = 3,     ///< Three families of planes.
    BRUNT_PATTERN_BRICK = 4,     ///< Courses of bricks.
    BRUNT_PATTERN_SPLINTER = 5,  ///< Cells that are long along the grain.
    BRUNT_PATTERN_GLASS = 6,     ///< Long cracks that fork away from the impact, straight through the model.
    BRUNT_PATTERNS = 7
} brunt_pattern;

/// A stable name, such as "radial". NULL for an unknown pattern.
BRUNT_API const char *brunt_pattern_name(brunt_pattern pattern);

typedef enum brunt_brick_bond {
    BRUNT_BRICK_RUNNING = 0, ///< Each course is half a brick along from the last.
    BRUNT_BRICK_STACK = 1,   ///< Joints line up.
    BRUNT_BRICK_ENGLISH = 2, ///< Courses of whole bricks and of half bricks, in turn.
    BRUNT_BRICK_FLEMISH = 3  ///< Whole and half bricks in turn, within each course.
} brunt_brick_bond;

typedef struct brunt_fracture_def {
    uint32_t size;

    /// How many cells to lay through the solid: exactly for uniform, clustered and splinter, and about that or a few
    /// more for the rest. A cell that holds separate islands gives several pieces. 1 cuts nothing.
    uint32_t pieces;
    uint64_t seed;
    brunt_pattern pattern;

    /// Your own Voronoi cell centres, in the mesh's space. When `site_count` is not 0 they replace `pattern` and
    /// `pieces`.
    uint32_t site_count;
    const brunt_vec3 *sites;

    /// m. The centre of a radial or glass pattern, and of one clump of a clustered one. NULL takes the middle of the
    /// model's broad side.
    const brunt_vec3 *impact;

    /// Any length. Radial and glass: the line of the hit. Splinter: the grain. Brick and slice: up. All zero lets
    /// Brunt choose from the shape.
    brunt_vec3 axis;

    float variability;  ///< 0 for regular to 1 for wild, or BRUNT_AUTO. Uniform and splinter do not use it.
    uint32_t rings;     ///< Radial and glass. 0 follows `pieces`.
    uint32_t spokes;    ///< Radial and glass: 3 or more. 0 follows `pieces`.
    uint32_t clumps;    ///< Clustered. 0 follows `pieces`.
    uint32_t slices[3]; ///< Slice: how many slabs along x, y and z. All zero follows `pieces`.
    brunt_brick_bond brick_bond;
    brunt_vec3 brick_size; ///< m: length, height and depth. All zero follows `pieces`.
    float stretch;         ///< Splinter: a cell's length over its width, 1 to BRUNT_MAX_STRETCH.

    float noise;           ///< How rough cut faces are: 0 for flat, to 1.
    float noise_size;      ///< m, from one large bump to the next. BRUNT_AUTO follows the size of the pieces.
    uint32_t noise_detail; ///< Octaves, 1 to BRUNT_MAX_NOISE_DETAIL. Each makes four times the triangles.
    float gap;             ///< m of solid that each cut removes. Pieces stay bonded across it.

    /// Cuts in this many rounds, 1 to BRUNT_MAX_LEVELS, which share `pieces` between them. The pieces of one round are
    /// the clusters of the next. Rounds after the first are uniform, or splinters after splinters.
    uint32_t levels;

    /// A closed mesh that bites out a region, or NULL. Only the bite is cut further; the rest is anchored.
    const brunt_mesh *cutter;

    /// For brunt_refracture: the pieces to cut. A count of 0 takes those that are not anchored; with a cutter, it takes
    /// those that are, or all if none is.
    const uint32_t *only;
    uint32_t only_count;

    float density; ///< kg/m³
    brunt_strength strength;
    float crumb_size; ///< A scrap below this share of the mean piece's volume joins a neighbour. 0 to 1.

    /// The most points in one collision hull: 4 to BRUNT_MAX_HULL_POINTS, or 0 for no hulls.
    uint32_t hull_points;
    uint32_t hulls; ///< The most hulls for one piece, 1 to BRUNT_MAX_HULLS.

    /// A piece is split into more hulls while they hold more than this share of empty space. 0 to 1.
    float hull_tolerance;

    /// The material of cut faces and of closed holes. BRUNT_NONE takes one past the mesh's highest.
    uint32_t interior_material;
    float interior_tile; ///< m per unit of generated UVs. BRUNT_AUTO scales it to the model.

    const brunt_repair_def *repair; ///< NULL for the defaults.
    brunt_allocator allocator;
    brunt_tasks tasks;
} brunt_fracture_def;

static inline brunt_fracture_def brunt_fracture_def_default(void) {
    brunt_fracture_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.pieces = 100;
    def.seed = 1;
    def.variability = BRUNT_AUTO;
    def.stretch = 8.0f;
    def.noise_size = BRUNT_AUTO;
    def.noise_detail = 2;
    def.levels = 1;
    def.density = 2000.0f;
    def.strength.tension = 2e6f;
    def.strength.compression = 20e6f;
    def.strength.shear = 3e6f;
    def.crumb_size = 0.04f;
    def.hull_points = 48;
    def.hulls = 4;
    def.hull_tolerance = 0.2f;
    def.interior_material = BRUNT_NONE;
    def.interior_tile = BRUNT_AUTO;
    return def;
}

/// What a model is made of. Later versions may add more.
typedef enum brunt_preset {
    BRUNT_PRESET_NONE = 0,
    BRUNT_PRESET_CONCRETE = 1,
    BRUNT_PRESET_BRICK = 2,
    BRUNT_PRESET_WOOD = 3,
    BRUNT_PRESET_GLASS = 4,
    BRUNT_PRESET_STONE = 5,
    BRUNT_PRESET_CERAMIC = 6,
    BRUNT_PRESETS = 7
} brunt_preset;

/// A stable name, such as "concrete". NULL for an unknown preset.
BRUNT_API const char *brunt_preset_name(brunt_preset preset);

/// Sets the pattern, variability, noise, density and strength of a def, and leaves the rest.
BRUNT_API bool brunt_apply_preset(brunt_fracture_def *def, brunt_preset preset, brunt_error *error);

/// Repairs and cuts a mesh. The same mesh and def give the same bits on any number of threads. Nothing of `mesh` or
/// `def` is kept except the allocator. `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_fractured *brunt_fracture(const brunt_mesh *mesh, const brunt_fracture_def *def, brunt_error *error);

/// Cuts pieces of a model again, and returns the whole new model. `pieces` counts the cells over all that is cut. A
/// piece that a pattern divides becomes a cluster; a bite adds no level. Density, strength and the interior's material
/// and tile stay the model's own. Cut before you make an atlas or embed anything: both are refused here.
BRUNT_API brunt_fractured *brunt_refracture(const brunt_fractured *model, const brunt_fracture_def *def,
                                            brunt_error *error);

/// Cuts one piece, at run time, and returns only its shards, in the model's space. It needs no repair, and its cost
/// does not depend on the rest of the model. To break a whole prop, fracture it beforehand with `pieces` at 1.
BRUNT_API brunt_fractured *brunt_fracture_piece(const brunt_fractured *model, uint32_t piece,
                                                const brunt_fracture_def *def, brunt_error *error);

#endif

/// A solver for smoke and fire, and the flipbooks that are ray-marched from it. docs/pyro.md has the method.
///
/// Its units are its own: the grid is 1 across, and the flipbook lasts for a time of 1.
///
/// A simulation belongs to one thread at a time. Any number may read a flipbook.
#ifndef BRUNT_PYRO_H
#define BRUNT_PYRO_H

#include "base.h"

#define BRUNT_MAX_FLIPBOOK_SIZE 8192u
#define BRUNT_MAX_FLIPBOOK_FRAMES 1024u
#define BRUNT_MAX_PYRO_GRID 256u

/// Later versions may add more.
typedef enum brunt_packing {
    /// Red is ambient light, green is temperature and alpha is opacity. Blue is 0 for what is lit only from the left,
    /// and 1 for only from the right. They are data, with no sRGB and no premultiplied alpha.
    BRUNT_PACKING_PYRO = 0,

    /// Red times alpha is one value, which is the opacity, and picks the colour from a lookup table.
    BRUNT_PACKING_GREY = 1
} brunt_packing;

/// What a frame shows of the grid, for an effect that is to rise and grow as the simulation did.
typedef struct brunt_framing {
    float x, y; ///< Its middle, from the middle of the floor.
    float side;
} brunt_framing;

/// Frames in rows, from the top left. You may fill one yourself.
typedef struct brunt_flipbook {
    uint32_t size;
    brunt_packing packing;
    uint32_t width, height; ///< pixels
    uint32_t columns, rows, frame_count;
    bool loops;
    const uint8_t *pixels;         ///< RGBA, top row first
    const brunt_framing *framings; ///< One for each frame, or NULL.
} brunt_flipbook;

static inline brunt_flipbook brunt_flipbook_default(void) {
    brunt_flipbook book = BRUNT_ZERO;
    book.size = sizeof book;
    book.packing = BRUNT_PACKING_GREY;
    book.columns = book.rows = book.frame_count = 1;
    return book;
}

/// Whether its grid of frames fits its picture. `whole` gets it with the fields that an older header lacks.
BRUNT_API bool brunt_flipbook_check(const brunt_flipbook *book, brunt_flipbook *whole, brunt_error *error);

/// Checks one, and copies it with its pixels. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_flipbook *brunt_flipbook_copy(const brunt_flipbook *book, const brunt_allocator *allocator,
                                              brunt_error *error);

/// For those that Brunt returned. NULL is allowed.
BRUNT_API void brunt_flipbook_destroy(brunt_flipbook *book);

/// The flipbooks that the standard effects use: the four presets, and the grey "flash", "burst" and "splash". An index
/// that is out of range gives NULL.
BRUNT_API const char *brunt_standard_flipbook_name(uint32_t index);

/// Makes a small one, which takes up to a few seconds. brunt_flipbook_recall keeps them on disk. `allocator` and
/// `tasks` may be NULL. Returns NULL on failure.
BRUNT_API brunt_flipbook *brunt_standard_flipbook(const char *name, const brunt_allocator *allocator,
                                                  const brunt_tasks *tasks, brunt_error *error);

/// Later versions may add more.
typedef enum brunt_pyro_preset {
    BRUNT_PYRO_EXPLOSION = 0, ///< A ball of fuel that swells as it burns, rolls upwards, and turns to soot.
    BRUNT_PYRO_FIRE = 1,      ///< Flames that stand on a bed of fuel. It loops.
    BRUNT_PYRO_SMOKE = 2,     ///< One warm puff.
    BRUNT_PYRO_DUST = 3,      ///< One cold burst.
    BRUNT_PYRO_PRESETS = 4
} brunt_pyro_preset;

/// Runs on the calling thread, with the share that is done. Return false to cancel.
typedef bool brunt_pyro_progress_fn(void *user, float done);

typedef struct brunt_pyro_def {
    uint32_t size;
    brunt_pyro_preset preset;
    uint32_t grid;   ///< Cells along each side: a multiple of 8, from 16. Time goes with its fourth power.
    uint32_t frames; ///< From 2.
    uint32_t side;   ///< pixels, of the square flipbook

    /// Each multiplies the preset's own, from 0 to 4.
    float fuel, buoyancy, vorticity, cooling, soot;

    uint64_t seed;
    brunt_pyro_progress_fn *progress; ///< May be NULL.
    void *progress_user;
    brunt_allocator allocator;
    brunt_tasks tasks;
} brunt_pyro_def;

static inline brunt_pyro_def brunt_pyro_def_default(void) {
    brunt_pyro_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.grid = 96;
    def.frames = 64;
    def.side = 2048;
    def.fuel = def.buoyancy = def.vorticity = def.cooling = def.soot = 1.0f;
    def.seed = 1;
    return def;
}

/// A simulation. Each array has (grid + 2)³ cells, with x running fastest, of which the outermost are a border. The
/// library may append fields.
typedef struct brunt_pyro {
    uint32_t grid;
    uint32_t steps, step_count; ///< So far, and in a whole flipbook.
    const float *velocities[3]; ///< Along each axis, at each cell's lower face on that axis.
    const float *gas;           ///< Four floats: fuel, temperature, soot, and the divergence that burning asked for.

    /// The most by which any cell's flow has differed from that, as a share of the fastest flow at the time.
    float worst_divergence;
} brunt_pyro;

/// `def` may be NULL. Returns NULL on failure.
BRUNT_API brunt_pyro *brunt_pyro_create(const brunt_pyro_def *def, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_pyro_destroy(brunt_pyro *pyro);

/// It allocates nothing, and gives the same bits on any number of threads.
BRUNT_API void brunt_pyro_step(brunt_pyro *pyro);

/// Runs a simulation that has not yet been stepped to its end, and draws its frames. Returns NULL on failure.
BRUNT_API brunt_flipbook *brunt_pyro_bake(brunt_pyro *pyro, brunt_error *error);

#endif

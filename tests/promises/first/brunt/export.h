/// Writes pieces, animations and VATs as files, and reads a VAT back. Link brunt::io. docs/formats.md has the formats.
///
/// An exporter belongs to one thread at a time, and different threads may write different files.
#ifndef BRUNT_EXPORT_H
#define BRUNT_EXPORT_H

#include "figure.h"
#include "model.h"
#include "pyro.h"
#include "rig.h"
#include "vat.h"
#include "wounds.h"

/// A model's materials and credit, for any number of exports. It encodes each image once, when it is first needed.
/// It belongs to one thread at a time. Each file appears whole or not at all, with the same bytes on every run.
typedef struct brunt_exporter brunt_exporter;

/// `model` must outlive the exporter; its mesh is not read. `allocator` and `tasks` may be NULL. Returns NULL on
/// failure.
BRUNT_API brunt_exporter *brunt_exporter_create(const brunt_model *model, const brunt_allocator *allocator,
                                                const brunt_tasks *tasks, brunt_error *error);

/// NULL is allowed.
BRUNT_API void brunt_exporter_destroy(brunt_exporter *exporter);

/// A GLB file in which each piece is a node named piece_<i>, with its origin at its centre of mass. Embedded
/// geometry hangs under those nodes.
BRUNT_API bool brunt_export_pieces(brunt_exporter *exporter, const brunt_fractured *fractured, const char *path,
                                   brunt_error *error);

/// The same nodes, with the motion as their one animation.
BRUNT_API bool brunt_export_animation(brunt_exporter *exporter, const brunt_fractured *fractured,
                                      const brunt_motion *motion, const char *path, brunt_error *error);

/// A GLB file of a car in its own frame, with a node for each part. What has come off is left out. With no `pose` it is
/// intact. The exporter's model is the one that the vehicle was made from. With `marks`, which may be NULL, the damage
/// map's layout is its last UV set, and the panes that have gone are left out.
BRUNT_API bool brunt_export_car(brunt_exporter *exporter, const brunt_vehicle *vehicle, const brunt_car_pose *pose,
                                const brunt_marks *marks, const char *path, brunt_error *error);

/// A damage map as a PNG. Its channels are data: import it with no sRGB, no premultiplied alpha and no compression.
BRUNT_API bool brunt_export_damage_map(brunt_exporter *exporter, const brunt_marks *marks, const char *path,
                                       brunt_error *error);

/// A car's parts, moving in the world, with the crumpling as morph targets.
BRUNT_API bool brunt_export_car_animation(brunt_exporter *exporter, const brunt_vehicle *vehicle,
                                          const brunt_car_pose *poses, uint32_t frame_count, float frame_rate,
                                          const char *path, brunt_error *error);

/// A GLB file of a skinned figure, with one clip. `poses` is a world pose for each frame. The exporter's model is the
/// figure's. `map` is a rest map of that figure, or NULL. If it `is_generated` its layout is added as the last UV set,
/// and otherwise it is the first already.
BRUNT_API bool brunt_export_character(brunt_exporter *exporter, const brunt_figure *figure, const brunt_rest_map *map,
                                      const brunt_pose *poses, uint32_t frame_count, float frame_rate, const char *path,
                                      brunt_error *error);

/// A canvas as a PNG, on those UVs. Its channels are data: import it with no sRGB and no premultiplied alpha.
BRUNT_API bool brunt_export_canvas(brunt_exporter *exporter, const brunt_canvas *canvas, const char *path,
                                   brunt_error *error);

/// A rest map's `positions` as an EXR of 32-bit floats, likewise, for painting a canvas on the GPU.
BRUNT_API bool brunt_export_rest_map(brunt_exporter *exporter, const brunt_rest_map *map, const char *path,
                                     brunt_error *error);

/// A .brunt file, with the names of the exporter's materials. See asset.h.
BRUNT_API bool brunt_export_asset(brunt_exporter *exporter, const brunt_fractured *fractured, const char *path,
                                  brunt_error *error);

/// Reads one back. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_fractured *brunt_fractured_read(const char *path, const brunt_allocator *allocator, brunt_error *error);

/// Reads a take that was saved by writing its `bytes`. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_take *brunt_take_read(const char *path, const brunt_allocator *allocator, brunt_error *error);

/// The atlas's masks as a PNG. Its channels are data: import it with no sRGB and no premultiplied alpha.
BRUNT_API bool brunt_export_masks(brunt_exporter *exporter, const brunt_fractured *fractured, const char *path,
                                  brunt_error *error);

/// Makes `folder`, and writes flipbook.png and flipbook.json in it. `allocator` may be NULL.
BRUNT_API bool brunt_export_flipbook(const brunt_flipbook *book, const char *folder, const brunt_allocator *allocator,
                                     brunt_error *error);

/// Reads such a JSON file, or one that you wrote for your own footage, and its picture. Returns NULL on failure.
BRUNT_API brunt_flipbook *brunt_flipbook_read(const char *path, const brunt_allocator *allocator, brunt_error *error);

/// As brunt_standard_flipbook, but each is baked only once, and kept in the folder `cache` unless that is NULL.
BRUNT_API brunt_flipbook *brunt_flipbook_recall(const char *name, const char *cache, const brunt_allocator *allocator,
                                                const brunt_tasks *tasks, brunt_error *error);

typedef enum brunt_vat_encoding {
    BRUNT_VAT_HDR = 0,        ///< pos.exr and rot.exr: 32-bit floats, in metres.
    BRUNT_VAT_NORMALIZED = 1, ///< pos.exr and rot.exr: 32-bit floats from 0 to 1, for importers that clamp.
    BRUNT_VAT_8_BIT = 2,      ///< pos.png and rot.png: the same in 8 bits. Check the error that this costs.
    BRUNT_VAT_HALF = 3        ///< As BRUNT_VAT_HDR, in 16-bit floats.
} brunt_vat_encoding;

/// Whose axes, units and UVs a VAT is written in.
typedef enum brunt_engine {
    BRUNT_ENGINE_GLTF = 0,  ///< Brunt's own, and three.js's.
    BRUNT_ENGINE_GODOT = 1, ///< The same, with another note.
    BRUNT_ENGINE_UNITY = 2, ///< (-x, y, z) in metres, and a mesh.fbx.
    BRUNT_ENGINE_UNREAL = 3 ///< (x, z, y) in centimetres, and a mesh.fbx.
} brunt_engine;

typedef enum brunt_vat_layout {
    BRUNT_VAT_3_0 = 0,
    BRUNT_VAT_2_1 = 1 ///< Whole quaternions, pivots in the vertex colours, and every value from 0 to 1.
} brunt_vat_layout;

typedef struct brunt_vat_export_def {
    uint32_t size;
    brunt_vat_encoding encoding;
    brunt_engine engine;
    brunt_vat_layout layout;
    bool padded; ///< Each side of the textures is rounded up to a power of two.
    uint8_t reserved[3];
} brunt_vat_export_def;

static inline brunt_vat_export_def brunt_vat_export_def_default(void) {
    brunt_vat_export_def def = BRUNT_ZERO;
    def.size = sizeof def;
    return def;
}

/// Makes `folder`, and writes mesh.glb, the two textures, data.json, bounds.json and import.txt in it, and mesh.fbx for
/// the engines that need one. What an earlier export left there under the other names is removed. `def` may be NULL.
///
/// `worst_error` may be NULL too. It gets the furthest, in metres, that the encoding can put a vertex from where `vat`
/// has it in any frame, measured at the corners of each piece's box.
BRUNT_API bool brunt_export_vat(brunt_exporter *exporter, const brunt_vat *vat, const char *folder,
                                const brunt_vat_export_def *def, float *worst_error, brunt_error *error);

/// Reads a folder that brunt_export_vat wrote in any form, or a rigid VAT 3.0 that Houdini exported, whose boxes and
/// neighbours it derives. Free the result with brunt_vat_destroy. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_vat *brunt_vat_read(const char *folder, const brunt_allocator *allocator, brunt_error *error);

/// The model whose materials that VAT's mesh indexes. Free it with brunt_model_destroy. `allocator` may be NULL.
/// Returns NULL on failure.
BRUNT_API brunt_model *brunt_vat_read_model(const char *folder, const brunt_allocator *allocator, brunt_error *error);

/// One HTML file that needs nothing else, in which a click breaks the model where it lands. `title` is UTF-8.
BRUNT_API bool brunt_export_page(brunt_exporter *exporter, const brunt_vat *vat, const char *title, const char *path,
                                 brunt_error *error);

#endif

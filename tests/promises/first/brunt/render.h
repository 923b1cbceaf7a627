/// The reference renderer: draws meshes and Masked VATs into memory, with no window. Link brunt::render.
///
/// It needs OpenGL 3.3 through EGL, which Mesa provides with no GPU or display. Neither is loaded before
/// brunt_renderer_create. A renderer, and all that is uploaded to it, belongs to one thread at a time. It has an OpenGL
/// context of its own, and each call puts back the EGL context that was current.
#ifndef BRUNT_RENDER_H
#define BRUNT_RENDER_H

#include "debug.h"
#include "decals.h"
#include "masked_vat.h"
#include "model.h"
#include "paintwork.h"
#include "rig.h"
#include "surfaces.h"
#include "wear.h"
#include "wounds.h"

#define BRUNT_MAX_PICTURE_SIZE 8192u

typedef struct brunt_renderer brunt_renderer;
/// A model's materials and textures, uploaded. It lasts as long as its renderer.
typedef struct brunt_material_set brunt_material_set;
/// A mesh or a VAT, uploaded. It lasts as long as its renderer.
typedef struct brunt_drawable brunt_drawable;

typedef struct brunt_renderer_def {
    uint32_t size;
    uint32_t width, height;    ///< pixels, 1 to BRUNT_MAX_PICTURE_SIZE
    uint32_t supersampling;    ///< Samples along each side of a pixel: 1, for no anti-aliasing, to 4.
    brunt_allocator allocator; ///< For Brunt's own memory. The driver uses malloc.
    bool simplifies;           ///< Pieces are also uploaded with fewer triangles, which a `draft` then draws.
} brunt_renderer_def;

static inline brunt_renderer_def brunt_renderer_def_default(void) {
    brunt_renderer_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.width = 1280;
    def.height = 800;
    def.supersampling = 2;
    return def;
}

typedef struct brunt_camera {
    brunt_vec3 eye;    ///< m
    brunt_vec3 target; ///< m, the middle of the subject. Its distance sets the scale of contact shadows and of haze.
    float fov;         ///< radians, from the top of the picture to the bottom
} brunt_camera;

typedef struct brunt_view_def {
    uint32_t size;
    brunt_camera camera; ///< All zero frames what is drawn, as it is at rest, from the front right.

    /// Holds everything that casts a shadow. All zero takes what is drawn; for an animation, give one box for all its
    /// frames, so that shadows keep still.
    brunt_box bounds;

    /// Points at the sun; any length. All zero puts it above the camera's left shoulder.
    brunt_vec3 sun;
    float exposure; ///< Multiplies all light. Above 0.

    bool shadows;   ///< The sun's.
    bool occlusion; ///< Corners and sheltered places get less sky light.
    bool ground;    ///< An endless floor.

    /// Cracks on the materials that have a `mask_map`, `hairline_time` seconds after they began. NULL for none.
    float hairline_time;
    const brunt_hairlines *hairlines;

    /// m, or NULL for the lowest point of what is drawn, at rest.
    const float *ground_height;

    const brunt_damage_look *damage_look; ///< For all marks. NULL for the default.

    float bloom;        ///< How much what is brighter than white glows: 0 for not at all, and 1 as usual.
    float bloom_streak; ///< From 0 to 1, how much of that glow is drawn out upwards and downwards.

    /// For motion blur, the camera as it was when the shutter opened. All zero if it has not moved.
    brunt_camera camera_before;

    /// For a landscape: a larger box than `bounds`, within which the sun casts coarser shadows. All zero for none.
    brunt_box far_bounds;
    float visibility; ///< m, over which haze hides about two thirds of a thing. 0 for no haze.

    bool draft; ///< For speed in software: coarser pieces, less smoke, and no occlusion, normal maps, clouds or polish.

    /// The last picture's shadow maps are used again. Its sun and both its bounds must be as they were then.
    bool keeps_shadows;
} brunt_view_def;

static inline brunt_view_def brunt_view_def_default(void) {
    brunt_view_def def = BRUNT_ZERO;
    def.size = sizeof def;
    def.exposure = 1.0f;
    def.shadows = def.occlusion = def.ground = true;
    return def;
}

/// The closest camera that has every point in its picture. `from` points from the subject to the camera, with any
/// length; `aspect` is width over height; `fill` is the share of the picture that the points may span, up to 1.
/// It needs no OpenGL.
BRUNT_API bool brunt_frame_points(const brunt_vec3 *points, uint32_t count, brunt_vec3 from, float fov, float aspect,
                                  float fill, brunt_camera *camera, brunt_error *error);

/// `def` may be NULL. Returns NULL on failure, with BRUNT_ERROR_GRAPHICS where there is no EGL or no OpenGL 3.3.
BRUNT_API brunt_renderer *brunt_renderer_create(const brunt_renderer_def *def, brunt_error *error);

/// Frees the renderer and all that was uploaded to it. NULL is allowed.
BRUNT_API void brunt_renderer_destroy(brunt_renderer *renderer);

/// For the pictures from now on. After a failure the old size stays.
BRUNT_API bool brunt_renderer_resize(brunt_renderer *renderer, uint32_t width, uint32_t height, uint32_t supersampling,
                                     brunt_error *error);

/// The renderer's shaders, by their paths within shaders/. An index that is out of range gives NULL.
BRUNT_API const char *brunt_shader_name(uint32_t index);

/// Copies `text` in place of one of those, or with NULL puts the original back. All the programs that have been used
/// are compiled again, and if any fails, nothing changes.
BRUNT_API bool brunt_renderer_set_shader(brunt_renderer *renderer, const char *name, const char *text,
                                         brunt_error *error);

/// Copies the model's materials and images; its mesh is not read. Returns NULL on failure.
BRUNT_API const brunt_material_set *brunt_upload_materials(brunt_renderer *renderer, const brunt_model *model,
                                                           brunt_error *error);

/// Copies a mesh. Many may share one `materials`. Triangles whose material it lacks are matt grey, as all are if it is
/// NULL. Returns NULL on failure.
BRUNT_API const brunt_drawable *brunt_upload_mesh(brunt_renderer *renderer, const brunt_mesh *mesh,
                                                  const brunt_material_set *materials, brunt_error *error);

/// Copies a VAT's mesh and textures. `materials` are those of the model that it was baked from, or NULL. Returns NULL
/// on failure.
BRUNT_API const brunt_drawable *brunt_upload_vat(brunt_renderer *renderer, const brunt_vat *vat,
                                                 const brunt_material_set *materials, brunt_error *error);

/// Copies all the pieces of a model, with what is embedded in them, as one drawable. Returns NULL on failure.
BRUNT_API const brunt_drawable *brunt_upload_pieces(brunt_renderer *renderer, const brunt_fractured *model,
                                                    const brunt_material_set *materials, brunt_error *error);

/// Adds a drawable to the next picture, as often as you like. A VAT is drawn whole. `pose` takes the mesh's space to
/// the world's, and may be NULL.
BRUNT_API bool brunt_draw(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_pose *pose,
                          brunt_error *error);

/// Likewise for an instance of the uploaded VAT, at a game time in seconds. brunt_render reads the instance, so keep it
/// until then. Its pending mask changes are left for you.
BRUNT_API bool brunt_draw_masked_vat(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_pose *pose,
                                     const brunt_masked_vat *instance, double time, brunt_error *error);

/// Likewise for uploaded pieces, with a pose for each as brunt_world_get_poses or brunt_take_pose gives them. They have
/// their own `hairlines`, or none if that is NULL. brunt_render reads both, so keep them until then.
BRUNT_API bool brunt_draw_pieces(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_pose *poses,
                                 const brunt_hairlines *hairlines, float hairline_time, brunt_error *error);

/// A vehicle's meshes, which are made and uploaded as they are first drawn. It lasts as long as its renderer.
typedef struct brunt_car_drawable brunt_car_drawable;

/// The vehicle, and the model that it was made from, must outlive the renderer. Returns NULL on failure.
BRUNT_API brunt_car_drawable *brunt_upload_vehicle(brunt_renderer *renderer, const brunt_vehicle *vehicle,
                                                   const brunt_model *model, brunt_error *error);

typedef struct brunt_car_look {
    uint32_t size;
    float distance;   ///< m from the camera, which chooses the levels of detail.
    brunt_vec3 paint; ///< Linear. It replaces the base colour of the vehicle's `paint`, unless it is BRUNT_AUTO.

    /// Of a surface of the vehicle's proxy, or NULL. brunt_render reads them, so keep them until then.
    const brunt_marks *marks;
} brunt_car_look;

static inline brunt_car_look brunt_car_look_default(void) {
    brunt_car_look look = BRUNT_ZERO;
    look.size = sizeof look;
    look.paint.x = look.paint.y = look.paint.z = BRUNT_AUTO;
    return look;
}

/// As the rig was last updated: the static mesh while nothing is bent. brunt_render reads the rig, so keep it until
/// then. `look` may be NULL.
BRUNT_API bool brunt_draw_car(brunt_renderer *renderer, brunt_car_drawable *drawable, const brunt_rig *rig,
                              const brunt_car_look *look, brunt_error *error);

/// Those of its model, for its shards.
BRUNT_API const brunt_material_set *brunt_car_materials(const brunt_car_drawable *drawable);

/// Copies a mesh that has a proxy's layout. Its parts do not move. Returns NULL on failure.
BRUNT_API const brunt_drawable *brunt_upload_laid_mesh(brunt_renderer *renderer, const brunt_laid_mesh *mesh,
                                                       const brunt_material_set *materials, brunt_error *error);

/// As brunt_draw, for such a mesh. brunt_render reads the marks, so keep them until then.
BRUNT_API bool brunt_draw_marked(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_pose *pose,
                                 const brunt_marks *marks, brunt_error *error);

/// Copies the mesh of a pane's shards, or of any small things, which may have no `edges`. Returns NULL on failure.
BRUNT_API const brunt_drawable *brunt_upload_shards(brunt_renderer *renderer, const brunt_shards *shards,
                                                    const brunt_material_set *materials, brunt_error *error);

/// With a pose for each. brunt_render reads them, so keep them until then. They take no part in framing the picture.
BRUNT_API bool brunt_draw_shards(brunt_renderer *renderer, const brunt_drawable *drawable,
                                 const brunt_shard_pose *poses, brunt_error *error);

/// With its model's materials. It needs `map` only to show a canvas. Both must outlive the renderer.
BRUNT_API const brunt_drawable *brunt_upload_figure(brunt_renderer *renderer, const brunt_figure *figure,
                                                    const brunt_rest_map *map, brunt_error *error);

/// Any of these may be NULL.
typedef struct brunt_figure_look {
    uint32_t size;
    const brunt_wounds *wounds;
    const brunt_canvas *canvas;
    const brunt_image *stamps; ///< With none, those of brunt_standard_stamps.
    const brunt_vec3 *tint;    ///< Linear. It multiplies the base colour of every material.
} brunt_figure_look;

static inline brunt_figure_look brunt_figure_look_default(void) {
    brunt_figure_look look = BRUNT_ZERO;
    look.size = sizeof look;
    return look;
}

/// brunt_render reads the world pose and all that the look points to, so keep them until then. `look` may be NULL.
BRUNT_API bool brunt_draw_figure(brunt_renderer *renderer, const brunt_drawable *drawable, const brunt_pose *world,
                                 const brunt_figure_look *look, brunt_error *error);

/// Copies texels from brunt_decals_gather, for the mesh, the pieces or the Masked VAT that was drawn last.
BRUNT_API bool brunt_set_decals(brunt_renderer *renderer, const float *texels, brunt_error *error);

/// Likewise for the ground of the next picture. `origin` is the position of the ground's body, which has not turned.
BRUNT_API bool brunt_set_ground_decals(brunt_renderer *renderer, const float *texels, brunt_vec3 origin,
                                       brunt_error *error);

/// Copies lines, which go over the next picture. They are faint where they lie behind something.
BRUNT_API bool brunt_draw_lines(brunt_renderer *renderer, const brunt_line *lines, uint32_t count, brunt_error *error);

/// Renders what was drawn since the last call, and then forgets it, even on failure. `pixels` receives width × height
/// × 4 bytes: opaque sRGB RGBA, top row first. One driver gives the same bytes every time. `def` may be NULL.
BRUNT_API bool brunt_render(brunt_renderer *renderer, const brunt_view_def *def, uint8_t *pixels, brunt_error *error);

/// Of meshes, and not of sprites or lines. The library may append fields.
typedef struct brunt_render_stats {
    uint32_t meshes;    ///< That were drawn. A car is its outside, its inside, and a shell for each blurred wheel.
    uint32_t culled;    ///< Of those, which the camera cannot see.
    uint32_t draws;     ///< OpenGL calls that lit the rest: one for each material, however many pieces or copies.
    uint32_t all_draws; ///< With those for depth, shadows and motion.
    uint64_t triangles; ///< That were lit.
} brunt_render_stats;

/// Of the last picture. NULL for no renderer.
BRUNT_API const brunt_render_stats *brunt_renderer_get_stats(const brunt_renderer *renderer);

#endif

// What stands behind the public handles.
#ifndef BR_RENDERER_H
#define BR_RENDERER_H

#include "effects.h"
#include "programs.h"
#include "support.h"
#include "targets.h"

// As surface.vert numbers them.
enum {
    BR_IN_POSITION,
    BR_IN_NORMAL,
    BR_IN_TANGENT,
    BR_IN_COLOR,
    BR_IN_MAP_UVS,
    BR_IN_VAT_UVS = BR_IN_MAP_UVS + BR_MAP_COUNT,
};

enum { BR_MOST_COPIES = 64 }; // As in surface.vert.

// A VAT's mesh keeps each piece's texel and pivot in UV sets 1 to 3.
enum { BR_VAT_UV_SETS = 3 };

typedef struct br_material {
    brunt_material values; // Its name and images are not kept.
    GLuint textures[BR_MAP_COUNT], samplers[BR_MAP_COUNT];
    uint32_t uv_sets[BR_MAP_COUNT];
    float transforms[BR_MAP_COUNT][6]; // A mat3x2 each.
    uint32_t maps;                     // A feature bit for each map that it has.
} br_material;

struct brunt_material_set {
    const brunt_renderer *renderer;
    brunt_material_set *next;
    uint32_t count;
    br_material materials[];
};

// The triangles of one material.
typedef struct br_batch {
    const br_material *material;
    GLuint vertex_array;
    uint32_t first_triangle, triangle_count;
    uint32_t first_coarse, coarse_count; // For a draft. They may be the same ones.
    uint32_t maps;                       // The material's, less any whose UV set the mesh lacks.
    brunt_vec3 center;
} br_batch;

// All zero for a plain mesh.
typedef struct br_vat_textures {
    GLuint positions, rotations;
    GLsizei width, rows_per_frame;
    float frame_rate;
} br_vat_textures;

typedef struct br_drawn_piece {
    brunt_vec3 center;
    brunt_box bounds;
} br_drawn_piece;

struct brunt_drawable {
    const brunt_renderer *renderer;
    brunt_drawable *next;
    br_vat_textures vat;
    uint32_t piece_count; // 0 unless each vertex names its piece.
    br_drawn_piece *pieces;
    const brunt_figure *figure; // NULL unless it is skinned.
    const brunt_rest_map *map;
    uint32_t central_bone;
    GLuint triangles; // A vertex for each, once a figure has dodged.
    uint32_t shard_count;
    bool is_laid_out, has_edges;
    brunt_box bounds; // At rest.
    brunt_box reach;  // At any time.
    brunt_vec3 center;
    struct br_draw *forming; // The head of its latest squad, while those are formed.
    uint32_t batch_count;
    br_batch batches[];
};

typedef struct br_draw {
    const brunt_drawable *drawable;
    brunt_pose pose;
    const brunt_masked_vat *instance; // NULL to draw it at rest.
    double time;
    const brunt_pose *poses; // For pieces.
    const brunt_hairlines *hairlines;
    float hairline_time;
    const brunt_rig *rig; // For a car.
    const br_material *repainted;
    brunt_vec3 paint;
    const brunt_wheel_shell *shell;
    const brunt_pose *bones; // For a figure.
    brunt_figure_look look;
    const brunt_marks *marks;
    const brunt_shard_pose *shards;
    uint32_t decal_sheet;                // From 1, or 0 for none.
    uint32_t first_sprite, sprite_count; // For a mesh that is particles,
    brunt_gpu_particles *gpu;            // or else this.

    // Each of the looks has a size of 0 unless it is worn.
    const brunt_pose *before;
    brunt_pose leader; // The pose that `before` was.
    brunt_text_rain rain;
    brunt_erosion erosion;
    brunt_dodge dodge;
    bool sheds_motes;

    // While a picture is rendered. The first is a mask, poses or bones.
    GLuint mask, lattice, wounds, stamps, canvas, damage_map, holes, earlier, copies, decals;
    uint32_t views;                   // A bit for each br_view that may show it.
    struct br_draw *head, *next_copy; // Of its squad, which may be itself alone. See copies.c.
    uint32_t copy, copy_count;        // The second is known to the head.
} br_draw;

struct brunt_renderer {
    brunt_renderer_def def;
    br_context context;
    br_programs programs;
    br_targets targets;
    GLuint no_vertices; // For shaders that make their own.
    br_material grey;
    GLuint stamps;

    brunt_material_set *material_sets;
    brunt_drawable *drawables;
    brunt_car_drawable *cars;
    br_draw *draws;
    uint32_t draw_count, draw_capacity;
    uint32_t latest; // The first draw of the last call.
    br_effects effects;
    br_list lines;
    br_list decal_sheets;
    uint32_t ground_sheet; // As a draw's `decal_sheet`.
    brunt_vec3 ground_origin;
    GLuint ground_decals; // While a picture is rendered.
    brunt_render_stats stats;
};

// Of a figure's size, how far its skin may be from a bone's joint.
#define BR_FLESH 0.13f

static inline br_draw *br_last_draw(const brunt_renderer *renderer) {
    return &renderer->draws[renderer->draw_count - 1];
}

static inline bool br_is_particles(const br_draw *draw) {
    return draw->sprite_count || draw->gpu;
}

// renderer.c
bool br_check_renderer(const brunt_renderer *renderer, brunt_error *error);

// looks.c
void br_bind_rain(const brunt_text_rain *rain, GLuint program);
void br_bind_erosion(const brunt_erosion *erosion, GLuint program);

// drawable.c. `pieces` has a number for each vertex.
brunt_drawable *br_upload_numbered(brunt_renderer *renderer, const brunt_mesh *mesh, brunt_stream pieces,
                                   const brunt_material_set *materials, brunt_error *error);

// Each of these may be missing: a number, a UV in a damage map, and a coat or an edge.
brunt_drawable *br_upload_tagged(brunt_renderer *renderer, const brunt_mesh *mesh, brunt_stream numbers,
                                 brunt_stream uvs, brunt_stream tags, const brunt_material_set *materials,
                                 brunt_error *error);

// With a coarser copy, if the renderer simplifies.
brunt_drawable *br_upload_merged(brunt_renderer *renderer, const brunt_mesh *mesh, brunt_stream pieces,
                                 const brunt_material_set *materials, brunt_error *error);

// `corner_uvs` may be NULL.
brunt_drawable *br_upload_skinned(brunt_renderer *renderer, const brunt_mesh *mesh, brunt_stream bones,
                                  brunt_stream weights, const float *corner_uvs, const brunt_material_set *materials,
                                  brunt_error *error);

// simplify.c. Free the points afterwards. The second returns how many triangles are left.
brunt_vec3 *br_part_faces(const brunt_allocator *allocator, const brunt_mesh *mesh, brunt_stream pieces,
                          brunt_error *error);
uint32_t br_simplify(const brunt_vec3 *points, uint32_t point_count, const uint32_t *indices, uint32_t triangle_count,
                     uint32_t *coarse);

// figures.c
bool br_upload_figure_state(brunt_renderer *renderer, br_draw *draw, brunt_error *error);
void br_bind_figure(const brunt_renderer *renderer, const br_draw *draw, GLuint program);

// pieces.c: the texture that shaders/pieces.glsl reads, or 0.
GLuint br_pose_texture(const brunt_renderer *renderer, const br_draw *draw, brunt_error *error);

// marks.c
bool br_check_marks(const brunt_marks *marks, brunt_error *error);
uint32_t br_features_of_marks(const br_draw *draw, bool is_lit);
bool br_upload_marks(const brunt_renderer *renderer, br_draw *draw, brunt_error *error);
void br_bind_marks(const br_draw *draw, const brunt_damage_look *look, GLuint program);

// decals.c. 0 for no sheet.
GLuint br_decal_texture(const brunt_renderer *renderer, uint32_t place);

// cars.c
void br_free_cars(brunt_renderer *renderer);
void br_upload_rig(br_draw *draw);
// For a draw that has a rig or a shell, once its material is bound.
void br_bind_car(const br_draw *draw, const br_material *material, GLuint program);

// `program` is current.
void br_material_bind(const br_material *material, uint32_t features, GLuint program);

#endif

// pieces.glb and animation.glb.
#include "base/sort.h"
#include "export/gltf.h"
#include "playback/vat.h"

typedef struct pieces_export {
    brunt_exporter *exporter;
    const brunt_fractured *fractured;
    const brunt_motion *motion; // NULL for no animation.
    const char *path;
} pieces_export;

// One piece's keys. Each array has room for every frame.
typedef struct track {
    float *times;
    brunt_vec3 *positions;
    brunt_quat *rotations;
    uint32_t count;
} track;

static void add_mesh(br_gltf *g, const brunt_mesh *mesh, brunt_vec3 origin, const char *name, uint32_t index) {
    br_gltf_add_vertices(g, *mesh, (br_range){0, mesh->vertex_count}, origin);
    br_gltf_vertices vertices = br_gltf_close_vertices(g, mesh->vertex_count);
    br_json_print(&g->meshes, "{\"name\":\"%s_%u\",\"primitives\":[", name, index);
    for (uint32_t first = 0, end; first < mesh->triangle_count; first = end) {
        end = br_material_run_end(mesh, first);
        br_gltf_add_primitive(g, vertices, mesh->indices + 3 * first, end - first, mesh->materials[first]);
    }
    br_json_print(&g->meshes, "]}");
}

static void put_hulls(br_buffer *out, const brunt_piece *piece) {
    br_json_print(out, "\"hulls\":[");
    for (const brunt_hull *hull = piece->hulls; hull < piece->hulls + piece->hull_count; hull++) {
        float points[3 * BRUNT_MAX_HULL_POINTS];
        for (uint32_t i = 0; i < hull->point_count; i++)
            br_store(points + 3 * i, br_sub(br_widen(hull->points[i]), br_widen(piece->center)));
        br_json_print(out, "{");
        br_json_put_floats(out, "points", points, 3 * hull->point_count);
        br_json_print(out, "}");
    }
    br_json_print(out, "]");
}

static void put_extras(br_buffer *out, const pieces_export *e, uint32_t index) {
    const brunt_piece *piece = brunt_fractured_piece(e->fractured, index);
    br_json_print(out, "\"extras\":{");
    br_json_put_float(out, "mass", piece->mass);
    br_json_put_float(out, "volume", piece->volume);
    br_json_put_floats(out, "inertia", piece->inertia, BR_COUNT_OF(piece->inertia));
    if (piece->cluster != BRUNT_NONE)
        br_json_print(out, "\"cluster\":%u", piece->cluster);
    if (piece->anchored)
        br_json_print(out, "\"anchored\":true");
    if (piece->hull_count && !e->motion)
        put_hulls(out, piece);
    br_json_print(out, "\"neighbors\":[");
    for (uint32_t i = 0; i < piece->bond_count; i++) {
        const brunt_bond *bond = brunt_fractured_bond(e->fractured, piece->bonds[i]);
        br_json_print(out, "%u", bond->pieces[bond->pieces[0] == index]);
    }
    br_json_print(out, "]}");
}

// Pieces are the first nodes and meshes. Embedded instances are the nodes after them, and exemplars the meshes.
static void add_node(br_gltf *g, const pieces_export *e, uint32_t index, br_groups riders) {
    br_json_print(&g->nodes, "{\"name\":\"piece_%u\",\"mesh\":%u", index, index);
    br_json_put_vec3(&g->nodes, "translation", brunt_fractured_piece(e->fractured, index)->center);
    for (uint32_t i = 0, count = br_group_size(riders, index); i < count; i++)
        br_json_print(&g->nodes, "%s%u%s", i ? "" : "\"children\":[",
                      e->fractured->piece_count + br_group_items(riders, index)[i], i + 1 < count ? "" : "]");
    put_extras(&g->nodes, e, index);
    br_json_print(&g->nodes, "}");
}

static void add_embedded(br_gltf *g, const brunt_fractured *fractured) {
    uint32_t *meshes = BR_NONES(&g->job->arena, fractured->exemplar_count), next = fractured->piece_count;
    for (uint32_t i = 0; i < fractured->embedded_count; i++) {
        const brunt_embedded *e = brunt_fractured_embedded(fractured, i);
        if (meshes[e->exemplar] == BRUNT_NONE) {
            meshes[e->exemplar] = next++;
            add_mesh(g, brunt_fractured_exemplar(fractured, e->exemplar), (brunt_vec3){0}, "exemplar", e->exemplar);
        }
        brunt_quat q = br_quat_unit(e->pose.rotation);
        br_json_print(&g->nodes, "{\"name\":\"embedded_%u\",\"mesh\":%u", i, meshes[e->exemplar]);
        br_json_put_vec3(&g->nodes, "translation",
                         br_narrow(br_sub(br_widen(e->pose.position),
                                          br_widen(brunt_fractured_piece(fractured, e->piece)->center))));
        br_json_put_floats(&g->nodes, "rotation", (float[]){q.x, q.y, q.z, q.w}, 4);
        br_json_put_vec3(&g->nodes, "scale", e->scale);
        br_json_print(&g->nodes, "}");
    }
}

static void put_facts(br_buffer *out, const brunt_fractured *fractured) {
    brunt_strength strength = fractured->strength;
    br_json_put_float(out, "density", fractured->density);
    br_json_put_floats(out, "strength", (float[]){strength.tension, strength.compression, strength.shear}, 3);
    br_json_print(out, "\"cluster_parents\":[");
    for (uint32_t i = 0; i < fractured->cluster_count; i++) {
        uint32_t parent = brunt_fractured_cluster(fractured, i)->parent;
        br_json_print(out, "%d", parent == BRUNT_NONE ? -1 : (int)parent);
    }
    br_json_print(out, "]");
    if (fractured->atlas.uv_set == BRUNT_NONE)
        return;
    br_json_print(out, "\"atlas\":{\"uv_set\":%u", fractured->atlas.uv_set);
    br_json_put_float(out, "depth_range", fractured->atlas.depth_range);
    br_json_put_float(out, "edge_range", fractured->atlas.edge_range);
    br_json_print(out, "}");
}

static bool is_same_pose(const brunt_pose *a, const brunt_pose *b) {
    brunt_quat p = a->rotation, q = br_quat_dot(p, b->rotation) < 0 ? br_quat_negated(b->rotation) : b->rotation;
    return br_distance_squared(br_widen(a->position), br_widen(b->position)) == 0 && p.x == q.x && p.y == q.y &&
           p.z == q.z && p.w == q.w;
}

// Keys inside a wait or a rest add nothing. The first and last stay, so that the clip keeps its length.
static void collect_keys(track *keys, const brunt_motion *motion, uint32_t piece) {
    brunt_quat previous = {0, 0, 0, 1};
    keys->count = 0;
    for (uint32_t frame = 0; frame < motion->frame_count; frame++) {
        const brunt_pose *pose = &motion->poses[(size_t)frame * motion->piece_count + piece];
        if (frame > 0 && frame + 1 < motion->frame_count && is_same_pose(pose, pose - motion->piece_count) &&
            is_same_pose(pose, pose + motion->piece_count))
            continue;
        // Some players blend quaternions as they find them, and would take the long way round after a change of sign.
        brunt_quat rotation = br_quat_unit(pose->rotation);
        previous = br_quat_dot(rotation, previous) < 0 ? br_quat_negated(rotation) : rotation;
        keys->times[keys->count] = (float)((double)frame / motion->frame_rate);
        keys->positions[keys->count] = pose->position;
        keys->rotations[keys->count++] = previous;
    }
}

static void add_animation(br_gltf *g, const brunt_motion *motion) {
    br_arena *arena = &g->job->arena;
    track keys = {BR_NEW(arena, float, motion->frame_count), BR_NEW(arena, brunt_vec3, motion->frame_count),
                  BR_NEW(arena, brunt_quat, motion->frame_count)};
    br_buffer *out = &g->animations;
    br_json_print(out, "{\"name\":\"smash\",\"samplers\":[");
    for (uint32_t i = 0; i < motion->piece_count; i++) {
        collect_keys(&keys, motion, i);
        uint32_t times = br_gltf_add_keys(g, keys.times, 1, keys.count);
        br_json_print(out, "{\"input\":%u,\"output\":%u}", times,
                      br_gltf_add_keys(g, &keys.positions->x, 3, keys.count));
        br_json_print(out, "{\"input\":%u,\"output\":%u}", times,
                      br_gltf_add_keys(g, &keys.rotations->x, 4, keys.count));
    }
    br_json_print(out, "],\"channels\":[");
    for (uint32_t sampler = 0; sampler < 2 * motion->piece_count; sampler++)
        br_json_print(out, "{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}}", sampler, sampler / 2,
                      sampler % 2 ? "rotation" : "translation");
    br_json_print(out, "]}");
}

static void write_pieces(br_job *job, void *context) {
    const pieces_export *e = context;
    if (!e->fractured || e->fractured->piece_count == 0)
        br_fail(&job->arena, BRUNT_ERROR_ARGUMENT, "There are no pieces to export. Pass what brunt_fracture returned.");
    br_gltf g = br_gltf_begin(job, e->exporter, brunt_fractured_piece(e->fractured, 0)->mesh);
    uint32_t *owners = BR_NEW(&job->arena, uint32_t, e->fractured->embedded_count);
    for (uint32_t i = 0; i < e->fractured->embedded_count; i++)
        owners[i] = brunt_fractured_embedded(e->fractured, i)->piece;
    br_groups riders = br_group(&job->arena, owners, e->fractured->embedded_count, e->fractured->piece_count);
    for (uint32_t i = 0; i < e->fractured->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(e->fractured, i);
        add_mesh(&g, &piece->mesh, piece->center, "piece", i);
        add_node(&g, e, i, riders);
    }
    add_embedded(&g, e->fractured);
    put_facts(&g.extras, e->fractured);
    if (e->motion)
        add_animation(&g, e->motion);
    br_save(&job->arena, e->path, br_gltf_finish(&g, e->fractured->piece_count, e->motion ? "animation" : "pieces"));
}

bool brunt_export_pieces(brunt_exporter *exporter, const brunt_fractured *fractured, const char *path,
                         brunt_error *error) {
    return br_export(exporter, path, write_pieces, &(pieces_export){exporter, fractured, NULL, path}, error);
}

bool brunt_export_animation(brunt_exporter *exporter, const brunt_fractured *fractured, const brunt_motion *motion,
                            const char *path, brunt_error *error) {
    return br_check_motion(fractured, motion, error) &&
           br_export(exporter, path, write_pieces, &(pieces_export){exporter, fractured, motion, path}, error);
}

// A skinned figure as glTF, with one clip. Node 0 is the mesh and node 1 holds the bones, which follow in their order.
#include "base/pose.h"
#include "base/sort.h"
#include "export/gltf.h"

enum { FIRST_BONE = 2 };

typedef struct character_export {
    brunt_exporter *exporter;
    const brunt_figure *figure;
    const brunt_pose *poses;
    uint32_t frame_count;
    float frame_rate;
    const char *path;
    const float *corner_uvs; // NULL unless a layout is to be added.
    br_gltf g;

    // The file's vertices: the model's that each one is a copy of, and the one at each corner.
    uint32_t *sources, *corners, vertex_count;
} character_export;

static br_arena *arena_of(const character_export *e) {
    return &e->g.job->arena;
}

static brunt_pose local_pose(const character_export *e, size_t frame, uint32_t bone) {
    const brunt_pose *world = e->poses + frame * e->figure->bone_count;
    uint32_t parent = e->figure->model->skin->bones[bone].parent;
    brunt_pose pose = parent == BRUNT_NONE ? world[bone] : br_pose_mul(br_pose_inverse(world[parent]), world[bone]);
    if (!br_is_finite(br_widen(pose.position)) || !(fabs(br_quat_dot(pose.rotation, pose.rotation) - 1) < 0.1))
        br_fail(arena_of(e), BRUNT_ERROR_ARGUMENT,
                "Bone %u needs a finite position and a unit quaternion in every frame.", bone);
    return (brunt_pose){pose.position, br_quat_unit(pose.rotation)};
}

// glTF wants each bone once, and weights that add up to 1 in floats.
static void add_influences(character_export *e) {
    size_t count = e->vertex_count;
    uint16_t *bones = BR_ZEROED(arena_of(e), uint16_t, 4 * count);
    float *weights = BR_ZEROED(arena_of(e), float, 4 * count);
    for (size_t v = 0; v < count; v++) {
        const brunt_influence *in = &e->figure->influences[e->sources[v]];
        for (size_t k = 0; k < 4; k++) {
            size_t first = 0;
            while (in->bones[first] != in->bones[k])
                first++;
            weights[4 * v + first] += in->weights[k];
            bones[4 * v + first] = in->bones[k];
        }
    }
    br_gltf_add_influences(&e->g, bones, weights, (uint32_t)count);
}

static void add_plain_vertices(character_export *e, brunt_mesh mesh) {
    e->sources = BR_NEW(arena_of(e), uint32_t, mesh.vertex_count);
    e->corners = br_clone(arena_of(e), mesh.indices, mesh.triangle_count, sizeof(uint32_t[3]));
    for (; e->vertex_count < mesh.vertex_count; e->vertex_count++)
        e->sources[e->vertex_count] = e->vertex_count;
    br_gltf_add_vertices(&e->g, mesh, (br_range){0, mesh.vertex_count}, (brunt_vec3){0});
}

// A vertex on the layout's seams is copied for each chart. `uvs` is the mesh's stream for it, filled as it is read.
static void add_split_vertices(character_export *e, brunt_mesh mesh, float *uvs) {
    size_t corner_count = 3 * (size_t)mesh.triangle_count;
    // For each of the model's vertices, a chain of the corners at which a copy of it was made.
    uint32_t *latest = BR_NONES(arena_of(e), mesh.vertex_count), *earlier = BR_NEW(arena_of(e), uint32_t, corner_count);
    e->sources = BR_NEW(arena_of(e), uint32_t, corner_count);
    e->corners = BR_NEW(arena_of(e), uint32_t, corner_count);
    for (size_t corner = 0; corner < corner_count; corner++) {
        const float *uv = e->corner_uvs + 2 * corner;
        size_t v = mesh.indices[corner], same = latest[v];
        while (same != BRUNT_NONE && (e->corner_uvs[2 * same] != uv[0] || e->corner_uvs[2 * same + 1] != uv[1]))
            same = earlier[same];
        e->corners[corner] = same == BRUNT_NONE ? e->vertex_count : e->corners[same];
        if (same != BRUNT_NONE)
            continue;
        earlier[corner] = latest[v];
        latest[v] = (uint32_t)corner;
        e->sources[e->vertex_count++] = (uint32_t)v;
        uvs[2 * v] = uv[0];
        uvs[2 * v + 1] = uv[1];
        br_gltf_add_vertices(&e->g, mesh, (br_range){(uint32_t)v, (uint32_t)v + 1}, (brunt_vec3){0});
    }
}

static void add_mesh(character_export *e) {
    const brunt_mesh *mesh = &e->figure->model->mesh;
    uint32_t slots = e->exporter->model->material_count + 1,
             *slot_of = BR_NEW(arena_of(e), uint32_t, mesh->triangle_count);
    uint32_t *indices = BR_NEW(arena_of(e), uint32_t, 3 * (size_t)mesh->triangle_count);
    for (uint32_t t = 0; t < mesh->triangle_count; t++)
        slot_of[t] = !mesh->materials ? 0 : mesh->materials[t] < slots ? mesh->materials[t] : slots - 1;
    br_groups groups = br_group(arena_of(e), slot_of, mesh->triangle_count, slots);
    br_gltf_vertices vertices = br_gltf_close_vertices(&e->g, e->vertex_count);
    add_influences(e);
    br_json_print(&e->g.meshes, "{\"primitives\":[");
    for (uint32_t slot = 0; slot < slots; slot++) {
        for (size_t i = 0; i < 3 * (size_t)br_group_size(groups, slot); i++)
            indices[i] = e->corners[3 * (size_t)br_group_items(groups, slot)[i / 3] + i % 3];
        if (br_group_size(groups, slot))
            br_gltf_add_primitive(&e->g, vertices, indices, br_group_size(groups, slot), slot);
    }
    br_json_print(&e->g.meshes, "]}");
}

static void put_children(character_export *e, uint32_t parent) {
    br_buffer children = {arena_of(e)};
    for (uint32_t i = 0; i < e->figure->bone_count; i++)
        if (e->figure->model->skin->bones[i].parent == parent)
            br_json_print(&children, "%u", FIRST_BONE + i);
    br_json_put_list(&e->g.nodes, "children", &children);
    br_json_print(&e->g.nodes, "}");
}

static void add_skeleton(character_export *e) {
    float *matrices = BR_ZEROED(arena_of(e), float, 16 * (size_t)e->figure->bone_count), *m = matrices;
    br_buffer joints = {arena_of(e)}, *out = &e->g.nodes;
    br_json_print(out, "{\"name\":\"brunt_skin\",\"mesh\":0,\"skin\":0}");
    br_json_print(out, "{\"name\":\"brunt_skeleton\"");
    put_children(e, BRUNT_NONE);
    for (uint32_t i = 0; i < e->figure->bone_count; i++, m += 16) {
        const brunt_bone *bone = &e->figure->model->skin->bones[i];
        brunt_pose pose = local_pose(e, 0, i), unbind = br_pose_inverse(bone->bind);
        br_json_print(out, "{");
        br_json_put_text(out, "name", bone->name);
        br_json_put_vec3(out, "translation", pose.position);
        br_json_put_floats(out, "rotation",
                           (float[]){pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w}, 4);
        put_children(e, i);
        for (size_t k = 0; k < 3; k++)
            br_store(m + 4 * k, br_rotate(unbind.rotation, (br_vec){k == 0, k == 1, k == 2}));
        br_store(m + 12, br_widen(unbind.position));
        m[15] = 1;
        br_json_print(&joints, "%u", FIRST_BONE + i);
    }
    br_json_print(&e->g.skins, "{\"inverseBindMatrices\":%u",
                  br_gltf_add_binds(&e->g, matrices, e->figure->bone_count));
    br_json_put_list(&e->g.skins, "joints", &joints);
    br_json_print(&e->g.skins, "}");
}

static void add_clip(character_export *e) {
    uint32_t count = e->frame_count;
    float *times = BR_NEW(arena_of(e), float, count);
    brunt_vec3 *positions = BR_NEW(arena_of(e), brunt_vec3, count);
    brunt_quat *rotations = BR_NEW(arena_of(e), brunt_quat, count);
    br_buffer samplers = {arena_of(e)}, channels = {arena_of(e)};
    for (uint32_t f = 0; f < count; f++)
        times[f] = (float)(f / (double)e->frame_rate);
    uint32_t input = br_gltf_add_keys(&e->g, times, 1, count);
    for (uint32_t bone = 0; bone < e->figure->bone_count; bone++) {
        for (uint32_t f = 0; f < count; f++) {
            brunt_pose pose = local_pose(e, f, bone);
            positions[f] = pose.position;
            rotations[f] =
                f && br_quat_dot(pose.rotation, rotations[f - 1]) < 0 ? br_quat_negated(pose.rotation) : pose.rotation;
        }
        for (uint32_t turns = 0; turns < 2; turns++) {
            br_json_print(&samplers, "{\"input\":%u,\"output\":%u}", input,
                          br_gltf_add_keys(&e->g, turns ? &rotations->x : &positions->x, 3 + turns, count));
            br_json_print(&channels, "{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}}", 2 * bone + turns,
                          FIRST_BONE + bone, turns ? "rotation" : "translation");
        }
    }
    br_json_print(&e->g.animations, "{\"name\":\"brunt\"");
    br_json_put_list(&e->g.animations, "samplers", &samplers);
    br_json_put_list(&e->g.animations, "channels", &channels);
    br_json_print(&e->g.animations, "}");
}

static void write_character(br_job *job, void *context) {
    character_export *e = context;
    brunt_mesh mesh = e->figure->model->mesh;
    uint32_t set = 0;
    while (set < BRUNT_MAX_UV_SETS - 1 && mesh.uvs[set].data)
        set++;
    float *uvs = e->corner_uvs ? BR_ZEROED(&job->arena, float, 2 * (size_t)mesh.vertex_count) : NULL;
    mesh.uvs[set] = uvs ? (brunt_stream){uvs, sizeof(float[2])} : mesh.uvs[set];
    e->g = br_gltf_begin(job, e->exporter, mesh);
    if (uvs)
        add_split_vertices(e, mesh, uvs);
    else
        add_plain_vertices(e, mesh);
    add_mesh(e);
    add_skeleton(e);
    add_clip(e);
    br_save(&job->arena, e->path, br_gltf_finish(&e->g, FIRST_BONE, "character"));
}

bool brunt_export_character(brunt_exporter *exporter, const brunt_figure *figure, const brunt_rest_map *map,
                            const brunt_pose *poses, uint32_t frame_count, float frame_rate, const char *path,
                            brunt_error *error) {
    if (!figure || !poses || !frame_count || !(frame_rate > 0 && isfinite(frame_rate)))
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "A character's export needs a figure, a frame, and a frame rate above 0.");
    if (map && map->figure != figure)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The rest map is another figure's. Pass this one's, or NULL.");
    character_export e = {
        exporter, figure, poses, frame_count, frame_rate, path, map && map->is_generated ? map->uvs : NULL};
    return br_export(exporter, path, write_character, &e, error);
}

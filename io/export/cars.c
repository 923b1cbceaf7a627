// A car as glTF: as it stands, or with its motion. Each part is a node, and the crumpling is morph targets.
#include "base/pose.h"
#include "export/gltf.h"

enum { MOST_TARGETS = 10 };

#define LEAST_MOVE 1e-4 // m

typedef struct shape {
    brunt_vec3 *positions, *normals;
} shape;

typedef struct car_export {
    brunt_exporter *exporter;
    const brunt_vehicle *vehicle;
    const brunt_car_pose *poses;
    uint32_t frame_count;
    float frame_rate; // 0 for a still.
    const char *path;
    const brunt_marks *marks; // Or NULL.

    brunt_rig *rig;
    brunt_car_mesh *mesh;
    brunt_laid_mesh *laid;
    br_gltf g;
    br_range vertices[BRUNT_MAX_CAR_PARTS], triangles[BRUNT_MAX_CAR_PARTS];
    uint32_t nodes[BRUNT_MAX_CAR_PARTS]; // BRUNT_NONE for a part that is left out.
    bool morphs[BRUNT_MAX_CAR_PARTS];

    shape rest, targets[MOST_TARGETS];
    uint32_t target_count;
    float *weights;        // [frame * target_count + target]
    brunt_car_bone *bones; // [frame * part_count + part]
} car_export;

static br_arena *arena_of(const car_export *e) {
    return &e->g.job->arena;
}

static void update_rig(car_export *e, const brunt_car_pose *pose) {
    brunt_error error;
    if (!brunt_rig_update(e->rig, pose, &error))
        br_fail(arena_of(e), error.code, "%s", error.message);
}

static shape shape_now(car_export *e, bool with_bones) {
    uint32_t count = e->mesh->mesh.vertex_count;
    shape s = {BR_NEW(arena_of(e), brunt_vec3, count), BR_NEW(arena_of(e), brunt_vec3, count)};
    brunt_rig_vertices(e->rig, e->mesh, with_bones, s.positions, s.normals, NULL);
    return s;
}

static void find_runs(car_export *e) {
    const brunt_mesh *m = &e->mesh->mesh;
    for (uint32_t v = m->vertex_count; v-- > 0;) {
        br_range *run = &e->vertices[(uint32_t)*brunt_stream_at(e->mesh->bones, 1, v)];
        *run = (br_range){v, run->end ? run->end : v + 1};
    }
    for (uint32_t t = m->triangle_count; t-- > 0;) {
        br_range *run = &e->triangles[(uint32_t)*brunt_stream_at(e->mesh->bones, 1, m->indices[3 * t])];
        *run = (br_range){t, run->end ? run->end : t + 1};
    }
}

static double dent_change(const car_export *e, uint32_t frame) {
    double change = 0;
    for (uint32_t i = 0; i < e->vehicle->def->sensor_count; i++)
        change += fabsf(e->poses[frame].dents[i].depth - (frame ? e->poses[frame - 1].dents[i].depth : 0));
    return change;
}

// Targets are taken at even steps of all the crumpling that there is, and a frame blends the two on either side of it.
static void make_targets(car_export *e) {
    double total = 0, *so_far = BR_NEW(arena_of(e), double, e->frame_count), marks[MOST_TARGETS + 1] = {0};
    for (uint32_t f = 0; f < e->frame_count; f++)
        so_far[f] = total += dent_change(e, f);
    for (uint32_t f = 0; f < e->frame_count && e->target_count < MOST_TARGETS; f++) {
        double last = marks[e->target_count];
        if (so_far[f] == last ||
            (so_far[f] < total && so_far[f] < last + (total - last) / (MOST_TARGETS - e->target_count)))
            continue;
        update_rig(e, &e->poses[f]);
        e->targets[e->target_count++] = shape_now(e, false);
        marks[e->target_count] = so_far[f];
    }
    e->weights = BR_ZEROED(arena_of(e), float, (size_t)e->frame_count * e->target_count);
    for (size_t i = 0; i < (size_t)e->frame_count * e->target_count; i++) {
        const double at = so_far[i / e->target_count], *mark = marks + 1 + i % e->target_count;
        bool is_last = i % e->target_count + 1 == e->target_count;
        double weight = at <= *mark ? (at - mark[-1]) / (*mark - mark[-1])
                        : is_last   ? 1
                                    : (mark[1] - at) / (mark[1] - *mark);
        e->weights[i] = (float)br_max(weight, 0);
    }
}

static void put_target(car_export *e, br_buffer *out, uint32_t part, const shape *target) {
    br_range run = e->vertices[part];
    uint32_t *moved = BR_NEW(arena_of(e), uint32_t, run.end - run.begin), count = 0;
    shape change = {BR_NEW(arena_of(e), brunt_vec3, run.end - run.begin),
                    BR_NEW(arena_of(e), brunt_vec3, run.end - run.begin)};
    for (uint32_t v = run.begin; v < run.end; v++) {
        br_vec move = br_sub(br_widen(target->positions[v]), br_widen(e->rest.positions[v]));
        change.positions[count] = br_narrow(move);
        change.normals[count] = br_narrow(br_sub(br_widen(target->normals[v]), br_widen(e->rest.normals[v])));
        moved[count] = v - run.begin;
        count += br_length(move) > LEAST_MOVE;
    }
    uint32_t positions = br_gltf_add_sparse(&e->g, run.end - run.begin, moved, change.positions, count);
    br_json_print(out, "{\"POSITION\":%u,\"NORMAL\":%u}", positions,
                  br_gltf_add_sparse(&e->g, run.end - run.begin, moved, change.normals, count));
    br_free(arena_of(e), moved);
    br_free(arena_of(e), change.positions);
    br_free(arena_of(e), change.normals);
}

static void add_mesh(car_export *e, uint32_t part, brunt_vec3 origin) {
    brunt_mesh mesh = e->mesh->mesh;
    br_range run = e->vertices[part];
    mesh.positions = (brunt_stream){&e->rest.positions->x};
    mesh.normals = (brunt_stream){&e->rest.normals->x};
    br_gltf_add_vertices(&e->g, mesh, run, origin);
    br_gltf_vertices vertices = br_gltf_close_vertices(&e->g, run.end - run.begin);
    e->g.targets.bytes.count = 0;
    for (uint32_t i = 0; e->morphs[part] && i < e->target_count; i++)
        put_target(e, &e->g.targets, part, &e->targets[i]);
    br_json_print(&e->g.meshes, "{");
    br_json_put_text(&e->g.meshes, "name", e->vehicle->def->parts[part].name);
    br_json_print(&e->g.meshes, "\"primitives\":[");
    mesh.triangle_count = e->triangles[part].end;
    for (uint32_t first = e->triangles[part].begin, end; first < mesh.triangle_count; first = end) {
        end = br_material_run_end(&mesh, first);
        uint32_t *indices = BR_NEW(arena_of(e), uint32_t, 3 * (size_t)(end - first));
        for (uint32_t i = 0; i < 3 * (end - first); i++)
            indices[i] = mesh.indices[3 * first + i] - run.begin;
        br_gltf_add_primitive(&e->g, vertices, indices, end - first, mesh.materials[first]);
    }
    br_json_print(&e->g.meshes, "]}");
}

static bool ends_loose(const car_export *e, uint32_t part) {
    while (part && e->poses[e->frame_count - 1].parts[part].phase < BRUNT_PHASE_LOOSE)
        part = e->vehicle->def->parts[part].parent;
    return part != 0;
}

static uint32_t write_still(car_export *e) {
    uint32_t count = 0;
    update_rig(e, e->poses);
    e->rest = shape_now(e, true);
    for (uint32_t part = 0; part < e->vehicle->def->part_count; part++) {
        if (!e->triangles[part].end || ends_loose(e, part) || e->rig->bones[part].size == 0)
            continue;
        add_mesh(e, part, (brunt_vec3){0});
        br_json_print(&e->g.nodes, "{\"mesh\":%u", count++);
        br_json_put_text(&e->g.nodes, "name", e->vehicle->def->parts[part].name);
        br_json_print(&e->g.nodes, "}");
    }
    return count;
}

static brunt_vec3 pivot_of(const car_export *e, uint32_t part) {
    return part ? br_narrow(br_bounds_center(br_bounds_of(e->vehicle->part_bounds[part]))) : (brunt_vec3){0};
}

// A part that ends loose is a root, and moves in the world. The others are the body's children.
static brunt_pose node_pose(const car_export *e, uint32_t part, uint32_t frame) {
    const brunt_car_bone *bone = &e->bones[(size_t)frame * e->vehicle->def->part_count + part];
    brunt_pose pose =
        br_pose_mul((brunt_pose){bone->position, bone->rotation}, (brunt_pose){pivot_of(e, part), BR_NO_TURN});
    pose = part == 0 || ends_loose(e, part) ? br_pose_mul(e->poses[frame].body, pose) : pose;
    return (brunt_pose){pose.position, br_quat_unit(pose.rotation)};
}

static void add_node(car_export *e, uint32_t part, uint32_t *mesh_count) {
    br_buffer *out = &e->g.nodes;
    brunt_pose pose = node_pose(e, part, 0);
    br_json_print(out, "{");
    br_json_put_text(out, "name", e->vehicle->def->parts[part].name);
    br_json_put_vec3(out, "translation", pose.position);
    br_json_put_floats(out, "rotation", (float[]){pose.rotation.x, pose.rotation.y, pose.rotation.z, pose.rotation.w},
                       4);
    br_buffer children = {arena_of(e)};
    for (uint32_t i = 1; part == 0 && i < e->vehicle->def->part_count; i++)
        if (e->nodes[i] != BRUNT_NONE && !ends_loose(e, i))
            br_json_print(&children, "%u", e->nodes[i]);
    br_json_put_list(out, "children", &children);
    for (uint32_t i = 0; i < e->target_count; i++)
        for (uint32_t v = e->vertices[part].begin; v < e->vertices[part].end && !e->morphs[part]; v++)
            e->morphs[part] =
                br_length(br_sub(br_widen(e->targets[i].positions[v]), br_widen(e->rest.positions[v]))) > LEAST_MOVE;
    if (e->triangles[part].end) {
        add_mesh(e, part, pivot_of(e, part));
        br_json_print(out, "\"mesh\":%u", (*mesh_count)++);
    }
    br_json_print(out, "}");
}

typedef struct clip {
    br_buffer samplers, channels;
    uint32_t times, count;
} clip;

static void add_channel(clip *c, uint32_t node, const char *path, uint32_t keys) {
    br_json_print(&c->samplers, "{\"input\":%u,\"output\":%u%s}", c->times, keys,
                  strcmp(path, "scale") == 0 ? ",\"interpolation\":\"STEP\"" : "");
    br_json_print(&c->channels, "{\"sampler\":%u,\"target\":{\"node\":%u,\"path\":\"%s\"}}", c->count++, node, path);
}

static void animate_part(car_export *e, clip *c, uint32_t part) {
    uint32_t count = e->frame_count, node = e->nodes[part];
    brunt_vec3 *positions = BR_NEW(arena_of(e), brunt_vec3, count), *sizes = BR_NEW(arena_of(e), brunt_vec3, count);
    brunt_quat *rotations = BR_NEW(arena_of(e), brunt_quat, count);
    bool moves = part == 0;
    for (uint32_t f = 0; f < count; f++) {
        brunt_pose pose = node_pose(e, part, f);
        positions[f] = pose.position;
        rotations[f] =
            f && br_quat_dot(pose.rotation, rotations[f - 1]) < 0 ? br_quat_negated(pose.rotation) : pose.rotation;
        sizes[f] = br_narrow(br_splat(e->bones[(size_t)f * e->vehicle->def->part_count + part].size));
        moves |=
            br_distance_squared(br_widen(positions[f]), br_widen(positions[0])) > 0 || rotations[f].w != rotations[0].w;
    }
    if (moves) {
        add_channel(c, node, "translation", br_gltf_add_keys(&e->g, &positions->x, 3, count));
        add_channel(c, node, "rotation", br_gltf_add_keys(&e->g, &rotations->x, 4, count));
    }
    if (e->vehicle->def->parts[part].kind == BRUNT_PART_PROP)
        add_channel(c, node, "scale", br_gltf_add_keys(&e->g, &sizes->x, 3, count));
}

static void add_clip(car_export *e) {
    float *times = BR_NEW(arena_of(e), float, e->frame_count);
    for (uint32_t f = 0; f < e->frame_count; f++)
        times[f] = (float)(f / (double)e->frame_rate);
    clip c = {{arena_of(e)}, {arena_of(e)}, br_gltf_add_keys(&e->g, times, 1, e->frame_count)};
    uint32_t weights = e->target_count ? br_gltf_add_weights(&e->g, e->weights, e->frame_count * e->target_count) : 0;
    for (uint32_t part = 0; part < e->vehicle->def->part_count; part++) {
        if (e->nodes[part] != BRUNT_NONE)
            animate_part(e, &c, part);
        if (e->morphs[part])
            add_channel(&c, e->nodes[part], "weights", weights);
    }
    br_json_print(&e->g.animations, "{\"name\":\"crash\"");
    br_json_put_list(&e->g.animations, "samplers", &c.samplers);
    br_json_put_list(&e->g.animations, "channels", &c.channels);
    br_json_print(&e->g.animations, "}");
}

static uint32_t write_motion(car_export *e) {
    uint32_t parts = e->vehicle->def->part_count, order[BRUNT_MAX_CAR_PARTS], count = 0, roots = 0, meshes = 0;
    e->rest = shape_now(e, false);
    make_targets(e);
    e->bones = BR_NEW(arena_of(e), brunt_car_bone, (size_t)e->frame_count * parts);
    for (uint32_t f = 0; f < e->frame_count; f++) {
        update_rig(e, &e->poses[f]);
        memcpy(e->bones + (size_t)f * parts, e->rig->bones, parts * sizeof *e->bones);
    }
    memset(e->nodes, 0xff, sizeof e->nodes);
    for (int pass = 0; pass < 2; pass++) {
        roots = count;
        for (uint32_t part = 0; part < parts; part++)
            if ((part == 0 || e->triangles[part].end) && (part == 0 || ends_loose(e, part)) == (pass == 0))
                order[e->nodes[part] = count++] = part;
    }
    for (uint32_t i = 0; i < count; i++)
        add_node(e, order[i], &meshes);
    add_clip(e);
    return roots;
}

static brunt_car_mesh without_gone_panes(br_arena *arena, const brunt_laid_mesh *laid, uint64_t gone) {
    const brunt_mesh *whole = &laid->panels.mesh;
    uint32_t *indices = BR_NEW(arena, uint32_t, 3 * (size_t)whole->triangle_count),
             *materials = BR_NEW(arena, uint32_t, whole->triangle_count);
    brunt_car_mesh kept = {*whole, laid->panels.parts};
    kept.mesh.triangle_count = 0;
    for (size_t t = 0; t < whole->triangle_count; t++) {
        int pane = (int)*brunt_stream_at(laid->coats, 1, whole->indices[3 * t]) - BRUNT_COAT_PANE;
        if (pane >= 0 && gone >> pane & 1)
            continue;
        memcpy(indices + 3 * (size_t)kept.mesh.triangle_count, whole->indices + 3 * t, sizeof(uint32_t[3]));
        materials[kept.mesh.triangle_count++] = whole->materials[t];
    }
    kept.mesh.indices = indices;
    kept.mesh.materials = materials;
    return kept;
}

static void write_car(br_job *job, void *context) {
    car_export *e = context;
    if (e->laid)
        *e->mesh = without_gone_panes(&job->arena, e->laid, e->marks->gone);
    e->g = br_gltf_begin(job, e->exporter, e->mesh->mesh);
    find_runs(e);
    uint32_t roots = e->frame_rate > 0 ? write_motion(e) : write_still(e);
    br_save(&job->arena, e->path, br_gltf_finish(&e->g, roots, e->frame_rate > 0 ? "car_animation" : "car"));
}

static bool export_car(car_export *e, brunt_error *error) {
    if (!e->exporter || !e->poses)
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A car's export needs an exporter, and its pose.");
    brunt_rig_def def = brunt_rig_def_default();
    def.threshold = 0;
    def.allocator = e->exporter->arena.allocator;
    brunt_car_mesh *made = (e->rig = brunt_rig_create(e->vehicle, &def, error))
                               ? brunt_car_mesh_create(e->vehicle, BRUNT_LAYER_BOTH, 0, true, &def.allocator, error)
                               : NULL;
    brunt_car_mesh view = made ? *made : (brunt_car_mesh){{0}};
    e->mesh = &view;
    bool written = made &&
                   (!e->marks || (e->laid = brunt_proxy_lay_out(e->marks->proxy,
                                                                &(brunt_panels){view.mesh, view.bones, view.substances},
                                                                &def.allocator, error))) &&
                   br_export(e->exporter, e->path, write_car, e, error);
    e->mesh = NULL;
    brunt_laid_mesh_destroy(e->laid);
    brunt_car_mesh_destroy(made);
    brunt_rig_destroy(e->rig);
    return written;
}

bool brunt_export_car(brunt_exporter *exporter, const brunt_vehicle *vehicle, const brunt_car_pose *pose,
                      const brunt_marks *marks, const char *path, brunt_error *error) {
    const brunt_car_pose intact = {.body.rotation.w = 1};
    return export_car(&(car_export){exporter, vehicle, pose ? pose : &intact, 1, 0, path, marks}, error);
}

bool brunt_export_car_animation(brunt_exporter *exporter, const brunt_vehicle *vehicle, const brunt_car_pose *poses,
                                uint32_t frame_count, float frame_rate, const char *path, brunt_error *error) {
    if (!frame_count || !(frame_rate > 0 && isfinite(frame_rate)))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "A car's animation needs a frame, and a frame rate above 0.");
    return export_car(&(car_export){exporter, vehicle, poses, frame_count, frame_rate, path}, error);
}

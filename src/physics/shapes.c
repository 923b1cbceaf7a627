// Checks shapes before a back end sees them, and keeps a copy of each for as long as anything uses it.
#include "physics/world.h"

#include "base/pose.h"

#define MIN_LENGTH 1e-5f // m

// A hull that is thinner than this share of its length counts as flat.
#define FLATNESS 1e-5

static bool check_length(float length, const char *name, brunt_error *error) {
    return br_check_range(length, MIN_LENGTH, BRUNT_PHYSICS_RANGE, name, error);
}

// Three times over, finds the point farthest from the span of those before it.
static bool spans_volume(const brunt_vec3 *points, uint32_t count) {
    br_vec axes[3];
    double needed = MIN_LENGTH;
    for (int found = 0; found < 3; found++) {
        br_vec farthest = {0};
        for (uint32_t i = 1; i < count; i++) {
            br_vec offset = br_sub(br_widen(points[i]), br_widen(points[0]));
            for (int k = 0; k < found; k++)
                offset = br_add_scaled(offset, axes[k], -br_dot(offset, axes[k]));
            if (br_dot(offset, offset) > br_dot(farthest, farthest))
                farthest = offset;
        }
        if (br_length(farthest) < needed)
            return false;
        needed = br_max(needed, FLATNESS * br_length(farthest));
        axes[found] = br_unit(farthest);
    }
    return true;
}

static bool check_hull(const brunt_shape_def *def, brunt_error *error) {
    for (uint32_t i = 0; i < def->count; i++)
        if (!br_check_vector(def->points[i], "hull's array of points", error))
            return false;
    return spans_volume(def->points, def->count) ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "The hull's points lie in one plane. Give it some thickness.");
}

bool br_check_convex(const brunt_physics *physics, brunt_shape_id id, const char *use, brunt_error *error) {
    const br_slot *slot = br_find_shape(physics, id, error);
    return slot &&
           (slot->shape.kind <= BRUNT_SHAPE_HULL ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "A compound or a mesh cannot be %s. Use a convex shape.", use));
}

// Their rotations may need normalising.
static bool check_children(const brunt_physics *physics, brunt_shape_child *children, uint32_t count,
                           brunt_error *error) {
    for (uint32_t i = 0; i < count; i++)
        if (!br_check_convex(physics, children[i].shape, "a child", error) ||
            !br_check_pose(&children[i].pose, "child's pose", error))
            return false;
    return true;
}

static bool check_indices(const brunt_mesh *mesh, brunt_error *error) {
    if (mesh->positions.stride % sizeof(float))
        return br_error(error, BRUNT_ERROR_MESH, "The mesh's stride is not a multiple of 4 bytes.");
    for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++) {
        uint32_t vertex = mesh->indices ? mesh->indices[i] : i;
        if (vertex >= mesh->vertex_count)
            return br_error(error, BRUNT_ERROR_MESH, "Triangle %u uses vertex %u, but the mesh has only %u.", i / 3,
                            vertex, mesh->vertex_count);
    }
    return true;
}

static bool check_triangles(const brunt_vec3 *corners, uint32_t count, brunt_error *error) {
    bool has_area = false;
    for (const brunt_vec3 *c = corners; c < corners + 3 * (size_t)count; c += 3) {
        for (int k = 0; k < 3; k++)
            if (!br_check_vector(c[k], "mesh's array of positions", error))
                return false;
        has_area = has_area || br_length(br_area_vector(br_widen(c[0]), br_widen(c[1]), br_widen(c[2]))) > 0;
    }
    return has_area || br_error(error, BRUNT_ERROR_MESH, "None of the mesh's triangles has any area.");
}

// All that must hold before its arrays are copied.
static bool check_arrays(const brunt_shape_def *def, brunt_error *error) {
    switch (def->kind) {
    case BRUNT_SHAPE_HULL:
        return br_check_given(def->points, "hull's array of points", error) &&
               br_check_range(def->count, 4, BRUNT_MAX_SHAPE_POINTS, "hull's count of points", error);
    case BRUNT_SHAPE_COMPOUND:
        return br_check_given(def->children, "compound's array of children", error) &&
               br_check_range(def->count, 1, BRUNT_MAX_SHAPE_CHILDREN, "compound's count of children", error);
    case BRUNT_SHAPE_MESH:
        return br_check_given(def->mesh, "shape's mesh", error) &&
               br_check_given(def->mesh->positions.data, "mesh's array of positions", error) &&
               br_check_range(def->mesh->triangle_count, 1, BRUNT_MAX_TRIANGLES, "mesh's count of triangles", error) &&
               check_indices(def->mesh, error);
    default:
        return true;
    }
}

static bool check_copy(const brunt_physics *physics, const brunt_shape_def *def, brunt_error *error) {
    if (!br_check_range(def->rounding, 0, BRUNT_PHYSICS_RANGE, "shape's rounding", error))
        return false;
    switch (def->kind) {
    case BRUNT_SHAPE_SPHERE:
        return check_length(def->radius, "sphere's radius", error);
    case BRUNT_SHAPE_BOX:
        return check_length(def->half_size.x, "box's half_size.x", error) &&
               check_length(def->half_size.y, "box's half_size.y", error) &&
               check_length(def->half_size.z, "box's half_size.z", error);
    case BRUNT_SHAPE_CAPSULE:
        return check_length(def->radius, "capsule's radius", error) &&
               check_length(def->half_size.y, "capsule's half_size.y", error);
    case BRUNT_SHAPE_HULL:
        return check_hull(def, error);
    case BRUNT_SHAPE_COMPOUND:
        return check_children(physics, (brunt_shape_child *)def->children, def->count, error);
    case BRUNT_SHAPE_MESH:
        return check_triangles(def->points, def->count, error);
    }
    return br_error(error, BRUNT_ERROR_ARGUMENT, "The shape's kind is %d, which is no brunt_shape_kind.",
                    (int)def->kind);
}

static br_bounds bounds_of(const brunt_physics *physics, const brunt_shape_def *def) {
    br_bounds bounds = br_bounds_empty();
    switch (def->kind) {
    case BRUNT_SHAPE_BOX:
        return br_bounds_about(br_splat(0), br_widen(def->half_size));
    case BRUNT_SHAPE_HULL:
    case BRUNT_SHAPE_MESH:
        for (uint32_t i = 0; i < def->count * (def->kind == BRUNT_SHAPE_MESH ? 3 : 1); i++)
            bounds = br_bounds_add(bounds, br_widen(def->points[i]));
        return bounds;
    case BRUNT_SHAPE_COMPOUND:
        for (const brunt_shape_child *child = def->children; child < def->children + def->count; child++)
            bounds = br_bounds_join(
                bounds, br_bounds_posed(child->pose, br_bounds_of(physics->shapes.list.at[child->shape.index].bounds)));
        return bounds;
    default:
        bounds = br_bounds_about(br_splat(0), (br_vec){0, def->kind == BRUNT_SHAPE_CAPSULE ? def->half_size.y : 0, 0});
        return br_bounds_pad(bounds, def->radius);
    }
}

bool br_build_shape(brunt_physics *physics, uint32_t index, brunt_error *error) {
    brunt_shape_def def = physics->shape_defs.at[index];
    br_slot *slot = &physics->shapes.list.at[index];
    brunt_mesh mesh = {3 * def.count, def.count, {(const float *)def.points}};
    def.mesh = def.kind == BRUNT_SHAPE_MESH ? &mesh : NULL;
    if (!check_arrays(&def, error) || !check_copy(physics, &def, error) ||
        !physics->backend.add_shape(physics->world, (brunt_shape_id){index, slot->generation}, &def, error))
        return false;
    slot->shape.kind = def.kind;
    slot->shape.users = 1;
    slot->bounds = br_box_of(bounds_of(physics, &def));
    for (uint32_t i = 0; def.children && i < def.count; i++)
        physics->shapes.list.at[def.children[i].shape.index].shape.users++;
    return true;
}

static void free_copy(brunt_physics *physics, brunt_shape_def *def) {
    br_free(&physics->arena, (void *)def->points);
    br_free(&physics->arena, (void *)def->children);
    *def = (brunt_shape_def){0};
}

void br_stop_using_shape(brunt_physics *physics, uint32_t index) {
    brunt_shape_def *def = &physics->shape_defs.at[index];
    if (--physics->shapes.list.at[index].shape.users)
        return;
    for (uint32_t i = 0; def->children && i < def->count; i++)
        br_stop_using_shape(physics, def->children[i].shape.index);
    free_copy(physics, def);
    br_slots_recycle(&physics->shapes, index);
}

typedef struct copying {
    brunt_physics *physics;
    const brunt_shape_def *given;
    brunt_shape_def copy;
} copying;

// It takes only the fields that its kind reads.
static void copy_def(void *context) {
    copying *c = context;
    br_arena *arena = &c->physics->arena;
    const brunt_shape_def *given = c->given;
    while (c->physics->shape_defs.count <= c->physics->shapes.list.count)
        BR_PUSH(arena, c->physics->shape_defs, (brunt_shape_def){0});
    c->copy = (brunt_shape_def){sizeof c->copy, given->kind, .rounding = given->rounding};
    if (given->kind == BRUNT_SHAPE_HULL) {
        c->copy.points = br_clone(arena, given->points, c->copy.count = given->count, sizeof *given->points);
    } else if (given->kind == BRUNT_SHAPE_COMPOUND) {
        c->copy.children = br_clone(arena, given->children, c->copy.count = given->count, sizeof *given->children);
    } else if (given->kind == BRUNT_SHAPE_MESH) {
        const brunt_mesh *mesh = given->mesh;
        brunt_vec3 *corners = BR_NEW(arena, brunt_vec3, 3 * (size_t)(c->copy.count = mesh->triangle_count));
        for (uint32_t i = 0; i < 3 * mesh->triangle_count; i++)
            corners[i] = br_narrow(br_load(brunt_stream_at(mesh->positions, 3, mesh->indices ? mesh->indices[i] : i)));
        c->copy.points = corners;
    } else {
        c->copy.radius = given->kind == BRUNT_SHAPE_BOX ? 0 : given->radius;
        c->copy.half_size = given->kind == BRUNT_SHAPE_BOX
                                ? given->half_size
                                : (brunt_vec3){0, given->kind == BRUNT_SHAPE_CAPSULE ? given->half_size.y : 0, 0};
    }
}

brunt_shape_id brunt_physics_add_shape(brunt_physics *physics, const brunt_shape_def *def, brunt_error *error) {
    brunt_shape_def full = brunt_shape_def_default();
    copying c = {physics, &full};
    if (!br_physics_enter(physics, &error) || !br_check_given(def, "shape def", error) ||
        !br_read_def(&full, def, "brunt_shape_def", error) || !check_arrays(&full, error) ||
        !br_try(&physics->arena, copy_def, &c, error))
        return (brunt_shape_id){0};
    uint32_t index = br_slots_take(&physics->shapes, &physics->arena, error);
    if (index == BRUNT_NONE) {
        free_copy(physics, &c.copy);
        return (brunt_shape_id){0};
    }
    physics->shape_defs.at[index] = c.copy;
    physics->shapes.list.at[index].shape.kind = c.copy.kind;
    if (br_build_shape(physics, index, error))
        return (brunt_shape_id){index, physics->shapes.list.at[index].generation};
    free_copy(physics, &physics->shape_defs.at[index]);
    br_slots_release(&physics->shapes, index);
    return (brunt_shape_id){0};
}

bool brunt_physics_remove_shape(brunt_physics *physics, brunt_shape_id id, brunt_error *error) {
    if (!br_physics_enter(physics, &error) || !br_find_shape(physics, id, error) ||
        !physics->backend.remove_shape(physics->world, id, error))
        return false;
    br_slots_retire(&physics->shapes, id.index);
    br_stop_using_shape(physics, id.index);
    return true;
}

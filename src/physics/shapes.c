// Checks shapes before a back end sees them.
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
    if (!br_check_given(def->points, "hull's array of points", error) ||
        !br_check_range(def->count, 4, BRUNT_MAX_SHAPE_POINTS, "hull's count of points", error))
        return false;
    for (uint32_t i = 0; i < def->count; i++)
        if (!br_check_vector(def->points[i], "hull's array of points", error))
            return false;
    return spans_volume(def->points, def->count) ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "The hull's points lie in one plane. Give it some thickness.");
}

bool br_check_convex(const brunt_physics *physics, brunt_shape_id id, const char *use, brunt_error *error) {
    const br_slot *slot = br_find_shape(physics, id, error);
    return slot &&
           (slot->shape_kind <= BRUNT_SHAPE_HULL ||
            br_error(error, BRUNT_ERROR_ARGUMENT, "A compound or a mesh cannot be %s. Use a convex shape.", use));
}

typedef struct family {
    brunt_physics *physics;
    const brunt_shape_def *def;
    brunt_shape_child *copy;
} family;

static void copy_children(void *context) {
    family *f = context;
    f->copy = br_clone(&f->physics->arena, f->def->children, f->def->count, sizeof *f->copy);
}

// The children are copied, as their rotations may need normalising. The caller frees the copy.
static bool check_compound(family *f, brunt_error *error) {
    if (!br_check_given(f->def->children, "compound's array of children", error) ||
        !br_check_range(f->def->count, 1, BRUNT_MAX_SHAPE_CHILDREN, "compound's count of children", error) ||
        !br_try(&f->physics->arena, copy_children, f, error))
        return false;
    for (uint32_t i = 0; i < f->def->count; i++)
        if (!br_check_convex(f->physics, f->copy[i].shape, "a child", error) ||
            !br_check_pose(&f->copy[i].pose, "child's pose", error))
            return false;
    return true;
}

static bool check_mesh(const brunt_mesh *mesh, brunt_error *error) {
    if (!br_check_given(mesh, "shape's mesh", error) ||
        !br_check_given(mesh->positions.data, "mesh's array of positions", error) ||
        !br_check_range(mesh->triangle_count, 1, BRUNT_MAX_TRIANGLES, "mesh's count of triangles", error))
        return false;
    if (mesh->positions.stride % sizeof(float))
        return br_error(error, BRUNT_ERROR_MESH, "The mesh's stride is not a multiple of 4 bytes.");
    bool has_area = false;
    for (uint32_t t = 0; t < mesh->triangle_count; t++) {
        br_vec corners[3];
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t vertex = mesh->indices ? mesh->indices[3 * t + k] : 3 * t + k;
            if (vertex >= mesh->vertex_count)
                return br_error(error, BRUNT_ERROR_MESH, "Triangle %u uses vertex %u, but the mesh has only %u.", t,
                                vertex, mesh->vertex_count);
            corners[k] = br_load(brunt_stream_at(mesh->positions, 3, vertex));
            if (!br_check_vector(br_narrow(corners[k]), "mesh's array of positions", error))
                return false;
        }
        has_area = has_area || br_length(br_area_vector(corners[0], corners[1], corners[2])) > 0;
    }
    return has_area || br_error(error, BRUNT_ERROR_MESH, "None of the mesh's triangles has any area.");
}

static bool check_shape(family *f, brunt_error *error) {
    const brunt_shape_def *def = f->def;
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
        return check_compound(f, error);
    case BRUNT_SHAPE_MESH:
        return check_mesh(def->mesh, error);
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
        for (uint32_t i = 0; i < def->count; i++)
            bounds = br_bounds_add(bounds, br_widen(def->points[i]));
        return bounds;
    case BRUNT_SHAPE_COMPOUND:
        for (const brunt_shape_child *child = def->children; child < def->children + def->count; child++)
            bounds = br_bounds_join(
                bounds, br_bounds_posed(child->pose, br_bounds_of(physics->shapes.list.at[child->shape.index].bounds)));
        return bounds;
    case BRUNT_SHAPE_MESH:
        for (uint32_t i = 0; i < 3 * def->mesh->triangle_count; i++)
            bounds = br_bounds_add(bounds, br_load(brunt_stream_at(def->mesh->positions, 3,
                                                                   def->mesh->indices ? def->mesh->indices[i] : i)));
        return bounds;
    default:
        bounds = br_bounds_about(br_splat(0), (br_vec){0, def->kind == BRUNT_SHAPE_CAPSULE ? def->half_size.y : 0, 0});
        return br_bounds_pad(bounds, def->radius);
    }
}

static brunt_shape_id add_checked(brunt_physics *physics, const brunt_shape_def *def, brunt_error *error) {
    uint32_t index = br_slots_take(&physics->shapes, &physics->arena, error);
    if (index == BRUNT_NONE)
        return (brunt_shape_id){0};
    br_slot *slot = &physics->shapes.list.at[index];
    slot->shape_kind = def->kind;
    slot->bounds = br_box_of(bounds_of(physics, def));
    brunt_shape_id id = {index, slot->generation};
    if (physics->backend.add_shape(physics->world, id, def, error))
        return id;
    br_slots_release(&physics->shapes, index);
    return (brunt_shape_id){0};
}

brunt_shape_id brunt_physics_add_shape(brunt_physics *physics, const brunt_shape_def *def, brunt_error *error) {
    brunt_shape_id id = {0};
    brunt_shape_def full = brunt_shape_def_default();
    if (!br_physics_enter(physics, &error) || !br_check_given(def, "shape def", error) ||
        !br_read_def(&full, def, "brunt_shape_def", error))
        return id;
    full.size = sizeof full;
    family f = {physics, &full, NULL};
    if (check_shape(&f, error)) {
        full.children = f.copy;
        id = add_checked(physics, &full, error);
    }
    br_free(&physics->arena, f.copy);
    return id;
}

bool brunt_physics_remove_shape(brunt_physics *physics, brunt_shape_id id, brunt_error *error) {
    if (!br_physics_enter(physics, &error) || !br_find_shape(physics, id, error) ||
        !physics->backend.remove_shape(physics->world, id, error))
        return false;
    br_slots_release(&physics->shapes, id.index);
    return true;
}

#include "world/world.h"

#define LEAST_SIZE 1e-6 // m
#define MOST_STRENGTH 1e20

typedef struct adding {
    brunt_world *world;
    uint32_t index;
} adding;

bool br_check_field(brunt_field_def *def, brunt_error *error) {
    return br_check_range(def->kind, BRUNT_FIELD_STRAIN, BRUNT_FIELD_DISABLE, "field's kind", error) &&
           br_check_range(def->shape, BRUNT_FIELD_SPHERE, BRUNT_FIELD_PLANE, "field's shape", error) &&
           br_check_pose(&def->pose, "field's pose", error) &&
           br_check_range(def->radius, LEAST_SIZE, BRUNT_PHYSICS_RANGE, "field's radius", error) &&
           br_check_vector(def->half_size, "field's half_size", error) &&
           br_check_range(br_min(def->half_size.x, br_min(def->half_size.y, def->half_size.z)), LEAST_SIZE,
                          BRUNT_PHYSICS_RANGE, "field's least half_size", error) &&
           br_check_range(def->falloff, BRUNT_FALLOFF_NONE, BRUNT_FALLOFF_SQUARE, "field's falloff", error) &&
           br_check_range(def->strength, -MOST_STRENGTH, MOST_STRENGTH, "field's strength", error) &&
           br_check_vector(def->direction, "field's direction", error) &&
           br_check_range(def->start, -BRUNT_UNLIMITED, BRUNT_UNLIMITED, "field's start", error) &&
           br_check_range(def->duration, 0, BRUNT_UNLIMITED, "field's duration", error);
}

static bool read_field(const brunt_world *world, brunt_field_def *def, const brunt_field_def *given,
                       brunt_error *error) {
    *def = brunt_field_def_default();
    return br_world_enter(world, error) && br_check_given(given, "field def", error) &&
           br_read_def(def, given, "brunt_field_def", error) && br_check_field(def, error) &&
           (!BR_IS_ID(def->target) || br_find_actor(world, def->target, error));
}

static br_field *find_field(brunt_world *world, brunt_field_id id, brunt_error *error) {
    if (id.index >= world->fields.count || !(id.generation & 1) ||
        world->fields.at[id.index].generation != id.generation) {
        br_error(error, BRUNT_ERROR_ARGUMENT,
                 "The field's id is stale, or was never given out. Use one from this world.");
        return NULL;
    }
    br_field *field = &world->fields.at[id.index];
    world->anchors_changed |= field->is_active && field->def.kind == BRUNT_FIELD_ANCHOR;
    return field;
}

static void take_slot(void *context) {
    adding *a = context;
    while (a->index < a->world->fields.count && a->world->fields.at[a->index].generation & 1)
        a->index++;
    if (a->index == a->world->fields.count)
        BR_PUSH(&a->world->arena, a->world->fields, (br_field){0});
}

brunt_field_id brunt_world_add_field(brunt_world *world, const brunt_field_def *def, brunt_error *error) {
    brunt_field_def full;
    adding a = {world};
    if (!read_field(world, &full, def, error) || !br_try(&world->arena, take_slot, &a, error))
        return (brunt_field_id){0};
    br_field *field = &world->fields.at[a.index];
    *field = (br_field){field->generation + 1, full};
    return (brunt_field_id){a.index, field->generation};
}

bool brunt_world_change_field(brunt_world *world, brunt_field_id id, const brunt_field_def *def, brunt_error *error) {
    brunt_field_def full;
    br_field *field = read_field(world, &full, def, error) ? find_field(world, id, error) : NULL;
    if (field)
        *field = (br_field){field->generation, full, field->has_acted && field->def.start == full.start};
    return field;
}

bool brunt_world_remove_field(brunt_world *world, brunt_field_id id, brunt_error *error) {
    br_field *field = br_world_enter(world, error) ? find_field(world, id, error) : NULL;
    if (field)
        *field = (br_field){field->generation + 1};
    return field;
}

static br_region region_of(const brunt_field_def *def) {
    static const br_region_shape SHAPES[] = {BR_BALL, BR_BOX, BR_HALF_SPACE};
    return (br_region){SHAPES[def->shape], def->falloff, def->pose, br_widen(def->half_size), def->radius};
}

static bool is_anchored_at(const brunt_world *world, uint32_t actor, br_vec point, double slack) {
    for (uint32_t i = 0; i < world->fields.count; i++) {
        const br_field *field = &world->fields.at[i];
        if (!field->is_active || field->def.kind != BRUNT_FIELD_ANCHOR || !br_is_target(field->def.target, actor))
            continue;
        br_region region = region_of(&field->def);
        if (br_region_weight(&region, point, slack) > 0)
            return true;
    }
    return false;
}

static bool is_covered(const brunt_world *world, const br_mover *mover) {
    const br_actor *actor = &world->actors.at[mover->actor];
    if (!is_anchored_at(world, mover->actor, br_widen(mover->pose.position), 2 * mover->radius))
        return false;
    BR_EACH_PIECE (piece, actor->structure, mover->section) {
        if (is_anchored_at(world, mover->actor, br_carry(mover, actor->def.blueprint->pieces[piece].center), 0))
            return true;
    }
    return false;
}

// A structure in one piece stands where it is caught, so that the rest of it can still break off.
static void hold_mover(brunt_world *world, uint32_t index) {
    br_mover *mover = &world->movers.at[index];
    br_actor *actor = &world->actors.at[mover->actor];
    bool was_held = mover->is_held;
    mover->is_held = is_covered(world, mover);
    if (was_held && !mover->is_held)
        br_thaw(world, mover);
    if (!mover->is_held)
        return;
    if (actor->structure->sections.count > 1 || actor->tiles) {
        br_freeze(world, mover);
        return;
    }
    actor->def.pose = br_model_pose(mover);
    actor->bounds = br_box_of(br_mover_bounds(mover));
    br_remove_mover(world, index);
    br_stand_whole(world, (uint32_t)(actor - world->actors.at));
}

static void anchor_pieces(brunt_world *world, uint32_t index) {
    br_actor *actor = &world->actors.at[index];
    brunt_structure *s = actor->structure;
    bool freed = false;
    for (uint32_t i = 0; i < s->blueprint->piece_count; i++) {
        if (br_mover_of(world, index, i))
            continue;
        bool was = s->anchored[i];
        brunt_structure_anchor(
            s, i, is_anchored_at(world, index, br_transform(actor->def.pose, actor->kit->colliders[i].center), 0),
            NULL);
        if (was && !s->anchored[i]) {
            freed = s->is_damaged = true;
            br_make_due(world, (br_place){index, s->members[i].section});
        }
    }
    for (uint32_t i = 0; freed && i < actor->sections.count; i++)
        br_let_fall(world, (br_place){index, i});
}

static void apply_anchors(brunt_world *world, bool any) {
    for (uint32_t i = 0; i < world->movers.count; i++) {
        const br_mover *mover = &world->movers.at[i];
        if (br_is_live(mover) && (any || mover->is_held) && (world->anchors_changed || mover->phase != BR_FROZEN)) {
            const br_actor *actor = &world->actors.at[mover->actor];
            hold_mover(world, i);
            world->anchors_changed |=
                actor->sections.at[0].mover == BRUNT_NONE && !actor->structure->sections.at[0].shown.anchor_count;
        }
    }
    for (uint32_t i = 0; i < world->actors.count && world->anchors_changed; i++) {
        br_actor *actor = &world->actors.at[i];
        if (actor->structure && (any || actor->has_field_anchors))
            anchor_pieces(world, i);
        actor->has_field_anchors = any;
    }
    world->anchors_changed = false;
}

typedef struct forcing {
    br_vec origin, direction;
    double speed; // Gained in this step.
} forcing;

static br_vec force_piece(const void *context, br_vec position, double weight) {
    const forcing *f = context;
    br_vec way = br_dot(f->direction, f->direction) > 0 ? f->direction : br_sub(position, f->origin);
    return br_scale(way, br_dot(way, way) > 0 ? f->speed * weight / br_length(way) : 0);
}

static void act_on_mover(brunt_world *world, const brunt_field_def *def, const br_region *region, br_mover *mover) {
    forcing f = {br_widen(def->pose.position), br_widen(def->direction), (double)def->strength * world->seconds};
    if (def->kind == BRUNT_FIELD_FORCE) {
        br_kick_mover(world, mover, region, force_piece, &f);
        return;
    }
    double weight = br_region_weight(region, br_widen(mover->pose.position), 0);
    if (weight > 0 && def->kind == BRUNT_FIELD_TORQUE) {
        br_random own = br_random_for(world->def.seed, (uint64_t)mover->actor << 32 | mover->section);
        br_vec axis = br_length(f.direction) > 0 ? br_unit(f.direction) : br_random_direction(&own);
        br_push_mover(world, mover, br_splat(0), br_scale(axis, f.speed * weight));
    } else if (br_length(br_widen(mover->velocity.linear)) < weight * def->strength) {
        br_freeze(world, mover);
        if (def->kind == BRUNT_FIELD_DISABLE)
            br_disable(world, mover);
    }
}

static void act(brunt_world *world, const brunt_field_def *def) {
    br_region region = region_of(def);
    if (def->kind == BRUNT_FIELD_STRAIN) {
        br_strike_all(world, (br_strike){region, def->strength, false}, def->target);
        return;
    }
    for (uint32_t i = 0; i < world->movers.count; i++)
        if (br_is_live(&world->movers.at[i]) && br_is_target(def->target, world->movers.at[i].actor))
            act_on_mover(world, def, &region, &world->movers.at[i]);
}

// A step belongs to the times that its middle lies between, and every field gets at least one.
static void update_activity(brunt_world *world, br_field *field) {
    double age = world->stats.time + world->seconds / 2 - field->def.start;
    bool active = field->generation & 1 && age >= 0 &&
                  (age < field->def.duration || (!field->has_acted && age < world->seconds)) &&
                  (!BR_IS_ID(field->def.target) || br_find_actor(world, field->def.target, NULL));
    world->anchors_changed |= field->def.kind == BRUNT_FIELD_ANCHOR && active != field->is_active;
    field->is_active = active;
    field->has_acted |= active;
}

// Anchors go first and strain next, so that the other fields find loose whatever will be.
void br_apply_fields(brunt_world *world) {
    bool anchors = false;
    for (uint32_t i = 0; i < world->fields.count; i++) {
        update_activity(world, &world->fields.at[i]);
        anchors |= world->fields.at[i].is_active && world->fields.at[i].def.kind == BRUNT_FIELD_ANCHOR;
    }
    if (anchors || world->anchors_changed)
        apply_anchors(world, anchors);
    for (brunt_field_kind kind = BRUNT_FIELD_STRAIN; kind <= BRUNT_FIELD_DISABLE; kind++)
        for (uint32_t i = 0; i < world->fields.count && kind != BRUNT_FIELD_ANCHOR; i++)
            if (world->fields.at[i].is_active && world->fields.at[i].def.kind == kind)
                act(world, &world->fields.at[i].def);
}

// The ground and the actors that do not break, while a scene is simulated.
#include "physics.h"
#include "scenes/performance.h"

enum { CYLINDER_SIDES = 24 };

static const float GROUND_REACH = 1000, GROUND_DEPTH = 20; // m

bool add_ground(performance *run) {
    brunt_shape_def shape = brunt_shape_def_default();
    shape.kind = BRUNT_SHAPE_BOX;
    shape.half_size = (brunt_vec3){GROUND_REACH, GROUND_DEPTH, GROUND_REACH};
    brunt_body_def def = brunt_body_def_default();
    def.kind = BRUNT_BODY_STATIC;
    def.friction = run->show->scene.ground.friction;
    def.shape = brunt_physics_add_shape(run->physics, &shape, run->error);
    brunt_vec3 middle = run->show->players->placement.position;
    brunt_body_state state = {{{middle.x, run->show->ground_height - GROUND_DEPTH, middle.z}, {0, 0, 0, 1}}};
    run->show->stains.ground_origin = state.pose.position;
    return def.shape.generation &&
           (run->show->stains.ground = brunt_physics_add_body(run->physics, &def, &state, run->error)).generation;
}

brunt_vec3 first_velocity(const entry *e) {
    vec3s way = glms_vec3_normalize(glms_vec3_sub(to_glm(e->aim), to_glm(e->values.position)));
    return direction_of(
        e, from_glm(glms_vec3_add(to_glm(e->velocity), glms_vec3_scale(way, has_key(e, "aim") ? e->values.speed : 0))));
}

static brunt_shape_id add_hulls(performance *run, const brunt_fractured *model) {
    brunt_shape_def compound = brunt_shape_def_default(), hull = compound;
    brunt_shape_child *children =
        pool_alloc(&run->show->session->memory, model->piece_count, BRUNT_MAX_HULLS * sizeof *children, run->error);
    hull.kind = BRUNT_SHAPE_HULL;
    for (uint32_t i = 0; children && i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        for (uint32_t k = 0; k < piece->hull_count; k++) {
            hull.points = piece->hulls[k].points;
            hull.count = piece->hulls[k].point_count;
            children[compound.count] =
                (brunt_shape_child){brunt_physics_add_shape(run->physics, &hull, run->error), {.rotation.w = 1}};
            compound.count += children[compound.count].shape.generation != 0;
        }
    }
    compound.kind = BRUNT_SHAPE_COMPOUND;
    compound.children = children;
    return children ? brunt_physics_add_shape(run->physics, &compound, run->error) : (brunt_shape_id){0};
}

// The mesh without its glass. It has no indices for lack of memory.
static brunt_mesh frame_of(performance *run, const player *p) {
    const brunt_mesh *whole = &p->costume->workshop.model->mesh;
    uint32_t *indices = pool_alloc(&run->show->session->memory, whole->triangle_count, sizeof(uint32_t[3]), run->error);
    brunt_mesh frame = {whole->vertex_count, 0, whole->positions, .indices = indices};
    for (uint32_t t = 0; indices && t < whole->triangle_count; t++) {
        for (uint32_t k = 0; k < 3; k++)
            indices[3 * frame.triangle_count + k] = whole->indices ? whole->indices[3 * t + k] : 3 * t + k;
        frame.triangle_count += p->costume->substances[t] < BRUNT_SUBSTANCE_TEMPERED;
    }
    return frame;
}

static brunt_shape_id add_body_shape(performance *run, const player *p, const brunt_mesh *mesh) {
    const entry *e = p->entry;
    if (e->path && e->motion == BRUNT_BODY_DYNAMIC)
        return add_hulls(run, pieces_of(p));
    brunt_shape_def def = brunt_shape_def_default();
    def.kind = e->path ? BRUNT_SHAPE_MESH : e->shape == SHAPE_BOX ? BRUNT_SHAPE_BOX : BRUNT_SHAPE_SPHERE;
    def.mesh = mesh;
    def.radius = e->values.radius * e->scale;
    def.half_size = from_glm(glms_vec3_scale(to_glm(e->values.size), e->scale / 2));
    brunt_vec3 rims[2 * CYLINDER_SIDES];
    for (int i = 0; e->shape == SHAPE_CYLINDER && i < 2 * CYLINDER_SIDES; i++) {
        float angle = GLM_PIf * (float)(i | 1) / CYLINDER_SIDES;
        rims[def.count++] =
            from_glm(glms_vec3_mul((vec3s){{sinf(angle), i % 2 ? 1 : -1, cosf(angle)}}, to_glm(def.half_size)));
        def.kind = BRUNT_SHAPE_HULL;
        def.points = rims;
    }
    return brunt_physics_add_shape(run->physics, &def, run->error);
}

// No id on failure.
static brunt_body_id make_body(performance *run, const player *p, brunt_body_state state) {
    const entry *e = p->entry;
    brunt_body_def def = brunt_body_def_default();
    float mass = 0;
    for (uint32_t i = 0; i < pieces_of(p)->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(pieces_of(p), i);
        mass += piece->mass;
        def.center = e->path ? from_glm(glms_vec3_lerp(to_glm(def.center), to_glm(piece->center), piece->mass / mass))
                             : def.center;
    }
    def.kind = (brunt_body_kind)e->motion;
    def.mass = has_key(e, "mass") ? e->mass : mass;
    def.friction = e->friction;
    def.restitution = e->restitution;
    def.continuous = def.kind == BRUNT_BODY_DYNAMIC;
    const brunt_mesh *whole = &p->costume->workshop.model->mesh, frame = has_open_panes(p) ? frame_of(run, p) : *whole;
    if (whole->indices && !frame.indices)
        return (brunt_body_id){0};
    // What is all glass keeps a body to be moved by, which meets nothing.
    if (!frame.triangle_count)
        def.layers = def.mask = 0;
    def.shape = add_body_shape(run, p, frame.triangle_count ? &frame : whole);
    return def.shape.generation ? brunt_physics_add_body(run->physics, &def, &state, run->error) : (brunt_body_id){0};
}

bool add_body(performance *run, player *p, brunt_body_state state) {
    if (!(p->body = make_body(run, p, state)).generation || !add_surface(run, p, state.pose))
        return mistake(p->entry->source, run->error, "%s", run->error->message);
    return load_damage(run, p);
}

static brunt_body_state first_state(const entry *e, double time) {
    keyable values = values_at(e, time);
    return (brunt_body_state){pose_of(e, &values), first_velocity(e), direction_of(e, e->spin), true};
}

bool direct_body(performance *run, player *p, double end) {
    const entry *e = p->entry;
    if (has_key(e, "until") && end > e->delay + e->duration) {
        brunt_body_id body = p->body;
        p->body = (brunt_body_id){0};
        return !body.generation || brunt_physics_remove_body(run->physics, body, run->error);
    }
    if (!p->body.generation && is_due(run, e, end) && !add_body(run, p, first_state(e, end - run->seconds)))
        return false;
    if (!p->body.generation || e->motion != BRUNT_BODY_KINEMATIC)
        return true;
    keyable values = values_at(e, end);
    return brunt_physics_steer(run->physics, p->body, pose_of(e, &values), run->seconds, run->error);
}

// A film plays particles at any time and in any order, so they can meet only what never changes.
static bool is_scenery(const entry *e) {
    return e->kind == IN_BODY && e->motion == BRUNT_BODY_STATIC && e->at == 0 && !has_key(e, "until");
}

bool build_scenery(show *sh, brunt_error *error) {
    brunt_physics_def def = brunt_physics_def_default();
    uint32_t count = 0;
    EACH (e, sh->scene.actors) {
        count += is_scenery(e);
    }
    if (!count || sh->crew.scenery)
        return true;
    def.max_bodies = def.max_contacts = count;
    const brunt_physics_backend *backend = choose_physics(sh->session, sh->scene.physics.engine);
    performance set = {sh, error, sh->crew.scenery = backend ? brunt_physics_create(backend, &def, error) : NULL};
    bool well = set.physics;
    for (const player *p = sh->players; well && p < sh->players + sh->scene.actors.count; p++)
        well = !is_scenery(p->entry) || make_body(&set, p, first_state(p->entry, 0)).generation;
    return well;
}

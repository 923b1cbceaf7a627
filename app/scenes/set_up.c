// Makes the world of a scene, and puts its cast in.
#include "physics.h"
#include "scenes/performance.h"

#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

// A piece may be a body and lie in a tile. Contacts are for those that move.
enum { SPARE_BODIES = 256, CONTACTS_PER_BODY = 64, SPARE_CONTACTS = 20000 };

brunt_physics *create_physics(const performance *run) {
    const show *sh = run->show;
    const scene *sc = &sh->scene;
    double pieces = SPARE_BODIES, moving = sc->actors.count;
    for (const player *p = sh->players; p < sh->players + sc->actors.count; p++) {
        double parts = is_car(p)         ? vehicle_of(p)->def->part_count
                       : is_character(p) ? ragdoll_of(p)->def->body_count
                                         : 0;
        pieces += has_pieces(p) ? 2.0 * pieces_of(p)->piece_count : parts;
        moving += parts / 4;
    }
    brunt_physics_def def = brunt_physics_def_default();
    def.max_bodies = (uint32_t)fmin(pieces, BRUNT_MAX_BODIES);
    def.max_contacts = (uint32_t)fmin(
        SPARE_CONTACTS + CONTACTS_PER_BODY * (moving + fmin(pieces, sc->budget.budget.bodies)), BRUNT_MAX_CONTACTS);
    def.iterations = sc->physics.iterations;
    def.gravity = sc->physics.gravity;
    def.tolerance = sc->physics.tolerance;
    def.push_out = sc->physics.push_out;
    def.tasks = sh->session->tasks;
    const brunt_physics_backend *backend = choose_physics(sh->session, sc->physics.engine);
    return backend ? brunt_physics_create(backend, &def, run->error) : NULL;
}

static bool create_world(performance *run) {
    const scene *sc = &run->show->scene;
    brunt_world_def world = brunt_world_def_default();
    world.timed = true;
    world.seed = sc->top.seed;
    world.budget = sc->budget.budget;
    return (run->physics = create_physics(run)) && (run->world = brunt_world_create(run->physics, &world, run->error));
}

static bool add_structure(performance *run, player *p) {
    const entry *e = p->entry;
    brunt_structure_def def = brunt_structure_def_default();
    def.blueprint = p->blueprint;
    def.pose = p->placement;
    def.velocity = first_velocity(e);
    def.spin = direction_of(e, e->spin);
    def.friction = e->friction;
    def.restitution = e->restitution;
    def.fragility = e->fragility;
    def.material = p->costume->workshop.settings.material;
    def.stress = e->has_stress;
    p->actor = (p->played ? brunt_world_add_puppet : brunt_world_add_structure)(run->world, &def, run->error);
    return p->actor.generation && (!p->played || pose_puppet(run, p, 0));
}

bool set_stage(performance *run) {
    show *sh = run->show;
    bool well =
        create_world(run) && open_wear(run) && open_decals(run) && open_effects(run) && arm_gunners(run) &&
        (!sh->scene.ground.is_solid || add_ground(run)) &&
        (run->fields = pool_alloc(&sh->session->memory, sh->scene.fields.count, sizeof *run->fields, run->error)) &&
        (run->joints = pool_alloc(&sh->session->memory, sh->scene.joints.count, sizeof *run->joints, run->error)) &&
        (run->controls = pool_alloc(&sh->session->memory, sh->scene.controls.count, sizeof *run->controls, run->error));
    for (player *p = sh->players; well && p < sh->players + sh->scene.actors.count; p++)
        well = is_car(p)         ? add_car(run, p)
               : is_character(p) ? add_character(run, p)
               : p->baked        ? add_baked(run, p)
                                 : !p->blueprint || add_structure(run, p) ||
                                mistake(p->entry->source, run->error, "%s", run->error->message);
    for (player *p = sh->players; well && p < sh->players + sh->scene.actors.count; p++)
        well = p->entry->kind == IN_BODY || load_damage(run, p); // A body waits for its cue.
    for (const entry *e = sh->scene.fields.first; well && e; e = e->next) {
        brunt_field_def def = field_at(run, e, 0);
        well = (run->fields[e->index] = brunt_world_add_field(run->world, &def, run->error)).generation;
    }
    return well;
}

// The system takes longer to hand over fresh pages than a pane takes to shatter into them. So, as a game would, the
// heap is grown before the first step, and is not given back.
void reserve_heap(const show *sh) {
#ifdef __GLIBC__
    const size_t page = 4096, for_each = 3 << 19, most = 24 << 20; // bytes. Larger blocks would not come from the heap.
    enum { MOST_BLOCKS = 8 };
    volatile char *blocks[MOST_BLOCKS] = {0};
    size_t wanted = 0;
    for (const player *p = sh->players; p < sh->players + sh->scene.actors.count; p++)
        wanted += is_worn(sh, p) ? for_each : 0;
    mallopt(M_MMAP_THRESHOLD, (int)(most + page));
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    for (size_t i = 0; i < MOST_BLOCKS && i * most < wanted; i++) {
        blocks[i] = malloc(most);
        for (size_t at = 0; blocks[i] && at < most; at += page)
            blocks[i][at] = 0;
    }
    for (size_t i = 0; i < MOST_BLOCKS; i++)
        free((void *)blocks[i]);
#endif
}

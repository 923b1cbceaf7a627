// Structures that are played as a Masked VAT, with no physics.
#include "physics.h"
#include "scenes/performance.h"

#include "brunt/smash.h"

static const float BAKED_FORCE = 0.6f;

// Its pieces pass through each other, so that each ends on the ground whichever others have gone.
bool bake_player(show *sh, player *p) {
    session *s = sh->session;
    costume *c = p->costume;
    brunt_smash_def def = brunt_smash_def_default();
    def.force = BAKED_FORCE;
    def.seed = sh->scene.top.seed;
    def.pieces_collide = false;
    def.tasks = s->tasks;
    const brunt_physics_backend *backend = c->vat ? NULL : choose_physics(s, sh->scene.physics.engine);
    brunt_smashed *smashed = backend ? brunt_smash(pieces_of(p), backend, &def, &s->error) : NULL;
    c->vat = smashed ? brunt_vat_bake(pieces_of(p), &smashed->motion, NULL, &s->error) : c->vat;
    brunt_smashed_destroy(smashed);
    return c->vat && (p->baked = brunt_masked_vat_create(c->vat, NULL, &s->error));
}

bool add_baked(performance *run, player *p) {
    p->actor = brunt_world_add_masked_vat(run->world, p->baked, p->placement, p->costume->workshop.settings.material,
                                          run->error);
    return p->actor.generation;
}

void read_baked(const performance *run, player *p) {
    double time = brunt_world_get_stats(run->world)->time;
    for (uint32_t i = 0; i < pieces_of(p)->piece_count; i++)
        p->poses[i] = combine(p->placement, brunt_masked_vat_pose(p->baked, i, time));
}

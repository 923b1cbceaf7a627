// Shoots a window, and follows its shards until they have settled.
#include <brunt/import.h>
#include <brunt/jolt.h>
#include <brunt/wear.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOST_STEPS = 600 };

static brunt_error error;

static brunt_proxy *make_proxy(const brunt_model *model) {
    uint8_t *substances = malloc(model->mesh.triangle_count);
    brunt_guess_substances(model, BRUNT_SUBSTANCE_PLATE, substances);
    brunt_proxy *proxy = brunt_proxy_create(&(brunt_panels){model->mesh, .substances = substances}, NULL, &error);
    free(substances);
    return proxy;
}

static bool add_floor(brunt_physics *physics) {
    brunt_shape_def box = brunt_shape_def_default();
    box.kind = BRUNT_SHAPE_BOX;
    box.half_size = (brunt_vec3){50, 1, 50};
    brunt_body_def body = brunt_body_def_default();
    body.kind = BRUNT_BODY_STATIC;
    body.shape = brunt_physics_add_shape(physics, &box, &error);
    return brunt_physics_add_body(physics, &body, &(brunt_body_state){{{0, -1, 0}, {0, 0, 0, 1}}}, &error).generation;
}

static bool shoot(brunt_physics *physics, brunt_wear *wear, const brunt_proxy *proxy) {
    brunt_worn_def def = brunt_worn_def_default();
    def.proxy = proxy;
    brunt_hit hit = brunt_hit_default();
    hit.kind = BRUNT_HIT_BULLET;
    hit.position = (brunt_vec3){0.2f, 1.5f, 10};
    hit.end = (brunt_vec3){0.2f, 1.5f, -10};
    bool well = brunt_wear_add_surface(wear, &def, &error).generation && brunt_wear_hit(wear, &hit, &error);
    const brunt_wear_stats *stats = brunt_wear_get_stats(wear);
    for (int step = 0; well && step < MOST_STEPS && (step < 60 || stats->flying + stats->piled); step++) {
        // After this, a renderer draws each brunt_wear_shards by its poses, and the window by its surface's marks.
        well = brunt_physics_step(physics, 1.0f / 60, &error) && brunt_wear_step(wear, 1.0f / 60, &error);
        for (uint32_t i = 0; i < brunt_wear_event_count(wear); i++)
            printf("%s at a height of %.2f m\n", brunt_event_name(brunt_wear_event(wear, i)->kind),
                   brunt_wear_event(wear, i)->position.y);
    }
    printf("%u shards are in the frame, %u on the sill and %u on the floor.\n", stats->held, stats->riding,
           stats->resting);
    return well;
}

int main(void) {
    brunt_model *model = brunt_model_read("builtin:window", NULL, &error);
    brunt_proxy *proxy = model ? make_proxy(model) : NULL;
    const brunt_physics_backend *jolt = proxy ? brunt_jolt_backend(&error) : NULL;
    brunt_physics *physics = jolt ? brunt_physics_create(jolt, NULL, &error) : NULL;
    brunt_wear *wear = physics && add_floor(physics) ? brunt_wear_create(physics, NULL, &error) : NULL;
    bool well = wear && shoot(physics, wear, proxy);
    if (!well)
        (void)fprintf(stderr, "%s\n", error.message);
    brunt_wear_destroy(wear);
    brunt_physics_destroy(physics);
    brunt_proxy_destroy(proxy);
    brunt_model_destroy(model);
    return !well;
}

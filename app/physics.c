#include "physics.h"

#include "report.h"

#include "brunt/bullet.h"
#include "brunt/jolt.h"

static const brunt_physics_backend *find_engine(uint32_t choice, brunt_error *error) {
#ifdef HAS_JOLT
    if (choice == PHYSICS_JOLT)
        return brunt_jolt_backend(error);
#endif
#ifdef HAS_BULLET
    if (choice == PHYSICS_BULLET)
        return brunt_bullet_backend(error);
#endif
    refuse(error, BRUNT_ERROR_PHYSICS,
           "This brunt was built without %s. Pass --physics auto, or install it and build again.",
           choice == PHYSICS_JOLT ? "Jolt" : "Bullet");
    return NULL;
}

const brunt_physics_backend *choose_physics(session *s, uint32_t scene_choice) {
    uint32_t choice = was_given(&s->settings, "physics") ? s->settings.physics : scene_choice;
    const brunt_physics_backend *engine = find_engine(choice == PHYSICS_AUTO ? PHYSICS_JOLT : choice, &s->error);
    if (!engine && choice == PHYSICS_AUTO && (engine = find_engine(PHYSICS_BULLET, NULL)))
        s->error = (brunt_error){0};
    if (engine && s->report)
        put_text(s->report, "physics", engine->name);
    return engine;
}

const char *physics_member(const settings *asked) {
    return asked->physics == PHYSICS_JOLT     ? ", \"engine\": \"jolt\""
           : asked->physics == PHYSICS_BULLET ? ", \"engine\": \"bullet\""
                                              : "";
}

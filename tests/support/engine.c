#include "support/engine.h"

#include "brunt/bullet.h"
#include "brunt/jolt.h"

#include <stdlib.h>
#include <string.h>

const brunt_physics_backend *test_engine(void) {
    const char *name = getenv("BRUNT_PHYSICS");
#ifdef HAS_JOLT
    if (!name || strcmp(name, "jolt") == 0)
        return brunt_jolt_backend(NULL);
#endif
#ifdef HAS_BULLET
    if (!name || strcmp(name, "bullet") == 0)
        return brunt_bullet_backend(NULL);
#endif
    return NULL;
}

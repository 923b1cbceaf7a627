#include "brunt/jolt.h"
#include "conformance.h"

int main(void) {
    brunt_error error;
    const brunt_physics_backend *jolt = brunt_jolt_backend(&error);
    if (!jolt)
        print_error("%s\n", error.message);
    return !jolt || conformance_run(jolt) != 0;
}

// Checks the processor, and only then loads the code that is built for Jolt's instruction set.
#include "brunt/jolt.h"

#include "start.h"

#include <dlfcn.h>
#include <stdio.h>
#include <string.h>

enum { MAX_PATH_BYTES = 4096 };

static const char module_name[] = BR_JOLT_MODULE;

static bool processor_will_do(void) {
#ifdef BR_JOLT_NEEDS_AVX2
    __builtin_cpu_init();
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi");
#else
    return true;
#endif
}

// The module lies beside this library, and stays loaded. On failure `*reason` has the loader's words.
static br_jolt_start_fn *load_module(const char **reason) {
    Dl_info self;
    const char *folder = dladdr(module_name, &self) && self.dli_fname ? self.dli_fname : "";
    const char *slash = strrchr(folder, '/');
    char path[MAX_PATH_BYTES];
    (void)snprintf(path, sizeof path, "%.*s%s", slash ? (int)(slash + 1 - folder) : 0, folder, module_name);
    void *module = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *symbol = module ? dlsym(module, "br_jolt_start") : NULL;
    br_jolt_start_fn *start = NULL;
    if (symbol)
        memcpy(&start, &symbol, sizeof start);
    else
        *reason = dlerror();
    return start;
}

const brunt_physics_backend *brunt_jolt_backend(brunt_error *error) {
    const brunt_physics_backend *backend = NULL;
    const char *problem = "This processor lacks AVX2, which the installed Jolt needs. Use a newer one, or build Jolt "
                          "with USE_AVX2=OFF and point Jolt_ROOT at it.";
    const char *reason = NULL;
    if (processor_will_do()) {
        problem = "Jolt cannot be loaded. Put back the file that is named here, or rebuild Brunt: ";
        br_jolt_start_fn *start = load_module(&reason);
        backend = start ? start(&problem) : NULL;
    }
    if (error) {
        error->code = backend ? BRUNT_OK : BRUNT_ERROR_PHYSICS;
        (void)snprintf(error->message, sizeof error->message, "%s%s", backend ? "" : problem, reason ? reason : "");
    }
    return backend;
}

// Prints one hash of some particles and a flipbook, which must not depend on SIMD.
#include "base/random.h"
#include "brunt/pyro.h"
#include "spray.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    brunt_emitter e = lively_emitter(1001);
    e.life.low = 0.1f;
    brunt_effects *effects = make_spray(&e, NULL);
    start_spray(effects, cue_at(0, 1, 0));
    run_spray(effects, FRAME, 30);
    uint64_t hash = brunt_effects_hash(effects);
    brunt_effects_destroy(effects);

    brunt_pyro_def def = brunt_pyro_def_default();
    def.grid = 16;
    def.frames = 4;
    def.side = 32;
    brunt_pyro *pyro = brunt_pyro_create(&def, NULL);
    brunt_flipbook *book = brunt_pyro_bake(pyro, NULL);
    if (!book)
        return 1;
    for (size_t i = 0; i < 4 * (size_t)book->width * book->height; i++)
        hash = br_mix(hash + book->pixels[i]);
    brunt_flipbook_destroy(book);
    brunt_pyro_destroy(pyro);
    printf("%016" PRIx64 "\n", hash);
    return 0;
}

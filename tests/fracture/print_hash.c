// Prints the hashes of a dirty fracture and of a model that has been through every step, so that two builds of the
// library can be compared.
#include "measure.h"
#include "workshop.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

int main(void) {
    shape s = {0};
    shape_sphere(&s, br_splat(0), 1, 40);
    shape_remove(&s, 500, 30);
    shape_box(&s, br_splat(0), br_splat(1.5));
    shape_triangle(&s, br_splat(0), (br_vec){3, 0, 1}, (br_vec){0, 3, 1});
    brunt_fractured *model = break_into(&s, 200);
    printf("%016" PRIx64, hash_of(model));
    brunt_fractured_destroy(model);
    shape_free(&s);
    size_t size;
    model = run_workshop(BRUNT_PATTERN_GLASS, (brunt_allocator){0}, (brunt_tasks){0}, NULL);
    uint8_t *bytes = save_asset(model, &size);
    printf("%02x%02x%02x%02x\n", bytes[12], bytes[13], bytes[14], bytes[15]); // Its checksum
    brunt_fractured_destroy(model);
    free(bytes);
    return 0;
}

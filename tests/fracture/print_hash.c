// Prints the hash of one dirty fracture, so that two builds of the library can be compared.
#include "measure.h"

#include <inttypes.h>
#include <stdio.h>

int main(void) {
    shape s = {0};
    shape_sphere(&s, br_splat(0), 1, 40);
    shape_remove(&s, 500, 30);
    shape_box(&s, br_splat(0), br_splat(1.5));
    shape_triangle(&s, br_splat(0), (br_vec){3, 0, 1}, (br_vec){0, 3, 1});
    brunt_fractured *model = break_into(&s, 200);
    printf("%016" PRIx64 "\n", hash_of(model));
    brunt_fractured_destroy(model);
    shape_free(&s);
    return 0;
}

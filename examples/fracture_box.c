// Breaks a box that has lost its top, and prints the pieces. It links libbrunt alone.
#include <brunt/fracture.h>

#include <stdio.h>

int main(void) {
    static const float corners[8][3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0},
                                        {0, 0, 1}, {1, 0, 1}, {0, 1, 1}, {1, 1, 1}};
    static const uint32_t indices[] = {0, 4, 6, 0, 6, 2, 1, 3, 7, 1, 7, 5, 0, 1, 5,
                                       0, 5, 4, 0, 2, 3, 0, 3, 1, 4, 5, 7, 4, 7, 6};
    brunt_mesh mesh = {.vertex_count = 8, .triangle_count = 10, .positions = {corners[0]}, .indices = indices};

    brunt_fracture_def def = brunt_fracture_def_default();
    def.pieces = 8;
    brunt_error error;
    brunt_fractured *box = brunt_fracture(&mesh, &def, &error);
    if (!box) {
        puts(error.message);
        return 1;
    }

    printf("Holes closed: %u. Volume: %.3f m3.\n", box->report.repairs[BRUNT_REPAIR_HOLES_CLOSED], box->report.volume);
    for (uint32_t i = 0; i < box->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(box, i);
        printf("Piece %u: %u triangles, %.0f kg, %u bonds\n", i, piece->mesh.triangle_count, piece->mass,
               piece->bond_count);
    }
    brunt_fractured_destroy(box);
    return 0;
}

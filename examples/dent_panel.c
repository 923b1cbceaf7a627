// Any mesh that an engine deforms can show creases. This presses a dent into a sheet, and reads the map that results.
#include <brunt/damage.h>

#include <math.h>
#include <stdio.h>

enum { SIDE = 41, CELLS = SIDE - 1, CHANNELS = 4 };

static brunt_vec3 points[SIDE * SIDE];
static uint32_t indices[6 * CELLS * CELLS];

// A sheet of 1 m square, with a dent of this depth in its middle.
static void shape_sheet(float depth) {
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            float x = (float)column / CELLS - 0.5f, y = (float)row / CELLS - 0.5f;
            points[row * SIDE + column] = (brunt_vec3){x, y, -depth * expf(-40 * (x * x + y * y))};
        }
    }
}

static brunt_mesh make_sheet(void) {
    const uint32_t corners[6] = {0, 1, SIDE + 1, 0, SIDE + 1, SIDE};
    for (uint32_t i = 0; i < 6 * CELLS * CELLS; i++)
        indices[i] = i / 6 / CELLS * SIDE + i / 6 % CELLS + corners[i % 6];
    shape_sheet(0);
    return (brunt_mesh){SIDE * SIDE, 2 * CELLS * CELLS, {&points->x}, .indices = indices};
}

int main(void) {
    brunt_error error;
    brunt_proxy *proxy = brunt_proxy_create(&(brunt_panels){make_sheet()}, NULL, &error);
    brunt_surface *surface = proxy ? brunt_surface_create(proxy, NULL, &error) : NULL;
    shape_sheet(0.1f);
    bool well = surface && brunt_surface_deform(surface, (brunt_stream){&points->x}, &error);
    int most = 0;
    // A game uploads the rectangles of brunt_surface_take_changes, for shaders/paintwork.glsl.
    for (size_t i = 0; well && surface->marks.pixels && i < (size_t)proxy->map_size * proxy->map_size; i++)
        most = surface->marks.pixels[CHANNELS * i + 1] > most ? surface->marks.pixels[CHANNELS * i + 1] : most;
    if (well)
        printf("The metal has stretched by up to %.0f%%.\n", 100.0 * BRUNT_FULL_STRAIN * most / UINT8_MAX);
    else
        puts(error.message);
    brunt_surface_destroy(surface);
    brunt_proxy_destroy(proxy);
    return !well;
}

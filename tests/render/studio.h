// One small renderer that a test program shares, since compiling its shaders takes longer than any picture.
#ifndef TEST_STUDIO_H
#define TEST_STUDIO_H

#include "brunt/render.h"
#include "support/shapes.h"
#include "support/test.h"

enum { PHOTO_SIZE = 96 };
enum { RED, GREEN, BLUE };

typedef struct photo {
    uint8_t pixels[PHOTO_SIZE][PHOTO_SIZE][4];
} photo;

extern brunt_renderer *studio;

// For cmocka's group set-up and tear-down.
int studio_open(void **state);
int studio_close(void **state);

brunt_renderer *studio_renderer(uint32_t supersampling);

// Uploads a mesh with one material, and adds it to the next photo.
void studio_draw(const brunt_mesh *mesh, const brunt_material *material, const brunt_pose *pose);
photo studio_shoot(const brunt_view_def *view);

// Looks down -Z with no ground. The square from -1 to 1 at z = 0 fills the picture, and the sun is behind the camera.
brunt_view_def studio_front_view(void);

// `x` and `y` run from -1 to 1, rightwards and upwards.
const uint8_t *photo_at(const photo *p, double x, double y);
int photo_light(const photo *p, double x, double y);
// How many pixels have a channel that differs by more than `tolerance`.
int photo_differences(const photo *a, const photo *b, int tolerance);

#endif

// Loads the mesh that bites, and puts it in its place.
#ifndef APP_CUTTER_H
#define APP_CUTTER_H

#include "session.h"

#include <cglm/struct.h>

// Start from all zero, and free it even after a failure.
typedef struct cutter {
    brunt_model *model;
    vec3s *points;
    brunt_mesh mesh;
} cutter;

bool load_cutter(session *s, const settings *asked, cutter *c);
void free_cutter(cutter *c);

// Adds to the session's error.
void tell_where_cutter_is(session *s, const cutter *c);

// Of its box.
void measure_mesh(const brunt_mesh *mesh, vec3s *center, vec3s *size);

#endif

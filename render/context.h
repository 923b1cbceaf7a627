// An OpenGL 3.3 core context with no window.
#ifndef BR_CONTEXT_H
#define BR_CONTEXT_H

#include "brunt/base.h"

#include <epoxy/egl.h>
#include <epoxy/gl.h>

typedef struct br_context {
    EGLDisplay display;
    EGLContext context;

    // What the host had current before br_context_enter.
    struct {
        EGLenum api;
        EGLDisplay display;
        EGLContext context;
        EGLSurface draw, read;
    } host;
} br_context;

bool br_context_create(br_context *context, brunt_error *error);
// Every OpenGL object goes with it.
void br_context_destroy(br_context *context);

bool br_context_enter(br_context *context, brunt_error *error);
// Returns whether the work since br_context_enter succeeded: it must have been `done`, with no OpenGL error.
bool br_context_leave(br_context *context, bool done, brunt_error *error);

#endif

#include "context.h"

#include "support.h"

#include <dlfcn.h>

#define REMEDY "Install Mesa's EGL and drivers (on Debian: libegl1, libgl1 and libgl1-mesa-dri)."

enum { MAX_DEVICES = 8 };

static bool can_load(const char *library) {
    // Left open, since libepoxy is about to load it too.
    return dlopen(library, RTLD_LAZY | RTLD_LOCAL) != NULL;
}

// A display is never terminated: EGL gives the whole process the same one, and does not count its users.
static bool try_display(br_context *context, EGLDisplay display) {
    static const EGLint wanted_config[] = {EGL_SURFACE_TYPE, 0, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_NONE};
    static const EGLint wanted_context[] = {
        EGL_CONTEXT_MAJOR_VERSION,           3,       EGL_CONTEXT_MINOR_VERSION, 3, EGL_CONTEXT_OPENGL_PROFILE_MASK,
        EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT, EGL_NONE};
    EGLConfig config;
    EGLint configs = 0;
    if (display == EGL_NO_DISPLAY || !eglInitialize(display, NULL, NULL) ||
        !epoxy_has_egl_extension(display, "EGL_KHR_surfaceless_context") ||
        !eglChooseConfig(display, wanted_config, &config, 1, &configs) || configs == 0)
        return false;
    EGLenum host_api = eglQueryAPI();
    context->display = display;
    if (eglBindAPI(EGL_OPENGL_API))
        context->context = eglCreateContext(display, config, EGL_NO_CONTEXT, wanted_context);
    eglBindAPI(host_api);
    return context->context != EGL_NO_CONTEXT;
}

static bool has_client_extension(const char *name) {
    return epoxy_has_egl_extension(EGL_NO_DISPLAY, name);
}

static bool try_surfaceless(br_context *context) {
    return has_client_extension("EGL_MESA_platform_surfaceless") &&
           try_display(context, eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL));
}

// For drivers other than Mesa.
static bool try_devices(br_context *context) {
    EGLDeviceEXT devices[MAX_DEVICES];
    EGLint count = 0;
    if (!has_client_extension("EGL_EXT_platform_device") || !has_client_extension("EGL_EXT_device_enumeration") ||
        !eglQueryDevicesEXT(MAX_DEVICES, devices, &count))
        return false;
    for (EGLint i = 0; i < count; i++)
        if (try_display(context, eglGetPlatformDisplayEXT(EGL_PLATFORM_DEVICE_EXT, devices[i], NULL)))
            return true;
    return false;
}

bool br_context_create(br_context *context, brunt_error *error) {
    *context = (br_context){0};
    // libepoxy aborts on a call that it cannot resolve, so each library and extension is looked for first.
    if (!epoxy_has_egl())
        return br_render_fail(error, BRUNT_ERROR_GRAPHICS, "Cannot render: libEGL is missing. " REMEDY);
    if (!can_load("libGL.so.1") && !can_load("libOpenGL.so.0"))
        return br_render_fail(error, BRUNT_ERROR_GRAPHICS, "Cannot render: libGL is missing. " REMEDY);
    if (has_client_extension("EGL_EXT_platform_base") && (try_surfaceless(context) || try_devices(context)))
        return true;
    return br_render_fail(error, BRUNT_ERROR_GRAPHICS, "Cannot render: no EGL driver offers OpenGL 3.3. " REMEDY);
}

void br_context_destroy(br_context *context) {
    if (context->context != EGL_NO_CONTEXT)
        eglDestroyContext(context->display, context->context);
    *context = (br_context){0};
}

bool br_context_enter(br_context *context, brunt_error *error) {
    context->host.api = eglQueryAPI();
    context->host.display = eglGetCurrentDisplay();
    context->host.context = eglGetCurrentContext();
    context->host.draw = eglGetCurrentSurface(EGL_DRAW);
    context->host.read = eglGetCurrentSurface(EGL_READ);
    eglBindAPI(EGL_OPENGL_API);
    if (eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, context->context))
        return true;
    EGLint cause = eglGetError();
    eglBindAPI(context->host.api);
    return br_render_fail(error, BRUNT_ERROR_GRAPHICS,
                          "Cannot use the renderer's context (EGL error 0x%x). Call it from one thread at a time, with "
                          "no GLX context current.",
                          (unsigned)cause);
}

bool br_context_leave(br_context *context, bool done, brunt_error *error) {
    GLenum cause = glGetError();
    eglMakeCurrent(context->display, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglBindAPI(context->host.api);
    if (context->host.context != EGL_NO_CONTEXT)
        eglMakeCurrent(context->host.display, context->host.draw, context->host.read, context->host.context);
    if (!done)
        return false;
    if (cause == GL_OUT_OF_MEMORY)
        return br_render_fail(error, BRUNT_ERROR_MEMORY, "OpenGL ran out of memory. Try a smaller picture or model.");
    if (cause != GL_NO_ERROR)
        return br_render_fail(error, BRUNT_ERROR_GRAPHICS, "The OpenGL driver refused a call (error 0x%x).", cause);
    return br_render_succeed(error);
}

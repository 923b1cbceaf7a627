// Plays a Masked VAT in a host's own OpenGL loop, with none of Brunt's renderer. It draws off screen, and counts
// pixels. Usage: own_gl_loop VAT_FOLDER masked_vat.glsl
#include <brunt/export.h>
#include <brunt/masked_vat.h>

#include <epoxy/egl.h>
#include <epoxy/gl.h>
#include <stdio.h>

enum { SIDE = 128, FRAMES = 90, LONGEST_SHADER = 8192 };

static const char VERTEX_SHADER[] =
    "layout(location = 0) in vec3 position;\n"
    "layout(location = 1) in vec2 uv1;\n"
    "layout(location = 2) in vec2 uv2;\n"
    "layout(location = 3) in vec2 uv3;\n"
    "uniform sampler2D textures[3];\n"
    "uniform float clock, frame_rate;\n"
    "void main() {\n"
    "    vec3 pivot = brunt_vat_pivot(uv2, uv3);\n"
    "    brunt_vat_pose pose = brunt_masked_vat_pose(textures[0], textures[1], textures[2], uv1, pivot, clock, "
    "frame_rate);\n"
    "    gl_Position = vec4((brunt_vat_point(pose, pivot, position) - vec3(0, 1.5, 0)) * vec3(1, 1, 0.01), 1);\n"
    "}\n";

// A game has a window already.
static bool open_context(void) {
    EGLDisplay display = eglGetPlatformDisplayEXT(EGL_PLATFORM_SURFACELESS_MESA, EGL_DEFAULT_DISPLAY, NULL);
    const EGLint kind[] = {EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT, EGL_RED_SIZE, 8,
                           EGL_NONE};
    EGLConfig config;
    EGLint count = 0;
    if (!eglInitialize(display, NULL, NULL) || !eglBindAPI(EGL_OPENGL_API) ||
        !eglChooseConfig(display, kind, &config, 1, &count) || !count)
        return false;
    EGLSurface surface =
        eglCreatePbufferSurface(display, config, (EGLint[]){EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE});
    return eglMakeCurrent(display, surface, surface, eglCreateContext(display, config, EGL_NO_CONTEXT, NULL));
}

// 0 on failure.
static GLuint make_program(const char *include_path) {
    static char include[LONGEST_SHADER];
    FILE *file = fopen(include_path, "rb");
    if (!file)
        return 0;
    include[fread(include, 1, sizeof include - 1, file)] = '\0';
    (void)fclose(file);
    const char *sources[2][3] = {{"#version 330\n", include, VERTEX_SHADER},
                                 {"#version 330\n", "out vec4 color;", "void main() { color = vec4(1); }"}};
    GLuint program = glCreateProgram();
    for (int i = 0; i < 2; i++) {
        GLuint shader = glCreateShader(i ? GL_FRAGMENT_SHADER : GL_VERTEX_SHADER);
        glShaderSource(shader, 3, sources[i], NULL);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }
    glLinkProgram(program);
    glUseProgram(program);
    return glGetError() == GL_NO_ERROR ? program : 0;
}

static void upload_mesh(const brunt_mesh *mesh) {
    GLuint array, buffers[2];
    glGenVertexArrays(1, &array);
    glBindVertexArray(array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, mesh->vertex_count * mesh->positions.stride, mesh->positions.data, GL_STATIC_DRAW);
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    glBufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(mesh->triangle_count * sizeof(uint32_t[3])), mesh->indices,
                 GL_STATIC_DRAW);
    for (GLuint i = 0; i < 4; i++) {
        uintptr_t offset = i ? (uintptr_t)(mesh->uvs[i].data - mesh->positions.data) * sizeof(float) : 0;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        glVertexAttribPointer(i, i ? 2 : 3, GL_FLOAT, GL_FALSE, (GLsizei)mesh->positions.stride, (const void *)offset);
        glEnableVertexAttribArray(i);
    }
}

// The mask comes last, and stays bound.
static void upload_textures(const brunt_vat *vat) {
    GLuint textures[3];
    glGenTextures(3, textures);
    for (int i = 0; i < 3; i++) {
        glActiveTexture(GL_TEXTURE0 + i);
        glBindTexture(GL_TEXTURE_2D, textures[i]);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, i < 2 ? GL_RGBA32F : GL_R32F, (GLsizei)vat->width,
                     (GLsizei)(i < 2 ? vat->height : vat->rows_per_frame), 0, GL_RGBA, GL_FLOAT,
                     (const float *[]){vat->positions, vat->rotations, NULL}[i]);
    }
}

static void draw(GLuint program, brunt_masked_vat *wall, double time) {
    const brunt_vat *vat = brunt_masked_vat_asset(wall);
    brunt_mask_range changed = brunt_masked_vat_take_changes(wall);
    if (changed.count)
        glTexSubImage2D(GL_TEXTURE_2D, 0, 0, (GLint)changed.first_row, (GLsizei)vat->width, (GLsizei)changed.row_count,
                        GL_RED, GL_FLOAT, brunt_masked_vat_mask(wall) + changed.first_row * vat->width);
    glUniform1iv(glGetUniformLocation(program, "textures"), 3, (GLint[]){0, 1, 2});
    glUniform1f(glGetUniformLocation(program, "frame_rate"), vat->frame_rate);
    glUniform1f(glGetUniformLocation(program, "clock"), brunt_masked_vat_clock(wall, time));
    glClear(GL_COLOR_BUFFER_BIT);
    glDrawElements(GL_TRIANGLES, (GLsizei)(3 * vat->mesh.triangle_count), GL_UNSIGNED_INT, NULL);
}

static int covered_percent(void) {
    static uint8_t reds[SIDE * SIDE];
    int count = 0;
    glReadPixels(0, 0, SIDE, SIDE, GL_RED, GL_UNSIGNED_BYTE, reds);
    for (int i = 0; i < SIDE * SIDE; i++)
        count += reds[i] > 0;
    return 100 * count / (SIDE * SIDE);
}

int main(int count, char **arguments) {
    brunt_error error = {BRUNT_ERROR_ARGUMENT, "It needs OpenGL, a VAT's folder, and the path of masked_vat.glsl."};
    GLuint program = count == 3 && open_context() ? make_program(arguments[2]) : 0;
    brunt_vat *vat = program ? brunt_vat_read(arguments[1], NULL, &error) : NULL;
    brunt_masked_vat *wall = vat ? brunt_masked_vat_create(vat, NULL, &error) : NULL;
    if (wall) {
        upload_mesh(&vat->mesh);
        upload_textures(vat);
    }
    for (int frame = 0; wall && frame <= FRAMES; frame++) {
        if (frame == 1)
            brunt_masked_vat_eject_sphere(wall, (brunt_vec3){0, 1.5f, 0}, 0.3f, frame / 30.0, &error);
        draw(program, wall, frame / 30.0);
        if (frame % FRAMES == 0)
            printf("In frame %d the wall fills %d%% of the view.\n", frame, covered_percent());
    }
    if (!wall)
        puts(error.message);
    brunt_masked_vat_destroy(wall);
    brunt_vat_destroy(vat);
    return !wall;
}

#include "programs.h"

#include "support.h"

#include <string.h>

#define VERSION "#version 330 core\n"
#define INCLUDE "#include \""
#define FILE_TEXT(name) INCLUDE "reference/" name "\"\n"
#define VARIANT(macro, vertex, fragment)                                                                               \
    "#define " macro "\n" FILE_TEXT(vertex), "#define " macro "\n" FILE_TEXT(fragment)

enum { MAX_PARTS = 192, MAX_LOG = 400 };

static const char *const feature_defines[] = {"#define BASE_COLOR_MAP\n",
                                              "#define METALLIC_ROUGHNESS_MAP\n",
                                              "#define NORMAL_MAP\n",
                                              "#define OCCLUSION_MAP\n",
                                              "#define EMISSIVE_MAP\n",
                                              "#define HAIRLINES\n",
                                              "#define LIT\n",
                                              "#define CUT_OUT\n",
                                              "#define BLEND\n",
                                              "#define VAT\n",
                                              "#define PIECES\n",
                                              "#define BONES\n",
                                              "#define CRUMPLE\n",
                                              "#define WHEEL_BLUR\n",
                                              "#define SKIN\n",
                                              "#define WOUNDS\n",
                                              "#define CANVAS\n",
                                              "#define WORN\n",
                                              "#define DAMAGE_MAP\n",
                                              "#define HOLES\n",
                                              "#define DISSOLVE\n",
                                              "#define SHARDS\n",
                                              "#define INSTANCED\n",
                                              "#define RAIN\n",
                                              "#define EROSION\n",
                                              "#define MOTION\n",
                                              "#define PELT\n",
                                              "#define COPIES\n",
                                              "#define DRAFT\n",
                                              "#define FAR_SHADOWS\n",
                                              "#define POLISH\n",
                                              "#define DECALS\n"};

static const char *const sampler_names[BR_UNIT_COUNT] = {"base_color_map",
                                                         "metallic_roughness_map",
                                                         "normal_map",
                                                         "occlusion_map",
                                                         "emissive_map",
                                                         "mask_map",
                                                         "sun_depths",
                                                         "sun_tests",
                                                         "camera_depths",
                                                         "overhead_depths",
                                                         "screen_occlusion",
                                                         "vat_positions",
                                                         "vat_rotations",
                                                         "vat_mask",
                                                         "scene",
                                                         "canvas",
                                                         "far_tests",
                                                         "decals"};

static const char *const plain_names[] = {"source", "ranges", "second", "third", "sprites"};
static const char *const fed_back_names[] = {"texel0", "texel1", "texel2", "texel3", "texel4"};

static const struct {
    const char *vertex, *fragment;
    GLsizei texels; // That each vertex writes by transform feedback.
} stages[BR_PROGRAM_KINDS] = {
    [BR_PROGRAM_SURFACE] = {FILE_TEXT("surface.vert"), FILE_TEXT("surface.frag")},
    [BR_PROGRAM_GROUND] = {FILE_TEXT("ground.vert"), FILE_TEXT("ground.frag")},
    [BR_PROGRAM_OCCLUSION] = {FILE_TEXT("screen.vert"), FILE_TEXT("occlusion.frag")},
    [BR_PROGRAM_OCCLUSION_BLUR] = {FILE_TEXT("screen.vert"), FILE_TEXT("occlusion_blur.frag")},
    [BR_PROGRAM_FINISH] = {FILE_TEXT("screen.vert"), FILE_TEXT("finish.frag")},
    [BR_PROGRAM_RESOLVE] = {VARIANT("HDR", "screen.vert", "finish.frag")},
    [BR_PROGRAM_RANGES] = {FILE_TEXT("screen.vert"), FILE_TEXT("ranges.frag")},
    [BR_PROGRAM_CAMERA_MOTION] = {VARIANT("CAMERA_MOTION", "screen.vert", "post.frag")},
    [BR_PROGRAM_TILES] = {VARIANT("TILES", "screen.vert", "post.frag")},
    [BR_PROGRAM_NEIGHBORS] = {VARIANT("NEIGHBORS", "screen.vert", "post.frag")},
    [BR_PROGRAM_MOTION_BLUR] = {VARIANT("MOTION_BLUR", "screen.vert", "post.frag")},
    [BR_PROGRAM_EXCESS] = {VARIANT("EXCESS", "screen.vert", "post.frag")},
    [BR_PROGRAM_BLUR] = {VARIANT("BLUR", "screen.vert", "post.frag")},
    [BR_PROGRAM_STREAK_BLOOM] = {VARIANT("STREAK", "screen.vert", "post.frag")},
    [BR_PROGRAM_DEVELOP] = {FILE_TEXT("screen.vert"), FILE_TEXT("post.frag")},
    [BR_PROGRAM_DOT] = {FILE_TEXT("sprite.vert"), FILE_TEXT("sprite.frag")},
    [BR_PROGRAM_GREY] = {VARIANT("GREY", "sprite.vert", "sprite.frag")},
    [BR_PROGRAM_PYRO] = {VARIANT("PYRO", "sprite.vert", "sprite.frag")},
    [BR_PROGRAM_STREAK] = {VARIANT("STREAK", "sprite.vert", "sprite.frag")},
    [BR_PROGRAM_RIBBON] = {VARIANT("RIBBON", "sprite.vert", "sprite.frag")},
    [BR_PROGRAM_WAKE] = {VARIANT("WAKE", "sprite.vert", "sprite.frag")},
    [BR_PROGRAM_MARKERS] = {FILE_TEXT("marker.vert"), FILE_TEXT("marker.frag")},
    [BR_PROGRAM_BEAR] = {VARIANT("BEAR", "particle.vert", "ground.frag"), 3},
    [BR_PROGRAM_MOVE] = {VARIANT("MOVE", "particle.vert", "ground.frag"), 3},
    [BR_PROGRAM_PARTICLE_SPRITES] = {VARIANT("SPRITE", "particle.vert", "ground.frag"), 5},
    [BR_PROGRAM_SHARD_POSES] = {VARIANT("SHARD", "particle.vert", "ground.frag"), 2},
    [BR_PROGRAM_MOTES] = {FILE_TEXT("motes.vert"), FILE_TEXT("ground.frag"), 5},
    [BR_PROGRAM_GHOSTS] = {FILE_TEXT("ghosts.vert"), FILE_TEXT("ground.frag"), 5},
    [BR_PROGRAM_LINES] = {FILE_TEXT("line.vert"), FILE_TEXT("line.frag")},
};

// A shader as runs of the embedded text, which OpenGL joins.
typedef struct source {
    const char *parts[MAX_PARTS];
    GLint lengths[MAX_PARTS];
    GLsizei count;
    const br_programs *programs;
} source;

static bool add_part(source *out, const char *text, size_t length) {
    if (out->count == MAX_PARTS)
        return false;
    out->parts[out->count] = text;
    out->lengths[out->count++] = (GLint)length;
    return true;
}

static bool add_text(source *out, const char *text) {
    const char *run = text;
    for (const char *at = strstr(text, INCLUDE); at; at = strstr(at + 1, INCLUDE)) {
        if (at != text && at[-1] != '\n')
            continue;
        const char *name = at + strlen(INCLUDE);
        size_t length = strcspn(name, "\"");
        const char *included = br_shader_text(out->programs, name, length);
        if (!included || !name[length] || !add_part(out, run, (size_t)(at - run)) || !add_text(out, included))
            return false;
        run = name + length + 1;
    }
    return add_part(out, run, strlen(run));
}

static GLuint compile(const br_programs *programs, GLenum stage, const char *version, uint32_t features,
                      const char *text, brunt_error *error) {
    source whole = {.programs = programs};
    add_text(&whole, version);
    for (size_t i = 0; i < sizeof feature_defines / sizeof *feature_defines; i++)
        if (features >> i & 1)
            add_text(&whole, feature_defines[i]);
    if (!add_text(&whole, text)) {
        br_render_fail(error, BRUNT_ERROR_GRAPHICS, "A shader includes a file that was not embedded, or too many.");
        return 0;
    }
    GLuint shader = glCreateShader(stage);
    glShaderSource(shader, whole.count, whole.parts, whole.lengths);
    glCompileShader(shader);
    GLint compiled = 0;
    glGetShaderiv(shader, GL_COMPILE_STATUS, &compiled);
    if (compiled)
        return shader;
    char log[MAX_LOG] = "";
    glGetShaderInfoLog(shader, sizeof log, NULL, log);
    glDeleteShader(shader);
    br_render_fail(error, BRUNT_ERROR_GRAPHICS, "The OpenGL driver cannot compile a shader: %s", log);
    return 0;
}

GLuint br_compile_shader(GLenum stage, const char *version, uint32_t features, const char *text, brunt_error *error) {
    return compile(NULL, stage, version, features, text, error);
}

static bool attach(const br_programs *programs, GLuint program, GLenum stage, uint32_t features, const char *text,
                   brunt_error *error) {
    GLuint shader = compile(programs, stage, VERSION, features, text, error);
    if (!shader)
        return false;
    glAttachShader(program, shader);
    glDeleteShader(shader);
    return true;
}

static bool link_program(GLuint program, brunt_error *error) {
    glLinkProgram(program);
    GLint linked = 0;
    glGetProgramiv(program, GL_LINK_STATUS, &linked);
    if (linked)
        return true;
    char log[MAX_LOG] = "";
    glGetProgramInfoLog(program, sizeof log, NULL, log);
    return br_render_fail(error, BRUNT_ERROR_GRAPHICS, "The OpenGL driver cannot link a shader: %s", log);
}

// It becomes current. 0 on failure.
static GLuint make_program(const br_programs *programs, uint64_t key, brunt_error *error) {
    uint32_t kind = key % BR_PROGRAM_KINDS, features = (uint32_t)(key / BR_PROGRAM_KINDS);
    GLuint program = glCreateProgram();
    glTransformFeedbackVaryings(program, stages[kind].texels, fed_back_names, GL_INTERLEAVED_ATTRIBS);
    if (!attach(programs, program, GL_VERTEX_SHADER, features, stages[kind].vertex, error) ||
        !attach(programs, program, GL_FRAGMENT_SHADER, features, stages[kind].fragment, error) ||
        !link_program(program, error)) {
        glDeleteProgram(program);
        return 0;
    }
    // The one uniform block keeps its default binding, 0.
    glUseProgram(program);
    for (GLint unit = 0; unit < BR_UNIT_COUNT; unit++)
        glUniform1i(glGetUniformLocation(program, sampler_names[unit]), unit);
    for (GLint unit = BR_UNIT_SOURCE; unit <= BR_UNIT_SPRITES; unit++)
        glUniform1i(glGetUniformLocation(program, plain_names[unit - BR_UNIT_SOURCE]), unit);
    return program;
}

GLuint br_use_program(br_programs *programs, br_program_kind kind, uint32_t features, brunt_error *error) {
    enum { PLACES = 16 };
    uint64_t key = (uint64_t)features * BR_PROGRAM_KINDS + kind;
    struct br_linked *kept = &programs->linked[key % BR_KEPT_PROGRAMS];
    for (uint32_t i = 1; i < PLACES && kept->program && kept->key != key; i++)
        kept = &programs->linked[(key + i) % BR_KEPT_PROGRAMS];
    if (kept->program && kept->key == key) {
        glUseProgram(kept->program);
        return kept->program;
    }
    GLuint program = make_program(programs, key, error);
    if (program) {
        glDeleteProgram(kept->program);
        *kept = (struct br_linked){key, program};
    }
    return program;
}

bool br_relink_programs(br_programs *programs, brunt_error *error) {
    GLuint made[BR_KEPT_PROGRAMS] = {0};
    bool well = true;
    for (size_t i = 0; well && i < BR_KEPT_PROGRAMS; i++)
        well = !programs->linked[i].program || (made[i] = make_program(programs, programs->linked[i].key, error));
    for (size_t i = 0; i < BR_KEPT_PROGRAMS; i++) {
        glDeleteProgram(well ? programs->linked[i].program : made[i]);
        programs->linked[i].program = well ? made[i] : programs->linked[i].program;
    }
    return well;
}

const char *br_program_text(br_program_kind kind, GLenum stage) {
    return stage == GL_VERTEX_SHADER ? stages[kind].vertex : stages[kind].fragment;
}

void br_set_floats(GLuint program, const br_float *floats) {
    for (; floats->name; floats++)
        glUniform1f(glGetUniformLocation(program, floats->name), floats->value);
}

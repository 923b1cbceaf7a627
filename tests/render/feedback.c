#include "feedback.h"

#include <stdio.h>

br_context context;
brunt_error error;

int open_context(void **state __attribute__((unused))) {
    if (!br_context_create(&context, &error) || !br_context_enter(&context, &error))
        fail_msg("%s", error.message);
    return 0;
}

int close_context(void **state __attribute__((unused))) {
    bool clean = br_context_leave(&context, true, &error);
    br_context_destroy(&context);
    return clean ? 0 : -1;
}

static GLuint link_program(const char *version, GLuint shader) {
    GLuint program = glCreateProgram();
    glAttachShader(program, shader);
    glAttachShader(program, br_compile_shader(GL_FRAGMENT_SHADER, version, 0, "void main() {}", &error));
    glTransformFeedbackVaryings(program, 2, (const char *const[]){"moved", "turned"}, GL_INTERLEAVED_ATTRIBS);
    glLinkProgram(program);
    glUseProgram(program);
    glUniform1i(glGetUniformLocation(program, "positions"), 1);
    glUniform1i(glGetUniformLocation(program, "rotations"), 2);
    glUniform1i(glGetUniformLocation(program, "mask"), 3);
    assert_int_equal(glGetError(), GL_NO_ERROR);
    return program;
}

GLuint make_program(const char *version, const char *shader) {
    return link_program(version, br_compile_shader(GL_VERTEX_SHADER, version, 0, shader, &error));
}

GLuint make_hlsl_program(const char *path) {
    static char text[1 << 17];
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    assert_int_equal(fclose(file), 0);
    GLuint shader = glCreateShader(GL_VERTEX_SHADER);
    glShaderSource(shader, 1, (const char *[]){text}, NULL);
    glCompileShader(shader);
    return link_program("#version 420 core\n", shader);
}

void set_constants(float a, float b, float c, float d) {
    GLuint buffer;
    glGenBuffers(1, &buffer);
    glBindBufferBase(GL_UNIFORM_BUFFER, 0, buffer);
    glBufferData(GL_UNIFORM_BUFFER, sizeof(float[4]), (float[]){a, b, c, d}, GL_STATIC_DRAW);
}

void upload_mesh(const brunt_mesh *mesh) {
    GLuint vertex_array, buffers[2];
    glGenVertexArrays(1, &vertex_array);
    glBindVertexArray(vertex_array);
    glGenBuffers(2, buffers);
    glBindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    glBufferData(GL_ARRAY_BUFFER, mesh->vertex_count * mesh->positions.stride, mesh->positions.data, GL_STATIC_DRAW);
    const brunt_stream streams[] = {mesh->positions, mesh->normals, mesh->uvs[1], mesh->uvs[2], mesh->uvs[3]};
    for (GLuint i = 0; i < 5; i++) {
        uintptr_t offset = (uintptr_t)(streams[i].data - mesh->positions.data) * sizeof(float);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer.
        glVertexAttribPointer(i, i < 2 ? 3 : 2, GL_FLOAT, GL_FALSE, (GLsizei)streams[i].stride, (const void *)offset);
        glEnableVertexAttribArray(i);
    }
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffers[1]);
    glBufferData(GL_TRANSFORM_FEEDBACK_BUFFER, (GLsizeiptr)(mesh->vertex_count * sizeof(fed_back)), NULL,
                 GL_STREAM_READ);
}

void feed_back(uint32_t count, fed_back *outputs) {
    glBeginTransformFeedback(GL_POINTS);
    glDrawArrays(GL_POINTS, 0, (GLsizei)count);
    glEndTransformFeedback();
    glGetBufferSubData(GL_TRANSFORM_FEEDBACK_BUFFER, 0, (GLsizeiptr)(count * sizeof *outputs), outputs);
    assert_int_equal(glGetError(), GL_NO_ERROR);
}

// Transform feedback, and the copy of its result into a texture, which never leaves the GPU.
#include "effects.h"

void br_begin_capture(GLuint buffer, size_t offset, size_t bytes) {
    glBindBufferRange(GL_TRANSFORM_FEEDBACK_BUFFER, 0, buffer, (GLintptr)offset, (GLsizeiptr)bytes);
    glEnable(GL_RASTERIZER_DISCARD);
    glBeginTransformFeedback(GL_POINTS);
}

void br_end_capture(void) {
    glEndTransformFeedback();
    glDisable(GL_RASTERIZER_DISCARD);
    glBindBufferBase(GL_TRANSFORM_FEEDBACK_BUFFER, 0, 0);
}

static size_t bytes_of(const br_feedback *f) {
    return (size_t)f->width * (size_t)f->rows * sizeof(float[4]);
}

// Rows are longer for very many, to stay within the height of a texture.
void br_begin_feedback(br_feedback *f, uint32_t count, GLsizei texels_each) {
    const uint32_t many = 1000000, in_row = count > many ? 5 * BR_SPRITES_IN_ROW : BR_SPRITES_IN_ROW;
    GLsizei width = texels_each * (GLsizei)in_row, rows = (GLsizei)(count / in_row + 1);
    if (width != f->width || rows != f->rows) {
        glDeleteBuffers(1, &f->buffer);
        glDeleteTextures(1, &f->texture);
        *f = (br_feedback){0, br_data_texture(GL_RGBA32F, GL_RGBA, width, rows, NULL), width, rows};
        glGenBuffers(1, &f->buffer);
        glBindBuffer(GL_ARRAY_BUFFER, f->buffer);
        glBufferData(GL_ARRAY_BUFFER, (GLsizeiptr)bytes_of(f), NULL, GL_STREAM_COPY);
    }
    br_begin_capture(f->buffer, 0, bytes_of(f));
}

void br_end_feedback(const br_feedback *f) {
    br_end_capture();
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, f->buffer);
    br_bind_texture(0, f->texture);
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, f->width, f->rows, GL_RGBA, GL_FLOAT, NULL);
    glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
}

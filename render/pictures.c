// The flipbooks and meshes of particles, and their names.
#include "renderer.h"

#include <string.h>

enum { SMALLEST_FRAME = 8 }; // pixels. Coarser levels would mix frames.

static brunt_picture *add_picture(brunt_renderer *renderer, brunt_error *error) {
    brunt_picture *picture = br_render_alloc(&renderer->def.allocator, 1, sizeof *picture, error);
    if (picture) {
        *picture = (brunt_picture){renderer, renderer->effects.pictures};
        renderer->effects.pictures = picture;
    }
    return picture;
}

static GLuint book_texture(const brunt_flipbook *book) {
    GLuint texture = br_data_texture(GL_RGBA8, GL_RGBA, (GLsizei)book->width, (GLsizei)book->height, NULL);
    GLint levels = 0;
    while (book->width / book->columns >> levels > 2 * SMALLEST_FRAME)
        levels++;
    glTexSubImage2D(GL_TEXTURE_2D, 0, 0, 0, (GLsizei)book->width, (GLsizei)book->height, GL_RGBA, GL_UNSIGNED_BYTE,
                    book->pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAX_LEVEL, levels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_LINEAR);
    glGenerateMipmap(GL_TEXTURE_2D);
    return texture;
}

const brunt_picture *brunt_upload_flipbook(brunt_renderer *renderer, const brunt_flipbook *book, brunt_error *error) {
    brunt_flipbook whole;
    brunt_picture *picture = NULL;
    if (!br_check_renderer(renderer, error) || !brunt_flipbook_check(book, &whole, error) ||
        !(picture = add_picture(renderer, error)) || !br_context_enter(&renderer->context, error))
        return NULL;
    picture->texture = book_texture(&whole);
    picture->book = whole;
    picture->book.pixels = NULL;
    picture->book.framings = NULL;
    return br_context_leave(&renderer->context, true, error) ? picture : NULL;
}

static const brunt_material_set *upload_white(brunt_renderer *renderer, bool is_metal, brunt_error *error) {
    brunt_material white = brunt_material_default();
    white.metallic = is_metal ? 0.7f : 0;
    white.roughness = is_metal ? 0.35f : 0.9f;
    return brunt_upload_materials(
        renderer, &(brunt_model){.materials = (const brunt_material *[]){&white}, .material_count = 1}, error);
}

const brunt_picture *brunt_upload_particle_mesh(brunt_renderer *renderer, const brunt_mesh *mesh,
                                                const brunt_material_set *materials, brunt_error *error) {
    materials = materials ? materials : upload_white(renderer, mesh == brunt_standard_particle_mesh("shell"), error);
    const brunt_drawable *drawable = materials ? brunt_upload_mesh(renderer, mesh, materials, error) : NULL;
    brunt_picture *picture = drawable ? add_picture(renderer, error) : NULL;
    if (picture)
        picture->mesh = drawable;
    return picture;
}

bool brunt_name_picture(brunt_renderer *renderer, const brunt_picture *picture, const char *name, brunt_error *error) {
    if (!renderer || !picture || picture->renderer != renderer || !name || !*name || strlen(name) >= BRUNT_NAME_SIZE)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "brunt_name_picture needs a picture of this renderer, and a name of 1 to %u bytes.",
                              BRUNT_NAME_SIZE - 1);
    for (brunt_picture *own = renderer->effects.pictures; own; own = own->next) {
        if (own == picture)
            memmove(own->name, name, strlen(name) + 1);
        else if (strcmp(own->name, name) == 0)
            own->name[0] = '\0';
    }
    return br_render_succeed(error);
}

const brunt_picture *brunt_find_picture(const brunt_renderer *renderer, const char *name) {
    for (const brunt_picture *own = renderer && name && *name ? renderer->effects.pictures : NULL; own; own = own->next)
        if (strcmp(own->name, name) == 0)
            return own;
    return NULL;
}

static const brunt_picture *upload_standard(brunt_renderer *renderer, const char *name, bool is_mesh,
                                            brunt_error *error) {
    if (is_mesh && !brunt_standard_particle_mesh(name)) {
        br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                       "There is no mesh \"%s\". Name one, or use chip, splinter or shell.", name);
        return NULL;
    }
    if (is_mesh)
        return brunt_upload_particle_mesh(renderer, brunt_standard_particle_mesh(name), NULL, error);
    brunt_flipbook *book = brunt_standard_flipbook(name, &renderer->def.allocator, NULL, error);
    const brunt_picture *picture = book ? brunt_upload_flipbook(renderer, book, error) : NULL;
    brunt_flipbook_destroy(book);
    return picture;
}

bool br_picture_for(brunt_renderer *renderer, const brunt_emitter *emitter, const brunt_picture **picture,
                    brunt_error *error) {
    bool is_mesh = emitter->form == BRUNT_FORM_MESH;
    const char *name = is_mesh && !*emitter->picture ? "chip" : emitter->picture;
    if (!*picture && *name && (is_mesh || emitter->form == BRUNT_FORM_SPRITE) &&
        !(*picture = brunt_find_picture(renderer, name)) &&
        !((*picture = upload_standard(renderer, name, is_mesh, error)) &&
          brunt_name_picture(renderer, *picture, name, error)))
        return false;
    return !*picture || ((*picture)->renderer == renderer && !(*picture)->mesh != is_mesh) ||
           br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The emitter needs a %s of this renderer as its picture.",
                          is_mesh ? "mesh" : "flipbook");
}

void br_free_effects(brunt_renderer *renderer) {
    const brunt_allocator *allocator = &renderer->def.allocator;
    br_effects *e = &renderer->effects;
    for (brunt_picture *picture = e->pictures, *next; picture; picture = next) {
        next = picture->next;
        br_render_free(allocator, picture);
    }
    for (brunt_gpu_particles *gpu = e->gpus, *next; gpu; gpu = next) {
        next = gpu->next;
        br_render_free(allocator, gpu->steps.items);
        br_render_free(allocator, gpu->births.items);
        br_render_free(allocator, gpu);
    }
    br_render_free(allocator, e->styles.items);
    br_render_free(allocator, e->sprites.items);
    br_render_free(allocator, e->quads.items);
}

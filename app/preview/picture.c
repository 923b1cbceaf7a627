// Each piece is drawn from its own mesh at a pose, so that shaders still see it where it lies at rest.
#include "picture.h"

#include "canvas.h"

#include "brunt/render.h"

#include <cglm/struct.h>
#include <stb_image_write.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 800, COLORS = 24, CORNERS = 16, CREDIT_SIZE = 15, CREDIT_MARGIN = 10 };
static const float FOV = 0.5f, FILL = 0.92f;
// A bite whose radius is under this share of the model has the picture to itself.
static const float CLOSE_UP = 0.17f;

typedef struct studio {
    const br_picture_def *def;
    brunt_error *error;
    brunt_renderer *renderer;
    const brunt_material_set *materials;
    vec3s from, hub, push; // Loose pieces spread from the hub, and then move by the push.
    brunt_pose *poses;
    brunt_vec3 *corners; // Of the boxes to frame: each piece's, moved and at rest.
    uint32_t corner_count;
    bool close_up;
} studio;

static vec3s to_glm(brunt_vec3 v) {
    return (vec3s){{v.x, v.y, v.z}};
}

static brunt_vec3 from_glm(vec3s v) {
    return (brunt_vec3){v.x, v.y, v.z};
}

// Hues a golden angle apart, so that neighbours differ. The last is grey, for anchors.
static const brunt_material_set *upload_palette(const studio *s) {
    brunt_material materials[COLORS + 1];
    const brunt_material *list[COLORS + 1];
    for (int i = 0; i <= COLORS; i++) {
        materials[i] = brunt_material_default();
        materials[i].roughness = 0.7f;
        for (int k = 0; k < 3; k++)
            materials[i].base_color[k] =
                i == COLORS ? 0.12f : (0.36f + 0.3f * cosf(2.4f * (float)i + 2.094f * (float)k)) * (i % 3 ? 1 : 0.6f);
        list[i] = &materials[i];
    }
    return brunt_upload_materials(s->renderer, &(brunt_model){.materials = list, .material_count = COLORS + 1},
                                  s->error);
}

static uint32_t top_cluster(const brunt_fractured *model, const brunt_piece *piece) {
    uint32_t top = piece->cluster;
    while (top != BRUNT_NONE && brunt_fractured_cluster(model, top)->parent != BRUNT_NONE)
        top = brunt_fractured_cluster(model, top)->parent;
    return top;
}

// A bite is drawn out of its hole, which would hide it.
static void find_hub(studio *s) {
    const brunt_fractured *model = s->def->fractured;
    float loose = 0, anchored = 0, reach = 0;
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        *(piece->anchored ? &anchored : &loose) += piece->volume;
        s->hub = piece->anchored ? s->hub : glms_vec3_lerp(s->hub, to_glm(piece->center), piece->volume / loose);
    }
    for (uint32_t i = 0; i < model->piece_count; i++)
        if (!brunt_fractured_piece(model, i)->anchored)
            reach = fmaxf(reach, glms_vec3_distance(s->hub, to_glm(brunt_fractured_piece(model, i)->center)));
    vec3s size = glms_vec3_sub(to_glm(model->report.bounds.max), to_glm(model->report.bounds.min));
    bool lies_flat = size.y < 0.3f * fmaxf(size.x, size.z) && size.y < fminf(size.x, size.z),
         faces_x = size.x < 0.8f * size.z;
    s->from = (vec3s){{faces_x ? 0.85f : 0.42f, lies_flat ? 0.6f : 0.3f, faces_x ? 0.42f : 0.85f}};
    vec3s out = lies_flat ? (vec3s){{0, 1, 0}} : (vec3s){{faces_x ? 1 : -0.6f, 0, faces_x ? -0.6f : 1}};
    s->from = glms_vec3_norm(to_glm(s->def->view)) > 0 ? to_glm(s->def->view) : s->from;
    s->close_up = anchored > loose && reach < CLOSE_UP * glms_vec3_max(size);
    s->push = glms_vec3_scale(out, anchored > loose ? 5 * reach * s->def->explode : 0);
    if (anchored > 0 && anchored <= loose)
        s->hub.y = model->report.bounds.min.y;
}

// Clusters part further than their pieces do.
static void explode(studio *s) {
    const brunt_fractured *model = s->def->fractured;
    find_hub(s);
    for (uint32_t i = 0; i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        const brunt_cluster *top = brunt_fractured_cluster(model, top_cluster(model, piece));
        vec3s center = to_glm(piece->center), away = top && top->piece_count < model->piece_count / 2
                                                         ? glms_vec3_lerp(to_glm(top->center), center, 0.3f)
                                                         : center;
        vec3s move = piece->anchored
                         ? glms_vec3_zero()
                         : glms_vec3_add(glms_vec3_scale(glms_vec3_sub(away, s->hub), s->def->explode), s->push);
        s->poses[i] = (brunt_pose){from_glm(move), {0, 0, 0, 1}};
        // The camera is for a bite and its hole, and not for all the building around them.
        if (piece->anchored && s->close_up)
            continue;
        brunt_vec3 low = piece->bounds.min, high = piece->bounds.max;
        for (uint32_t k = 0; k < CORNERS; k++)
            s->corners[s->corner_count++] = from_glm(
                glms_vec3_add((vec3s){{k & 1 ? high.x : low.x, k & 2 ? high.y : low.y, k & 4 ? high.z : low.z}},
                              k & 8 ? glms_vec3_zero() : move));
    }
}

static bool draw_mesh(const studio *s, const brunt_mesh *mesh, const brunt_pose *pose) {
    const brunt_drawable *drawable = brunt_upload_mesh(s->renderer, mesh, s->materials, s->error);
    return drawable && brunt_draw(s->renderer, drawable, pose, s->error);
}

static bool draw_colored(const studio *s, brunt_mesh mesh, uint32_t color, const brunt_pose *pose) {
    uint32_t *materials = calloc(mesh.triangle_count, sizeof *materials);
    if (!materials)
        return br_preview_no_memory(s->error);
    for (uint32_t t = 0; t < mesh.triangle_count; t++)
        materials[t] = color;
    mesh.materials = materials;
    mesh.colors.data = NULL;
    bool drawn = draw_mesh(s, &mesh, pose);
    free(materials);
    return drawn;
}

static bool draw_hull(const studio *s, const brunt_hull *hull, uint32_t color, const brunt_pose *pose) {
    uint32_t indices[6 * BRUNT_MAX_HULL_POINTS];
    for (uint32_t i = 0; i < 3 * hull->triangle_count; i++)
        indices[i] = hull->triangles[i];
    return draw_colored(
        s, (brunt_mesh){hull->point_count, hull->triangle_count, {&hull->points->x}, .indices = indices}, color, pose);
}

static bool draw_piece(const studio *s, uint32_t index) {
    const brunt_piece *piece = brunt_fractured_piece(s->def->fractured, index);
    uint32_t top = top_cluster(s->def->fractured, piece),
             key = s->def->show == BR_SHOW_CLUSTERS && top != BRUNT_NONE ? top : index;
    if (s->def->show == BR_SHOW_MATERIALS)
        return draw_mesh(s, &piece->mesh, &s->poses[index]);
    if (s->def->show != BR_SHOW_HULLS)
        return draw_colored(s, piece->mesh, piece->anchored ? COLORS : key % COLORS, &s->poses[index]);
    for (uint32_t i = 0; i < piece->hull_count; i++)
        if (!draw_hull(s, &piece->hulls[i], (index + 7 * i) % COLORS, &s->poses[index]))
            return false;
    return true;
}

static bool draw_embedded(const studio *s, uint32_t exemplar) {
    const brunt_fractured *model = s->def->fractured;
    const brunt_drawable *drawable =
        brunt_upload_mesh(s->renderer, brunt_fractured_exemplar(model, exemplar), s->materials, s->error);
    for (uint32_t i = 0; drawable && i < model->embedded_count; i++) {
        const brunt_embedded *e = brunt_fractured_embedded(model, i);
        brunt_pose pose = {from_glm(glms_vec3_add(to_glm(e->pose.position), to_glm(s->poses[e->piece].position))),
                           e->pose.rotation};
        if (e->exemplar == exemplar && !brunt_draw(s->renderer, drawable, &pose, s->error))
            return false;
    }
    return drawable;
}

static bool shoot(studio *s, br_picture picture) {
    const brunt_fractured *model = s->def->fractured;
    s->materials = s->def->show == BR_SHOW_MATERIALS ? brunt_upload_materials(s->renderer, s->def->model, s->error)
                                                     : upload_palette(s);
    explode(s);
    bool well = s->materials;
    for (uint32_t i = 0; well && i < model->piece_count; i++)
        well = draw_piece(s, i);
    for (uint32_t i = 0; well && i < model->exemplar_count && s->def->show == BR_SHOW_MATERIALS; i++)
        well = draw_embedded(s, i);
    brunt_view_def view = brunt_view_def_default();
    view.hairlines = s->def->hairlines;
    view.hairline_time = s->def->hairline_time;
    return well &&
           brunt_frame_points(s->corners, s->corner_count, from_glm(s->from), FOV, (float)WIDTH / HEIGHT, FILL,
                              &view.camera, s->error) &&
           brunt_render(s->renderer, &view, picture.pixels, s->error);
}

static void append(void *png, void *bytes, int size) {
    br_output_append(png, bytes, (size_t)size);
}

bool br_draw_picture(const br_picture_def *def, br_output *png, brunt_error *error) {
    brunt_renderer_def size = brunt_renderer_def_default();
    size.width = WIDTH;
    size.height = HEIGHT;
    uint32_t count = def->fractured->piece_count;
    studio s = {def, error, brunt_renderer_create(&size, error), .poses = calloc(count, sizeof *s.poses),
                .corners = calloc(count, CORNERS * sizeof *s.corners)};
    br_picture picture = {0};
    bool well =
        s.renderer && (s.poses && s.corners ? br_picture_make(&picture, WIDTH, HEIGHT, error) && shoot(&s, picture)
                                            : br_preview_no_memory(error));
    const char *credit = def->model->copyright;
    if (well && credit)
        br_draw_text(picture, credit, br_text_line(credit, CREDIT_SIZE, WIDTH - 2 * CREDIT_MARGIN), CREDIT_SIZE,
                     CREDIT_MARGIN, HEIGHT - CREDIT_MARGIN, (br_color){20, 20, 20});
    well =
        well &&
        ((stbi_write_png_to_func(append, png, WIDTH, HEIGHT, BR_CHANNELS, picture.pixels, 0) && !png->out_of_memory) ||
         br_preview_no_memory(error));
    brunt_renderer_destroy(s.renderer);
    free(picture.pixels);
    free(s.poses);
    free(s.corners);
    return well;
}

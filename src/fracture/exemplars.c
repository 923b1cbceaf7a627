#include "fracture/exemplars.h"

#include "base/map.h"
#include "base/random.h"
#include "base/sort.h"
#include "fracture/shapes.h"
#include "geometry/frame.h"

#include <string.h>

enum { VARIANTS = 3, MOST_WIRES = 12 };
// How far the ends of a bar are bent aside, as a share of the cover that is left over it.
static const double BEND = 0.7;

typedef struct vertex {
    brunt_vec3 position, normal;
    float uv[2];
} vertex;

typedef struct sketch {
    br_arena *arena;
    BR_ARRAY(vertex) vertices;
    br_indices indices;
} sketch;

typedef struct rod {
    br_vec from, to, bends[2]; // Each end is moved by its bend, and the middle not at all.
    double radius;
    uint32_t sides, rings;
    double rib;   // Every other ring is thinner by this share.
    double twist; // In turns, from ring to ring.
} rod;

static br_vec spine(const rod *r, double share) {
    double off_middle = 2 * share - 1, square = off_middle * off_middle;
    return br_add_scaled(br_lerp(r->from, r->to, share), r->bends[share > 0.5], square * square);
}

static void add_triangle(sketch *s, uint32_t a, uint32_t b, uint32_t c) {
    BR_PUSH(s->arena, s->indices, a);
    BR_PUSH(s->arena, s->indices, b);
    BR_PUSH(s->arena, s->indices, c);
}

static void add_rod(sketch *s, const rod *r) {
    br_frame frame = br_frame_about(br_unit(br_sub(r->to, r->from)));
    uint32_t first = s->vertices.count, sides = r->sides, last = first + sides * (r->rings - 1);
    for (uint32_t i = 0; i < r->rings * sides; i++) {
        uint32_t ring = i / sides, side = i % sides;
        double share = ring / (r->rings - 1.0);
        br_vec out = br_out_of_frame(&frame, br_on_circle((double)side / sides + r->twist * ring));
        br_vec at = br_add_scaled(spine(r, share), out, r->radius * (1 - r->rib * (ring % 2)));
        // Leaning the normals shows a rib better than its depth does.
        br_vec normal = br_unit(br_add_scaled(out, frame.axes[2], r->rib * (ring % 2 ? 3 : -3)));
        BR_PUSH(s->arena, s->vertices, (vertex){br_narrow(at), br_narrow(normal), {(float)share, (float)side / sides}});
        uint32_t own = first + i, next = first + ring * sides + (side + 1) % sides;
        if (ring) {
            add_triangle(s, own - sides, next - sides, next);
            add_triangle(s, own - sides, next, own);
        }
    }
    for (uint32_t k = 2; k < sides; k++) {
        add_triangle(s, first, first + k, first + k - 1);
        add_triangle(s, last, last + k - 1, last + k);
    }
}

static rod bent_rod(const brunt_embed_def *def, br_random *random) {
    rod r = {{-def->length / 2, 0, 0}, {def->length / 2, 0, 0}, .radius = def->diameter / 2};
    for (int end = 0; end < 2; end++) {
        br_vec aside = br_on_circle(br_random_unit(random));
        r.bends[end] = br_scale((br_vec){0, aside.x, aside.y}, BEND * br_max(def->cover - def->diameter, 0));
    }
    return r;
}

static void sketch_rebar(sketch *s, const brunt_embed_def *def, br_random *random) {
    rod r = bent_rod(def, random);
    r.sides = 5;
    r.rings = 13;
    r.rib = 0.12;
    add_rod(s, &r);
}

// A square that turns as it goes reads as twisted strands.
static void sketch_cable(sketch *s, const brunt_embed_def *def, br_random *random) {
    rod r = bent_rod(def, random);
    r.sides = 4;
    r.rings = 25;
    r.twist = 0.11;
    add_rod(s, &r);
}

static void sketch_mesh(sketch *s, const brunt_embed_def *def, br_random *random) {
    uint32_t wires = (uint32_t)br_clamp(br_round(def->length / def->spacing), 1, MOST_WIRES);
    for (uint32_t i = 0; i < 2 * wires; i++) {
        double offset = def->length * (((i < wires ? i : i - wires) + 0.5) / wires - 0.5), half = def->length / 2;
        rod r = bent_rod(def, random);
        r.from = i < wires ? (br_vec){-half, 0, offset} : (br_vec){offset, 0, -half};
        r.to = i < wires ? (br_vec){half, 0, offset} : (br_vec){offset, 0, half};
        r.sides = 3;
        r.rings = 5;
        add_rod(s, &r);
    }
}

static void copy_row(const br_surface *s, uint32_t row, const br_layout *layout, float *out) {
    const float *in = br_row(s, row);
    memcpy(out, in, (BR_ROW_UV + 2) * sizeof *out);
    if (layout->tangent) {
        br_store(out + layout->tangent,
                 s->layout.tangent ? br_load(in + s->layout.tangent) : br_across((br_vec){1, 0, 0}, br_load(in)));
        out[layout->tangent + 3] = s->layout.tangent ? in[s->layout.tangent + 3] : 1;
    }
    for (uint32_t i = 0; layout->color && i < 4; i++)
        out[layout->color + i] = s->layout.color ? in[s->layout.color + i] : 1;
}

// Loading checks the mesh, and gives it the normals and UVs that it lacks.
static brunt_mesh adopt_mesh(br_arena *scratch, br_arena *keep, const brunt_mesh *mesh, const br_layout *layout,
                             uint32_t material) {
    br_surface s = br_load_surface(
        scratch, mesh, &(br_load_options){brunt_repair_def_default(), BRUNT_NONE, BRUNT_AUTO}, &(brunt_mesh_report){0});
    uint32_t count = s.triangles.count, width = 3 + layout->width, *indices = BR_NEW(keep, uint32_t, 4 * (size_t)count);
    br_ranked *order = BR_NEW(scratch, br_ranked, count);
    for (uint32_t t = 0; t < count; t++)
        order[t] = (br_ranked){mesh->materials ? s.triangles.at[t].material : material, t};
    br_sort_ranked(scratch, order, count);
    br_map known = br_map_make(scratch, count);
    float *values = BR_ZEROED(scratch, float, 3 * (size_t)count * width);
    for (uint32_t i = 0; i < 3 * count; i++) {
        const br_triangle *t = &s.triangles.at[order[i / 3].item];
        indices[i] = br_map_claim(&known, br_key(t->points[i % 3], t->rows[i % 3]), (uint32_t)known.count);
        indices[3 * count + i / 3] = (uint32_t)order[i / 3].rank;
        br_store(values + (size_t)indices[i] * width, br_corner(&s, t, (int)(i % 3)));
        copy_row(&s, t->rows[i % 3], layout, values + (size_t)indices[i] * width + 3);
    }
    return br_interleaved_mesh(layout, br_clone(keep, values, known.count * width, sizeof(float)),
                               (uint32_t)known.count, indices, count);
}

void br_add_exemplars(br_arena *scratch, br_arena *keep, br_fractured *model, const brunt_embed_def *def) {
    static void (*const SKETCHES[])(sketch *, const brunt_embed_def *, br_random *) = {sketch_rebar, sketch_cable,
                                                                                       sketch_mesh};
    uint32_t before = model->shown.exemplar_count, count = def->exemplar_count ? def->exemplar_count : VARIANTS;
    brunt_mesh *all = BR_NEW(keep, brunt_mesh, (size_t)before + count);
    for (uint32_t i = 0; i < before; i++)
        all[i] = model->exemplars[i];
    br_layout layout = br_layout_of(&model->pieces[0].mesh);
    br_random random = br_random_for(def->seed, 0);
    for (uint32_t i = 0; i < def->exemplar_count; i++)
        all[before + i] = adopt_mesh(scratch, keep, &def->exemplars[i], &layout, def->material);
    for (uint32_t i = def->exemplar_count; i < count; i++) {
        sketch s = {scratch};
        SKETCHES[def->kind](&s, def, &random);
        const vertex *v = s.vertices.at;
        brunt_mesh mesh = {s.vertices.count,          s.indices.count / 3,         {&v->position.x, sizeof *v},
                           {&v->normal.x, sizeof *v}, .uvs = {{v->uv, sizeof *v}}, .indices = s.indices.at};
        all[before + i] = adopt_mesh(scratch, keep, &mesh, &layout, def->material);
    }
    model->exemplars = all;
    model->shown.exemplar_count = before + count;
}

#include "bridge.h"

#include "brunt/fracture.h"

// `streams` are positions, normals, UVs and colours. Any but the first may be NULL, as may `impact` and `sites`.
EXPORT(brunt_fractured *, fracture, uint32_t vertex_count, uint32_t triangle_count, const float *const *streams,
       const uint32_t *indices, const uint32_t *materials, uint32_t interior, uint32_t pieces, uint32_t seed,
       brunt_pattern pattern, float noise, float density, const brunt_vec3 *impact, const brunt_vec3 *sites,
       uint32_t site_count, bool hulls) {
    brunt_mesh mesh = {vertex_count, triangle_count, {streams[0]}, {streams[1]}, {0},
                       {streams[3]}, {{streams[2]}}, indices,      materials};
    brunt_fracture_def def = brunt_fracture_def_default();
    def.interior_material = interior;
    def.pieces = pieces;
    def.seed = seed;
    def.pattern = pattern;
    def.noise = noise;
    def.density = density;
    def.impact = impact;
    def.sites = sites;
    def.site_count = site_count;
    def.hull_points = hulls ? def.hull_points : 0;
    return brunt_fracture(&mesh, &def, &web_error);
}

EXPORT(void, destroy_pieces, brunt_fractured *model) {
    brunt_fractured_destroy(model);
}

static double offset_of(const brunt_mesh *mesh, brunt_stream stream) {
    return stream.data ? (double)(stream.data - mesh->positions.data) : -1;
}

// NULL past the last. Offsets and the stride are in floats.
EXPORT(const double *, piece, const brunt_fractured *model, uint32_t index) {
    const brunt_piece *p = brunt_fractured_piece(model, index);
    if (!p)
        return NULL;
    const brunt_mesh *m = &p->mesh;
    return ANSWER(m->vertex_count, m->triangle_count, ADDRESS(m->positions.data),
                  (double)m->positions.stride / sizeof(float), offset_of(m, m->normals), offset_of(m, m->uvs[0]),
                  offset_of(m, m->colors), ADDRESS(m->indices), ADDRESS(m->materials), p->center.x, p->center.y,
                  p->center.z, p->volume, p->mass, p->hull_count);
}

EXPORT(const double *, hull, const brunt_fractured *model, uint32_t piece, uint32_t index) {
    const brunt_hull *hull = &brunt_fractured_piece(model, piece)->hulls[index];
    return ANSWER(ADDRESS(hull->points), hull->point_count);
}

// NULL past the last.
EXPORT(const double *, bond, const brunt_fractured *model, uint32_t index) {
    const brunt_bond *bond = brunt_fractured_bond(model, index);
    return bond ? ANSWER(bond->pieces[0], bond->pieces[1]) : NULL;
}

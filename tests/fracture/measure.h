// Measurements of fractured models that share no code with the cutter.
#ifndef TEST_MEASURE_H
#define TEST_MEASURE_H

#include "brunt/fracture.h"
#include "support/shapes.h"

br_vec corner_of(const brunt_mesh *mesh, uint32_t triangle, uint32_t k);
br_vec area_vector_of(const brunt_mesh *mesh, uint32_t triangle);
br_vec centroid_of(const brunt_mesh *mesh, uint32_t triangle);

// Whether every edge has an opposite, once vertices are welded by exact position.
bool is_closed(const brunt_mesh *mesh);
double volume_of(const brunt_mesh *mesh);
double winding_number(const brunt_mesh *mesh, br_vec point);

double total_volume(const brunt_fractured *model);
double area_of_material(const brunt_fractured *model, uint32_t material);
// Of the triangles whose winding disagrees with their normals: those of a badly filled outline.
double backward_area(const brunt_fractured *model);
// Covers every bit of every piece and bond.
uint64_t hash_of(const brunt_fractured *model);

// Each fails the test unless all pieces are closed, have volume, and add up to the reported solid.
brunt_fractured *break_mesh(const brunt_mesh *mesh, const brunt_fracture_def *def);
brunt_fractured *break_into(const shape *s, uint32_t pieces);
brunt_fractured *break_at(const shape *s, const brunt_vec3 *sites, uint32_t count);

#endif

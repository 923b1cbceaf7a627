// A generated mesh that stands in for a scan: a lump with hollows, whose triangles come in no useful order, with no
// normals or UVs.
#ifndef BENCH_SCAN_H
#define BENCH_SCAN_H

#include "brunt/mesh.h"

enum { BENCH_SIDE_FOR_1K = 9, BENCH_SIDE_FOR_100K = 91, BENCH_SIDE_FOR_1M = 289 };

// It has 12 * side * side triangles. It ends the program if there is no memory.
brunt_mesh bench_make_scan(int side);
void bench_free_scan(brunt_mesh *scan);

#endif

// PNG and OpenEXR files in memory. Both are a header and deflated rows, so they are written over zlib directly: stb's
// and tinyexr's writers offer neither its fast levels nor the host's threads. Pixels are RGBA, top row first.
#ifndef BR_IMAGE_FILES_H
#define BR_IMAGE_FILES_H

#include "base/job.h"
#include "files.h"

// A zlib stream.
br_bytes br_deflate(br_arena *arena, const void *bytes, size_t size, int level);

br_bytes br_encode_png(br_arena *arena, const uint8_t *pixels, uint32_t width, uint32_t height);

// The nearest number that a 16-bit float can hold.
float br_round_to_half(float x);

// Scanlines of 32-bit floats, or of `half` ones for pixels that are so rounded, with ZIP compression. The result is in
// the job's arena.
br_bytes br_encode_exr(br_job *job, const float *pixels, uint32_t width, uint32_t height, bool half);

// The width and height from the header alone, so that a damaged size is caught before anything is allocated for it.
bool br_measure_png(br_bytes file, int64_t size[2]);
bool br_measure_exr(br_bytes file, int64_t size[2]);

// `pixels` has room for the size that was measured. A PNG's levels become 0 to 1.
bool br_decode_png(br_bytes file, float *pixels);
bool br_decode_exr(br_bytes file, float *pixels);

#endif

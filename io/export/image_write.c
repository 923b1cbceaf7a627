#include "export/image_files.h"

#include "export/buffer.h"

#include <math.h>
#include <zlib.h>

enum { CHANNELS = 4, PNG_LEVEL = 3, PNG_FILTER_UP = 2, PNG_RGBA = 6 };
enum {
    EXR_LEVEL = 1,
    EXR_BLOCK_ROWS = 16,
    EXR_MAGIC = 20000630,
    EXR_VERSION = 2,
    EXR_HALF = 1,
    EXR_FLOAT = 2,
    EXR_ZIP = 3
};

br_bytes br_deflate(br_arena *arena, const void *bytes, size_t size, int level) {
    uLongf packed_size = compressBound(size);
    uint8_t *packed = BR_NEW(arena, uint8_t, packed_size);
    if (compress2(packed, &packed_size, bytes, size, level) != Z_OK)
        br_fail(arena, BRUNT_ERROR_MEMORY, "Out of memory while compressing an image. Use a smaller input.");
    return (br_bytes){packed, packed_size};
}

static void store_big_endian(uint8_t *out, uint32_t value) {
    for (int i = 0; i < 4; i++)
        out[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void add_png_chunk(br_buffer *file, const char *kind, const uint8_t *bytes, size_t size) {
    store_big_endian(br_buffer_extend(file, 4), (uint32_t)size);
    uint32_t start = file->bytes.count;
    br_buffer_add(file, kind, 4);
    br_buffer_add(file, bytes, size);
    uint32_t check = (uint32_t)crc32(0, file->bytes.at + start, file->bytes.count - start);
    store_big_endian(br_buffer_extend(file, 4), check);
}

br_bytes br_encode_png(br_arena *arena, const uint8_t *pixels, uint32_t width, uint32_t height) {
    size_t pitch = (size_t)width * CHANNELS;
    uint8_t *rows = br_alloc(arena, height, pitch + 1);
    for (size_t y = 0; y < height; y++) {
        const uint8_t *row = pixels + y * pitch;
        uint8_t *out = rows + y * (pitch + 1);
        *out++ = PNG_FILTER_UP;
        for (size_t x = 0; x < pitch; x++)
            out[x] = (uint8_t)(y ? row[x] - (row - pitch)[x] : row[x]);
    }
    br_bytes packed = br_deflate(arena, rows, height * (pitch + 1), PNG_LEVEL);
    uint8_t header[13] = {[8] = 8, [9] = PNG_RGBA};
    store_big_endian(header, width);
    store_big_endian(header + 4, height);
    br_buffer file = {arena};
    br_buffer_add(&file, "\x89PNG\r\n\x1a\n", 8);
    add_png_chunk(&file, "IHDR", header, sizeof header);
    add_png_chunk(&file, "IDAT", packed.at, packed.size);
    add_png_chunk(&file, "IEND", NULL, 0);
    br_free(arena, rows);
    br_free(arena, packed.at);
    return (br_bytes){file.bytes.at, file.bytes.count};
}

typedef struct exr_image {
    const float *pixels;
    uint32_t width, height;
    br_bytes *blocks;
    bool is_half;
} exr_image;

enum { HALF_DIGITS = 11, HALF_LEAST_EXPONENT = -13 };

// As frexp counts it. Smaller numbers share the least, and lose digits.
static int half_exponent(float x) {
    int exponent = 0;
    (void)frexpf(x, &exponent);
    return x == 0 || exponent < HALF_LEAST_EXPONENT ? HALF_LEAST_EXPONENT : exponent;
}

float br_round_to_half(float x) {
    return ldexpf(rintf(ldexpf(x, HALF_DIGITS - half_exponent(x))), half_exponent(x) - HALF_DIGITS);
}

// The leading digit carries into the exponent's bits.
static uint16_t half_bits(float x) {
    int digits = (int)ldexpf(fabsf(x), HALF_DIGITS - half_exponent(x));
    return (uint16_t)((x < 0) << 15 | (((half_exponent(x) - HALF_LEAST_EXPONENT) << (HALF_DIGITS - 1)) + digits));
}

static void pack_exr_block(void *context, uint32_t block, br_worker *worker) {
    const exr_image *image = context;
    br_range rows = br_chunk(image->height, EXR_BLOCK_ROWS, block);
    size_t each = image->is_half ? sizeof(uint16_t) : sizeof(float);
    size_t size = (size_t)(rows.end - rows.begin) * image->width * CHANNELS * each, half = size / 2;
    // A row holds its channels one after another, in the order A, B, G, R.
    uint8_t *planes = br_alloc(&worker->arena, size, 1), *out = planes;
    for (size_t y = rows.begin; y < rows.end; y++)
        for (int channel = CHANNELS - 1; channel >= 0; channel--)
            for (size_t x = 0; x < image->width; x++, out += each) {
                const float *value = &image->pixels[(y * image->width + x) * CHANNELS + channel];
                memcpy(out, image->is_half ? (const void *)&(uint16_t){half_bits(*value)} : value, each);
            }
    // ZIP compression deflates the differences of the even bytes followed by the odd ones.
    uint8_t *steps = BR_NEW(&worker->arena, uint8_t, size), previous = 128;
    for (size_t i = 0; i < size; i++) {
        uint8_t byte = planes[i < half ? 2 * i : 2 * (i - half) + 1];
        steps[i] = (uint8_t)(byte - previous + 128);
        previous = byte;
    }
    br_bytes packed = br_deflate(&worker->arena, steps, size, EXR_LEVEL);
    // A block that would not shrink is stored as it is, which readers tell from its size.
    bool shrank = packed.size < size;
    image->blocks[block] = shrank ? packed : (br_bytes){planes, size};
    br_free(&worker->arena, shrank ? planes : packed.at);
    br_free(&worker->arena, steps);
}

static void add_exr_attribute(br_buffer *file, const char *name, const char *type, const void *value, size_t size) {
    br_buffer_add(file, name, strlen(name) + 1);
    br_buffer_add(file, type, strlen(type) + 1);
    br_buffer_add_word(file, (uint32_t)size);
    br_buffer_add(file, value, size);
}

static void add_exr_header(br_buffer *file, uint32_t width, uint32_t height, bool half) {
    const uint32_t window[4] = {0, 0, width - 1, height - 1}, kind[4] = {half ? EXR_HALF : EXR_FLOAT, 0, 1, 1};
    const uint8_t compression = EXR_ZIP, top_first = 0;
    const float one = 1, center[2] = {0, 0};
    br_buffer channels = {file->arena};
    for (const char *name = "ABGR"; *name; name++) {
        br_buffer_add(&channels, (const char[]){*name, 0}, 2);
        br_buffer_add(&channels, kind, sizeof kind);
    }
    br_buffer_add(&channels, "", 1);
    br_buffer_add_word(file, EXR_MAGIC);
    br_buffer_add_word(file, EXR_VERSION);
    add_exr_attribute(file, "channels", "chlist", channels.bytes.at, channels.bytes.count);
    add_exr_attribute(file, "compression", "compression", &compression, sizeof compression);
    add_exr_attribute(file, "dataWindow", "box2i", window, sizeof window);
    add_exr_attribute(file, "displayWindow", "box2i", window, sizeof window);
    add_exr_attribute(file, "lineOrder", "lineOrder", &top_first, sizeof top_first);
    add_exr_attribute(file, "pixelAspectRatio", "float", &one, sizeof one);
    add_exr_attribute(file, "screenWindowCenter", "v2f", center, sizeof center);
    add_exr_attribute(file, "screenWindowWidth", "float", &one, sizeof one);
    br_buffer_add(file, "", 1);
}

br_bytes br_encode_exr(br_job *job, const float *pixels, uint32_t width, uint32_t height, bool half) {
    br_arena *scratch = br_arena_open(&job->arena);
    uint32_t count = br_chunk_count(height, EXR_BLOCK_ROWS);
    exr_image image = {pixels, width, height, BR_NEW(scratch, br_bytes, count), half};
    br_parallel(job, count, pack_exr_block, &image);
    br_job_collect(job, scratch);
    br_buffer file = {&job->arena};
    add_exr_header(&file, width, height, half);
    uint64_t offset = file.bytes.count + count * sizeof offset;
    for (uint32_t i = 0; i < count; i++) {
        br_buffer_add(&file, &offset, sizeof offset);
        offset += 2 * sizeof(uint32_t) + image.blocks[i].size;
    }
    BR_RESERVE(file.arena, file.bytes, offset);
    for (uint32_t i = 0; i < count; i++) {
        br_buffer_add_word(&file, i * EXR_BLOCK_ROWS);
        br_buffer_add_word(&file, (uint32_t)image.blocks[i].size);
        br_buffer_add(&file, image.blocks[i].at, image.blocks[i].size);
    }
    br_arena_close(scratch);
    return (br_bytes){file.bytes.at, file.bytes.count};
}

// The palette grows by splitting the cluster of colours with the most error, and is then settled by k-means.
#include "palette.h"

#include <cglm/struct.h>
#include <stdlib.h>

enum { BIN_BITS = 6, MIX_BITS = 7, SETTLING_ROUNDS = 4, DITHER_LEVELS = 16 };

// Two colours further apart than this would show as speckle when mixed.
#define WIDEST_MIX 30.0f

struct br_color_mix {
    uint8_t first, second;
    uint8_t share; // Of the second, out of DITHER_LEVELS.
    bool known;
};

// All the samples' pixels of nearly one colour.
typedef struct bin {
    float color[3], weight;
    int cluster;
} bin;

typedef struct cluster {
    double weight, sums[3], squares[3];
} cluster;

typedef struct quantizer {
    bin *bins;
    size_t bin_count;
    cluster clusters[BR_PALETTE_SIZE];
} quantizer;

static size_t key_of(const uint8_t rgb[3], int bits) {
    int drop = 8 - bits;
    return (size_t)(rgb[0] >> drop) << 2 * bits | (size_t)(rgb[1] >> drop) << bits | (size_t)(rgb[2] >> drop);
}

static void fill_bins(quantizer *q, const br_picture *samples, int sample_count) {
    // Wide flat areas count for less than their size, or the ground would leave no colours for the model.
    const float area_power = 0.75f;
    for (int i = 0; i < sample_count; i++) {
        for (size_t at = 0; at < br_picture_bytes(samples[i]); at += BR_CHANNELS) {
            const uint8_t *rgb = samples[i].pixels + at;
            bin *b = &q->bins[key_of(rgb, BIN_BITS)];
            b->weight++;
            for (int c = 0; c < 3; c++)
                b->color[c] += ((float)rgb[c] - b->color[c]) / b->weight;
        }
    }
    for (size_t key = 0; key < 1u << 3 * BIN_BITS; key++) {
        if (q->bins[key].weight > 0) {
            q->bins[q->bin_count] = q->bins[key];
            q->bins[q->bin_count++].weight = powf(q->bins[key].weight, area_power);
        }
    }
}

static void join(quantizer *q, bin *b, int index) {
    cluster *to = &q->clusters[index];
    b->cluster = index;
    to->weight += b->weight;
    for (int c = 0; c < 3; c++) {
        to->sums[c] += (double)b->weight * b->color[c];
        to->squares[c] += (double)b->weight * b->color[c] * b->color[c];
    }
}

// Cuts the cluster with the most error, across its worst channel. Returns false when none has any.
static bool split_worst(quantizer *q, int count) {
    int worst = -1, channel = 0;
    double most = 0.5;
    for (int i = 0; i < count * 3; i++) {
        const cluster *from = &q->clusters[i / 3];
        double error = from->squares[i % 3] - from->sums[i % 3] * from->sums[i % 3] / from->weight;
        if (error > most) {
            most = error;
            worst = i / 3;
            channel = i % 3;
        }
    }
    if (worst < 0)
        return false;
    double mean = q->clusters[worst].sums[channel] / q->clusters[worst].weight;
    q->clusters[worst] = (cluster){0};
    for (bin *b = q->bins; b < q->bins + q->bin_count; b++)
        if (b->cluster == worst)
            join(q, b, b->color[channel] > mean ? count : worst);
    return true;
}

// A difference between colours, with its change of hue counted again: a tint on grey ground shows more than a shade.
static vec4s difference(const float to[3], const uint8_t from[3]) {
    const float green_tint = 1.5f;
    float r = to[0] - (float)from[0], g = to[1] - (float)from[1], b = to[2] - (float)from[2];
    return (vec4s){{r, g, b, green_tint * (g - (r + b) / 2)}};
}

static int nearest(const br_palette *palette, const float color[3]) {
    int best = 0;
    float least = INFINITY;
    for (int i = 0; i < palette->count; i++) {
        float distance = glms_vec4_norm2(difference(color, palette->colors[i]));
        if (distance < least) {
            least = distance;
            best = i;
        }
    }
    return best;
}

static void take_means(br_palette *palette, quantizer *q) {
    for (int i = 0; i < palette->count; i++) {
        for (int c = 0; c < 3 && q->clusters[i].weight > 0; c++)
            palette->colors[i][c] = (uint8_t)lround(q->clusters[i].sums[c] / q->clusters[i].weight);
        q->clusters[i] = (cluster){0};
    }
}

bool br_palette_make(br_palette *palette, const br_picture *samples, int sample_count, brunt_error *error) {
    quantizer q = {.bins = calloc(1u << 3 * BIN_BITS, sizeof(bin))};
    *palette = (br_palette){.count = 1, .mixes = calloc(1u << 3 * MIX_BITS, sizeof(br_color_mix))};
    if (!q.bins || !palette->mixes) {
        free(q.bins);
        return br_preview_no_memory(error);
    }
    fill_bins(&q, samples, sample_count);
    for (size_t i = 0; i < q.bin_count; i++)
        join(&q, &q.bins[i], 0);
    while (palette->count < BR_PALETTE_SIZE && split_worst(&q, palette->count))
        palette->count++;
    take_means(palette, &q);
    for (int round = 0; round < SETTLING_ROUNDS; round++) {
        for (size_t i = 0; i < q.bin_count; i++)
            join(&q, &q.bins[i], nearest(palette, q.bins[i].color));
        take_means(palette, &q);
    }
    free(q.bins);
    return true;
}

// The nearest colour, and the partner that brings their mixture closest without much grain.
static br_color_mix find_mix(const br_palette *palette, const float color[3]) {
    const float grain_cost = 0.15f;
    int first = nearest(palette, color);
    const uint8_t *from = palette->colors[first];
    br_color_mix mix = {(uint8_t)first, (uint8_t)first, 0, true};
    vec4s missing = difference(color, from);
    float best_gain = 0;
    for (int i = 0; i < palette->count; i++) {
        const uint8_t *other = palette->colors[i];
        vec4s step = difference((const float[]){other[0], other[1], other[2]}, from);
        float along = glms_vec4_dot(step, missing), span = glms_vec4_norm2(step);
        if (along <= 0 || span > WIDEST_MIX * WIDEST_MIX)
            continue;
        float share = along / span, gain = along * share - grain_cost * span * share * (1 - share);
        if (gain > best_gain) {
            best_gain = gain;
            mix.second = (uint8_t)i;
            mix.share = (uint8_t)lroundf(share * DITHER_LEVELS);
        }
    }
    return mix;
}

uint8_t br_palette_index(br_palette *palette, const uint8_t rgb[3], int x, int y) {
    static const uint8_t bayer[4][4] = {{0, 8, 2, 10}, {12, 4, 14, 6}, {3, 11, 1, 9}, {15, 7, 13, 5}};
    br_color_mix *mix = &palette->mixes[key_of(rgb, MIX_BITS)];
    if (!mix->known) {
        // The middle of the colours that share this key, so that the answer does not depend on which came first.
        const int kept = 0xff << (8 - MIX_BITS);
        const float half = (float)(~kept & 0xff) / 2;
        const float color[3] = {(float)(rgb[0] & kept) + half, (float)(rgb[1] & kept) + half,
                                (float)(rgb[2] & kept) + half};
        *mix = find_mix(palette, color);
    }
    return bayer[y & 3][x & 3] < mix->share ? mix->second : mix->first;
}

// Samples a file's animations at even steps, as rigid poses of the bones.
#include "import/skeleton.h"
#include "import/text.h"

#include <assimp/cimport.h>
#include <string.h>

enum { LEAST_RATE = 30, MOST_RATE = 120, MOST_POSES = 16000000 };

typedef struct node_parts {
    double values[3][4]; // By br_channel_path.
    bool is_keyed;
} node_parts;

static br_channel assimp_channel(br_arena *arena, const struct aiNodeAnim *from, br_channel_path path, double rate) {
    unsigned count = path == BR_TRANSLATION ? from->mNumPositionKeys
                     : path == BR_ROTATION  ? from->mNumRotationKeys
                                            : from->mNumScalingKeys;
    br_channel c = {0, path, count, BR_NEW(arena, double, count), BR_NEW(arena, double, 4 * (size_t)count)};
    for (size_t i = 0; i < count && path == BR_ROTATION; i++) {
        struct aiQuatKey key = from->mRotationKeys[i];
        c.times[i] = key.mTime / rate;
        memcpy(c.values + 4 * i, (double[]){key.mValue.x, key.mValue.y, key.mValue.z, key.mValue.w}, sizeof(double[4]));
    }
    for (size_t i = 0; i < count && path != BR_ROTATION; i++) {
        struct aiVectorKey key = (path == BR_TRANSLATION ? from->mPositionKeys : from->mScalingKeys)[i];
        c.times[i] = key.mTime / rate;
        memcpy(c.values + 3 * i, (double[]){key.mValue.x, key.mValue.y, key.mValue.z}, sizeof(double[3]));
    }
    return c;
}

br_animations br_assimp_animations(br_importer *importer, const br_scene_nodes *nodes) {
    const double usual_rate = 25; // Ticks a second, where a file gives none.
    br_animations all = {0};
    for (unsigned a = 0; a < importer->scene->mNumAnimations; a++) {
        const struct aiAnimation *from = importer->scene->mAnimations[a];
        br_animation own = {from->mName.data};
        for (unsigned k = 0; k < 3 * from->mNumChannels; k++) {
            br_channel c = assimp_channel(importer->scratch, from->mChannels[k / 3], k % 3,
                                          from->mTicksPerSecond > 0 ? from->mTicksPerSecond : usual_rate);
            c.node = br_find_node(nodes, from->mChannels[k / 3]->mNodeName.data);
            if (c.node != BRUNT_NONE && c.count)
                BR_PUSH(importer->scratch, own.channels, c);
        }
        BR_PUSH(importer->scratch, all, own);
    }
    return all;
}

static brunt_quat quat_of(const double *v) {
    brunt_quat q = {(float)v[0], (float)v[1], (float)v[2], (float)v[3]};
    return br_quat_dot(q, q) > 0 ? br_quat_unit(q) : BR_NO_TURN;
}

// A cubic key has a tangent in, its value, and a tangent out.
static void sample_channel(const br_channel *c, double time, double out[4]) {
    size_t width = c->path == BR_ROTATION ? 4 : 3, stride = c->is_cubic ? 3 * width : width, key = 0;
    for (size_t step = c->count; step > 0; step /= 2)
        while (key + step < c->count && c->times[key + step] <= time)
            key += step;
    size_t next = key + (key + 1 < c->count);
    double span = c->times[next] - c->times[key],
           t = span > 0 && !c->is_stepped ? br_clamp((time - c->times[key]) / span, 0, 1) : 0;
    const double *a = c->values + key * stride + c->is_cubic * width,
                 *b = c->values + next * stride + c->is_cubic * width;
    for (size_t i = 0; i < width; i++)
        out[i] = !c->is_cubic ? a[i] + (b[i] - a[i]) * t
                              : a[i] + (b[i] - a[i]) * t * t * (3 - 2 * t) +
                                    span * t * (1 - t) * (a[width + i] * (1 - t) - (b - width)[i] * t);
    if (c->path != BR_ROTATION || c->is_cubic)
        return;
    brunt_quat q = br_quat_mul(
        br_quat_of_turn(br_scale(br_turn_of(br_quat_mul(quat_of(b), br_quat_inverse(quat_of(a)))), t)), quat_of(a));
    memcpy(out, (double[]){q.x, q.y, q.z, q.w}, sizeof(double[4]));
}

static node_parts parts_of(const struct aiNode *node) {
    struct aiVector3D scale, position;
    struct aiQuaternion q;
    aiDecomposeMatrix(&node->mTransformation, &scale, &q, &position);
    return (node_parts){{{position.x, position.y, position.z}, {q.x, q.y, q.z, q.w}, {scale.x, scale.y, scale.z}},
                        true};
}

static br_affine affine_of(const node_parts *p) {
    const double *position = p->values[BR_TRANSLATION], *scale = p->values[BR_SCALE];
    brunt_quat q = quat_of(p->values[BR_ROTATION]);
    return (br_affine){br_rotate(q, (br_vec){scale[0], 0, 0}),
                       br_rotate(q, (br_vec){0, scale[1], 0}),
                       br_rotate(q, (br_vec){0, 0, scale[2]}),
                       {position[0], position[1], position[2]}};
}

// Its rate is a multiple of that of its keys, so that evenly spaced ones are kept exactly.
static brunt_clip plan_clip(br_importer *importer, const br_animation *a, size_t *total) {
    double duration = 0, spacing = 1;
    for (const br_channel *c = a->channels.at; c < a->channels.at + a->channels.count; c++) {
        for (uint32_t i = 0; i < c->count; i++) {
            if (!isfinite(c->times[i]) || (i && c->times[i] < c->times[i - 1]))
                br_import_damaged(importer, "the keys of its clip \"%.60s\" are out of order", a->name);
            spacing = i && c->times[i] > c->times[i - 1] ? br_min(spacing, c->times[i] - c->times[i - 1]) : spacing;
            duration = br_max(duration, c->times[i]);
        }
    }
    double rate = br_round(br_min(1 / spacing, MOST_RATE)),
           frames = ceil(duration * rate * ceil(LEAST_RATE / rate) - 0.01) + 1;
    if ((double)*total + frames * importer->bones.count > MOST_POSES ||
        frames > (double)UINT32_MAX / BRUNT_MAX_BONES - 1)
        br_fail(importer->kept, BRUNT_ERROR_LIMIT,
                "\"%s\" has over %d bone poses in its clips. Export fewer, or shorter ones.", importer->path,
                MOST_POSES);
    *total += (size_t)frames * importer->bones.count;
    char *name = br_clone(importer->kept, a->name, strlen(a->name) + 1, 1);
    br_replace_invalid_utf8(name);
    return (brunt_clip){name, (uint32_t)frames, (float)duration};
}

static void sample_clip(br_importer *importer, const br_scene_nodes *nodes, const br_animation *a, brunt_clip *clip) {
    br_arena *arena = br_arena_open(importer->scratch);
    node_parts *parts = BR_ZEROED(arena, node_parts, nodes->count);
    br_affine *worlds = BR_NEW(arena, br_affine, nodes->count);
    brunt_pose *poses = BR_NEW(importer->kept, brunt_pose, (size_t)clip->frame_count * importer->bones.count);
    for (const br_channel *c = a->channels.at; c < a->channels.at + a->channels.count; c++)
        parts[c->node] = parts_of(nodes->at[c->node].node);
    for (size_t frame = 0; frame < clip->frame_count; frame++) {
        for (const br_channel *c = a->channels.at; c < a->channels.at + a->channels.count; c++)
            sample_channel(c, frame ? (double)clip->duration * (double)frame / (clip->frame_count - 1) : 0,
                           parts[c->node].values[c->path]);
        for (uint32_t n = 0; n < nodes->count; n++) {
            br_affine local = parts[n].is_keyed ? affine_of(&parts[n]) : nodes->at[n].local;
            worlds[n] = n ? br_affine_join(&worlds[nodes->at[n].parent], local) : local;
        }
        br_local_poses(importer, nodes, worlds, poses + frame * importer->bones.count);
    }
    clip->poses = poses;
    br_arena_close(arena);
}

void br_sample_clips(br_importer *importer, const br_scene_nodes *nodes, br_animations animations) {
    size_t total = 0;
    for (uint32_t i = 0; i < animations.count; i++) {
        if (!animations.at[i].channels.count)
            continue;
        brunt_clip clip = plan_clip(importer, &animations.at[i], &total);
        sample_clip(importer, nodes, &animations.at[i], &clip);
        BR_PUSH(importer->kept, importer->clips, clip);
    }
}

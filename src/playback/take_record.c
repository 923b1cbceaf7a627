// Fits arcs to poses as they arrive. Each piece keeps only its last few, and the pieces take turns to be fitted, so
// that neither memory nor any one frame's cost grows with the take.
#include "base/random.h"
#include "physics/checks.h"
#include "playback/take.h"

#include <string.h>

// Shares of the tolerance. Rounding to these steps leaves about a third of it for the fit.
#define POSITION_STEP 0.4
#define ROTATION_STEP 0.15
#define COARSEST_ROTATION 0.02

#define LEAST_TOLERANCE 1e-6 // m
#define MOST_FRAME_RATE 1e4
#define MOST_POSES 1e7

typedef BR_ARRAY(uint8_t) bytes;

typedef struct sample {
    float values[BR_POSE_FLOATS];
} sample;

typedef struct piece_record {
    br_origin origin;
    double radius;
    int32_t steps[BR_POSE_FLOATS]; // Of the last key.
    uint32_t waiting;              // Samples after the first, which is that key's.
    sample samples[BR_LONGEST_ARC + 1];
    br_forecast forecast;
    bytes arcs;
    uint32_t spare_bits; // In the last of them.
} piece_record;

typedef struct track_record {
    char *name;
    uint64_t model_hash;
    uint32_t piece_count;
    piece_record *pieces;
} track_record;

struct brunt_recorder {
    br_arena arena;
    brunt_recorder_def def;
    track_record *tracks;
    uint32_t frame_count;
    double worst_error;
    bool has_failed;
};

typedef struct arc {
    br_arc_kind kind;
    uint32_t frames;
    int32_t end[BR_POSE_FLOATS], bulges[BR_POSE_FLOATS];
    double error;
} arc;

static uint64_t mix_float(uint64_t hash, float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return br_mix(hash + bits);
}

uint64_t brunt_take_model_hash(const brunt_fractured *model) {
    uint64_t hash = 1;
    for (uint32_t i = 0; model && i < model->piece_count; i++) {
        const brunt_piece *piece = brunt_fractured_piece(model, i);
        hash = mix_float(mix_float(mix_float(hash, piece->center.x), piece->center.y), piece->center.z);
    }
    return hash;
}

static int32_t whole_steps(double steps) {
    return (int32_t)br_clamp(br_round(steps), -BR_MOST_STEPS, BR_MOST_STEPS);
}

// No vertex is further off than this: a turn moves a point by at most twice the quaternions' distance times its radius.
static double error_of(const piece_record *p, brunt_pose got, const sample *wanted) {
    const float *v = wanted->values;
    br_vec axis = {got.rotation.x - v[3], got.rotation.y - v[4], got.rotation.z - v[5]};
    double w = got.rotation.w - v[6];
    return sqrt(br_distance_squared(br_widen(got.position), br_load(v))) +
           2 * p->radius * sqrt(br_dot(axis, axis) + w * w);
}

// The bulges are the least-squares ones.
static arc fit(const piece_record *p, const sample *samples, uint32_t frames, br_arc_kind kind, double limit) {
    arc a = {kind, frames};
    for (int i = 0; i < BR_POSE_FLOATS; i++) {
        double step = p->origin.steps[i >= 3], first = p->origin.values[i], sum = 0, weight = 0;
        a.end[i] = kind == BR_ARC_STILL ? p->steps[i] : whole_steps((samples[frames].values[i] - first) / step);
        for (uint32_t k = 1; k < frames && kind == BR_ARC_CURVED; k++) {
            double t = (double)k / frames, shape = 4 * t * (1 - t);
            sum += shape * ((samples[k].values[i] - first) / step - (1 - t) * p->steps[i] - t * a.end[i]);
            weight += shape * shape;
        }
        a.bulges[i] = weight > 0 ? whole_steps(sum / weight) : 0;
    }
    br_key_frame keys[] = {br_key_frame_of(&p->origin, p->steps, a.bulges), br_key_frame_of(&p->origin, a.end, NULL)};
    keys[0].per_frame = 1.0f / (float)frames;
    for (uint32_t k = 1; k <= frames && a.error <= limit; k++)
        a.error = br_max(a.error, error_of(p, br_pose_on_arc(keys, (float)k), &samples[k]));
    return a;
}

static bool is_same(const sample *a, const sample *b) {
    bool same = true;
    for (int i = 0; i < BR_POSE_FLOATS; i++)
        same &= a->values[i] == b->values[i];
    return same;
}

// What does not move at all must not in the take either, so it gets an arc of its own.
static arc longest_arc(const piece_record *p, const sample *samples, uint32_t count, double limit) {
    uint32_t still = 0, moving = 1;
    while (still < count && is_same(&samples[0], &samples[still + 1]))
        still++;
    if (still > 1 || still == count)
        return (arc){BR_ARC_STILL, still};
    while (moving < count && !(moving + 1 < count && is_same(&samples[moving], &samples[moving + 1]) &&
                               is_same(&samples[moving], &samples[moving + 2])))
        moving++;
    arc best = fit(p, samples, 1, BR_ARC_STRAIGHT, limit);
    for (uint32_t too_long = moving + 1; best.frames + 1 < too_long;) {
        uint32_t frames =
            too_long > moving ? (3 * best.frames < moving ? 3 * best.frames : moving) : (best.frames + too_long) / 2;
        arc trial = fit(p, samples, frames, BR_ARC_CURVED, limit);
        if (trial.error <= limit)
            best = trial;
        else
            too_long = frames;
    }
    for (br_arc_kind kind = BR_ARC_STILL; kind < best.kind; kind++) {
        arc simpler = fit(p, samples, best.frames, kind, limit);
        best = simpler.error <= limit ? simpler : best;
    }
    return best;
}

// Highest first.
static void put_bits(br_arena *arena, piece_record *p, uint64_t bits, uint32_t count) {
    while (count) {
        if (!p->spare_bits) {
            BR_PUSH(arena, p->arcs, 0);
            p->spare_bits = 8;
        }
        uint32_t taken = count < p->spare_bits ? count : p->spare_bits;
        count -= taken;
        p->spare_bits -= taken;
        uint64_t rest = count < 64 ? bits >> count : 0;
        p->arcs.at[p->arcs.count - 1] |= (uint8_t)((rest & ((1u << taken) - 1)) << p->spare_bits);
    }
}

static void put_number(br_arena *arena, piece_record *p, int64_t value, uint32_t *recent_size) {
    uint64_t folded = value < 0 ? 2 * (uint64_t)-value - 1 : 2 * (uint64_t)value;
    uint32_t order = br_golomb_order(*recent_size), length = br_bit_length(folded + (1ull << order));
    put_bits(arena, p, 0, length - 1 - order);
    put_bits(arena, p, folded + (1ull << order), length);
    br_note_size(recent_size, folded);
}

static void put_arc(br_arena *arena, piece_record *p, const arc *a) {
    br_forecast *f = &p->forecast;
    put_bits(arena, p, a->kind << BR_ARC_FRAME_BITS | (a->frames - 1), BR_ARC_KIND_BITS + BR_ARC_FRAME_BITS);
    for (int i = 0; i < BR_POSE_FLOATS; i++) {
        int64_t move = a->kind == BR_ARC_STILL ? 0 : a->end[i] - p->steps[i];
        if (a->kind == BR_ARC_CURVED)
            put_number(arena, p, a->bulges[i], br_recent_size(f, i, false));
        if (a->kind != BR_ARC_STILL)
            put_number(arena, p, move - br_expected_move(f, i, a->frames, a->bulges[i]), br_recent_size(f, i, true));
        br_note_move(f, i, a->frames, a->bulges[i], move);
        p->steps[i] += (int32_t)move;
    }
}

static void flush(brunt_recorder *r, piece_record *p) {
    for (uint32_t done = 0; done < p->waiting;) {
        arc a = longest_arc(p, p->samples + done, p->waiting - done, r->def.tolerance);
        put_arc(&r->arena, p, &a);
        r->worst_error = br_max(r->worst_error, a.error);
        done += a.frames;
    }
    p->samples[0] = p->samples[p->waiting];
    p->waiting = 0;
}

static void add_pose(brunt_recorder *r, piece_record *p, brunt_pose pose, uint32_t turn) {
    const float *last = p->samples[p->waiting].values;
    brunt_quat q = br_quat_unit(pose.rotation);
    q = br_quat_dot(q, (brunt_quat){last[3], last[4], last[5], last[6]}) < 0 ? br_quat_negated(q) : q;
    p->waiting += r->frame_count > 0;
    p->samples[p->waiting] = (sample){{pose.position.x, pose.position.y, pose.position.z, q.x, q.y, q.z, q.w}};
    if (!r->frame_count)
        memcpy(p->origin.values, p->samples[0].values, sizeof p->origin.values);
    if ((r->frame_count + turn) % BR_LONGEST_ARC == 0)
        flush(r, p);
}

typedef struct recording {
    brunt_recorder *recorder;
    const brunt_pose *const *poses;
    bytes file;
} recording;

static void add_poses(void *context) {
    const recording *call = context;
    brunt_recorder *r = call->recorder;
    for (uint32_t t = 0; t < r->def.track_count; t++)
        for (uint32_t i = 0; i < r->tracks[t].piece_count; i++)
            add_pose(r, &r->tracks[t].pieces[i], call->poses[t][i], i);
    r->frame_count++;
}

static bool check_recorder(const brunt_recorder *recorder, brunt_error *error) {
    return br_check_given(recorder, "recorder", error) &&
           (!recorder->has_failed ||
            br_error(error, BRUNT_ERROR_MEMORY, "The recorder ran out of memory earlier. Destroy it."));
}

bool brunt_recorder_add_frame(brunt_recorder *recorder, const brunt_pose *const *poses, brunt_error *error) {
    if (!check_recorder(recorder, error) || !br_check_given(poses, "array of poses", error))
        return false;
    if (recorder->frame_count == BRUNT_MAX_TAKE_FRAMES)
        return br_error(error, BRUNT_ERROR_LIMIT, "A take holds at most %u frames. Start another.",
                        BRUNT_MAX_TAKE_FRAMES);
    for (uint32_t t = 0; t < recorder->def.track_count; t++) {
        if (!br_check_given(poses[t], "track's array of poses", error))
            return false;
        for (uint32_t i = 0; i < recorder->tracks[t].piece_count; i++)
            if (!br_check_pose(&(brunt_pose){poses[t][i].position, poses[t][i].rotation}, "recorded pose", error))
                return false;
    }
    recorder->has_failed = !br_try(&recorder->arena, add_poses, &(recording){recorder, poses}, error);
    return !recorder->has_failed;
}

static void put_bytes(recording *call, const void *from, size_t count) {
    BR_RESERVE(&call->recorder->arena, call->file, count);
    if (count)
        memcpy(call->file.at + call->file.count, from, count);
    call->file.count += (uint32_t)count;
}

static void put_word(recording *call, uint32_t word) {
    uint8_t little[4];
    br_write_word(little, word);
    put_bytes(call, little, sizeof little);
}

static void put_float(recording *call, float value) {
    uint32_t word;
    memcpy(&word, &value, sizeof word);
    put_word(call, word);
}

static void put_track(recording *call, const track_record *track) {
    put_word(call, (uint32_t)strlen(track->name));
    put_bytes(call, track->name, strlen(track->name));
    put_word(call, (uint32_t)track->model_hash);
    put_word(call, (uint32_t)(track->model_hash >> 32));
    put_word(call, track->piece_count);
    for (const piece_record *p = track->pieces; p < track->pieces + track->piece_count; p++) {
        for (int i = 0; i < BR_POSE_FLOATS; i++)
            put_float(call, p->origin.values[i]);
        put_float(call, p->origin.steps[1]);
        put_bytes(call, p->arcs.at, p->arcs.count);
    }
}

static void write_file(void *context) {
    recording *call = context;
    brunt_recorder *r = call->recorder;
    for (uint32_t t = 0; t < r->def.track_count; t++)
        for (uint32_t i = 0; i < r->tracks[t].piece_count; i++)
            flush(r, &r->tracks[t].pieces[i]);
    put_bytes(call, BR_TAKE_MAGIC, strlen(BR_TAKE_MAGIC));
    put_word(call, BR_TAKE_VERSION);
    put_word(call, 0);
    put_word(call, r->frame_count);
    put_float(call, r->def.frame_rate);
    put_float(call, (float)r->worst_error);
    put_float(call, r->tracks->pieces->origin.steps[0]);
    put_word(call, r->def.track_count);
    for (uint32_t t = 0; t < r->def.track_count; t++)
        put_track(call, &r->tracks[t]);
    br_write_word(call->file.at + BR_TAKE_CHECKSUM_AT,
                  br_checksum(call->file.at + BR_TAKE_CHECKED_FROM, call->file.count - BR_TAKE_CHECKED_FROM));
}

brunt_take *brunt_recorder_finish(brunt_recorder *recorder, brunt_error *error) {
    if (!check_recorder(recorder, error))
        return NULL;
    if (!recorder->frame_count) {
        br_error(error, BRUNT_ERROR_ARGUMENT, "Nothing has been recorded. Add a frame first.");
        return NULL;
    }
    recording call = {recorder};
    recorder->has_failed = !br_try(&recorder->arena, write_file, &call, error);
    brunt_take *take =
        recorder->has_failed ? NULL : brunt_take_load(call.file.at, call.file.count, &recorder->def.allocator, error);
    br_free(&recorder->arena, call.file.at);
    return take;
}

static double radius_of(const brunt_piece *piece) {
    double square = 0;
    for (uint32_t v = 0; v < piece->mesh.vertex_count; v++)
        square = br_max(square, br_distance_squared(br_load(brunt_stream_at(piece->mesh.positions, 3, v)),
                                                    br_widen(piece->center)));
    return sqrt(square);
}

static track_record start_track(br_arena *arena, const brunt_track_def *def, double tolerance) {
    const brunt_fractured *model = def->model;
    uint32_t count = model ? model->piece_count : def->pose_count;
    track_record track = {br_clone(arena, def->name, strlen(def->name) + 1, 1),
                          model ? brunt_take_model_hash(model) : def->hash, count,
                          BR_ZEROED(arena, piece_record, count)};
    for (uint32_t i = 0; i < count; i++) {
        piece_record *p = &track.pieces[i];
        p->radius = model ? radius_of(brunt_fractured_piece(model, i)) : def->radius;
        p->origin.steps[0] = (float)(POSITION_STEP * tolerance);
        p->origin.steps[1] = (float)br_clamp(ROTATION_STEP * tolerance / br_max(p->radius, tolerance),
                                             4.0 / BR_MOST_STEPS, COARSEST_ROTATION);
    }
    return track;
}

static void fill(void *owner, const void *given) {
    brunt_recorder *r = owner;
    const brunt_recorder_def *def = given;
    r->def = *def;
    r->def.tracks = NULL;
    r->tracks = BR_NEW(&r->arena, track_record, def->track_count);
    for (uint32_t t = 0; t < def->track_count; t++)
        r->tracks[t] = start_track(&r->arena, &def->tracks[t], def->tolerance);
}

static bool check_def(const brunt_recorder_def *def, brunt_error *error) {
    bool well = br_check_given(def->tracks, "recorder's array of tracks", error) &&
                br_check_range(def->track_count, 1, BRUNT_MAX_TRACKS, "recorder's track_count", error) &&
                br_check_range(def->frame_rate, 1 / MOST_FRAME_RATE, MOST_FRAME_RATE, "recorder's frame_rate", error) &&
                br_check_range(def->tolerance, LEAST_TOLERANCE, 1 / LEAST_TOLERANCE, "recorder's tolerance", error);
    for (uint32_t t = 0; well && t < def->track_count; t++)
        well = br_check_given(def->tracks[t].name, "track's name", error) &&
               (def->tracks[t].pose_count
                    ? br_check_range(def->tracks[t].pose_count, 1, MOST_POSES, "track's pose_count", error) &&
                          br_check_range(def->tracks[t].radius, 0, 1 / LEAST_TOLERANCE, "track's radius", error)
                    : br_check_given(def->tracks[t].model, "track's model", error));
    return well;
}

brunt_recorder *brunt_recorder_create(const brunt_recorder_def *def, brunt_error *error) {
    brunt_recorder_def full = brunt_recorder_def_default();
    if (!br_read_def(&full, def, "brunt_recorder_def", error) || !check_def(&full, error))
        return NULL;
    return BR_BUILD_OWNER(brunt_recorder, &full.allocator, fill, &full, error);
}

void brunt_recorder_destroy(brunt_recorder *recorder) {
    if (!recorder)
        return;
    br_close_owner(&recorder->arena);
}

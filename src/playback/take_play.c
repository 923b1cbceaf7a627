// Poses from a take, at any time.
#include "physics/checks.h"
#include "playback/take.h"

#define MOST_FRAME_RATE 1000
#define MOST_POSES 200000000.0

typedef struct owned_motion {
    brunt_motion shown;
    br_arena arena;
} owned_motion;

// Without a branch, so that the loads for many pieces can be under way at once.
static uint32_t count_bits(uint64_t bits) {
    bits -= bits >> 1 & 0x5555555555555555u;
    bits = (bits & 0x3333333333333333u) + (bits >> 2 & 0x3333333333333333u);
    return (uint32_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0fu) * 0x0101010101010101u >> 56);
}

// The last key that starts in the frames `so_far`. It and the start of the next are sent for.
static inline const br_key_frame *fetch_key(const br_track *track, const br_key_window *w, uint64_t so_far) {
    const br_key_frame *key =
        &track->keys[w->before + count_bits(((uint64_t)w->starts[1] << 32 | w->starts[0]) & so_far)];
    br_prefetch(key);
    br_prefetch(&key[1].rotation[3]);
    return key;
}

static const br_track *find_track(const brunt_take *take, uint32_t index, brunt_error *error) {
    const br_track *track = (const br_track *)brunt_take_track(take, index);
    if (!track)
        br_error(error, BRUNT_ERROR_ARGUMENT, "There is no track %u. Pass a take that has it.", index);
    return track;
}

bool brunt_take_pose(const brunt_take *take, uint32_t track, double time, brunt_pose *poses, brunt_error *error) {
    enum { AHEAD = 32 };
    const br_track *own = find_track(take, track, error);
    if (!own || !br_check_given(poses, "place for the poses", error) ||
        !br_check_range(time, -INFINITY, INFINITY, "time", error))
        return false;
    float frame = (float)br_clamp(time * take->frame_rate, 0, take->frame_count - 1);
    uint32_t whole = (uint32_t)frame, count = own->shown.piece_count;
    const br_key_window *windows = own->windows + (size_t)(whole / BR_LONGEST_ARC) * count;
    uint64_t so_far = UINT64_MAX >> (BR_LONGEST_ARC - 1 - whole % BR_LONGEST_ARC);
    // A piece's key is asked for well before it is needed, so that the wait for it overlaps the posing of others.
    const br_key_frame *keys[AHEAD];
    for (uint32_t i = 0; i < count && i < AHEAD; i++)
        keys[i] = fetch_key(own, &windows[i], so_far);
    for (uint32_t i = 0; i < count; i++) {
        const br_key_frame *key = keys[i % AHEAD];
        if (i + AHEAD < count)
            keys[i % AHEAD] = fetch_key(own, &windows[i + AHEAD], so_far);
        poses[i] = br_pose_on_arc(key, frame);
    }
    return br_succeed(error);
}

double brunt_take_time(const brunt_take *take, const brunt_playback *playback, double clock) {
    brunt_playback p = brunt_playback_default();
    if (!take || !br_read_def(&p, playback, "brunt_playback", NULL))
        return 0;
    double from = br_clamp(p.from, 0, take->duration);
    double length = (p.to == BRUNT_AUTO ? take->duration : br_clamp(p.to, from, take->duration)) - from;
    double played = br_max((clock - p.offset) * fabsf(p.speed), 0);
    played = p.loop && length > 0 && isfinite(played) ? fmod(played, length) : br_min(played, length);
    return from + (p.speed < 0 ? length - played : played);
}

typedef struct sampling {
    br_arena arena;
    brunt_motion shown;
    owned_motion *made;
    brunt_pose *poses;
} sampling;

static void allocate_motion(void *context) {
    sampling *s = context;
    s->made = BR_NEW(&s->arena, owned_motion, 1);
    s->shown.poses = s->poses = BR_NEW(&s->arena, brunt_pose, (size_t)s->shown.piece_count * s->shown.frame_count);
}

static bool check_fit(const brunt_take *take, const br_track *track, const brunt_fractured *model, float frame_rate,
                      brunt_error *error) {
    if (!br_check_given(model, "fractured model", error) ||
        !br_check_range(frame_rate, 1.0 / MOST_FRAME_RATE, MOST_FRAME_RATE, "frame rate", error))
        return false;
    if (model->piece_count != track->shown.piece_count || brunt_take_model_hash(model) != track->shown.model_hash)
        return br_error(error, BRUNT_ERROR_ARGUMENT,
                        "The track was recorded from other pieces. Record it again from these.");
    return (double)take->duration * frame_rate * model->piece_count < MOST_POSES ||
           br_error(error, BRUNT_ERROR_LIMIT, "The motion would have over %.0f poses. Lower the frame rate.",
                    MOST_POSES);
}

brunt_motion *brunt_take_motion(const brunt_take *take, uint32_t track, const brunt_fractured *model,
                                const brunt_pose *placement, float frame_rate, const brunt_allocator *allocator,
                                brunt_error *error) {
    const double slack = 1e-3; // Of a frame, for a duration that has been rounded.
    const br_track *own = find_track(take, track, error);
    brunt_pose place = placement ? *placement : (brunt_pose){.rotation = BR_NO_TURN};
    if (!own || !check_fit(take, own, model, frame_rate, error) || !br_check_pose(&place, "placement", error))
        return NULL;
    uint32_t count = model->piece_count,
             frames = (uint32_t)br_max(ceil((double)take->duration * frame_rate - slack), 1) + 1;
    sampling s = {br_arena_make(allocator), {count, frames, frame_rate}};
    if (!br_try(&s.arena, allocate_motion, &s, error)) {
        br_arena_close(&s.arena);
        return NULL;
    }
    brunt_pose back = br_pose_inverse(place);
    for (uint32_t frame = 0; frame < frames; frame++) {
        brunt_pose *poses = s.poses + (size_t)frame * count;
        brunt_take_pose(take, track, (double)frame / frame_rate, poses, NULL);
        for (uint32_t i = 0; i < count; i++)
            poses[i] =
                frame ? br_pose_mul(back, poses[i]) : (brunt_pose){brunt_fractured_piece(model, i)->center, BR_NO_TURN};
    }
    *s.made = (owned_motion){s.shown, s.arena};
    return &s.made->shown;
}

void brunt_motion_destroy(brunt_motion *motion) {
    if (!motion)
        return;
    br_close_owner(&((owned_motion *)motion)->arena);
}

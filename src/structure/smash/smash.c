// Runs a smash on the stage, and records it in the model's own space and time.
#include "brunt/smash.h"

#include "base/job.h"
#include "base/pose.h"
#include "base/random.h"
#include "physics/checks.h"
#include "structure/smash/debris.h"

#include <float.h>
#include <string.h>

// A model outside these sizes, in metres, is taken to be in other units.
#define MIN_PLAUSIBLE_SIZE 0.25
#define MAX_PLAUSIBLE_SIZE 60.0
#define ASSUMED_SIZE 5.0

#define MIN_LIFE_SIZE 0.01f
#define MAX_LIFE_SIZE 10000.0f
#define MAX_FRICTION 10.0f
#define MIN_DURATION 0.001f

// Launch spins, in rad/s: what the stage's step can follow, and what 30 frames a second can show.
#define MAX_STAGE_SPIN 9.0
#define MAX_SHOWN_SPIN 25.0

// About when half the work is done, in the stage's seconds. It only shapes the progress estimate.
#define TYPICAL_FLIGHT 2.5

enum { MAX_POSES = 1 << 28 };

typedef struct stored_smash {
    brunt_smashed public;
    br_arena arena;
} stored_smash;

typedef struct frame {
    const brunt_pose *poses;
} frame;

typedef struct smash_job {
    const brunt_fractured *fractured;
    const brunt_physics_backend *backend;
    brunt_smash_def def;
    br_smash_stage stage;
    br_debris debris;
    double pace; // Seconds of the result for each second on the stage.
    BR_ARRAY(frame) frames;
    brunt_smashed summary;
    stored_smash *result;
} smash_job;

static bool check_def(const brunt_smash_def *def, brunt_error *error) {
    if (def->impact && !br_is_finite(br_widen(*def->impact)))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "The impact point is not finite.");
    return br_check_range(def->force, 0, BRUNT_MAX_FORCE, "force", error) &&
           br_check_range(def->frame_rate, 1, BRUNT_MAX_FRAME_RATE, "frame rate", error) &&
           br_check_range(def->max_duration, MIN_DURATION, BRUNT_MAX_DURATION, "longest duration", error) &&
           br_check_range(def->friction, 0, MAX_FRICTION, "friction", error) &&
           (def->life_size == BRUNT_AUTO ||
            br_check_range(def->life_size, MIN_LIFE_SIZE, MAX_LIFE_SIZE, "life size", error));
}

// The pose at share `t` of the last step. It is measured from the rest pose, so a piece that waits is exactly there.
static brunt_pose sample(const smash_job *job, uint32_t piece, double t) {
    const br_shard *shard = &job->debris.shards[piece];
    brunt_pose from = shard->previous, to = shard->state.pose;
    br_vec start = br_widen(br_narrow(job->stage.colliders[piece].center));
    br_vec travel = br_sub(br_lerp(br_widen(from.position), br_widen(to.position), t), start);
    br_vec position =
        br_add_scaled(br_widen(brunt_fractured_piece(job->fractured, piece)->center), travel, 1 / job->stage.scale);
    if (!(br_largest(br_abs(position)) <= FLT_MAX))
        br_fail(job->debris.arena, BRUNT_ERROR_LIMIT, "The pieces fly past the range of floats. Scale the model down.");
    return (brunt_pose){br_narrow(position), br_quat_blend(from.rotation, to.rotation, t)};
}

// Each rotation takes the sign that is nearer to the frame before, so that blending goes the short way.
static void record_frame(smash_job *job, double t) {
    br_arena *arena = job->debris.arena;
    if ((job->frames.count + 1.0) * job->stage.count > MAX_POSES)
        br_fail(arena, BRUNT_ERROR_LIMIT, "The motion needs over %d poses. Lower the frame rate or the duration.",
                MAX_POSES);
    brunt_pose *poses = BR_NEW(arena, brunt_pose, job->stage.count);
    for (uint32_t i = 0; i < job->stage.count; i++) {
        if (!job->frames.count) {
            poses[i] = (brunt_pose){brunt_fractured_piece(job->fractured, i)->center, {0, 0, 0, 1}};
            continue;
        }
        poses[i] = sample(job, i, t);
        brunt_quat q = poses[i].rotation;
        if (br_quat_dot(q, job->frames.at[job->frames.count - 1].poses[i].rotation) < 0)
            poses[i].rotation = (brunt_quat){-q.x, -q.y, -q.z, -q.w};
    }
    BR_PUSH(arena, job->frames, (frame){poses});
}

static void report_progress(const smash_job *job, bool finished) {
    const br_debris *debris = &job->debris;
    if (!job->def.progress)
        return;
    uint32_t resting = debris->events[BRUNT_EVENT_REST];
    double time = debris->steps * BR_STAGE_STEP;
    double by_time = time / (time + TYPICAL_FLIGHT), by_pieces = (double)resting / job->stage.loose_count;
    brunt_smash_progress progress = {debris->steps, resting, (float)(time * job->pace),
                                     finished ? 1 : (float)(by_time + (1 - by_time) * by_pieces)};
    if (!job->def.progress(job->def.progress_user, &progress))
        br_fail(debris->arena, BRUNT_ERROR_CANCELLED, "The smash was cancelled.");
}

static void simulate(smash_job *job) {
    br_debris *debris = &job->debris;
    double steps_per_frame = 1 / (job->def.frame_rate * job->pace * BR_STAGE_STEP);
    double last_frame = br_max(1, job->def.max_duration * job->def.frame_rate); // In floats, where 0.7 * 30 is 21.
    record_frame(job, 0);
    report_progress(job, false);
    while (job->frames.count <= last_frame && !job->summary.at_rest) {
        br_debris_step(debris);
        while (job->frames.count <= last_frame && job->frames.count * steps_per_frame <= debris->steps)
            record_frame(job, job->frames.count * steps_per_frame - (debris->steps - 1));
        if (job->frames.count <= last_frame && debris->events[BRUNT_EVENT_REST] == job->stage.loose_count) {
            record_frame(job, 1);
            job->summary.at_rest = true;
        }
        report_progress(job, job->summary.at_rest || job->frames.count > last_frame);
    }
}

static uint64_t hash_poses(const brunt_pose *poses, size_t count) {
    uint64_t hash = count;
    for (size_t i = 0; i < count; i++) {
        uint32_t words[sizeof *poses / sizeof(uint32_t)];
        memcpy(words, &poses[i], sizeof words);
        for (size_t k = 0; k < BR_COUNT_OF(words); k++)
            hash = br_mix(hash + words[k] + 1);
    }
    return hash;
}

static void store_result(smash_job *job, br_arena *arena) {
    uint32_t count = job->stage.count;
    br_arena *kept = br_arena_open(arena);
    brunt_pose *poses = BR_NEW(kept, brunt_pose, (size_t)job->frames.count * count);
    for (uint32_t i = 0; i < job->frames.count; i++)
        memcpy(poses + (size_t)i * count, job->frames.at[i].poses, count * sizeof *poses);
    job->summary.motion = (brunt_motion){count, job->frames.count, job->def.frame_rate, poses};
    job->summary.state_hash = hash_poses(poses, (size_t)job->frames.count * count);
    job->summary.steps = job->debris.steps;
    memcpy(job->summary.events, job->debris.events, sizeof job->debris.events);
    job->result = BR_NEW(kept, stored_smash, 1);
    *job->result = (stored_smash){job->summary, br_arena_make(&job->def.allocator)};
    br_arena_adopt(&job->result->arena, kept);
}

static double choose_life_size(const smash_job *job) {
    double size = job->stage.model_size;
    if (job->def.life_size != BRUNT_AUTO)
        return job->def.life_size;
    return size >= MIN_PLAUSIBLE_SIZE && size <= MAX_PLAUSIBLE_SIZE ? size : ASSUMED_SIZE;
}

static void run_smash(br_job *resources, void *context) {
    smash_job *job = context;
    const brunt_smash_def *def = &job->def;
    br_arena *arena = &resources->arena;
    job->stage = br_smash_stage_make(arena, job->fractured);
    job->summary.life_size = (float)choose_life_size(job);
    job->pace = sqrt(job->summary.life_size / BR_STAGE_SIZE);

    br_vec impact = def->impact ? br_to_stage(&job->stage, br_widen(*def->impact)) : br_splat(0);
    br_blast_def blast_def = {def->impact ? &impact : NULL, def->force,
                              br_min(MAX_STAGE_SPIN, MAX_SHOWN_SPIN * job->pace), def->seed};
    br_blast blast = br_blast_plan(arena, &job->stage, &blast_def);
    job->summary.impact = def->impact ? *def->impact : br_narrow(br_from_stage(&job->stage, blast.origin));
    job->summary.force = def->force;
    job->summary.ground = (float)job->stage.origin.y;

    job->debris = (br_debris){arena, job->fractured, &job->stage, blast.launches, def};
    br_debris_start(&job->debris, job->backend);
    simulate(job);
    brunt_physics_destroy(job->debris.physics); // Its memory makes room for the result.
    job->debris.physics = NULL;
    store_result(job, arena);
}

brunt_smashed *brunt_smash(const brunt_fractured *fractured, const brunt_physics_backend *backend,
                           const brunt_smash_def *def, brunt_error *error) {
    smash_job job = {fractured, backend, brunt_smash_def_default()};
    if (!br_check_given(fractured, "fractured model", error) || !br_read_def(&job.def, def, "brunt_smash_def", error) ||
        !check_def(&job.def, error))
        return NULL;
    bool finished = br_run_job(&job.def.allocator, NULL, run_smash, &job, error);
    brunt_physics_destroy(job.debris.physics);
    return finished ? &job.result->public : NULL;
}

void brunt_smashed_destroy(brunt_smashed *smashed) {
    if (!smashed)
        return;
    br_close_owner(&((stored_smash *)smashed)->arena);
}

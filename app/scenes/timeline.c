// Keyed values, and the frames that includes put things in.
#include "scenes/scene.h"

static versors to_versor(brunt_quat q) {
    return (versors){{q.x, q.y, q.z, q.w}};
}

brunt_pose combine(brunt_pose a, brunt_pose b) {
    versors q = glms_quat_mul(to_versor(a.rotation), to_versor(b.rotation));
    return (brunt_pose){
        from_glm(glms_vec3_add(glms_quat_rotatev(to_versor(a.rotation), to_glm(b.position)), to_glm(a.position))),
        {q.x, q.y, q.z, q.w}};
}

brunt_pose inverse_of(brunt_pose pose) {
    brunt_quat back = {-pose.rotation.x, -pose.rotation.y, -pose.rotation.z, pose.rotation.w};
    return combine((brunt_pose){.rotation = back},
                   (brunt_pose){from_glm(glms_vec3_negate(to_glm(pose.position))), {0, 0, 0, 1}});
}

brunt_vec3 direction_of(const entry *e, brunt_vec3 direction) {
    return from_glm(glms_quat_rotatev(to_versor(e->frame.rotation), to_glm(direction)));
}

brunt_vec3 point_of(const entry *e, brunt_vec3 point) {
    return from_glm(glms_vec3_add(to_glm(direction_of(e, point)), to_glm(e->frame.position)));
}

brunt_pose pose_of(const entry *e, const keyable *values) {
    brunt_vec3 turn = values->rotation;
    versors q = glms_quat_mul(glms_quat(turn.z, 0, 0, 1),
                              glms_quat_mul(glms_quat(turn.y, 0, 1, 0), glms_quat(turn.x, 1, 0, 0)));
    return combine(e->frame, (brunt_pose){values->position, {q.x, q.y, q.z, q.w}});
}

static float progress_of(const entry *change, double time) {
    float t = change->duration > 0 ? glm_clamp_zo((float)(time - change->at) / change->duration) : 1;
    switch (change->ease) {
    case EASE_SMOOTH:
        return t * t * (3 - 2 * t);
    case EASE_IN:
        return t * t;
    case EASE_OUT:
        return t * (2 - t);
    default:
        return t;
    }
}

float share_of_rest(const entry *change, double from, double to) {
    float before = progress_of(change, from), after = progress_of(change, to);
    return before >= 1 ? 0 : after >= 1 ? 1 : (after - before) / (1 - before);
}

enum { KEYABLE_FLOATS = sizeof(keyable) / sizeof(float) };
_Static_assert(KEYABLE_FLOATS <= 32, "A key has a bit for each.");

void link_key(entry *change) {
    entry *subject = change->about;
    for (const key *k = KEYS; k->name; k++) {
        size_t offset = k->offset - offsetof(entry, values);
        if (change->given[k - KEYS] && offset < sizeof(keyable))
            change->keyed |= (k->kind == KEY_VECTOR ? 7u : 1u) << offset / sizeof(float);
    }
    entry *before = subject->last_key && subject->last_key->at <= change->at ? subject->last_key : subject;
    while (before->next_key && before->next_key->at <= change->at)
        before = before->next_key;
    change->next_key = before->next_key;
    before->next_key = change;
    subject->last_key = change->next_key ? subject->last_key : change;
}

keyable values_at(const entry *e, double time) {
    keyable values = e->values;
    float *now = (void *)&values;
    for (const entry *change = e->next_key; change && change->at <= time; change = change->next_key) {
        const float *then = (const void *)&change->values, share = progress_of(change, time);
        for (uint32_t i = 0; i < KEYABLE_FLOATS; i++)
            if (change->keyed >> i & 1)
                now[i] = share < 1 ? glm_lerp(now[i], then[i], share) : then[i];
    }
    return values;
}

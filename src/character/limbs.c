// Chooses the bones that become bodies. The trunk, the head and tails lie on the middle, and limbs leave it.
#include "character/anatomy.h"

#include <stdio.h>

enum { MOST_LIMBS = 8, LONGEST_CHAIN = 64, TAIL_BODIES = 3 };

// Of its size.
#define LEAST_BRANCH 0.1
#define LEAST_LIMB 0.16
#define OFF_MIDDLE 0.02
#define LEAST_SEGMENT 0.055
#define LONG_NECK 0.12
#define GROUNDED 0.12

#define LEAST_SHARE 0.006 // Of the skin.

// Bones in a row, and then the place where their flesh ends.
typedef struct chain {
    uint32_t bones[LONGEST_CHAIN], count;
    br_vec points[LONGEST_CHAIN + 1];
} chain;

typedef struct body_plan {
    uint32_t limbs[MOST_LIMBS], limb_count, tails[MOST_LIMBS], tail_count, head;
} body_plan;

static const char *name_of(const br_anatomy *a, uint32_t bone) {
    return a->f->skin->bones[bone].name;
}

static double reach_of(const br_anatomy *a, uint32_t bone) {
    br_bounds box = a->whole[bone].box;
    br_vec low = br_abs(br_sub(box.min, br_bone_origin(a, bone))),
           high = br_abs(br_sub(box.max, br_bone_origin(a, bone)));
    return a->whole[bone].area > 0
               ? br_length((br_vec){br_max(low.x, high.x), br_max(low.y, high.y), br_max(low.z, high.z)})
               : 0;
}

static bool is_branch(const br_anatomy *a, uint32_t bone) {
    return a->whole[bone].area > LEAST_SHARE * a->whole[a->root].area && reach_of(a, bone) > LEAST_BRANCH * a->size;
}

static bool is_grounded(const br_anatomy *a, uint32_t bone) {
    return a->whole[bone].box.min.y < a->floor + GROUNDED * br_bounds_size(a->whole[a->root].box).y;
}

// It ends where the flesh divides evenly, as at fingers.
static chain chain_from(const br_anatomy *a, uint32_t bone) {
    const double greater_part = 0.55;
    chain c = {.count = 0};
    for (uint32_t next = bone; next != BRUNT_NONE && c.count < LONGEST_CHAIN;) {
        c.points[c.count] = br_bone_origin(a, next);
        c.bones[c.count++] = bone = next;
        next = BRUNT_NONE;
        double beyond = a->whole[bone].area - a->own[bone].area;
        for (uint32_t i = 0; i < a->count; i++)
            if (a->parents[i] == bone && a->whole[i].area > br_max(greater_part * beyond, 0))
                next = i;
    }
    c.points[c.count] = br_lerp(c.points[c.count - 1], br_flesh_center(a->whole[bone]), 1.8);
    return c;
}

static double length_of(const chain *c, uint32_t from, uint32_t to) {
    double length = 0;
    for (uint32_t i = from; i < to; i++)
        length += br_length(br_sub(c->points[i + 1], c->points[i]));
    return length;
}

// Heads are high, and say so.
static double headness(const br_anatomy *a, uint32_t bone) {
    return br_flesh_center(a->whole[bone]).y +
           a->size * (br_mentions(name_of(a, bone), "head|neck") - br_mentions(name_of(a, bone), "tail")) / 4;
}

// Returns the end of the middle branch that is most like a head. The others become tails.
static uint32_t explore(const br_anatomy *a, uint32_t bone, body_plan *plan, uint32_t depth) {
    uint32_t best = bone, best_branch = BRUNT_NONE;
    for (uint32_t i = 0; i < a->count && depth < LONGEST_CHAIN; i++) {
        if (a->parents[i] != bone || !is_branch(a, i))
            continue;
        if (fabs(br_aside(a, br_flesh_center(a->whole[i]))) > OFF_MIDDLE * a->size &&
            a->whole[i].area < 0.3 * a->whole[a->root].area) {
            if (reach_of(a, i) > LEAST_LIMB * a->size && plan->limb_count < MOST_LIMBS)
                plan->limbs[plan->limb_count++] = i;
            continue;
        }
        uint32_t limbs = plan->limb_count, end = explore(a, i, plan, depth + 1),
                 loser = plan->limb_count > limbs ? BRUNT_NONE : i;
        if (best_branch == BRUNT_NONE || headness(a, end) > headness(a, best)) {
            loser = best == bone ? BRUNT_NONE : best_branch;
            best = end;
            best_branch = i;
        }
        if (loser != BRUNT_NONE && plan->tail_count < MOST_LIMBS)
            plan->tails[plan->tail_count++] = loser;
    }
    return best;
}

static void add_body(br_anatomy *a, uint32_t bone, brunt_role role, const char *name, const char *place) {
    brunt_ragdoll_def *def = a->def;
    if (def->body_count == BRUNT_MAX_RAGDOLL_BODIES ||
        (def->body_count && def->bodies[br_body_over(a, bone)].bone == bone))
        return;
    brunt_ragdoll_body *body = &def->bodies[def->body_count];
    *body = (brunt_ragdoll_body){
        .role = role, .bone = bone, .parent = def->body_count ? br_body_over(a, bone) : BRUNT_NONE};
    (void)snprintf(body->name, sizeof body->name, "%s%s", name, place);
    def->body_count++;
}

static bool carries(const br_anatomy *a, uint32_t bone, uint32_t other) {
    while (other != BRUNT_NONE && other != bone)
        other = a->parents[other];
    return other == bone;
}

static double apart(const br_anatomy *a, uint32_t bone, uint32_t other) {
    return br_length(br_sub(br_bone_origin(a, bone), br_bone_origin(a, other))) / a->size;
}

// The chest is the last bone towards the head that bears a limb, and the head the one with most skin past that.
static void add_trunk(br_anatomy *a, body_plan *plan, uint32_t end) {
    uint32_t chest = a->root, neck = end, spine = BRUNT_NONE;
    for (uint32_t bone = end; bone != a->root && chest == a->root; bone = a->parents[bone]) {
        neck = bone;
        for (uint32_t i = 0; i < plan->limb_count; i++)
            chest = a->parents[plan->limbs[i]] == a->parents[bone] ? a->parents[bone] : chest;
    }
    plan->head = neck;
    for (uint32_t i = 0; i < a->count; i++)
        plan->head = carries(a, neck, i) && (carries(a, i, end) || carries(a, end, i)) &&
                             a->own[i].area > a->own[plan->head].area
                         ? i
                         : plan->head;
    double room = LEAST_SEGMENT;
    for (uint32_t bone = chest; bone != a->root; bone = a->parents[bone]) {
        spine = br_min(apart(a, bone, a->root), apart(a, bone, chest)) > room ? bone : spine;
        room = br_max(room, br_min(apart(a, bone, a->root), apart(a, bone, chest)));
    }
    add_body(a, a->root, BRUNT_ROLE_PELVIS, "pelvis", "");
    if (spine != BRUNT_NONE)
        add_body(a, spine, BRUNT_ROLE_SPINE, "spine", "");
    add_body(a, chest, BRUNT_ROLE_CHEST, "chest", "");
    if (apart(a, neck, plan->head) > LONG_NECK)
        add_body(a, neck, BRUNT_ROLE_NECK, "neck", "");
    add_body(a, plan->head, BRUNT_ROLE_HEAD, "head", "");
}

// The bone whose distance along a chain is nearest to one that is wanted, or 0 if none is within `slack`. Of those
// that are about there, the first with a fitting name wins.
static uint32_t bone_near(const br_anatomy *a, const chain *c, uint32_t first, uint32_t end, double wanted,
                          double slack, const char *words) {
    uint32_t best = 0;
    double least = slack;
    for (uint32_t i = first + 1; i < end; i++) {
        double off = fabs(length_of(c, first, i) - wanted);
        if (off < 1.5 * slack && br_mentions(name_of(a, c->bones[i]), words))
            return i;
        best = off < least ? i : best;
        least = br_min(off, least);
    }
    return best;
}

// A collar bone or a hip bone starts near the middle, and is shorter than the limb's first true bone.
static uint32_t past_girdle(const br_anatomy *a, const chain *c) {
    uint32_t first = 0;
    while (first + 3 <= c->count &&
           (length_of(c, first, first + 1) < br_max(LEAST_SEGMENT * a->size, length_of(c, first + 1, first + 2)) / 3 ||
            (br_mentions(name_of(a, c->bones[first + 1]), "upper") &&
             !br_mentions(name_of(a, c->bones[first]), "upper")) ||
            (fabs(br_aside(a, c->points[first])) < 0.6 * fabs(br_aside(a, c->points[first + 1])) &&
             (length_of(c, first, first + 1) < 0.72 * length_of(c, first + 1, first + 2) ||
              br_mentions(name_of(a, c->bones[first]), "clav|collar")))))
        first++;
    return first;
}

static void add_set(brunt_ragdoll_def *def, const char *name, const char *place, uint32_t bodies) {
    if (!bodies || def->set_count == BRUNT_MAX_SETS)
        return;
    def->sets[def->set_count].bodies = bodies;
    (void)snprintf(def->sets[def->set_count++].name, BRUNT_NAME_SIZE, "%s%s", name, place);
}

static void add_limb(br_anatomy *a, uint32_t bone, bool is_leg, uint32_t *counts) {
    static const char *const NAMES[2][4] = {{"upper arm", "forearm", "hand", "arm"}, {"thigh", "shank", "foot", "leg"}};
    chain c = chain_from(a, bone);
    uint32_t first = past_girdle(a, &c), before = a->def->body_count;
    double length = length_of(&c, first, c.count);
    uint32_t end = bone_near(a, &c, first, c.count, 0.74 * length, 0.2 * length, "hand|wrist|foot|ankle|paw");
    double span = end ? length_of(&c, first, end) : length;
    uint32_t middle =
        bone_near(a, &c, first, end ? end : c.count, span / 2, 0.32 * span, "fore|lower|calf|shin|knee|elbow");
    bool is_left = br_aside(a, br_flesh_center(a->whole[bone])) > 0;
    char place[BRUNT_NAME_SIZE / 2];
    if (counts[2 * is_leg + is_left]++)
        (void)snprintf(place, sizeof place, " %s %u", is_left ? "left" : "right", counts[2 * is_leg + is_left]);
    else
        (void)snprintf(place, sizeof place, " %s", is_left ? "left" : "right");
    const uint32_t places[3] = {first, middle ? middle : end, middle ? end : 0};
    for (uint32_t i = 0; i < 3 && (!i || places[i]); i++)
        add_body(a, c.bones[places[i]], (is_leg ? BRUNT_ROLE_THIGH : BRUNT_ROLE_UPPER_ARM) + i, NAMES[is_leg][i],
                 place);
    add_set(a->def, NAMES[is_leg][3], place, (uint32_t)(((uint64_t)1 << a->def->body_count) - ((uint64_t)1 << before)));
}

static void add_tail(br_anatomy *a, uint32_t bone, uint32_t *number) {
    chain c = chain_from(a, bone);
    double length = length_of(&c, 0, c.count), spacing = br_max(length / (TAIL_BODIES + 1), LEAST_SEGMENT * a->size),
           last = -INFINITY;
    for (uint32_t i = 0, added = 0; length > LEAST_LIMB * a->size && i < c.count && added < TAIL_BODIES; i++) {
        char place[BRUNT_NAME_SIZE / 2];
        if (length_of(&c, 0, i) - last < spacing || length_of(&c, i, c.count) < spacing / 2)
            continue;
        (void)snprintf(place, sizeof place, " %u", ++*number);
        add_body(a, c.bones[i], BRUNT_ROLE_TAIL, "tail", place);
        last = length_of(&c, 0, i);
        added++;
    }
}

// A quadruped's head is ahead of its hips, and a biped's toes are ahead of its ankles.
static void choose_forward(br_anatomy *a, const body_plan *plan) {
    br_vec along = {a->side.z, 0, a->side.x};
    double vote = 0.004 * a->size;
    for (uint32_t i = 0; i < plan->limb_count; i++) {
        chain c = chain_from(a, plan->limbs[i]);
        a->legs += is_grounded(a, plan->limbs[i]);
        vote += is_grounded(a, plan->limbs[i])
                    ? br_dot(br_sub(c.points[c.count], c.points[c.count - (c.count > 1 ? 2 : 1)]), along)
                    : 0;
    }
    a->arms = plan->limb_count - a->legs;
    vote =
        a->legs > 2 ? br_dot(br_sub(br_bone_origin(a, plan->head), br_flesh_center(a->whole[a->root])), along) : vote;
    br_vec forward = br_scale(along, vote < 0 ? -1 : 1), left = br_cross((br_vec){0, 1, 0}, forward);
    a->def->forward = br_narrow(br_add(forward, br_splat(0)));
    a->middle *= br_dot(left, a->side);
    a->side = left;
}

static void add_sets(brunt_ragdoll_def *def) {
    static const struct {
        const char *name;
        brunt_role first, last;
    } SETS[] = {{"trunk", BRUNT_ROLE_PELVIS, BRUNT_ROLE_CHEST},   {"tail", BRUNT_ROLE_TAIL, BRUNT_ROLE_TAIL},
                {"arms", BRUNT_ROLE_UPPER_ARM, BRUNT_ROLE_HAND},  {"hands", BRUNT_ROLE_HAND, BRUNT_ROLE_HAND},
                {"legs", BRUNT_ROLE_THIGH, BRUNT_ROLE_FOOT},      {"feet", BRUNT_ROLE_FOOT, BRUNT_ROLE_FOOT},
                {"upper body", BRUNT_ROLE_SPINE, BRUNT_ROLE_HAND}};
    for (size_t k = 0; k < BR_COUNT_OF(SETS); k++) {
        uint32_t bodies = 0;
        for (uint32_t i = 0; i < def->body_count; i++)
            bodies |= (uint32_t)(def->bodies[i].role >= SETS[k].first && def->bodies[i].role <= SETS[k].last) << i;
        add_set(def, SETS[k].name, "", bodies);
    }
}

void br_find_limbs(br_anatomy *a) {
    body_plan plan = {.limb_count = 0};
    uint32_t counts[4] = {0}, tails = 0;
    add_trunk(a, &plan, explore(a, a->root, &plan, 0));
    choose_forward(a, &plan);
    for (uint32_t i = 0; i < plan.limb_count; i++) {
        br_vec ahead = br_sub(br_bone_origin(a, plan.limbs[i]), br_flesh_center(a->whole[a->root]));
        bool is_foreleg = a->legs > 2 && !a->arms && br_dot(ahead, br_widen(a->def->forward)) > 0;
        if (!carries(a, plan.head, plan.limbs[i]) || plan.head == a->root)
            add_limb(a, plan.limbs[i], is_grounded(a, plan.limbs[i]) && !is_foreleg, counts);
    }
    for (uint32_t i = 0; i < plan.tail_count; i++) {
        bool is_hips = false;
        for (uint32_t k = 0; k < plan.limb_count; k++)
            is_hips |= carries(a, plan.tails[i], plan.limbs[k]);
        if (!is_hips && !carries(a, plan.head, plan.tails[i]))
            add_tail(a, plan.tails[i], &tails);
    }
    add_sets(a->def);
}

// From events to cues.
#include "effects/effects.h"

#define LEAST_SCALE 0.15 // Of a rule's, that an event's size can bring it to.
#define MOST_SCALE 4.0

enum { ANY = -1 };

static const struct {
    brunt_event_kind kind;
    int material;
    const char *effect;
    float least_energy, full_energy, usual_size;
} STANDARD[] = {{BRUNT_EVENT_BREAK, ANY, "rubble", 0, 0, 1},
                {BRUNT_EVENT_BREAK, BRUNT_MATTER_WOOD, "splinters", 0, 0, 1},
                {BRUNT_EVENT_BREAK, BRUNT_MATTER_GLASS, "glitter"},
                {BRUNT_EVENT_BREAK, BRUNT_MATTER_METAL, "ricochet"},
                {BRUNT_EVENT_IMPACT, ANY, "dust", 200, 8000, 1},
                {BRUNT_EVENT_IMPACT, BRUNT_MATTER_GLASS, ""},
                {BRUNT_EVENT_IMPACT, BRUNT_MATTER_METAL, "crunch", 1500, 60000},
                {BRUNT_EVENT_IMPACT, BRUNT_MATTER_FLESH, ""},
                {BRUNT_EVENT_WOUND, ANY, "blood", 1},
                {BRUNT_EVENT_SHOT, ANY, "squib"},
                {BRUNT_EVENT_SHOT, BRUNT_MATTER_WOOD, "splinters"},
                {BRUNT_EVENT_SHOT, BRUNT_MATTER_GLASS, "glitter"},
                {BRUNT_EVENT_SHOT, BRUNT_MATTER_METAL, "ricochet"},
                {BRUNT_EVENT_SHOT, BRUNT_MATTER_FLESH, ""}, // Its wound bleeds.
                {BRUNT_EVENT_SCRAPE, ANY, "sparks", 1, 150},
                {BRUNT_EVENT_SHATTER, ANY, "glitter"},
                {BRUNT_EVENT_PUNCTURE, ANY, "crunch"},
                {BRUNT_EVENT_FADE, ANY, "veil", 0, 0, 5},
                {BRUNT_EVENT_SKID, ANY, "skid", 500, 2000},
                {BRUNT_EVENT_BLAST, ANY, "explosion", 0, 0, BR_USUAL_BLAST}};

static const brunt_vec3 DUSTS[BRUNT_MATTERS] = {{0.58f, 0.53f, 0.45f}, {0.62f, 0.57f, 0.49f}, {0.5f, 0.3f, 0.21f},
                                                {0.55f, 0.4f, 0.23f},  {0.7f, 0.85f, 0.85f},  {0.58f, 0.53f, 0.44f},
                                                {0.75f, 0.72f, 0.68f}, {0.35f, 0.34f, 0.33f}, {0.25f, 0.01f, 0.01f}};

brunt_rule brunt_rule_make(brunt_event_kind kind, const char *effect) {
    brunt_rule rule = {sizeof rule, kind, BRUNT_NONE, .scale = 1};
    br_copy_name(rule.effect, effect);
    return rule;
}

static void reserve_rule(void *context) {
    brunt_effects *effects = context;
    BR_RESERVE(&effects->arena, effects->rules, 1);
}

void br_forget_rule(brunt_effects *effects, const brunt_rule *rule) {
    for (uint32_t i = effects->rules.count; i-- > 0;) {
        const brunt_rule *own = &effects->rules.at[i];
        if (own->kind == rule->kind && own->material == rule->material && own->tag == rule->tag)
            effects->rules.at[i] = effects->rules.at[--effects->rules.count];
    }
}

bool brunt_effects_set_rule(brunt_effects *effects, const brunt_rule *rule, brunt_error *error) {
    brunt_rule full = brunt_rule_make(BRUNT_EVENT_BREAK, NULL);
    if (!br_check_given(effects, "set of effects", error) || !br_check_given(rule, "rule", error) ||
        !br_read_def(&full, rule, "brunt_rule", error) || !br_check_name(full.effect, "rule's effect", error) ||
        !br_check_range(full.kind, 0, BRUNT_EVENT_KINDS - 1, "rule's kind", error) ||
        !br_check_range(full.least_energy, 0, BRUNT_UNLIMITED, "rule's least_energy", error) ||
        !br_check_range(full.full_energy, 0, BRUNT_UNLIMITED, "rule's full_energy", error) ||
        !br_check_range(full.scale, 1e-3, 1e3, "rule's scale", error) ||
        !br_check_range(full.usual_size, 0, BRUNT_PHYSICS_RANGE, "rule's usual_size", error) ||
        (*full.effect && !br_find_effect(effects, full.effect, error)) ||
        !br_try(&effects->arena, reserve_rule, effects, error))
        return false;
    br_forget_rule(effects, &full);
    effects->rules.at[effects->rules.count++] = full;
    return true;
}

bool brunt_effects_set_tint(brunt_effects *effects, uint32_t material, brunt_vec3 tint, brunt_error *error) {
    if (!br_check_given(effects, "set of effects", error) || !br_check_vector(tint, "tint", error) ||
        !br_check_range(material, 0, BR_TINTS - 1, "tinted material", error))
        return false;
    effects->tints[material] = tint;
    return br_succeed(error);
}

bool br_add_standard(brunt_effects *effects, brunt_error *error) {
    brunt_emitter emitters[BRUNT_MAX_EMITTERS];
    const char *name;
    for (uint32_t i = 0; (name = brunt_standard_effect_name(i)); i++)
        if (!brunt_effects_define(effects, name, emitters, brunt_standard_effect(name, emitters), error))
            return false;
    for (size_t i = 0; i < BR_COUNT_OF(STANDARD); i++) {
        brunt_rule rule = brunt_rule_make(STANDARD[i].kind, STANDARD[i].effect);
        rule.material = (uint32_t)STANDARD[i].material;
        rule.least_energy = STANDARD[i].least_energy;
        rule.full_energy = STANDARD[i].full_energy;
        rule.usual_size = STANDARD[i].usual_size;
        if (!brunt_effects_set_rule(effects, &rule, error))
            return false;
    }
    for (int i = 0; i < BR_TINTS; i++)
        effects->tints[i] = DUSTS[i < BRUNT_MATTERS ? i : 0];
    return true;
}

// The surface that was met knows better than its owner: a car has glass.
static uint32_t material_of(const brunt_event *event) {
    return event->substance == BRUNT_SUBSTANCE_METAL      ? BRUNT_MATTER_METAL
           : event->substance >= BRUNT_SUBSTANCE_TEMPERED ? BRUNT_MATTER_GLASS
                                                          : event->material;
}

static const brunt_rule *rule_for(const brunt_effects *effects, const brunt_event *event) {
    const brunt_rule *best = NULL;
    int best_score = -1;
    for (uint32_t i = 0; i < effects->rules.count; i++) {
        const brunt_rule *rule = &effects->rules.at[i];
        int score = 2 * (rule->tag != 0) + (rule->material != BRUNT_NONE);
        if (rule->kind == event->kind && (!rule->tag || rule->tag == event->tag) &&
            (rule->material == BRUNT_NONE || rule->material == material_of(event)) && score > best_score) {
            best = rule;
            best_score = score;
        }
    }
    return best;
}

// 1 until its first emitter is a third full, with what its cues have yet to bear.
static double room_in(const brunt_effects *effects, const br_effect *effect) {
    const br_pool *pool = effect->pools[0];
    double taken = pool->shown.count;
    for (uint32_t i = 0; i < effects->stats.sources; i++) {
        const br_source *source = &effects->sources[effects->slots[i]];
        taken += source->effect == effect && source->age <= 0 ? source->cue.amount * pool->emitter.burst : 0;
    }
    double free = br_clamp(1.5 * (1 - taken / pool->emitter.capacity), 0, 1);
    return free * free;
}

bool brunt_effects_answer(brunt_effects *effects, const brunt_event *event, brunt_error *error) {
    if (!br_check_given(effects, "set of effects", error) || !br_check_given(event, "event", error))
        return false;
    const brunt_rule *rule = rule_for(effects, event);
    if (!rule || !*rule->effect || event->energy < rule->least_energy)
        return br_succeed(error);
    brunt_cue cue = brunt_cue_make(rule->effect, event->position);
    cue.direction = event->normal;
    cue.velocity = event->velocity;
    cue.tint = effects->tints[material_of(event) < BR_TINTS ? material_of(event) : 0];
    cue.scale = rule->scale;
    if (rule->usual_size > 0 && event->size > 0)
        cue.scale *= (float)br_clamp(event->size / rule->usual_size, LEAST_SCALE, MOST_SCALE);
    cue.amount = (float)room_in(effects, br_find_effect(effects, rule->effect, NULL));
    if (event->energy < rule->full_energy)
        cue.amount *= sqrtf(event->energy / rule->full_energy);
    return cue.amount == 0 ? br_succeed(error) : brunt_effects_start(effects, &cue, NULL, error);
}

// Hinges, masses and strengths for the parts that were found, and the triggers that free them.
#include "vehicle/guess/survey.h"

#include <stdio.h>
#include <string.h>

#define DEGREE (BR_PI / 180)
#define ROTOR_STRIKE 0.05f // m of crush anywhere, at which rotors are taken to have struck too

typedef struct fitting {
    br_survey *v;
    br_bounds bounds[BRUNT_MAX_CAR_PARTS];
    bool is_welded[BRUNT_MAX_CAR_PARTS]; // It shares a shell with the body, and would leave a hole.
} fitting;

static const struct {
    const char *plural;
    double mass;      // kg
    double strength;  // N
    double swing;     // degrees
    double weakening; // m
} KINDS[BRUNT_PART_ROTOR + 1] = {[BRUNT_PART_DOOR] = {"doors", 22, 30e3, 65, 1.2},
                                 [BRUNT_PART_BONNET] = {"bonnet", 14, 20e3, 75, 2.5},
                                 [BRUNT_PART_BOOT] = {"boot", 14, 20e3, 75, 1.5},
                                 [BRUNT_PART_BUMPER] = {"bumpers", 9, 7e3, 30, 0.62},
                                 [BRUNT_PART_MIRROR] = {"mirrors", 1, 350, 80, 0.5},
                                 [BRUNT_PART_LAMP] = {"lamps", 1.5},
                                 [BRUNT_PART_GRILLE] = {"grille", 2}};

static void measure_parts(fitting *f) {
    const br_survey *v = f->v;
    for (uint32_t i = 0; i < v->def->part_count; i++)
        f->bounds[i] = br_bounds_empty();
    for (uint32_t shell = 0; shell < v->shell_count; shell++) {
        const uint32_t *triangles = br_group_items(v->shells, shell), count = br_group_size(v->shells, shell);
        bool is_shared = false;
        for (uint32_t i = 0; i < count; i++)
            is_shared |= v->parts[triangles[i]] != v->parts[triangles[0]];
        for (uint32_t i = 0; i < 3 * count; i++) {
            uint32_t part = v->parts[triangles[i / 3]];
            f->is_welded[part] |= is_shared && v->def->parts[part].kind == BRUNT_PART_LAMP;
            f->bounds[part] =
                br_bounds_add(f->bounds[part], br_corner(&v->s, &v->s.triangles.at[triangles[i / 3]], (int)(i % 3)));
        }
    }
}

// A hatch hangs from the top of its window.
static br_bounds with_glass(const fitting *f, uint32_t part) {
    br_bounds bounds = f->bounds[part];
    for (uint32_t i = part; i < f->v->def->part_count && f->v->def->parts[part].kind == BRUNT_PART_BOOT; i++)
        if (f->v->def->parts[i].parent == part && f->v->def->parts[i].kind == BRUNT_PART_GLASS)
            bounds = br_bounds_join(bounds, f->bounds[i]);
    return bounds;
}

static void place_hinge(const br_survey *v, brunt_car_part *part, br_bounds box) {
    br_vec hinge = br_bounds_center(box), size = br_bounds_size(box), axis = {1, 0, 0};
    double side = hinge.x > 0 ? 1 : -1, outer = side > 0 ? box.max.x : box.min.x;
    if (part->kind == BRUNT_PART_DOOR) {
        hinge = (br_vec){outer - side * br_min(size.x / 4, 0.05), hinge.y, box.max.z};
        axis = (br_vec){0, -side, 0};
    } else if (part->kind == BRUNT_PART_MIRROR) {
        hinge.x = outer - side * size.x;
        axis = (br_vec){0, 0, -side};
    } else if (part->kind == BRUNT_PART_BONNET) {
        hinge = (br_vec){0, box.max.y, box.min.z};
        axis.x = -1;
    } else if (part->kind == BRUNT_PART_BOOT) {
        bool is_tailgate = size.y > 2 * size.z && box.max.y < 1.2 * v->belt;
        hinge = (br_vec){0, is_tailgate ? box.min.y : box.max.y, box.max.z};
        axis.x = is_tailgate ? -1 : 1;
    }
    part->hinge = br_narrow(hinge);
    part->axis = br_narrow(axis);
}

static uint32_t sensor_by(const brunt_vehicle_def *def, brunt_face face, br_vec point) {
    uint32_t nearest = 0;
    double least = INFINITY;
    for (uint32_t i = 0; i < def->sensor_count; i++) {
        br_vec middle = br_bounds_center(br_bounds_of(def->sensors[i].patch));
        double distance = fabs(br_component(br_sub(middle, point), br_across_axis(face)));
        if (def->sensors[i].face == face && distance < least) {
            least = distance;
            nearest = i;
        }
    }
    return nearest;
}

static void add_trigger(brunt_vehicle_def *def, brunt_trigger trigger, uint32_t part) {
    trigger.part_count = part != 0;
    trigger.parts[0] = part;
    if (def->trigger_count < BRUNT_MAX_TRIGGERS)
        def->triggers[def->trigger_count++] = trigger;
}

// `depth` is a share of the sensor's travel.
static void on_crush(brunt_vehicle_def *def, brunt_action action, uint32_t part, uint32_t sensor, double depth,
                     float chance) {
    add_trigger(def,
                (brunt_trigger){action, sensor, (float)(depth * def->sensors[sensor].slider.travel), .chance = chance},
                part);
}

static void on_roll(brunt_vehicle_def *def, brunt_action action, uint32_t part, double degrees, float chance) {
    add_trigger(def, (brunt_trigger){action, BRUNT_NONE, .rotation = (float)(degrees * DEGREE), .chance = chance},
                part);
}

static void add_crash_triggers(brunt_vehicle_def *def, uint32_t part, br_bounds box) {
    br_vec at = br_bounds_center(box), size = br_bounds_size(box);
    brunt_face end = at.z > 0 ? BRUNT_FACE_FRONT : BRUNT_FACE_REAR,
               side = at.x > 0 ? BRUNT_FACE_LEFT : BRUNT_FACE_RIGHT;
    uint32_t ahead = sensor_by(def, end, at), beside = sensor_by(def, side, at);
    switch (def->parts[part].kind) {
    case BRUNT_PART_DOOR:
        on_crush(def, BRUNT_ACTION_ENABLE, part, size.x > size.z ? ahead : beside, size.x > size.z ? 0.2 : 0.6, 0.5f);
        on_crush(def, BRUNT_ACTION_ENABLE, part, sensor_by(def, BRUNT_FACE_FRONT, at), 0.85, 0.4f);
        on_roll(def, BRUNT_ACTION_ENABLE, part, 150, 0.35f);
        break;
    case BRUNT_PART_BONNET:
    case BRUNT_PART_BOOT:
        on_crush(def, BRUNT_ACTION_ENABLE, part, ahead, 0.35, 0.7f);
        on_roll(def, BRUNT_ACTION_ENABLE, part, 150, 0.5f);
        break;
    case BRUNT_PART_BUMPER:
        on_crush(def, BRUNT_ACTION_ENABLE, part, sensor_by(def, end, box.min), 0.25, 1);
        on_crush(def, BRUNT_ACTION_ENABLE, part, sensor_by(def, end, box.max), 0.25, 1);
        break;
    case BRUNT_PART_MIRROR:
        on_crush(def, BRUNT_ACTION_ENABLE, part, beside, 0.08, 0.9f);
        on_roll(def, BRUNT_ACTION_ENABLE, part, 80, 0.8f);
        break;
    case BRUNT_PART_LAMP:
        on_crush(def, BRUNT_ACTION_SPAWN, part, ahead, 0.2, 0.6f);
        break;
    case BRUNT_PART_GRILLE:
        on_crush(def, BRUNT_ACTION_SHATTER, part, ahead, 0.3, 0.8f);
        break;
    default:
        break;
    }
}

// A handgun takes a mirror, then a lamp, then the boot and the bonnet, and at last stops the car.
static void add_shot_triggers(const fitting *f) {
    static const brunt_part_kind SCRIPT[] = {BRUNT_PART_MIRROR, BRUNT_PART_LAMP, BRUNT_PART_BOOT, BRUNT_PART_BONNET};
    brunt_vehicle_def *def = f->v->def;
    for (uint32_t shot = 0; shot < BR_COUNT_OF(SCRIPT); shot++) {
        uint32_t part = 1;
        while (part < def->part_count && (def->parts[part].kind != SCRIPT[shot] || f->is_welded[part]))
            part++;
        brunt_action action = SCRIPT[shot] == BRUNT_PART_LAMP ? BRUNT_ACTION_SPAWN : BRUNT_ACTION_ENABLE;
        if (part < def->part_count)
            add_trigger(def, (brunt_trigger){action, BRUNT_NONE, .shots = shot + 1, .chance = 1}, part);
    }
    add_trigger(def, (brunt_trigger){BRUNT_ACTION_DISABLE, BRUNT_NONE, .shots = BR_COUNT_OF(SCRIPT) + 2, .chance = 1},
                0);
}

static void note_parts(br_survey *v) {
    char list[BR_NOTE_SIZE] = "";
    for (brunt_part_kind kind = BRUNT_PART_DOOR; kind < BRUNT_PART_SHARD; kind++) {
        uint32_t count = 0;
        size_t length = strlen(list);
        for (uint32_t i = 0; i < v->def->part_count; i++)
            count += v->def->parts[i].kind == kind;
        if (count && KINDS[kind].plural)
            (void)snprintf(list + length, sizeof list - length, "%s%s %u", length ? ", " : "", KINDS[kind].plural,
                           count);
    }
    if (*list)
        br_note(v, "Parts: %s.", list);
}

void br_fit_parts(br_survey *v) {
    const uint32_t grille_shards = 5;
    brunt_vehicle_def *def = v->def;
    fitting f = {v};
    measure_parts(&f);
    for (uint32_t i = 0; i < 3; i++)
        on_crush(def, BRUNT_ACTION_DISABLE, 0, i, i == 1 ? 0.35 : 0.5, 1);
    for (brunt_face face = BRUNT_FACE_REAR; face < BRUNT_FACES; face++)
        on_crush(def, BRUNT_ACTION_DISABLE, 0, sensor_by(def, face, br_splat(0)), 0.9, 1);
    on_roll(def, BRUNT_ACTION_DISABLE, 0, 100, 1);
    add_trigger(def, (brunt_trigger){BRUNT_ACTION_HAZARDS, BRUNT_NONE, 0.15f, .chance = 1}, 0);
    for (uint32_t i = 1; i < def->part_count; i++) {
        brunt_car_part *part = &def->parts[i];
        if (part->kind == BRUNT_PART_ROTOR) {
            br_fit_rotor(v, i, f.bounds[i]);
            add_trigger(def, (brunt_trigger){BRUNT_ACTION_SHATTER, BRUNT_NONE, ROTOR_STRIKE, .chance = 1}, i);
            on_roll(def, BRUNT_ACTION_SHATTER, i, 75, 1);
        }
        if (!KINDS[part->kind].plural || !(f.bounds[i].min.x <= f.bounds[i].max.x))
            continue;
        part->mass = (float)KINDS[part->kind].mass;
        part->strength = (float)KINDS[part->kind].strength;
        part->swing = (float)(KINDS[part->kind].swing * DEGREE);
        part->weakening = (float)KINDS[part->kind].weakening;
        part->shards = part->kind == BRUNT_PART_GRILLE ? grille_shards : 0;
        if (part->swing > 0)
            place_hinge(v, part, with_glass(&f, i));
        if (!f.is_welded[i])
            add_crash_triggers(def, i, f.bounds[i]);
    }
    add_shot_triggers(&f);
    note_parts(v);
}

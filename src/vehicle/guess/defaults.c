// Mass, handling, the cabin and the sensors, from the car's size and shape.
#include "vehicle/guess/survey.h"

#include <stdio.h>

#define BULK_DENSITY 125.0 // kg for each m³ of its box
#define AIRFRAME_DENSITY 30.0
#define RPM (BR_PI / 30)

// Of the length: the least that a crumple zone has, and the least that the cabin has.
#define SHORTEST_ZONE 0.2
#define SHORTEST_CABIN 0.22

// Campbell's model of real cars: into a wall, crush = (speed - `harmless`) / `rate`. The sliders that give it have, in
// all, a yield of mass * rate * harmless and a hardening of mass * rate².
static const struct {
    const char *name;
    double harmless; // m/s
    double rate;     // 1/s, for a zone of `zone` metres. A shorter one is stiffer.
    double zone;
    double travel; // Of the zone.
} FACES[BRUNT_FACES] = {{"front", 2.2, 27, 1.2, 0.72},
                        {"rear", 2.0, 26, 0.9, 0.7},
                        {"left", 1.5, 27, 0.5, 0.68},
                        {"right", 1.5, 27, 0.5, 0.68},
                        {"roof", 0.7, 12, 0.45, 0.55}};

static void choose_cabin(br_survey *v) {
    double roof = 0, front = -INFINITY, back = INFINITY, length = v->size.z;
    for (int i = 0; i < BR_PROFILE_STEPS; i++)
        roof = br_max(roof, v->profile[i]);
    for (int i = 0; i < BR_PROFILE_STEPS; i++) {
        double z = v->box.min.z + length * (i + 0.5) / BR_PROFILE_STEPS;
        if (v->profile[i] > v->belt + 0.25 * (roof - v->belt)) {
            front = br_max(front, z);
            back = br_min(back, z);
        }
    }
    double zone = br_min(SHORTEST_ZONE * length, 1.3), side = br_min(0.28 * v->size.x, 0.55);
    front = br_clamp(front, 0.1 * length, length / 2 - zone);
    back = br_clamp(back, zone - length / 2, front - SHORTEST_CABIN * length);
    v->def->cabin = br_box_of((br_bounds){{v->box.min.x + side, 0, back}, {v->box.max.x - side, v->belt, front}});
}

static void add_sensor(br_survey *v, brunt_face face, const char *place, br_bounds patch, double share) {
    brunt_vehicle_def *def = v->def;
    double zone = br_reach_of(v->box, face) - br_reach_of(br_bounds_of(def->cabin), face);
    double rate = FACES[face].rate * br_clamp(sqrt(FACES[face].zone / zone), 1, 1.5), force = share * def->mass * rate;
    brunt_sensor *sensor = &def->sensors[def->sensor_count];
    *sensor = (brunt_sensor){.face = face,
                             .patch = br_box_of(patch),
                             .slider = {BRUNT_PLASTIC_SHRINK, (float)(force * FACES[face].harmless),
                                        (float)(force * rate), (float)(FACES[face].travel * zone)}};
    (void)snprintf(sensor->name, sizeof sensor->name, "%s %s", FACES[face].name, place);
    def->links[def->link_count++] = (brunt_link){def->sensor_count++, face, sensor->patch, 1};
}

static void add_sensors(br_survey *v) {
    static const char *const ACROSS[] = {"right", "middle", "left"}, *const ALONG[] = {"quarter", "door", "wing"};
    br_bounds cabin = br_bounds_of(v->def->cabin);
    for (brunt_face face = BRUNT_FACE_FRONT; face < BRUNT_FACE_ROOF; face++) {
        for (int i = 2; i >= 0; i--) {
            br_bounds patch = v->box;
            bool is_end = face <= BRUNT_FACE_REAR;
            br_vec third = br_axis(br_across_axis(face), (is_end ? v->size.x : v->size.z) / 3);
            patch = (br_bounds){br_add_scaled(patch.min, third, i), br_add_scaled(patch.max, third, i - 2)};
            patch.max.y = v->belt;
            *(face == BRUNT_FACE_FRONT  ? &patch.min.z
              : face == BRUNT_FACE_REAR ? &patch.max.z
              : face == BRUNT_FACE_LEFT ? &patch.min.x
                                        : &patch.max.x) = br_face_sign(face) * br_reach_of(cabin, face);
            add_sensor(v, face, is_end ? ACROSS[i] : ALONG[i], patch, 1 / 3.0);
        }
    }
    double middle = br_bounds_center(cabin).z;
    br_bounds roof = {{v->box.min.x, v->belt, middle}, v->box.max};
    add_sensor(v, BRUNT_FACE_ROOF, "front", roof, 0.5);
    roof.min.z = v->box.min.z;
    roof.max.z = middle;
    add_sensor(v, BRUNT_FACE_ROOF, "rear", roof, 0.5);
}

// A hard blow at the front reaches the roof through the pillars, and kinks it.
static void link_pillars(br_survey *v) {
    const float gain = 0.06f;
    brunt_vehicle_def *def = v->def;
    br_bounds cabin = br_bounds_of(def->cabin);
    for (uint32_t sensor = 0; sensor < 3; sensor += 2) {
        br_bounds patch = br_bounds_of(def->sensors[sensor].patch);
        patch.min.z = patch.max.z = br_bounds_center(cabin).z;
        patch.min.y = v->belt;
        patch.max.y = v->box.max.y;
        def->links[def->link_count++] = (brunt_link){sensor, BRUNT_FACE_ROOF, br_box_of(patch), gain};
    }
}

static void choose_handling(br_survey *v) {
    static const double RATIOS[] = {13.0, 8.0, 5.6, 4.3, 3.4, 2.8}; // For wheels of 0.32 m.
    const double usual_radius = 0.32, usual_mass = 1500;
    brunt_vehicle_def *def = v->def;
    double radius = def->wheels[def->wheel_count - 1].radius, heft = def->mass / usual_mass;
    def->handling = (brunt_handling){.torque = (float)br_round(290 * sqrt(heft * sqrt(heft))),
                                     .idle = (float)(800 * RPM),
                                     .redline = (float)(6500 * RPM),
                                     .gear_count = BR_COUNT_OF(RATIOS),
                                     .shift_time = 0.2f,
                                     .braking = 11,
                                     .grip = 1,
                                     .cornering = 14,
                                     .load_sensitivity = 0.1f,
                                     .travel = (float)br_min(0.35 * radius, 0.14),
                                     .frequency = 1.5f,
                                     .damping = 0.4f,
                                     .anti_roll = 0.5f,
                                     .drag = (float)(0.3 * v->size.x * v->size.y),
                                     .drift_spin = 20,
                                     .assists = true};
    for (size_t i = 0; i < BR_COUNT_OF(RATIOS); i++)
        def->handling.gears[i] = (float)(RATIOS[i] * radius / usual_radius);
    double axles = 0;
    for (uint32_t i = 0; i < def->wheel_count; i++) {
        brunt_wheel *w = &def->wheels[i];
        bool is_front = i < 2;
        w->steer = is_front ? 0.6f : 0;
        w->drive = !v->rotor_count;
        w->brake = is_front ? 2 : 1;
        w->handbrake = !is_front;
        axles += w->center.z / def->wheel_count;
    }
    // Low enough that it slides before it tips, unless something lifts it.
    double height = br_min(0.37 * v->size.y, 0.72 * fabsf(def->wheels[0].center.x));
    def->center = br_narrow((br_vec){0, height, axles + 0.04 * (def->wheels[0].center.z - axles) * 2});
}

void br_choose_defaults(br_survey *v) {
    brunt_vehicle_def *def = v->def;
    def->mass = (float)br_max(
        10 * br_round((v->rotor_count ? AIRFRAME_DENSITY : BULK_DENSITY) * v->size.x * v->size.y * v->size.z / 10), 10);
    def->friction = 0.6f;
    def->protect_cabin = true;
    def->seed = 1;
    def->exterior_levels[0] = 30;
    def->exterior_levels[1] = 90;
    def->interior_levels[0] = 18;
    def->interior_levels[1] = 40;
    choose_cabin(v);
    choose_handling(v);
    add_sensors(v);
    link_pillars(v);
}

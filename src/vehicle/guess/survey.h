// A model as the guess comes to know it. Its surface starts in the model's space, and ends in the car's frame.
#ifndef BR_SURVEY_H
#define BR_SURVEY_H

#include "base/match.h"
#include "base/sort.h"
#include "vehicle/bodywork.h"

enum { BR_PROFILE_STEPS = 40, BR_COLOR_RAYS = 300, BR_MOST_NOTES = 32, BR_NOTE_SIZE = 200, BR_MOST_ROTORS = 4 };

// Some triangles, less those that belong to a part already.
typedef struct br_patch {
    const uint32_t *triangles;
    uint32_t count;
    br_bounds bounds;
    double area;
    br_vec shown; // m², its area as seen along each axis, with both sides counted.
    const char *name;
} br_patch;

typedef struct br_survey {
    br_arena *arena, *keep;
    const brunt_model *model;
    brunt_guess_def hints;
    br_surface s;
    uint32_t *node_of, *shell_of; // For each triangle.
    br_groups nodes, shells;
    uint32_t node_count, shell_count;
    uint8_t *parts; // Likewise.

    brunt_vehicle_def *def;
    bool found_wheels;
    uint32_t rotor_nodes[BR_MOST_ROTORS], rotor_count; // The main one is first.
    const char *notes[BR_MOST_NOTES];
    uint32_t note_count;

    // From br_measure_body.
    br_bvh bvh;
    br_bounds box;
    br_vec size;
    double profile[BR_PROFILE_STEPS]; // m, the height of its top, from the back to the front.
    double belt;                      // m, where the windows begin.
    br_vec colors[BR_COLOR_RAYS];     // sRGB, as it is seen from above and from the side
    uint32_t color_count;
} br_survey;

// survey.c
void br_open_survey(br_survey *v);
void br_note(br_survey *v, const char *format, ...) BR_PRINTF(2, 3);
br_patch br_node_patch(const br_survey *v, uint32_t node);
br_patch br_shell_patch(const br_survey *v, uint32_t shell);
const char *br_node_name(const br_survey *v, uint32_t triangle);
const brunt_material *br_material_of(const br_survey *v, uint32_t triangle);
br_vec br_color_of(const br_survey *v, uint32_t triangle);
// The part of this name, which is added if it is new. 0 if there is no room.
uint32_t br_claim_part(br_survey *v, const char *name, brunt_part_kind kind);
void br_give_triangle(br_survey *v, uint32_t triangle, uint32_t part);
void br_give_patch(br_survey *v, const br_patch *patch, uint32_t part);
// Moves the surface, the wheels and the def's frame alike, as br_move_bodywork does.
void br_reframe(br_survey *v, const br_frame *frame, br_vec origin, double scale);

// discs.c and footprints.c. Each turns the survey upright and along Z, with its wheels on the ground, if it succeeds.
bool br_find_round_wheels(br_survey *v);
void br_find_footprints(br_survey *v);

// rotors.c
// The main one also tells which way is up.
void br_find_rotors(br_survey *v);
br_vec br_rotor_hub(const br_survey *v, uint32_t rotor);
void br_fit_rotor(const br_survey *v, uint32_t index, br_bounds box);

// wheels.c
void br_add_wheel(br_survey *v, br_vec center, double radius, double width, double turn);
// With `merged`, it takes single triangles and not whole shells.
void br_gather_wheels(br_survey *v, bool merged);
// Puts them in order, and names them.
void br_label_wheels(br_survey *v);

// stance.c
void br_ignore_named_extras(br_survey *v);
void br_ignore_extras(br_survey *v);
void br_choose_scale(br_survey *v);
void br_measure_body(br_survey *v);
// Whether the bodywork has next to none of this colour.
bool br_is_rare(const br_survey *v, br_vec color);

// heading.c
void br_choose_heading(br_survey *v);

// panels.c and trim.c
void br_find_panels(br_survey *v);
// Measures the body again, without them.
void br_discount_mirrors(br_survey *v);
void br_find_trim(br_survey *v);

// defaults.c and fittings.c
void br_choose_defaults(br_survey *v);
void br_fit_parts(br_survey *v);

// Its own colour, strong and not the paint's.
static inline bool br_is_red_lamp(const br_survey *v, br_vec c) {
    return c.x > 0.35 && c.y < 0.5 * c.x && c.z < 0.55 * c.x && br_is_rare(v, c);
}

static inline bool br_is_pale_lamp(const br_survey *v, br_vec c) {
    return c.x > 0.85 && c.y > 0.65 && br_is_rare(v, c);
}

static inline const char *br_side_name(double x) {
    return x > 0 ? "left" : "right";
}

static inline const char *br_end_name(double z) {
    return z > 0 ? "front" : "rear";
}

#endif

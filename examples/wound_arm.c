// Wounds a host's own skinned mesh, with no physics and no files. The arm is shot while it is bent, and then
// straightened.
#include <brunt/wounds.h>

#include <stdio.h>

// A strip along X, with its elbow at 0.3 m.
static const float POSITIONS[] = {0,     -0.05f, 0, 0,     0.05f, 0, 0.3f, -0.05f, 0, 0.3f, 0.05f, 0,
                                  0.35f, -0.05f, 0, 0.35f, 0.05f, 0, 0.6f, -0.05f, 0, 0.6f, 0.05f, 0};
static const uint32_t INDICES[] = {0, 2, 1, 1, 2, 3, 2, 4, 3, 3, 4, 5, 4, 6, 5, 5, 6, 7};
static const brunt_influence INFLUENCES[] = {{{0}, {1}}, {{0}, {1}}, {{0}, {1}}, {{0}, {1}},
                                             {{1}, {1}}, {{1}, {1}}, {{1}, {1}}, {{1}, {1}}};
static const brunt_bone BONES[] = {{"upper arm", BRUNT_NONE, {{0, 0, 0}, {0, 0, 0, 1}}, {{0, 0, 0}, {0, 0, 0, 1}}},
                                   {"forearm", 0, {{0.3f, 0, 0}, {0, 0, 0, 1}}, {{0.3f, 0, 0}, {0, 0, 0, 1}}}};

static bool shoot(const brunt_figure *figure, brunt_wounds *wounds, brunt_error *error) {
    // World poses, from the game's own animation.
    const brunt_pose bent[] = {BONES[0].bind, {{0.3f, 0, 0}, {0, 0, 0.7071068f, 0.7071068f}}};
    const brunt_pose straight[] = {BONES[0].bind, BONES[1].bind};
    brunt_trace trace;
    brunt_wound_def def = brunt_wound_def_default();
    if (!brunt_figure_trace(figure, bent, (brunt_vec3){0.3f, 0.2f, 5}, (brunt_vec3){0, 0, -10}, &trace, error))
        return false;
    brunt_wound_aim(&def, &trace.entry, (brunt_vec3){0, -1, 0});
    if (brunt_wounds_add(wounds, &def, 0.0, error) == BRUNT_NONE)
        return false;
    // A game now uploads wounds->texels and wounds->masks, for shaders/wounds.glsl.
    brunt_wounds_update(wounds, 1.0);
    brunt_vec3 now = brunt_figure_place(figure, straight, &trace.entry);
    brunt_cover cover = brunt_wounds_cover(wounds, trace.entry.bone, trace.entry.position, NULL);
    printf("The wound is on the %s, %.2f m along the straight arm. Its blood is %.1f.\n", BONES[trace.entry.bone].name,
           now.x, cover.stains[BRUNT_STAIN_BLOOD]);
    return true;
}

int main(void) {
    const brunt_skin skin = {2, 0, BONES, INFLUENCES};
    const brunt_model arm = {{8, 6, {POSITIONS}, .indices = INDICES}, .skin = &skin};
    brunt_error error;
    brunt_figure *figure = brunt_figure_create(&arm, NULL, &error);
    brunt_wounds *wounds = figure ? brunt_wounds_create(figure, NULL, &error) : NULL;
    bool done = wounds && shoot(figure, wounds, &error);
    if (!done)
        puts(error.message);
    brunt_wounds_destroy(wounds);
    brunt_figure_destroy(figure);
    return !done;
}

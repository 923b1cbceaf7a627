// Plays a script on a Masked VAT and draws it.
#ifndef BR_FILM_H
#define BR_FILM_H

#include "common.h"
#include "script.h"

typedef struct br_film {
    const br_script *script;
    brunt_renderer *renderer;
    const brunt_drawable *drawable;
    brunt_masked_vat *instance;
    uint32_t next_cue;
    double time;

    br_picture scene;        // As last rendered.
    brunt_pose *scene_poses; // Of the pieces in it.
    bool has_scene;
    br_picture picture; // The scene, with a ring where a hit has just landed.
    bool has_ring;
} br_film;

// Close it even after a failure.
bool br_film_open(br_film *film, const br_script *script, const brunt_model *model, int width, int height,
                  brunt_error *error);
void br_film_close(br_film *film);

// Brings `picture` to a time on the game's clock, and tells whether it may have changed. Nothing is rendered if no
// piece has visibly moved.
bool br_film_show(br_film *film, double time, bool *changed, brunt_error *error);

#endif

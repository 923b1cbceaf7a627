// What happens in the preview, and when. Times are on the game's clock, in seconds.
#ifndef BR_SCRIPT_H
#define BR_SCRIPT_H

#include "hits.h"
#include "reel.h"

typedef struct br_script {
    br_survey survey;
    br_shot shot;
    br_hit hits[BR_MOST_HITS];
    uint32_t hit_count;
    double cues[BR_MOST_HITS + 1]; // Each hit's time, and then the collapse's.
    double at_rest;
    bool has_hairlines;
    brunt_hairlines hairlines; // They begin at the first cue.
    br_still stills[BR_STILLS];
} br_script;

// Free it even after a failure.
bool br_script_write(br_script *script, const brunt_vat *vat, brunt_error *error);
void br_script_free(br_script *script);

void br_script_add_hairlines(br_script *script, brunt_hairlines hairlines);

// Makes the Masked VAT call for a cue, from 0 to hit_count.
bool br_script_act(const br_script *script, uint32_t cue, brunt_masked_vat *instance, brunt_error *error);

// How long the film runs, and the game's time at a moment of it. They keep pace, except through a long settling.
double br_script_length(const br_script *script);
double br_script_time(const br_script *script, double film_time);

#endif

#include "settings.h"

#include "brunt/import.h"
#include "brunt/smash.h"
#include "brunt/threads.h"

#include <string.h>

enum {
    MODELS = COMMAND_SMASH | COMMAND_FRACTURE | COMMAND_INFO,
    CUTS = COMMAND_SMASH | COMMAND_FRACTURE,
    SIMULATIONS = COMMAND_SMASH | COMMAND_RUN,
    ALL = MODELS | COMMAND_RUN
};

#define FIELD(name) offsetof(settings, name)

// The words of a choice are in the order of the library's enum.
// clang-format off
const option OPTIONS[] = {
    {"output", "PATH", "Where to write (also -o)", FIELD(output), 0, 0, OPTION_PATH, CUTS | COMMAND_RUN, false},

    {"scale", "FACTOR", "Multiply the model's size", FIELD(scale), 1e-9, 1e9, OPTION_NUMBER, MODELS, true},
    {"up", "auto|y|z|x", "The axis that is up in the file", FIELD(up), 0, 0, OPTION_CHOICE, MODELS, true},
    {"thickness", "LENGTH", "Thickness for sheets, such as 0.02 or 20mm", FIELD(thickness), 1e-7, 1e6, OPTION_LENGTH,
     MODELS, true},
    {"open-shells", "auto|fill|thicken", "Close open shells, or give them a thickness", FIELD(open_shells), 0, 0,
     OPTION_CHOICE, MODELS, true},

    {"pieces", "N", "Cells to cut; islands add pieces", FIELD(pieces), 1, BRUNT_MAX_PIECES, OPTION_COUNT, CUTS, true},
    {"pattern", "uniform", "How the cells are laid out", FIELD(pattern), 0, 0, OPTION_CHOICE, CUTS, true},
    {"density", "KG_PER_M3", "Sets each piece's mass", FIELD(density), 1e-3, 1e6, OPTION_NUMBER, CUTS, true},
    {"crumb-size", "SHARE", "Merge scraps below this share of the mean piece", FIELD(crumb_size), 0, 1, OPTION_NUMBER,
     CUTS, true},
    {"hull-points", "N", "Most points in a collision hull", FIELD(hull_points), 4, BRUNT_MAX_HULL_POINTS, OPTION_COUNT,
     COMMAND_SMASH, true},
    {"interior-color", "R,G,B", "Colour of cut faces: linear 0 to 1, or sRGB as '#a08060'", FIELD(interior_color), 0, 1,
     OPTION_COLOR, CUTS, true},

    {"impact", "X,Y,Z", "Where it is hit, in metres; without it, a blast from within", FIELD(impact), -1e9, 1e9,
     OPTION_POINT, COMMAND_SMASH, true},
    {"force", "FACTOR", "1 suits any size; 0 just lets go", FIELD(force), 0, BRUNT_MAX_FORCE, OPTION_NUMBER,
     COMMAND_SMASH, true},
    {"friction", "FACTOR", "Between pieces, and with the ground", FIELD(friction), 0, 10, OPTION_NUMBER, COMMAND_SMASH,
     true},
    {"life-size", "LENGTH", "How large it seems to be; large things fall slowly", FIELD(life_size), 0.01, 1000,
     OPTION_LENGTH, COMMAND_SMASH, true},
    {"no-pile", NULL, "Let pieces pass through each other, so all end on the ground", FIELD(no_pile), 0, 0, OPTION_FLAG,
     COMMAND_SMASH, true},
    {"fps", "RATE", "Frames per second in the exports", FIELD(frame_rate), 1, BRUNT_MAX_FRAME_RATE, OPTION_NUMBER,
     COMMAND_SMASH, true},
    {"max-duration", "SECONDS", "Stop here even if pieces still move", FIELD(duration), 0.1, BRUNT_MAX_DURATION,
     OPTION_NUMBER, COMMAND_SMASH, true},
    {"vat-encoding", "hdr|normalized|8bit", "Floats, floats from 0 to 1, or PNG", FIELD(vat_encoding), 0, 0,
     OPTION_CHOICE, COMMAND_SMASH, true},

    {"no-preview", NULL, "Skip the GIF and the sheet, which need OpenGL", FIELD(no_preview), 0, 0, OPTION_FLAG, SIMULATIONS, false},
    {"video", "FILE.mp4", "Also write the preview as a film; needs ffmpeg and OpenGL", FIELD(video), 0, 0, OPTION_PATH, SIMULATIONS,
     false},
    {"seed", "N", "Another seed gives another result", FIELD(seed), 0, 0, OPTION_SEED, ALL, true},
    {"threads", "N", "Changes the speed, never the result", FIELD(threads), 1, BRUNT_MAX_THREADS, OPTION_COUNT, ALL, false},
    {"json", NULL, "Print the report as JSON", FIELD(json), 0, 0, OPTION_FLAG, ALL, false},
    {"quiet", NULL, "Print only errors (also -q)", FIELD(quiet), 0, 0, OPTION_FLAG, ALL, false},
    {"help", NULL, "Show this (also -h)", FIELD(help), 0, 0, OPTION_FLAG, ALL, false},
    {0},
};
// clang-format on

settings default_settings(void) {
    brunt_fracture_def fracture = brunt_fracture_def_default();
    brunt_smash_def smash = brunt_smash_def_default();
    return (settings){.seed = fracture.seed,
                      .threads = brunt_processor_count(),
                      .scale = brunt_import_def_default().scale,
                      .thickness = brunt_repair_def_default().thickness,
                      .pieces = fracture.pieces,
                      .hull_points = fracture.hull_points,
                      .density = fracture.density,
                      .crumb_size = fracture.crumb_size,
                      .force = smash.force,
                      .frame_rate = smash.frame_rate,
                      .duration = smash.max_duration,
                      .friction = smash.friction,
                      .life_size = smash.life_size};
}

const option *find_option(const char *name, size_t length) {
    for (const option *o = OPTIONS; o->name; o++) {
        bool same = strlen(o->name) == length;
        for (size_t i = 0; same && i < length; i++)
            same = o->name[i] == (name[i] == '_' ? '-' : name[i]);
        if (same)
            return o;
    }
    return NULL;
}

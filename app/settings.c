#include "settings.h"

#include "physics.h"
#include "vat_output.h"

#include "brunt/clusters.h"
#include "brunt/import.h"
#include "brunt/pyro.h"
#include "brunt/smash.h"
#include "brunt/threads.h"

#include <string.h>

enum {
    MODELS = COMMAND_SMASH | COMMAND_FRACTURE | COMMAND_INFO,
    FILES = MODELS | COMMAND_CRASH | COMMAND_SHOOT | COMMAND_PLAY,
    CUTS = COMMAND_SMASH | COMMAND_FRACTURE,
    SIMULATIONS = COMMAND_SMASH | COMMAND_CRASH | COMMAND_SHOOT | COMMAND_RUN,
    ALL = FILES | COMMAND_RUN | COMMAND_PYRO
};

#define FIELD(name) offsetof(settings, name)
#define IN_STEP(step) CUTS, IF_GIVEN, step
#define IN_PYRO COMMAND_PYRO, NEVER, 0
#define IN_EXPORT COMMAND_SMASH, IF_GIVEN, 0
#define IN_SMASH COMMAND_SMASH, ALWAYS, 0

// The words of a choice are in the order of the library's enum.
// clang-format off
#define HEADING(text) {"", NULL, text, .kind = OPTION_HEADING}
const option OPTIONS[] = {
    HEADING("The model"),
    {"output", "PATH", "Where to write (also -o)", FIELD(output), 0, 0, OPTION_PATH,
     CUTS | SIMULATIONS | COMMAND_PYRO | COMMAND_PLAY, NEVER, 0},
    {"recipe", "FILE.json", "A chain of steps; the options below are its defaults", FIELD(recipe), 0, 0, OPTION_PATH,
     CUTS, IF_GIVEN, 0},
    {"nodes", "NAMES", "Take only these nodes of it, such as 'roof*,door'", FIELD(nodes), 0, 0, OPTION_TEXT, FILES,
     IF_GIVEN, 0},
    {"scale", "FACTOR", "Multiply the model's size", FIELD(scale), 1e-9, 1e9, OPTION_NUMBER, FILES, ALWAYS, 0},
    {"up", "auto|y|z|x", "The axis that is up in the file", FIELD(up), 0, 0, OPTION_CHOICE, FILES, ALWAYS, 0},
    {"forward", "auto|+x|-x|+y|-y|+z|-z", "The way that the car faces in the file", FIELD(forward), 0, 0, OPTION_CHOICE,
     COMMAND_CRASH, NEVER, 0},
    {"thickness", "LENGTH", "Thickness for sheets, such as 0.02 or 20mm", FIELD(thickness), 1e-7, 1e6, OPTION_LENGTH,
     MODELS, ALWAYS, 0},
    {"open-shells", "auto|fill|thicken", "Close open shells, or give them a thickness", FIELD(open_shells), 0, 0,
     OPTION_CHOICE, MODELS, ALWAYS, 0},

    HEADING("The pattern"),
    {"material", "none|concrete|brick|wood|glass|stone|ceramic",
     "Sets the pattern, noise, density, strength and interior", FIELD(material), 0, 0, OPTION_CHOICE,
     IN_STEP(STEP_CUT)},
    {"pieces", "N", "Cells to cut; islands add pieces", FIELD(pieces), 1, BRUNT_MAX_PIECES, OPTION_COUNT,
     CUTS, ALWAYS, STEP_CUT},
    {"pattern", "uniform|clustered|radial|slice|brick|splinter|glass", "How the cells are laid out", FIELD(pattern),
     0, 0, OPTION_CHOICE, IN_STEP(STEP_CUT)},
    {"impact", "X,Y,Z", "Where it is hit, in metres; without it, a smash is a blast from within", FIELD(impact),
     -1e9, 1e9, OPTION_POINT, CUTS, ALWAYS, STEP_CUT},
    {"axis", "X,Y,Z", "The line of the hit, the grain, or up for bricks and slices", FIELD(axis), -1e9, 1e9,
     OPTION_POINT, IN_STEP(STEP_CUT)},
    {"variability", "SHARE", "0 is regular and 1 is wild", FIELD(variability), 0, 1, OPTION_SHARE, IN_STEP(STEP_CUT)},
    {"rings", "N", "Radial and glass: rings about the impact", FIELD(rings), 1, BRUNT_MAX_RINGS, OPTION_AMOUNT,
     IN_STEP(STEP_CUT)},
    {"spokes", "N", "Radial and glass: cracks out from it", FIELD(spokes), 3, BRUNT_MAX_RINGS, OPTION_AMOUNT,
     IN_STEP(STEP_CUT)},
    {"clumps", "N", "Clustered: patches of small pieces", FIELD(clumps), 1, BRUNT_MAX_RINGS, OPTION_AMOUNT,
     IN_STEP(STEP_CUT)},
    {"slices", "X,Y,Z", "Slice: slabs along each axis", FIELD(slices), 1, BRUNT_MAX_PIECES, OPTION_POINT,
     IN_STEP(STEP_CUT)},
    {"bond", "running|stack|english|flemish", "Brick: how the courses overlap", FIELD(bond), 0, 0, OPTION_CHOICE,
     IN_STEP(STEP_CUT)},
    {"brick-size", "X,Y,Z", "Brick: length, height and depth in metres", FIELD(brick_size), 1e-7, 1e6, OPTION_POINT,
     IN_STEP(STEP_CUT)},
    {"stretch", "FACTOR", "Splinter: length over width", FIELD(stretch), 1, BRUNT_MAX_STRETCH, OPTION_NUMBER,
     IN_STEP(STEP_CUT)},
    {"sites", "FILE", "Your own cell centres: x, y and z for each", FIELD(sites), 0, 0, OPTION_PATH,
     IN_STEP(STEP_CUT)},
    {"levels", "N", "Cut in rounds, each making the clusters of the next", FIELD(levels), 1, BRUNT_MAX_LEVELS,
     OPTION_COUNT, IN_STEP(STEP_CUT)},
    {"crumb-size", "SHARE", "Merge scraps below this share of the mean piece", FIELD(crumb_size), 0, 1, OPTION_NUMBER,
     CUTS, ALWAYS, STEP_CUT},
    {"only", "LIST", "The pieces to cut again, or \"impact\"", FIELD(only), 0, 0, OPTION_TEXT, 0, NEVER, STEP_CUT},

    HEADING("A bite"),
    {"cutter", "MODEL", "Break only what is inside this, and anchor the rest", FIELD(cutter), 0, 0, OPTION_PATH,
     IN_STEP(STEP_CUT)},
    {"cutter-at", "X,Y,Z", "Move its middle here", FIELD(cutter_at), -1e9, 1e9, OPTION_POINT, IN_STEP(STEP_CUT)},
    {"cutter-size", "LENGTH", "Scale its longest side to this", FIELD(cutter_size), 1e-7, 1e6, OPTION_LENGTH,
     IN_STEP(STEP_CUT)},
    {"cutter-turn", "X,Y,Z", "Turn it by these degrees, about X first", FIELD(cutter_turn), -360, 360, OPTION_POINT,
     IN_STEP(STEP_CUT)},

    HEADING("Cut faces"),
    {"noise", "SHARE", "0 is flat and 1 is craggy", FIELD(noise), 0, 1, OPTION_NUMBER, IN_STEP(STEP_CUT)},
    {"noise-size", "LENGTH", "From one large bump to the next", FIELD(noise_size), 1e-7, 1e6, OPTION_LENGTH,
     IN_STEP(STEP_CUT)},
    {"noise-detail", "N", "Octaves; each makes four times the triangles", FIELD(noise_detail),
     1, BRUNT_MAX_NOISE_DETAIL, OPTION_COUNT, IN_STEP(STEP_CUT)},
    {"gap", "LENGTH", "Solid that each cut removes", FIELD(gap), 0, 1e6, OPTION_LENGTH, IN_STEP(STEP_CUT)},
    {"interior", "own|concrete|brick|wood|glass|stone|ceramic|asphalt|rubble|plaster", "What they look like",
     FIELD(interior), 0, 0, OPTION_CHOICE, IN_STEP(STEP_CUT)},
    {"interior-color", "R,G,B", "Their colour: linear 0 to 1, or sRGB as '#a08060'", FIELD(interior_color), 0, 1,
     OPTION_COLOR, CUTS, ALWAYS, STEP_CUT},
    {"interior-tile", "LENGTH", "How often their texture repeats", FIELD(interior_tile), 1e-7, 1e6, OPTION_LENGTH,
     IN_STEP(STEP_CUT)},

    HEADING("Physics"),
    {"density", "KG_PER_M3", "Sets each piece's mass", FIELD(density), 1e-3, 1e6, OPTION_NUMBER, IN_STEP(STEP_CUT)},
    {"strength", "T,C,S", "Of bonds in tension, compression and shear, in MPa", FIELD(strength), 1e-9, 1e9,
     OPTION_POINT, IN_STEP(STEP_CUT)},
    {"hulls", "N", "Most collision hulls for a piece", FIELD(hulls), 1, BRUNT_MAX_HULLS, OPTION_COUNT,
     IN_STEP(STEP_CUT)},
    {"hull-points", "N", "Most points in a hull", FIELD(hull_points), 4, BRUNT_MAX_HULL_POINTS, OPTION_COUNT,
     CUTS, ALWAYS, STEP_CUT},
    {"hull-tolerance", "SHARE", "Split hulls while more than this of them is empty", FIELD(hull_tolerance), 0, 1,
     OPTION_NUMBER, IN_STEP(STEP_CUT)},

    HEADING("Anchors, which never move"),
    {"anchor-ground", NULL, "The pieces on the ground", FIELD(anchor_ground), 0, 0, OPTION_FLAG, IN_STEP(STEP_ANCHOR)},
    {"ground-height", "Y", "Those that reach down to this height", FIELD(ground_height), -1e9, 1e9, OPTION_NUMBER,
     IN_STEP(STEP_ANCHOR)},
    {"anchor-box", "X,Y,Z,X,Y,Z", "Those that reach into a box, or into any of several", FIELD(anchor_box), 0, 0,
     OPTION_TEXT, IN_STEP(STEP_ANCHOR)},
    {"anchor-nodes", "NAMES", "Those of these nodes, such as 'pier*,base'", FIELD(anchor_nodes), 0, 0, OPTION_TEXT,
     IN_STEP(STEP_ANCHOR)},
    {"anchor-pieces", "LIST", "Those with these numbers", FIELD(anchor_pieces), 0, 0, OPTION_TEXT,
     IN_STEP(STEP_ANCHOR)},
    {"anchor-release", NULL, "First free those that a bite anchored", FIELD(anchor_release), 0, 0, OPTION_FLAG,
     IN_STEP(STEP_ANCHOR)},

    HEADING("Clusters, which come away together"),
    {"clusters", "N", "How many, or auto", FIELD(clusters), 1, BRUNT_MAX_PIECES, OPTION_AMOUNT, IN_STEP(STEP_CLUSTER)},
    {"cluster-size", "LENGTH", "Or how wide", FIELD(cluster_size), 1e-7, 1e6, OPTION_LENGTH, IN_STEP(STEP_CLUSTER)},
    {"cluster-levels", "N", "Clusters of clusters", FIELD(cluster_levels), 1, BRUNT_MAX_LEVELS, OPTION_COUNT,
     IN_STEP(STEP_CLUSTER)},
    {"elongation", "FACTOR", "Length over width, along the structure", FIELD(elongation), 1, BRUNT_MAX_ELONGATION,
     OPTION_NUMBER, IN_STEP(STEP_CLUSTER)},
    {"cluster-axis", "X,Y,Z", "Or along this", FIELD(cluster_axis), -1e9, 1e9, OPTION_POINT, IN_STEP(STEP_CLUSTER)},
    {"recluster", NULL, "First drop the clusters that cuts made", FIELD(recluster), 0, 0, OPTION_FLAG,
     IN_STEP(STEP_CLUSTER)},

    HEADING("The atlas and its masks"),
    {"atlas", "cut|all", "Make one, of the cut faces or of all", FIELD(atlas), 0, 0, OPTION_CHOICE,
     IN_STEP(STEP_SURFACE)},
    {"atlas-size", "N", "Texels along its side", FIELD(atlas_size), 16, BRUNT_MAX_ATLAS_SIZE, OPTION_AMOUNT,
     IN_STEP(STEP_SURFACE)},
    {"layers", "LIST", "From the surface down, such as asphalt:8cm,rubble:15cm,concrete", FIELD(layers), 0, 0,
     OPTION_TEXT, IN_STEP(STEP_SURFACE)},
    {"layers-under", "WHAT", "top, all, or a material's name; top for asphalt, else all", FIELD(layers_under), 0, 0, OPTION_TEXT,
     IN_STEP(STEP_SURFACE)},
    {"hairlines", NULL, "Chart all faces, and show cracks spreading in the pictures", FIELD(hairlines), 0, 0,
     OPTION_FLAG, IN_STEP(STEP_SURFACE)},
    {"depth-range", "LENGTH", "What the depth masks span", FIELD(depth_range), 1e-7, 1e6, OPTION_LENGTH,
     IN_STEP(STEP_SURFACE)},
    {"edge-range", "LENGTH", "What the edge mask spans", FIELD(edge_range), 1e-7, 1e6, OPTION_LENGTH,
     IN_STEP(STEP_SURFACE)},

    HEADING("Embedded geometry"),
    {"embed", "rebar|cable|mesh", "Lay it inside the model", FIELD(embed), 0, 0, OPTION_CHOICE, IN_STEP(STEP_EMBED)},
    {"embed-model", "MODEL", "Your own bar, which lies along X", FIELD(embed_model), 0, 0, OPTION_PATH,
     IN_STEP(STEP_EMBED)},
    {"embed-spacing", "LENGTH", "From one bar to the next", FIELD(embed_spacing), 1e-7, 1e6, OPTION_LENGTH,
     IN_STEP(STEP_EMBED)},
    {"embed-length", "LENGTH", "Of one instance", FIELD(embed_length), 1e-7, 1e6, OPTION_LENGTH, IN_STEP(STEP_EMBED)},
    {"embed-diameter", "LENGTH", "Of a bar", FIELD(embed_diameter), 1e-7, 1e6, OPTION_LENGTH, IN_STEP(STEP_EMBED)},
    {"embed-cover", "LENGTH", "From the surface down to a bar", FIELD(embed_cover), 1e-7, 1e6, OPTION_LENGTH,
     IN_STEP(STEP_EMBED)},
    {"embed-axis", "X,Y,Z", "The way that the main bars run", FIELD(embed_axis), -1e9, 1e9, OPTION_POINT,
     IN_STEP(STEP_EMBED)},
    {"embed-all", NULL, "Keep the instances that never show, too", FIELD(embed_all), 0, 0, OPTION_FLAG,
     IN_STEP(STEP_EMBED)},

    HEADING("The smash"),
    {"force", "FACTOR", "1 suits any size; 0 just lets go", FIELD(force), 0, BRUNT_MAX_FORCE, OPTION_NUMBER, IN_SMASH},
    {"friction", "FACTOR", "Between pieces, and with the ground", FIELD(friction), 0, 10, OPTION_NUMBER, IN_SMASH},
    {"life-size", "LENGTH", "How large it seems to be; large things fall slowly", FIELD(life_size), 0.01, 1000,
     OPTION_LENGTH, IN_SMASH},
    {"no-pile", NULL, "Let pieces pass through each other, so all end on the ground", FIELD(no_pile), 0, 0,
     OPTION_FLAG, IN_SMASH},
    {"fps", "RATE", "Frames per second in the exports", FIELD(frame_rate), 1, BRUNT_MAX_FRAME_RATE, OPTION_NUMBER,
     IN_SMASH},
    {"max-duration", "SECONDS", "Stop here even if pieces still move", FIELD(duration), 0.1, BRUNT_MAX_DURATION,
     OPTION_NUMBER, IN_SMASH},

    HEADING("The VAT"),
    {"engine", VAT_ENGINE_WORDS, "Whose axes, units and UVs it has", FIELD(engine), 0, 0, OPTION_CHOICE, IN_EXPORT},
    {"vat", VAT_LAYOUT_WORDS, "The version of its layout", FIELD(vat_layout), 0, 0, OPTION_CHOICE, IN_EXPORT},
    {"vat-encoding", VAT_ENCODING_WORDS, "Floats, floats from 0 to 1, PNG, or half floats", FIELD(vat_encoding), 0, 0,
     OPTION_CHOICE, IN_SMASH},
    {"pad", NULL, "Pad its textures to powers of two", FIELD(pad), 0, 0, OPTION_FLAG, IN_EXPORT},
    {"html", NULL, "Also write smash.html, one page in which a click breaks it", FIELD(html), 0, 0, OPTION_FLAG, IN_EXPORT},

    HEADING("The crash"),
    {"speed", "SPEED", "Such as 56km/h, 35mph or 15m/s; a rollover is at 70mph unless it is given", FIELD(speed), 0, 150,
     OPTION_SPEED, COMMAND_CRASH, NEVER, 0},
    {"into", "wall|pole|car|side|rear|rollover", "With side and rear, it stands and another car strikes it there",
     FIELD(into), 0, 0, OPTION_CHOICE, COMMAND_CRASH, NEVER, 0},

    HEADING("The shot"),
    {"clip", "NAME", "The clip to play, by its name, a part of that, its number or none; by default a walk", FIELD(clip), 0, 0,
     OPTION_TEXT, COMMAND_SHOOT, NEVER, 0},
    {"at", "BONE", "A bone, a set, or a body such as head or 'thigh left'; by default the chest", FIELD(at), 0, 0, OPTION_TEXT,
     COMMAND_SHOOT, NEVER, 0},
    {"hits", "N", "How many, from 1 s on", FIELD(hits), 0, 1000, OPTION_COUNT, COMMAND_SHOOT, NEVER, 0},
    {"limp", NULL, "It goes limp at the first, and falls", FIELD(limp), 0, 0, OPTION_FLAG, COMMAND_SHOOT, NEVER, 0},

    HEADING("The flipbook"),
    {"size", "PIXELS", "Along its side", FIELD(side), 16, BRUNT_MAX_FLIPBOOK_SIZE, OPTION_COUNT, IN_PYRO},
    {"frames", "N", "How many it holds", FIELD(frames), 2, BRUNT_MAX_FLIPBOOK_FRAMES, OPTION_COUNT, IN_PYRO},
    {"grid", "N", "Cells along each side, in eights; twice as many take 16 times as long", FIELD(grid), 16,
     BRUNT_MAX_PYRO_GRID, OPTION_COUNT, IN_PYRO},
    {"fuel", "FACTOR", "More burns hotter and swells further", FIELD(fuel), 0, 4, OPTION_NUMBER, IN_PYRO},
    {"buoyancy", "FACTOR", "How hard heat rises", FIELD(buoyancy), 0, 4, OPTION_NUMBER, IN_PYRO},
    {"vorticity", "FACTOR", "How much it curls", FIELD(vorticity), 0, 4, OPTION_NUMBER, IN_PYRO},
    {"cooling", "FACTOR", "How soon the fire goes out", FIELD(cooling), 0, 4, OPTION_NUMBER, IN_PYRO},
    {"soot", "FACTOR", "How thick the smoke is", FIELD(soot), 0, 4, OPTION_NUMBER, IN_PYRO},

    HEADING("Pictures"),
    {"picture", "FILE.png", "Also draw the pieces; needs OpenGL", FIELD(picture), 0, 0, OPTION_PATH,
     COMMAND_FRACTURE, NEVER, 0},
    {"show", "materials|pieces|clusters|hulls", "What its colours stand for", FIELD(show), 0, 0, OPTION_CHOICE,
     COMMAND_FRACTURE, NEVER, 0},
    {"explode", "FACTOR", "How far apart it draws them", FIELD(explode), 0, 10, OPTION_NUMBER,
     COMMAND_FRACTURE, NEVER, 0},
    {"view", "X,Y,Z", "The direction that it looks from", FIELD(view), -1e9, 1e9, OPTION_POINT, COMMAND_FRACTURE, NEVER,
     0},
    {"no-preview", NULL, "Skip the GIF and the sheet, which need OpenGL", FIELD(no_preview), 0, 0, OPTION_FLAG,
     SIMULATIONS | COMMAND_PYRO, NEVER, 0},
    {"video", "FILE.mp4", "Also write the preview as a film; needs ffmpeg and OpenGL", FIELD(video), 0, 0, OPTION_PATH,
     SIMULATIONS, NEVER, 0},

    HEADING("Scenes"),
    {"cache", "DIR", "Keep fractured models and flipbooks here, and not in ~/.cache/brunt", FIELD(cache), 0, 0, OPTION_PATH,
     COMMAND_RUN | COMMAND_PLAY, NEVER, 0},
    {"no-cache", NULL, "Fracture afresh, and keep nothing", FIELD(no_cache), 0, 0, OPTION_FLAG,
     COMMAND_RUN | COMMAND_PLAY, NEVER, 0},
    {"save-at", "SECONDS", "Write world.state at this time on the scene's clock", FIELD(save_at), 0, 1e6, OPTION_NUMBER,
     COMMAND_RUN, NEVER, 0},
    {"restore", "FILE.state", "Go on from a state that this scene saved", FIELD(restore), 0, 0, OPTION_PATH,
     COMMAND_RUN, NEVER, 0},
    {"real-time", NULL, "Simulate no faster than the clock, to leave time for editing weapons and effects", FIELD(real_time),
     0, 0, OPTION_FLAG, COMMAND_RUN, NEVER, 0},
    {"asset", NULL, "Print a standard weapon, effect or marker, such as rifle, as a file to edit", FIELD(asset), 0, 0,
     OPTION_FLAG, COMMAND_INFO, NEVER, 0},
    {"schema", NULL, "Print the JSON Schema of scenes, for an editor", FIELD(schema), 0, 0, OPTION_FLAG, COMMAND_RUN,
     NEVER, 0},

    HEADING("The sandbox"),
    {"as", "auto|structure|body|car|character", "What the model becomes", FIELD(role), 0, 0, OPTION_CHOICE, COMMAND_PLAY,
     NEVER, 0},
    {"weapon", "FILE.json", "A weapon of your own, in place of the cannon", FIELD(weapon), 0, 0, OPTION_PATH, COMMAND_PLAY,
     NEVER, 0},
    {"quality", "auto|low|medium|high", "Of the picture; auto starts low, and rises if there is time", FIELD(quality), 0, 0,
     OPTION_CHOICE, COMMAND_PLAY, NEVER, 0},
    {"window", "WxH", "Its size in pixels; 960x540 by default", FIELD(window), 0, 0, OPTION_TEXT, COMMAND_PLAY, NEVER, 0},
    {"shaders", "DIR", "A copy of Brunt's shaders to draw with and to watch; ./shaders by default", FIELD(shaders), 0, 0,
     OPTION_PATH, COMMAND_PLAY, NEVER, 0},
    {"paused", NULL, "Start with the clock stopped", FIELD(paused), 0, 0, OPTION_FLAG, COMMAND_PLAY, NEVER, 0},

    HEADING("Everywhere"),
    {"seed", "N", "Another seed gives another result", FIELD(seed), 0, 0, OPTION_SEED,
     ALL, ALWAYS, STEP_CUT | STEP_CLUSTER | STEP_EMBED},
    {"physics", PHYSICS_WORDS, "The engine; auto is Jolt wherever that runs", FIELD(physics), 0, 0, OPTION_CHOICE,
     SIMULATIONS | COMMAND_PLAY, IF_GIVEN, 0},
    {"threads", "N", "Changes the speed, never the result", FIELD(threads), 1, BRUNT_MAX_THREADS, OPTION_COUNT,
     ALL, NEVER, 0},
    {"depfile", "FILE.d", "List the files that were read, for Make or Ninja", FIELD(depfile), 0, 0, OPTION_PATH,
     CUTS | SIMULATIONS | COMMAND_PYRO, NEVER, 0},
    {"json", NULL, "Print the report as JSON", FIELD(json), 0, 0, OPTION_FLAG, ALL, NEVER, 0},
    {"quiet", NULL, "Print only errors (also -q)", FIELD(quiet), 0, 0, OPTION_FLAG, ALL, NEVER, 0},
    {"help", NULL, "Show this (also -h)", FIELD(help), 0, 0, OPTION_FLAG, ALL, NEVER, 0},
    {0},
};
// clang-format on
_Static_assert(sizeof OPTIONS / sizeof *OPTIONS <= MOST_OPTIONS, "Raise MOST_OPTIONS.");

settings default_settings(void) {
    brunt_fracture_def fracture = brunt_fracture_def_default();
    brunt_smash_def smash = brunt_smash_def_default();
    brunt_cluster_def cluster = brunt_cluster_def_default();
    settings s = {
        .seed = fracture.seed,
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
        .life_size = smash.life_size,
        .variability = fracture.variability,
        .stretch = fracture.stretch,
        .levels = fracture.levels,
        .noise_detail = fracture.noise_detail,
        .hulls = fracture.hulls,
        .hull_tolerance = fracture.hull_tolerance,
        .cluster_levels = cluster.levels,
        .elongation = cluster.elongation,
        .explode = 0.35f,
        .speed = 56 / 3.6f,
        .hits = 1,
        .grid = brunt_pyro_def_default().grid,
        .frames = brunt_pyro_def_default().frames,
        .side = brunt_pyro_def_default().side,
    };
    s.cutter_size = s.noise_size = s.interior_tile = s.cluster_size = s.depth_range = s.edge_range = BRUNT_AUTO;
    s.fuel = s.buoyancy = s.vorticity = s.cooling = s.soot = 1;
    s.embed_spacing = s.embed_length = s.embed_diameter = s.embed_cover = BRUNT_AUTO;
    return s;
}

const option *find_option(const char *name, size_t length) {
    for (const option *o = OPTIONS; o->name; o++) {
        bool same = length && strlen(o->name) == length;
        for (size_t i = 0; same && i < length; i++)
            same = o->name[i] == (name[i] == '_' ? '-' : name[i]);
        if (same)
            return o;
    }
    return NULL;
}

bool was_given(const settings *s, const char *name) {
    return s->given[find_option(name, strlen(name)) - OPTIONS];
}

bool asks_for_step(const settings *s, unsigned step) {
    for (const option *o = OPTIONS; o->name; o++) {
        bool switched_off = o->kind == OPTION_FLAG && !*((const bool *)s + o->offset);
        if (o->steps == step && s->given[o - OPTIONS] && !switched_off)
            return true;
    }
    return false;
}

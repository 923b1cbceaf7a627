// brunt shoot.
#include "characters/wardrobe.h"
#include "command_line.h"
#include "drafts.h"
#include "physics.h"
#include "report.h"
#include "smash_scene.h"

#include <math.h>
#include <string.h>

static const double FIRST_HIT = 1, DURATION = 4, LONGEST_BURST = 1.2, HIT_SPACING = 0.3; // s
static const double BELOW_COLLAR = 0.035; // Of its size. A chest's body takes in the neck, so its middle is high.
static const double KICK = 1.25;          // m/s, that a hit would give the whole body
static const double FLATTEST = 0.25;      // Height over length, below which --up has probably been got wrong

typedef struct script {
    manuscript text;
    const settings *asked;
    const wardrobe *wardrobe;
    uint32_t clip;
    const char *at;
    double size, height; // m
    bool is_upright;
} script;

// It is turned to walk along +Z.
static void write_actor(const script *sc) {
    const brunt_skin *skin = sc->wardrobe->figure->model->skin;
    brunt_vec3 forward = sc->wardrobe->def.forward;
    uint32_t named = BRUNT_NONE;
    bool goes_by_name =
        sc->clip == BRUNT_NONE ||
        (*skin->clips[sc->clip].name && find_clip(sc->wardrobe->figure, skin->clips[sc->clip].name, &named, NULL) &&
         named == sc->clip);
    json_object *clip = goes_by_name ? json_text(sc->clip == BRUNT_NONE ? "none" : skin->clips[sc->clip].name)
                                     : json_object_new_uint64(sc->clip);
    write_line(&sc->text,
               "  \"actors\": [\n    { \"name\": \"character\", \"ragdoll\": \"ragdoll.json\", \"clip\": %s, "
               "\"rotation\": [0, %.0f, 0] }\n  ],",
               json_as_text(clip), -atan2f(forward.x, forward.z) * 180 / M_PI + 0.0);
    json_object_put(clip);
}

// A person is shot from the front, and an animal from the side. Later hits are scattered round the first.
static void write_hits(const script *sc) {
    uint32_t count = sc->asked->hits;
    double spacing = fmin(HIT_SPACING, LONGEST_BURST / fmax(count - 1.0, 1)),
           impulse = KICK * sc->wardrobe->ragdoll->mass / sqrt(fmax(count, 1));
    double drop = sc->is_upright && !sc->asked->at ? BELOW_COLLAR * sc->size : 0;
    uint32_t state = (uint32_t)sc->asked->seed - 1;
    json_object *at = json_text(sc->at);
    for (uint32_t i = 0; i < count; i++) {
        double scatter[2];
        for (int k = 0; k < 2; k++) {
            state = state * 1664525u + 1013904223u;
            scatter[k] = i || sc->asked->seed != 1 ? sc->size * 0.09 * ((state >> 8) / 16777216.0 - 0.5) : 0;
        }
        write_line(&sc->text,
                   "    { \"at\": %.3f, \"hit\": { \"target\": \"character\", \"on\": %s, \"position\": [%.3f, %.3f, "
                   "%.3f], \"impulse\": [%.3g, 0, %.3g] } },",
                   FIRST_HIT + i * spacing, json_as_text(at), sc->is_upright ? scatter[0] : 0, scatter[1] - drop,
                   sc->is_upright ? 0 : scatter[0], -impulse * (sc->is_upright ? 0.28 : 0.96),
                   -impulse * (sc->is_upright ? 0.96 : 0.28));
    }
    json_object_put(at);
}

static void write_scene(const script *sc) {
    const manuscript *m = &sc->text;
    double reach = fmax(sc->height, 0.72 * sc->size);
    write_line(
        m, "{\n  \"format\": \"%s\",\n  \"version\": %d,\n  \"duration\": %g,\n  \"physics\": { \"step_rate\": 60%s },",
        SCENE_FORMAT, SCENE_VERSION, DURATION, physics_member(sc->asked));
    write_actor(sc);
    write_line(m, "  \"timeline\": [");
    write_hits(sc);
    if (sc->asked->limp)
        write_line(m, "    { \"at\": %g, \"direct\": { \"of\": \"character\", \"preset\": \"limp\" } },", FIRST_HIT);
    write_line(m, "    { \"at\": 0, \"direct\": { \"of\": \"character\", \"preset\": \"world\" } }\n  ],");
    write_line(m,
               "  \"cameras\": [\n    { \"follow\": \"character\", \"position\": [%.2f, %.2f, %.2f], \"look_at\": [0, "
               "%.2f, %.2f], \"fov\": 30 }\n  ],",
               reach * (sc->is_upright ? 1.45 : 2.1), reach * (sc->asked->limp ? 1.2 : 0.85),
               reach * (sc->is_upright ? 1.85 : 1.1), sc->height * (sc->asked->limp ? 0.4 : 0.5),
               sc->is_upright ? 0 : 0.14 * sc->size);
    write_line(m, "  \"takes\": [{ \"name\": \"character\", \"tolerance\": \"0.1 mm\" }],");
    write_line(m, "  \"outputs\": { \"subject\": \"character\", \"takes\": false, \"animation\": true, \"sun\": [0.6, "
                  "0.7, 0.5],\n"
                  "    \"stills\": [0.9, 1.1, 1.3, 1.65, 2.5, 4] }\n}");
}

static bool refuse_place(session *s, const wardrobe *w, const char *name) {
    enum { LIST_SIZE = 340 };
    char list[LIST_SIZE] = "";
    for (uint32_t i = 0; i < w->def.body_count; i++)
        format_text(list + strlen(list), sizeof list - strlen(list), "%s%s", i ? ", " : "", w->def.bodies[i].name);
    return refuse(&s->error, BRUNT_ERROR_ARGUMENT,
                  "The model has no bone \"%.60s\". Use one that brunt info lists, or a body: %s.", name, list);
}

static bool plan(session *s, script *sc) {
    const wardrobe *w = sc->wardrobe;
    sc->at = s->settings.at                                  ? s->settings.at
             : brunt_ragdoll_find(w->ragdoll, "chest", NULL) ? "chest"
                                                             : w->def.bodies->name;
    sc->size = w->figure->size;
    sc->height = w->figure->bounds.max.y - w->figure->bounds.min.y;
    sc->is_upright = w->guess->legs <= 2;
    if (sc->height < FLATTEST * sc->size && s->settings.up)
        warn(s, "It seems to lie down. Check its up axis.");
    return find_clip(w->figure, s->settings.clip, &sc->clip, &s->error) &&
           (brunt_ragdoll_find(w->ragdoll, sc->at, NULL) || refuse_place(s, w, sc->at));
}

static bool draft(session *s, session *workshop, drafts *made) {
    wardrobe w = {workshop};
    script sc = {.asked = &s->settings, .wardrobe = &w};
    bool well =
        (!ends_with(s->settings.input, ".json") || ((w.file = read_json(s->settings.input, &s->memory, &s->error)) &&
                                                    (name_figure(w.file, workshop) || relay(s, workshop)))) &&
        (dress_character(&w) || relay(s, workshop)) && plan(s, &sc) &&
        draft_rig(s, describe_ragdoll(&w, s->settings.output), "ragdoll.json", made);
    if (well) {
        open_manuscript(&sc.text);
        write_scene(&sc);
        made->summary = "ragdoll.json, animation.glb, scene.json and report.json";
        well = (made->scene_text = close_manuscript(&sc.text, s));
    }
    clear_wardrobe(&w);
    return well;
}

bool run_shoot(session *s) {
    return draft_and_run(s, draft);
}

// brunt crash.
#include "cars/garage.h"
#include "command_line.h"
#include "drafts.h"
#include "physics.h"
#include "report.h"
#include "smash_scene.h"

enum { INTO_WALL, INTO_POLE, INTO_CAR, INTO_SIDE, INTO_REAR, INTO_ROLLOVER };

static const double RUN_UP = 0.5;                      // s
static const double ROLLOVER_SPEED = 31.3, KM_H = 3.6; // m/s, and for one of those

// Of the track, and of its height: how high the centre of mass is lifted to roll the car.
static const double TIPPING_HEIGHT = 0.8, TOP_HEAVY = 0.65;

// 1/s. The share of full lock that it swerves by is this, times the wheelbase, over the speed.
static const double SWERVE = 2.2, USUAL_WHEELBASE = 2.73; // And m.

typedef struct script {
    manuscript text;
    uint32_t into;
    double speed;
    const brunt_vehicle *vehicle;
    double width, height, length;
} script;

// Each impact is at the origin.
static void write_actors(const script *sc) {
    const char *car = "    { \"name\": \"car\", \"vehicle\": \"vehicle.json\", ";
    const char *other = "    { \"name\": \"other\", \"vehicle\": \"vehicle.json\", \"color\": \"#3f6f9f\", \"swerve\": "
                        "0, \"lift\": 0, ";
    const char *fixed = "\"motion\": \"static\", \"color\": \"#a09c94\"";
    double away = sc->length / 2 + RUN_UP * sc->speed, speed = KM_H * sc->speed;
    write_line(&sc->text, "  \"actors\": [");
    if (sc->into == INTO_ROLLOVER)
        write_line(&sc->text, "%s\"speed\": \"%g km/h\", \"swerve\": 0, \"lift\": 0 }", car, speed);
    else if (sc->into <= INTO_CAR)
        write_line(&sc->text, "%s\"position\": [0, 0, %.3f], \"speed\": \"%g km/h\", \"swerve\": 0, \"lift\": 0 },",
                   car, -away, speed);
    else
        write_line(&sc->text, "%s\"position\": [%.3f, 0, %.3f], \"brake\": 0.4 },", car,
                   sc->into == INTO_SIDE ? -sc->width / 2 : 0, sc->into == INTO_SIDE ? 0 : sc->length / 2);
    if (sc->into == INTO_WALL)
        write_line(
            &sc->text,
            "    { \"name\": \"wall\", \"shape\": \"box\", %s, \"size\": [%.2f, %.2f, 1], \"position\": [0, %.2f, "
            "0.5] }",
            fixed, 1.7 * sc->width, 1.2 * sc->height, 0.6 * sc->height - 0.01);
    if (sc->into == INTO_POLE)
        write_line(
            &sc->text,
            "    { \"name\": \"pole\", \"shape\": \"cylinder\", %s, \"size\": [0.3, %.2f, 0.3], \"position\": [0, "
            "%.2f, 0.15] }",
            fixed, 2.4 * sc->height, 1.2 * sc->height - 0.01);
    if (sc->into >= INTO_CAR && sc->into <= INTO_REAR)
        write_line(&sc->text, "%s\"position\": [%.3f, 0, %.3f], \"rotation\": [0, %d, 0], \"speed\": \"%g km/h\" }",
                   other,
                   sc->into == INTO_SIDE  ? away
                   : sc->into == INTO_CAR ? 0.45 * sc->width
                                          : 0,
                   sc->into == INTO_SIDE  ? 0
                   : sc->into == INTO_CAR ? away
                                          : -away,
                   sc->into == INTO_SIDE  ? -90
                   : sc->into == INTO_CAR ? 180
                                          : 0,
                   speed);
    write_line(&sc->text, "  ],");
}

static void write_swerve(const script *sc) {
    const brunt_vehicle_def *def = sc->vehicle->def;
    double lift =
        fmax(fmax(TIPPING_HEIGHT * 2 * fabsf(def->wheels[0].center.x), TOP_HEAVY * sc->height) - def->center.y, 0);
    double wheelbase = def->wheels[0].center.z - def->wheels[def->wheel_count - 1].center.z;
    double steer = fmin(SWERVE * fmax(wheelbase, USUAL_WHEELBASE) / fmax(sc->speed, 1), 0.6);
    write_line(&sc->text, "    { \"at\": 0.3, \"key\": { \"of\": \"car\", \"steer\": %.2f, \"over\": 0.2 } },", -steer);
    write_line(&sc->text, "    { \"at\": 0.8, \"key\": { \"of\": \"car\", \"steer\": %.2f, \"over\": 0.3 } },",
               fmin(2.5 * steer, 1));
    write_line(&sc->text, "    { \"at\": 1.2, \"key\": { \"of\": \"car\", \"center\": [0, %.2f, 0], \"over\": 0.3 } },",
               lift);
    // A long vehicle is slower to turn in.
    write_line(
        &sc->text,
        "    { \"at\": %.1f, \"key\": { \"of\": \"car\", \"center\": [0, 0, 0], \"speed\": 0, \"over\": 0.6 } },",
        1.2 + 1.4 * fmax(wheelbase / USUAL_WHEELBASE, 1));
}

// Places are in lengths of the car, from the ground under its middle.
static void write_camera(const script *sc, const char *name, const double from[5], const char *more) {
    double size = fmax(sc->length, 2.4 * sc->height);
    write_line(
        &sc->text,
        "    { \"name\": \"%s\", \"follow\": \"car\", \"position\": [%.2f, %.2f, %.2f], \"look_at\": [%.2f, %.2f, "
        "%.2f], %s",
        name, size * from[0], size * from[1], size * from[2], size * from[3], 0.45 * sc->height, size * from[4], more);
}

static void write_cameras(const script *sc) {
    // The eye, and then the x and z that it looks at: for the impact, and twice for the wreck.
    static const double VIEWS[][3][5] = {
        {{1.45, 0.5, -0.2, 0, 0.1}, {0.85, 0.42, 1.05, 0, 0.1}, {-1.15, 0.75, 0.45, 0, 0.05}},
        {{1.3, 0.6, 0.8, 0, 0.12}, {0.6, 0.45, 1.25, 0, 0.1}, {-0.45, 1.3, 0.8, 0, 0.1}},
        {{1.9, 0.7, 0.2, 0.05, 0.4}, {0.85, 0.42, 1.05, 0, 0.1}, {-0.6, 1.0, 0.95, 0, 0.1}},
        {{0.9, 0.85, 1.6, 0.25, 0}, {1.15, 0.4, 0.85, 0, 0.05}, {0.95, 1.0, -0.6, 0, 0}},
        {{1.9, 0.7, -0.2, 0, -0.35}, {0.85, 0.42, -1.05, 0, -0.1}, {-1.15, 0.75, -0.45, 0, -0.05}},
        {{1.2, 0.6, 1.55, 0, 0}, {1.05, 0.45, 1.05, 0, 0.05}, {-1.15, 0.6, -0.9, 0, 0}}};
    write_line(&sc->text, "  \"cameras\": [");
    write_camera(sc, "impact", VIEWS[sc->into][0], "\"fov\": 30 },");
    write_camera(sc, "wreck", VIEWS[sc->into][1], "\"fov\": 28, \"ride\": true, \"alone\": true },");
    write_camera(sc, "wreck again", VIEWS[sc->into][2], "\"fov\": 28, \"ride\": true, \"alone\": true }");
    write_line(&sc->text, "  ],");
}

static void write_scene(const script *sc, const settings *asked) {
    bool rolls = sc->into == INTO_ROLLOVER;
    double settled = rolls ? 4 + sc->speed / 8 : 2.6;
    write_line(&sc->text, "{\n  \"format\": \"%s\",\n  \"version\": %d,\n  \"seed\": %u,", SCENE_FORMAT, SCENE_VERSION,
               (uint32_t)(asked->seed ^ asked->seed >> 32));
    write_line(&sc->text, "  \"duration\": %.1f,\n  \"physics\": { \"step_rate\": 60%s },", settled + 1.6,
               physics_member(asked));
    write_actors(sc);
    write_line(&sc->text, "  \"timeline\": [");
    if (rolls)
        write_swerve(sc);
    write_line(&sc->text,
               "    { \"at\": %.1f, \"cut\": \"wreck\" },\n    { \"at\": %.1f, \"cut\": \"wreck again\" }\n  ],",
               settled, settled + 0.8);
    write_cameras(sc);
    write_line(&sc->text,
               "  \"outputs\": { \"subject\": \"car\", \"takes\": false, \"animation\": true,\n    \"sun\": [0.7, 0.7, "
               "%.1f], \"gif_fps\": %d, \"stills\": "
               "[%s, %.1f, %.1f] }\n}",
               sc->into == INTO_REAR ? -0.3 : 0.2, rolls ? 10 : 20,
               rolls ? "1.4, 2.1, 2.7, 3.5" : "0.42, 0.54, 0.75, 2.2", settled + 0.7, settled + 1.5);
}

static const char *scene_text(session *s, const brunt_vehicle *vehicle) {
    const settings *asked = &s->settings;
    brunt_box box = vehicle->bounds;
    script sc = {{0},
                 asked->into,
                 asked->into == INTO_ROLLOVER && !was_given(asked, "speed") ? ROLLOVER_SPEED : asked->speed,
                 vehicle,
                 box.max.x - box.min.x,
                 box.max.y,
                 box.max.z - box.min.z};
    open_manuscript(&sc.text);
    write_scene(&sc, asked);
    return close_manuscript(&sc.text, s);
}

static bool draft(session *s, session *workshop, drafts *made) {
    garage *g = pool_alloc(&s->memory, 1, sizeof *g, &s->error);
    if (!g)
        return false;
    g->workshop = workshop;
    made->summary = "vehicle.json, intact.glb, wreck.glb, animation.glb, damage.png, scene.json and report.json";
    bool well =
        (!ends_with(s->settings.input, ".json") || ((g->file = read_json(s->settings.input, &s->memory, &s->error)) &&
                                                    (name_model(g->file, workshop) || relay(s, workshop)))) &&
        ((rig_car(g) && build_vehicle(g)) || relay(s, workshop)) &&
        draft_rig(s, describe_vehicle(g, s->settings.output), "vehicle.json", made) &&
        (made->scene_text = scene_text(s, g->vehicle));
    if (well && lacks_wheels(g->guess) && !g->file)
        warn(s, "No wheels were found, so it may be no car. Check \"wheels\" in vehicle.json, or pass --up.");
    clear_garage(g);
    return well;
}

bool run_crash(session *s) {
    bool well = draft_and_run(s, draft);
    if (well && s->settings.into == INTO_ROLLOVER &&
        !json_object_get_boolean(json_object_object_get(s->report, "rolled_over")))
        say(s, "It stayed upright. Try a higher --speed, or raise \"center\" in the scene's timeline.");
    return well;
}

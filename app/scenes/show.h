// One run of a scene: its actors as they are loaded, simulated, recorded and drawn.
#ifndef APP_SHOW_H
#define APP_SHOW_H

#include "cars/garage.h"
#include "characters/wardrobe.h"
#include "hash.h"
#include "scenes/effects.h"
#include "scenes/run.h"
#include "scenes/scene.h"
#include "scenes/wear.h"
#include "staging.h"

#include "brunt/render.h"

// Pieces and their looks, which actors of the same model and recipe share. A body is one piece.
typedef struct costume {
    session workshop;
    uint64_t key;
    struct costume *next;
    uint32_t wearers;
    bool is_loaded;
    bool is_glazed;                 // It is all glass, though none of its materials is.
    const brunt_drawable *drawable; // While the film is open.

    brunt_proxy *proxy;  // If any of its wearers takes marks.
    uint8_t *substances; // Then, for a body.
    const brunt_material_set *materials;

    brunt_vat *vat; // If any of its wearers is baked.

    garage *garage; // For a car, which has no pieces.
    brunt_car_mesh *car_mesh;
    brunt_car_drawable *car_drawable;

    wardrobe *wardrobe; // For a character, which has none either.
} costume;

// Costumes outlast a show, so that the sandbox can start one again at once. Start from all zero.
typedef struct rack {
    costume *first;
    pool memory; // The scripts that they were read from.
} rack;

typedef struct car_outcome {
    float fastest, fastest_back; // m/s
    bool is_disabled, has_rolled, lost_control, is_asleep;
} car_outcome;

typedef struct playing {
    uint32_t clip;
    double clock; // s
    brunt_stride stride;
} playing;

typedef struct scar {
    brunt_wound_def def;
    double time;
    bool is_painted;
    struct scar *next;
} scar;

// All that only a character has.
typedef struct acting {
    playing now, before;
    float fade;           // s, from the one to the other
    brunt_vec3 walked;    // m
    brunt_pose mount;     // Of the car that it rides, or rode.
    brunt_body_id seated; // Its first body, while all of them pass through that car.
    bool has_fallen_off;
    brunt_pose *pose, *spare;

    double first_hit, last_hit, bumped, strayed, rested; // s. The fourth is when it was last off its animation.
    double squares;                                      // Of its tracking error, before the first hit.
    uint32_t tracked_steps;
    float peak, gap;
    bool is_back, is_down;
    brunt_vec3 last_place;

    scar *first_scar, *last_scar;
    uint32_t scar_count;
    brunt_image stamps;
    brunt_wounds *wounds; // While the film is open.
    brunt_canvas *canvas;
    uint32_t painted; // The scars that are on that.
} acting;

#define STATE_FILE "world.state"
#define WOUNDS_FILE "wounds.png"
#define REST_MAP_FILE "rest_map.exr"
#define BODY_DAMAGE "body.damage"
#define MARKS_DAMAGE "marks.damage"

typedef struct player {
    const entry *entry;
    costume *costume;
    bool owns_costume; // It is the first to wear that.
    bool owns_blueprint;
    bool is_removed; // From the simulation.
    brunt_blueprint *blueprint;
    brunt_masked_vat *baked; // Instead of that.
    brunt_pose placement;
    brunt_pose *before;     // Like `poses`, when the film's shutter opened.
    brunt_pose *poses;      // For each piece or bone, or a car's packed pose.
    brunt_pose *last_steps; // Twice as many, while the show is live: the step before the last, and the last.
    uint32_t pose_count;
    uint32_t track; // In its take.
    entry hairlines;
    brunt_hairlines cracks;

    brunt_take *played; // For a puppet.
    uint32_t played_track;
    entry play;

    brunt_actor_id actor;
    brunt_body_id body;
    brunt_body_id last_body; // Its decals stay under this once it has left the simulation.

    brunt_car_key *keys; // A car's layer.
    uint32_t key_count;
    car_outcome outcome;
    bool has_driver;
    brunt_rig *rig; // While the film is open.

    acting acting;
    wearing wear;
    blob body_damage, marks_damage; // At the end, if the scene asks for them.
} player;

typedef struct recorded {
    brunt_recorder *recorder;
    const brunt_pose **poses; // For each track.
    brunt_take *take;
} recorded;

// The film retimes its takes. The sandbox shows them as they were recorded, or else the simulation itself.
typedef enum viewing { VIEWING_FILM, VIEWING_RECORD, VIEWING_LIVE } viewing;

typedef struct stains {
    brunt_decals *decals; // NULL if the scene wants none.
    brunt_world *world;   // While they are told of its events.
    brunt_body_id ground;
    brunt_vec3 ground_origin;
} stains;

// The debug views' lines at one step.
typedef struct sketch {
    brunt_line *lines;
    uint32_t count;
} sketch;

typedef struct sketchbook {
    uint32_t views; // A bit for each brunt_debug_view.
    sketch *steps;  // One for the start, and one for each step. NULL if none are kept.
    uint32_t step_count, line_count;
} sketchbook;

typedef struct show {
    session *session;
    rack *rack;
    const drafts *drafts; // NULL unless it is a crash or a shot.
    scene scene;
    pool script; // What the scene was read into. The rack takes it over if a costume needs it.
    bool has_new_costume;
    viewing viewing;
    player *players;      // By an actor's index.
    recorded *recordings; // By a take's.
    effects_crew crew;
    stains stains;
    sketchbook sketchbook;
    staging stage;
    blob state; // That --save-at has asked for.
    float ground_height;
    bool has_begun; // The players and recordings are there.
} show;

static inline const brunt_fractured *pieces_of(const player *p) {
    return p->costume->workshop.fractured;
}

static inline bool is_car(const player *p) {
    return p->entry->kind == IN_CAR;
}

static inline const brunt_vehicle *vehicle_of(const player *p) {
    return p->costume->garage->vehicle;
}

static inline bool is_character(const player *p) {
    return p->entry->kind == IN_CHARACTER;
}

static inline bool has_pieces(const player *p) {
    return !is_car(p) && !is_character(p);
}

static inline const brunt_ragdoll *ragdoll_of(const player *p) {
    return p->costume->wardrobe->ragdoll;
}

static inline const brunt_figure *figure_of(const player *p) {
    return p->costume->wardrobe->figure;
}

static inline bool is_subject(const show *sh, const player *p) {
    return sh->scene.outputs.about == p->entry;
}

static inline brunt_track_def track_of(const player *p) {
    // No bone carries skin further than about a third of the figure.
    if (is_character(p))
        return (brunt_track_def){p->entry->name, NULL, figure_of(p)->bone_count, figure_of(p)->size / 3,
                                 figure_of(p)->model->mesh.vertex_count};
    return is_car(p) ? brunt_car_track(vehicle_of(p), p->entry->name)
                     : (brunt_track_def){p->entry->name, pieces_of(p), pieces_of(p)->piece_count, 0,
                                         brunt_take_model_hash(pieces_of(p))};
}

#define NO_BOX ((brunt_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

// run.c
bool read_show(show *sh, const node *file);
// All but its rack.
void free_show(show *sh);

// cast.c
// Reads each actor's options and recipe, which is quick, so that a mistake shows before the long work.
bool plan_cast(show *sh);
// The stamps of the files that an actor's costume is made from.
uint64_t mix_costume_files(uint64_t hash, const entry *e, const settings *asked);
bool load_cast(show *sh);
void free_cast(show *sh);
void free_rack(rack *r);
// Holds a player's pieces at their `poses`.
void grow_to_hold(brunt_box *box, const player *p);

// cache.c
// Empty if there is to be none.
file_path cache_folder(const settings *command);
// Of the options of every step.
uint64_t hash_recipe(const session *workshop);
// Runs the steps, unless the cache has their result.
bool fracture_or_recall(session *workshop, const settings *command, bool *was_cached);

// perform.c
bool perform(show *sh);

// takes.c
bool start_takes(show *sh);
bool record_frame(show *sh);
// Of the frames so far, with those of the shards.
bool finish_takes(show *sh);
void report_takes(show *sh);

// sampling.c
// From the film's clock to a take's own. The take may be NULL.
double take_clock(const show *sh, const entry *take, double time);
double time_in_take(const show *sh, const player *p, double time);
// At a time in its take.
bool sample_poses(const show *sh, const player *p, double time, brunt_pose *poses, brunt_error *error);
// From 0 to 1, how far through the last step a time is.
float share_of_step(const show *sh, double time);
brunt_pose between_poses(brunt_pose a, brunt_pose b, float share);
// Drawing changes the poses and marks that the simulation goes on from. A live show keeps them after each step, and
// restores them before the next.
void keep_present(show *sh);
void restore_present(show *sh);

// outputs.c
// It makes the look of its pieces. Those that several actors share keep whatever any break could show.
bool dress_player(show *sh, player *p);
bool check_outputs(show *sh);
bool write_outputs(show *sh);
bool wants_film(const show *sh);

// From the output folder.
file_path take_file(const entry *take);
file_path actor_file(const show *sh, const player *p, const char *name);
file_path staged(const show *sh, const char *name);

// A vehicle's or a ragdoll's file. The one that it came from is left as it is.
bool export_rig(show *sh, const player *p, const char *name,
                json_object *(*describe)(const player *p, const char *folder));
// A player's own part of the report, under `group`; and then its keys at the top level too, if it is the subject.
json_object *report_for(show *sh, const char *group, const player *p);
void raise_report(show *sh, const player *p, json_object *own);

// portraits.c
void report_character(show *sh, const player *p);
bool export_character(show *sh, const player *p);
// If the timeline paints on it, or its wounds are to be written.
bool prepare_canvas(show *sh, const player *p);
bool read_stamps(show *sh, player *p);
void free_stamps(player *p);
bool open_portrait(player *p, brunt_renderer *renderer, brunt_error *error);
void close_portrait(player *p);
// To a time in its take. It mixes them into the hash.
bool age_wounds(player *p, double time, uint64_t *hash, brunt_error *error);
bool draw_portrait(const player *p, brunt_renderer *renderer, brunt_error *error);

// wrecks.c
bool read_layer(show *sh, player *p);
// At a time in its take, with its layer.
bool car_pose_at(const show *sh, const player *p, double time, brunt_car_pose *pose, brunt_error *error);
bool report_car(show *sh, player *p);
bool export_car(show *sh, player *p);

// finishes.c
bool is_worn(const show *sh, const player *p);
// Whether a body's shape leaves out its glass.
bool has_open_panes(const player *p);
bool make_proxy(show *sh, player *p);
void report_marks(show *sh, player *p);
bool open_finish(player *p, brunt_renderer *renderer, brunt_error *error);
// To a time in its take. It mixes them into the hash.
bool pose_finish(const show *sh, player *p, double time, uint64_t *hash, brunt_error *error);
// Leaves out those of its shards that lie on a car which is not drawn.
void hide_shards_on(player *p, brunt_pose car, brunt_box bounds);
// Its shards and droplets, and then a body itself.
bool draw_finish(const show *sh, const player *p, brunt_renderer *renderer, brunt_error *error);
// Of a body's own mesh, from the pose of its first piece.
brunt_pose marked_pose(const player *p, brunt_pose pose);

// decals.c. Times are the film's, and no player stands for the ground.
void report_decals(const show *sh);
uint64_t mix_decals(uint64_t hash, const show *sh, const player *p, double time);
// Just after the player has been drawn.
bool draw_decals(const show *sh, const player *p, brunt_renderer *renderer, double time, brunt_error *error);

// sketches.c
bool read_views(show *sh);
// At a time in the film.
sketch sketch_at(const show *sh, double time);

// gpu_glass.c
bool draw_on_gpu(const show *sh, spill *s, brunt_renderer *renderer, brunt_error *error);

// bodies.c: makes the crew's `scenery`, unless it is there.
bool build_scenery(show *sh, brunt_error *error);

// baked.c
bool bake_player(show *sh, player *p);

// places.c. Both are as of its `poses`.
brunt_pose frame_of_player(const player *p);
// The body of a character that an entry's "on" names.
bool find_body(const player *p, const entry *e, uint32_t *body, brunt_error *error);
// From the part that an entry's "on" names.
bool point_on(const player *p, const entry *e, brunt_vec3 offset, brunt_vec3 *point, brunt_error *error);

// cueing.c
bool load_effects(show *sh);
// `actor` may be NULL. NULL if there are no takes.
theatre *theatre_of(const show *sh, const entry *actor);

// theatres.c
brunt_air air_of(const show *sh);
bool report_effects(show *sh);
// To a time in the film. It mixes them into the hash.
bool play_theatres(show *sh, brunt_renderer *renderer, double time, uint64_t *hash, brunt_error *error);
bool draw_theatres(show *sh, brunt_renderer *renderer, brunt_error *error);
void close_theatres(show *sh);
void free_effects(show *sh);

// looks.c. Times are the film's.
typedef struct attire {
    brunt_draw_look look; // It points at the rest.
    brunt_text_rain rain;
    brunt_erosion erosion;
    brunt_dodge dodge;
    bool is_gone;
} attire;

void dress_in_looks(const show *sh, const player *p, double time, attire *a);
// It changes the actors' `poses`.
bool draw_markers(show *sh, brunt_renderer *renderer, double time, int width, brunt_error *error);
bool draw_weapons(const show *sh, brunt_renderer *renderer, double time, brunt_error *error);

// journal.c
// With no surface, it has been culled.
bool note_marks(show *sh, player *p, brunt_surface *surface, uint32_t frame);
bool note_shards(show *sh, player *p, const brunt_shards *shards, uint32_t frame);
spill *add_spill(show *sh, player *p, const brunt_shards *shards);
// With no poses, it has not moved.
bool record_spill(show *sh, spill *own, const brunt_shard_pose *poses, uint32_t frame);
bool finish_journal(show *sh, player *p, uint32_t last_frame);
void free_journal(player *p);
// They last until the next call for that player.
const brunt_marks *marks_at(player *p, double time);

// cameras.c
// NULL if the scene has none.
const entry *camera_at(const scene *sc, double time);
bool place_camera(const show *sh, const entry *e, double time, brunt_camera *camera, brunt_error *error);

// While the scene is simulated, and so not steadied. There must be one.
brunt_camera live_camera(const show *sh, double time);

// film.c. Any path may be NULL.
bool film_show(show *sh, const char *gif, const char *sheet, const char *video);
void report_draws(json_object *report, const brunt_render_stats *stats);

#endif

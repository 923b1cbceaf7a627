#include "scenes/keys.h"

#include "physics.h"
#include "vat_output.h"

#include "armoury/armoury.h"
#include "preview/reel.h"

#include <string.h>

#define ATTACHED (IN_WEAPON | IN_EFFECT | IN_MARKER)
#define PLACED (IN_INCLUDE | IN_ACTOR | IN_FIELD | IN_KEY | IN_JOINT | IN_LAYER | IN_DIRECTION | IN_CONTROL)
#define DRIVEN (IN_DRIVE | IN_CONTROL)
#define SPRUNG (DRIVEN | IN_SPRING)
#define SOLID (IN_STRUCTURE | IN_BODY)
#define KEYED_CAR (IN_CAR | IN_KEY)
#define AXIS (IN_SLIDE | IN_TURN)
#define PLAYED (IN_PLAY | IN_TAKE)
#define KEYED_FIELD (IN_FIELD | IN_KEY)
#define KEYED_CAMERA (IN_CAMERA | IN_KEY)

#define FAR 1e5   // m
#define LONG 3600 // s
#define FAST 2000 // m/s
#define HUGE_LOAD 1e12
#define AT(name) offsetof(entry, name)
#define NUMBER(name, quantity, least, most) KEY_NUMBER, AT(name), quantity, 0, least, most, NULL
#define VECTOR(name, quantity, least, most) KEY_VECTOR, AT(name), quantity, 0, least, most, NULL
#define COUNT(name, least, most) KEY_COUNT, AT(name), PLAIN, 0, least, most, NULL
#define CHOICE(name, words) KEY_CHOICE, AT(name), PLAIN, 0, 0, 0, words
#define SIMPLE(kind, name) kind, AT(name), PLAIN, 0, 0, 1, NULL
#define HOLDS(kind, inner) kind, 0, PLAIN, inner, 0, 0, NULL

// The words of a choice are in the order of the library's enum.
// clang-format off
const key KEYS[] = {
    {"$schema", IN_SCENE, HOLDS(KEY_OTHER, 0), "For editors"},
    {"format", IN_SCENE, HOLDS(KEY_OTHER, 0), "Always brunt-scene"},
    {"version", IN_SCENE, HOLDS(KEY_OTHER, 0), "Of the format"},
    {"base", IN_SCENE, SIMPLE(KEY_PATH, path), "A scene that this one adds to and overrules"},
    {"duration", IN_SCENE, NUMBER(duration, TIME, 0.01, LONG), "How long to simulate"},
    {"seed", IN_SCENE, COUNT(seed, 0, UINT32_MAX), "Another seed gives another result"},
    {"physics", IN_SCENE, HOLDS(KEY_OBJECT, IN_PHYSICS), "The solver's settings"},
    {"budget", IN_SCENE, HOLDS(KEY_OBJECT, IN_BUDGET), "What a step may cost"},
    {"ground", IN_SCENE, HOLDS(KEY_OBJECT, IN_GROUND), "An endless floor"},
    {"wear", IN_SCENE, HOLDS(KEY_OBJECT, IN_WEAR), "Scratches, holes and glass"},
    {"effects", IN_SCENE, HOLDS(KEY_OBJECT, IN_EFFECTS), "Particles, and which of them answer what"},
    {"include", IN_SCENE, HOLDS(KEY_LIST, IN_INCLUDE), "Other scenes, by reference"},
    {"actors", IN_SCENE, HOLDS(KEY_LIST, IN_ACTOR), "Structures, bodies, cars and characters"},
    {"joints", IN_SCENE, HOLDS(KEY_LIST, IN_JOINT), "Between bodies and cars"},
    {"controls", IN_SCENE, HOLDS(KEY_LIST, IN_CONTROL), "They drive bodies, cars and characters' bodies towards targets"},
    {"weapons", IN_SCENE, HOLDS(KEY_LIST, IN_WEAPON), "The timeline fires them"},
    {"markers", IN_SCENE, HOLDS(KEY_LIST, IN_MARKER), "They are drawn over the film, at a constant size"},
    {"timeline", IN_SCENE, HOLDS(KEY_LIST, IN_CUE), "Hits, fields, keys and cuts"},
    {"cameras", IN_SCENE, HOLDS(KEY_LIST, IN_CAMERA), "The film starts on the first"},
    {"takes", IN_SCENE, HOLDS(KEY_LIST, IN_TAKE), "Which actors are recorded together, and how the film plays them"},
    {"outputs", IN_SCENE, HOLDS(KEY_OBJECT, IN_OUTPUTS), "What to write"},

    {"engine", IN_PHYSICS, CHOICE(engine, PHYSICS_WORDS), "auto is Jolt wherever that runs"},
    {"gravity", IN_PHYSICS, VECTOR(gravity, ACCELERATION, -1e3, 1e3), "The pull on everything"},
    {"step_rate", IN_PHYSICS, NUMBER(step_rate, PLAIN, 10, 1000), "Steps in a second"},
    {"iterations", IN_PHYSICS, COUNT(iterations, 2, BRUNT_MAX_ITERATIONS), "Passes of the solver"},
    {"push_out", IN_PHYSICS, NUMBER(push_out, SPEED, 0, 100), "How fast overlaps are undone; 0 leaves them"},
    {"tolerance", IN_PHYSICS, NUMBER(tolerance, LENGTH, 1e-5, 1), "How far resting bodies may overlap"},

    {"bodies", IN_BUDGET, COUNT(budget.bodies, 0, 1e6), "Loose sections that the physics engine moves at once"},
    {"new_bodies", IN_BUDGET, COUNT(budget.new_bodies, 1, 1e6), "Bodies made in one step"},
    {"collisions", IN_BUDGET, COUNT(budget.collisions, 0, 1e6), "Collisions that may do damage in one step"},
    {"solves", IN_BUDGET, COUNT(budget.solves, 0, 1000), "Stress solves in one step"},
    {"debris_size", IN_BUDGET, NUMBER(budget.debris_size, LENGTH, 0, 1000), "Shorter sections are always debris"},

    {"height", IN_GROUND, NUMBER(height, LENGTH, -FAR, FAR), "By default 0, or lower if a structure starts lower"},
    {"solid", IN_GROUND, SIMPLE(KEY_FLAG, is_solid), "false leaves the ground out"},

    {"marks", IN_WEAR | IN_BODY | IN_CAR, SIMPLE(KEY_FLAG, has_marks), "Scratches and holes; a car has them unless this is false"},
    {"decals", IN_WEAR, SIMPLE(KEY_FLAG, has_decals), "Bullet marks and blood on structures, bodies and the ground; false for none"},
    {"decal_radius", IN_WEAR, NUMBER(fine, LENGTH, 0, 100), "Of a bullet's mark, with its dust; 0 for none"},
    {"blood_radius", IN_WEAR, NUMBER(coarse, LENGTH, 0, 100), "Of the spray behind a usual wound; 0 for none"},
    {"map_size", IN_WEAR, COUNT(width, 32, BRUNT_MAX_MAP_SIZE), "Of each damage map, in texels"},
    {"grain", IN_WEAR, NUMBER(wear.grain, LENGTH, 1e-3, 10), "The size of the crumbs of tempered glass"},
    {"bore", IN_WEAR, NUMBER(wear.bore, LENGTH, 1e-4, 1), "The radius of a bullet's hole"},
    {"max_shards", IN_WEAR, COUNT(wear.max_shards, 0, 1e7), "Past this, the oldest pane's go"},
    {"sensors", IN_WEAR, COUNT(wear.sensors, 1, 1e7), "Whose tension one actor maps in a step"},
    {"piled", IN_WEAR, COUNT(wear.piled, 0, 1e7), "Shards that may slide about in actors at once"},
    {"casts", IN_WEAR, COUNT(wear.casts, 2, 1e7), "Rays that shards may cast at the world in one step"},
    {"cull_distance", IN_WEAR, NUMBER(wear.cull_distance, LENGTH, 0, FAR), "From the camera, past which a wreck dissolves"},
    {"dissolve_time", IN_WEAR, NUMBER(wear.dissolve_time, TIME, 1e-3, 1e3), "How long that takes"},
    {"wind", IN_WEAR, VECTOR(velocity, SPEED, -FAST, FAST), "It blows droplets"},
    {"crease_size", IN_WEAR, NUMBER(look.crease_size, LENGTH, 1e-3, 100), "Between the creases in strained metal"},
    {"crease_depth", IN_WEAR, NUMBER(look.crease_depth, PLAIN, 0, 10), "0 for none, and 1 as usual"},
    {"cracking", IN_WEAR, NUMBER(look.cracking, PLAIN, 0, 10), "The strain at which paint begins to crack"},
    {"flaking", IN_WEAR, NUMBER(look.flaking, PLAIN, 0, 10), "The strain at which much of it has come off"},
    {"scratches", IN_WEAR, NUMBER(look.scratches, PLAIN, 0, 10), "0 for none, and 1 as usual"},
    {"transfer", IN_WEAR, NUMBER(look.transfer, PLAIN, 0, 10), "Likewise for the paint of others"},
    {"primer", IN_WEAR, SIMPLE(KEY_COLOR, look.primer), "The colour under the paint"},
    {"metal", IN_WEAR, SIMPLE(KEY_COLOR, look.metal), "The colour under that"},

    {"takes", IN_OUTPUTS, SIMPLE(KEY_FLAG, takes), "takes/NAME.take"},
    {"assets", IN_OUTPUTS, SIMPLE(KEY_FLAG, assets), "actors/NAME/pieces.brunt and pieces.glb"},
    {"damage", IN_OUTPUTS, SIMPLE(KEY_FLAG, saves_damage), "actors/NAME/body.damage and marks.damage, its compact states at the end"},
    {"animation", IN_OUTPUTS, SIMPLE(KEY_FLAG, animation), "actors/NAME/animation.glb"},
    {"wounds", IN_OUTPUTS, SIMPLE(KEY_FLAG, saves_wounds), "A character's actors/NAME/wounds.png and rest_map.exr, and an animation.glb with their UVs"},
    {"vat", IN_OUTPUTS, SIMPLE(KEY_FLAG, vat), "actors/NAME/vat/"},
    {"vat_encoding", IN_OUTPUTS, CHOICE(vat_encoding, VAT_ENCODING_WORDS), "Floats, floats from 0 to 1, PNG, or half floats"},
    {"engine", IN_OUTPUTS, CHOICE(engine, VAT_ENGINE_WORDS), "Whose axes, units and UVs the VAT has"},
    {"vat_version", IN_OUTPUTS, CHOICE(vat_layout, VAT_LAYOUT_WORDS), "Of its layout"},
    {"pad", IN_OUTPUTS, SIMPLE(KEY_FLAG, is_padded), "Its textures' sides are powers of two"},
    {"fps", IN_OUTPUTS, NUMBER(frame_rate, PLAIN, 1, 1000), "Frames per second in the animation and the VAT"},
    {"video", IN_OUTPUTS, SIMPLE(KEY_NAME, video), "A file name that ends in .mp4"},
    {"gif", IN_OUTPUTS, SIMPLE(KEY_FLAG, gif), "false draws only the contact sheet, which is far quicker"},
    {"gif_fps", IN_OUTPUTS, COUNT(gif_rate, 1, 20), "About how many pictures the GIF has in a second"},
    {"width", IN_OUTPUTS, COUNT(width, BR_LEAST_WIDTH, BR_MOST_WIDTH), "Of the GIF in pixels; the video is twice this"},
    {"length", IN_OUTPUTS, NUMBER(duration, TIME, 0.01, LONG), "Of the film; by default, until every take has played"},
    {"stills", IN_OUTPUTS, HOLDS(KEY_OTHER, 0), "Six times for the contact sheet"},
    {"subject", IN_OUTPUTS, SIMPLE(KEY_NAME, target), "The one actor to write and report, at the top level"},
    {"sun", IN_OUTPUTS, VECTOR(sun, PLAIN, -FAR, FAR), "Points at the sun"},
    {"exposure", IN_OUTPUTS, NUMBER(exposure, PLAIN, 0.01, 100), "Multiplies all light"},
    {"bloom", IN_OUTPUTS, NUMBER(bloom, PLAIN, 0, 100), "How much what is very bright glows; 1 if there are effects, or else 0"},
    {"bloom_streak", IN_OUTPUTS, NUMBER(bloom_streak, PLAIN, 0, 1), "How much of that is drawn out vertically; 1 under text rain, or else 0"},
    {"shutter", IN_OUTPUTS, NUMBER(shutter, TIME, 0, 1), "For motion blur; 0 for none"},
    {"visibility", IN_OUTPUTS, NUMBER(haze, LENGTH, 0, FAR), "Over which haze hides two thirds of a thing; 0 for none"},
    {"debug", IN_OUTPUTS, SIMPLE(KEY_NAMES, nodes), "Views to draw over the film: centers, sensors, joints, bonds, anchors, fields, hulls, tree, targets and damage"},
    {"camera", IN_OUTPUTS | IN_SHOT, SIMPLE(KEY_NAME, cut), "The one to film through, whatever the timeline cuts to"},
    {"shots", IN_OUTPUTS, HOLDS(KEY_LIST, IN_SHOT), "The film as an edit: stretches of the scene, in any order and at any rate"},
    {"from", IN_SHOT, NUMBER(at, TIME, 0, LONG), "Its first moment; by default, where the last shot ended"},
    {"to", IN_SHOT, NUMBER(duration, TIME, 0, LONG), "Its last. Before the first, it runs backwards"},
    {"rate", IN_SHOT, NUMBER(amount, PLAIN, 1e-3, 1000), "Below 1 is slow motion"},

    {"name", IN_INCLUDE | IN_ACTOR | IN_FIELD | IN_CAMERA | IN_TAKE | IN_JOINT | IN_CONTROL | IN_WEAPON, SIMPLE(KEY_NAME, name),
     "What others call it"},
    {"scene", IN_INCLUDE, SIMPLE(KEY_PATH, path), "Its file"},
    {"delay", IN_INCLUDE, NUMBER(at, TIME, 0, LONG), "Added to all its times"},
    {"position", PLACED | IN_THROW | IN_HIT | IN_WOUND | IN_CAMERA | ATTACHED, VECTOR(values.position, LENGTH, -FAR, FAR), "Where it is"},
    {"rotation", PLACED | IN_THROW | IN_WEAPON, VECTOR(values.rotation, ANGLE, -1e4, 1e4), "About X, then Y, then Z"},

    {"type", IN_ACTOR, CHOICE(type, "structure|body|car|character"), "A structure breaks, and a body does not"},
    {"model", IN_ACTOR, SIMPLE(KEY_PATH, path), "A file, or a built-in name"},
    {"nodes", IN_ACTOR, SIMPLE(KEY_NAMES, nodes), "Take only these nodes of the model"},
    {"scale", IN_ACTOR, NUMBER(scale, PLAIN, 1e-9, 1e9), "Multiplies the model's size"},
    {"up", IN_ACTOR, CHOICE(up, "auto|y|z|x"), "The axis that is up in the file"},
    {"velocity", SOLID | IN_CAR | IN_THROW, VECTOR(velocity, SPEED, -FAST, FAST), "At the start"},
    {"spin", SOLID | IN_CAR | IN_THROW, VECTOR(spin, SPIN, -500, 500), "At the start"},
    {"aim", SOLID | IN_THROW, VECTOR(aim, LENGTH, -FAR, FAR), "A point that it starts towards, at its speed"},
    {"friction", SOLID | IN_GROUND, NUMBER(friction, PLAIN, 0, 10), "A pair uses the geometric mean"},
    {"restitution", SOLID, NUMBER(restitution, PLAIN, 0, 1), "How much it bounces"},
    {"visible", IN_ACTOR | IN_WEAPON, SIMPLE(KEY_FLAG, is_visible), "false leaves it out of the film and the outputs"},

    {"fracture", IN_STRUCTURE, HOLDS(KEY_OBJECT, 0), "The options of brunt fracture, and steps as in a recipe"},
    {"stress", IN_STRUCTURE, SIMPLE(KEY_FLAG, has_stress), "Once damaged, it can fail under load"},
    {"safety", IN_STRUCTURE, NUMBER(safety, PLAIN, 0, 1000), "It is reinforced to bear this many times its weight"},
    {"stress_nodes", IN_STRUCTURE, COUNT(stress_nodes, 2, BRUNT_MAX_STRESS_NODES), "How finely stress is solved"},
    {"cluster_strength", IN_STRUCTURE, NUMBER(cluster_strength, PLAIN, 1, 1000), "Of bonds within a cluster"},
    {"fragility", IN_STRUCTURE, NUMBER(fragility, PLAIN, 0, 1000), "Multiplies the damage of collisions"},
    {"masked_vat", IN_STRUCTURE, SIMPLE(KEY_FLAG, is_baked), "It is baked, and hits eject its pieces with no physics"},
    {"hairlines", IN_STRUCTURE, HOLDS(KEY_OBJECT, IN_HAIRLINES), "Cracks that spread across it"},
    {"play", IN_STRUCTURE | IN_CAR | IN_CHARACTER, HOLDS(KEY_OBJECT, IN_PLAY), "It follows a take, and pushes what is live"},
    {"origin", IN_HAIRLINES, VECTOR(values.position, LENGTH, -FAR, FAR), "In the model's space"},
    {"fine", IN_HAIRLINES, NUMBER(fine, LENGTH, 1e-4, FAR), "Between the cracks near a break"},
    {"coarse", IN_HAIRLINES, NUMBER(coarse, LENGTH, 1e-4, FAR), "Between those across a face"},
    {"width", IN_HAIRLINES, NUMBER(crack_width, LENGTH, 1e-5, FAR), "Of a coarse crack"},
    {"take", IN_PLAY, SIMPLE(KEY_PATH, path), "A .take file"},
    {"track", IN_PLAY, SIMPLE(KEY_NAME, track), "By default, the one that was recorded from these pieces"},

    {"shape", IN_BODY, CHOICE(shape, "sphere|box|cylinder"), "Instead of a model"},
    {"motion", IN_BODY, CHOICE(motion, "static|kinematic|dynamic"), "A kinematic one follows its keys"},
    {"mass", IN_BODY | IN_CONTROL, NUMBER(mass, MASS, 1e-6, 1e9), "Of a body, by default at 2,000 kg/m3; or that a control is tuned for"},
    {"color", IN_BODY | IN_CAR | IN_CHARACTER, SIMPLE(KEY_COLOR, color), "Of a shape or a car, or that a character is tinted: linear 0 to 1, or sRGB as #a08060"},
    {"glass", IN_BODY, CHOICE(glass, "tempered|laminated|plate"), "Its panes break, as this kind does"},
    {"droplets", IN_BODY | IN_CAR, COUNT(droplets, 0, 1e5), "Of rain, that run over it"},
    {"start", IN_BODY | IN_HAIRLINES, NUMBER(at, TIME, 0, LONG), "Until then it waits"},
    {"until", IN_BODY, NUMBER(duration, TIME, 0, LONG), "From then on nothing collides with it"},

    {"damage", IN_ACTOR, SIMPLE(KEY_PATH, damage_folder), "A folder with the body.damage or marks.damage that it starts with"},
    {"vehicle", IN_CAR, SIMPLE(KEY_PATH, rig), "A vehicle.json, instead of a model"},
    {"forward", IN_CAR, CHOICE(forward, "auto|+x|-x|+y|-y|+z|-z"), "The way that it faces in the file"},
    {"path", IN_CAR, HOLDS(KEY_OTHER, 0), "Points for its driver to follow"},
    {"along", IN_CAR, NUMBER(along, LENGTH, 0, FAR), "How far along its path it starts"},
    {"headway", IN_CAR, NUMBER(headway, TIME, 0, 60), "That its driver keeps behind what is ahead; with 0 it does not look"},
    {"count", IN_CAR, COUNT(count, 1, 5000), "Makes it a line of cars on its path, with numbers after its name"},
    {"spacing", IN_CAR, NUMBER(spacing, LENGTH, 0.1, FAR), "About how far each of those is behind the last"},
    {"models", IN_CAR, HOLDS(KEY_OTHER, 0), "A list, of which each of those gets one"},
    {"colors", IN_CAR, HOLDS(KEY_OTHER, 0), "Likewise"},
    {"driver", IN_CAR, SIMPLE(KEY_FLAG, has_driver), "By default it has one if it has a speed or a path"},
    {"throttle", KEYED_CAR, NUMBER(values.throttle, PLAIN, -1, 1), "Below 0 it reverses"},
    {"brake", KEYED_CAR, NUMBER(values.brake, PLAIN, 0, 1), "1 is as hard as it can"},
    {"handbrake", KEYED_CAR, NUMBER(values.handbrake, PLAIN, 0, 1), "1 locks the rear wheels"},
    {"steer", KEYED_CAR, NUMBER(values.steer, PLAIN, -1, 1), "1 is full lock to the left"},
    {"center", KEYED_CAR, VECTOR(values.center, LENGTH, -10, 10), "Added to its centre of mass, in its own axes"},
    {"gear", IN_CAR, COUNT(gear, 0, BRUNT_MAX_GEARS), "0 changes gear by itself"},
    {"variation", IN_CAR, NUMBER(car.variation, PLAIN, 0, 0.5), "By how much the seed changes its grip and steering"},
    {"clip_speed", IN_CAR, NUMBER(car.clip_speed, SPEED, 0, FAST), "A harder knock makes its driver lose control"},
    {"swerve", IN_CAR, NUMBER(car.swerve, PLAIN, 0, 1), "The share of full lock by which it then swerves"},
    {"lift", IN_CAR, NUMBER(car.lift, LENGTH, 0, 10), "How far its centre of mass then rises"},
    {"layer", IN_CAR, HOLDS(KEY_LIST, IN_LAYER), "Keys that are added to its take"},
    {"sensor", IN_LAYER, HOLDS(KEY_OTHER, 0), "The name of the one to dent"},
    {"depth", IN_LAYER, NUMBER(depth, LENGTH, -10, 10), "Added to that dent"},
    {"part", IN_LAYER | IN_ACT, HOLDS(KEY_OTHER, 0), "Its name in the vehicle"},
    {"swing", IN_LAYER, NUMBER(swing, ANGLE, -7, 7), "By which that part is opened"},
    {"action", IN_ACT, CHOICE(variety, ACTION_WORDS "|puncture|dismiss|weaken|straighten"),
     "As an event of the vehicle would; or it bursts a wheel's tyre, takes the driver out, weakens sensors or straightens a joint"},
    {"sensor", IN_ACT, HOLDS(KEY_OTHER, 0), "The name of the one to weaken; by default all"},
    {"strength", IN_ACT, NUMBER(values.strength, PLAIN, 1e-3, 1000), "Multiplies the yield and the hardening that its vehicle gives it"},
    {"over", IN_ACT, NUMBER(duration, TIME, 0, LONG), "How long a joint takes to straighten"},

    {"ragdoll", IN_CHARACTER, SIMPLE(KEY_PATH, rig), "A ragdoll.json, instead of a model"},
    {"clip", IN_CHARACTER | IN_DIRECTION, HOLDS(KEY_OTHER, 0), "Its name, a part of that, its number, or none"},
    {"rides", IN_CHARACTER, SIMPLE(KEY_NAME, held), "A car that it stands on until it falls, and from which its position is measured"},
    {"phase", IN_CHARACTER, NUMBER(phase, TIME, 0, LONG), "How far into its clip it starts"},
    {"reacts", IN_CHARACTER, SIMPLE(KEY_FLAG, reacts), "A blow makes it flinch, stagger or fall"},
    {"bleeds", IN_CHARACTER, SIMPLE(KEY_FLAG, bleeds), "A hit wounds it"},
    {"stamps", IN_CHARACTER, SIMPLE(KEY_PATH, stamps), "A picture of squares in a row, for its projected wounds"},
    {"set", IN_DIRECTION, HOLDS(KEY_OTHER, 0), "A set, a body or a bone; by default all"},
    {"preset", IN_DIRECTION,
     CHOICE(variety, "animate|world|parent|limp|death|wobble|hang|carry|flinch|stagger|knock_down"), "What it does"},
    {"body", IN_DIRECTION, SIMPLE(KEY_NAME, held), "The actor that it carries, or hangs from"},
    {"world", IN_DIRECTION, HOLDS(KEY_OBJECT, IN_DRIVE), "The set's drive in world space"},
    {"parent", IN_DIRECTION, HOLDS(KEY_OBJECT, IN_DRIVE), "Its drive in parent space"},
    {"movement", IN_DIRECTION, CHOICE(motion, "on_demand|simulated|kinematic|static"), "How its bodies move"},
    {"gravity", IN_DIRECTION, NUMBER(modifier.gravity, PLAIN, -100, 100), "Multiplies the world's"},
    {"physics_weight", IN_DIRECTION, NUMBER(modifier.physics_weight, PLAIN, 0, 1), "0 shows the animation"},
    {"collides", IN_DIRECTION, SIMPLE(KEY_FLAG, modifier.collides), "With anything"},
    {"uses_animation", IN_DIRECTION, SIMPLE(KEY_FLAG, modifier.uses_animation), "false keeps the last target"},
    {"follows_simulation", IN_DIRECTION, SIMPLE(KEY_FLAG, modifier.follows_simulation), "The target keeps up with it"},
    {"has_target", IN_DIRECTION, SIMPLE(KEY_FLAG, modifier.has_target), "false clears the target that a position has set"},

    {"drive", DRIVEN, CHOICE(variety, "spring|velocity"), "A velocity drive neither sags nor swings"},
    {"turn", DRIVEN, CHOICE(turn_mode, "slerp|swing_twist"), "The way that it turns to its target"},
    {"support", DRIVEN, NUMBER(support, PLAIN, 0, 1), "The share of the weight that is carried for it"},
    {"linear", DRIVEN, HOLDS(KEY_OBJECT, IN_SPRING), "For sliding alone, in place of the five keys below"},
    {"angular", DRIVEN, HOLDS(KEY_OBJECT, IN_SPRING), "For turning alone"},
    {"strength", SPRUNG, NUMBER(spring.strength, PLAIN, 0, 1000), "In Hz; 0 turns it off"},
    {"damping_ratio", SPRUNG, NUMBER(spring.damping_ratio, PLAIN, 0, 100), "1 settles soonest"},
    {"limit", SPRUNG, NUMBER(spring.limit, PLAIN, 0, HUGE_LOAD), "In N or Nm, along each axis"},
    {"multiplier", SPRUNG, VECTOR(spring.multiplier, PLAIN, 0, 50), "Of the strength, for each axis"},
    {"velocity_multiplier", SPRUNG, NUMBER(spring.velocity_multiplier, PLAIN, 0, 100), "Of the target's velocity"},
    {"on", IN_CONTROL, HOLDS(KEY_OTHER, 0), "The body or the bone of a character that it drives"},
    {"start", IN_CONTROL, NUMBER(at, TIME, 0, LONG), "When it takes hold"},
    {"until", IN_CONTROL, NUMBER(duration, TIME, 0, LONG), "When it lets go"},
    {"point", IN_CONTROL, VECTOR(aim, LENGTH, -FAR, FAR), "The place on the body that is driven"},

    {"on", IN_HIT | IN_WOUND, HOLDS(KEY_OTHER, 0), "A character's body or bone, from whose middle the position is"},
    {"direction", IN_WOUND, VECTOR(values.direction, PLAIN, -FAR, FAR), "That it comes in; by default from the front"},
    {"stain", IN_WOUND, CHOICE(stain, "blood|wet|mud|burn|ash"), "What it leaves"},
    {"along", IN_WOUND, VECTOR(end, LENGTH, -100, 100), "Makes it a slash, this far"},
    {"sweep", IN_WOUND, VECTOR(aim, LENGTH, -100, 100), "Makes that slash a quad, this far across"},
    {"stamp", IN_WOUND, COUNT(wound.stamp, 0, 1000), "Makes it a picture: a splatter, claws, a hand or a bite, from 0"},
    {"radius", IN_WOUND, NUMBER(wound.radius, LENGTH, 1e-4, 100), "At a damage of 1"},
    {"damage", IN_WOUND, NUMBER(wound.damage, PLAIN, 1e-3, 1000), "Its area goes with this"},
    {"spread", IN_WOUND, NUMBER(wound.spread, PLAIN, 1, 1000), "It grows to this many radii"},
    {"run", IN_WOUND, NUMBER(wound.run, PLAIN, 0, 1000), "It runs down this many"},
    {"flow", IN_WOUND, NUMBER(wound.flow, TIME, 0, LONG), "How long those take"},
    {"dent", IN_WOUND, NUMBER(wound.dent, PLAIN, 0, 1000), "The radii by which the skin sinks"},
    {"drying", IN_WOUND, NUMBER(wound.drying, TIME, 0, LONG), "Until it is dry"},
    {"healing", IN_WOUND, NUMBER(wound.healing, TIME, 0, LONG), "Until it has gone; by default it stays"},
    {"exit", IN_WOUND, SIMPLE(KEY_FLAG, has_exit), "It comes out on the far side too"},
    {"canvas", IN_WOUND, SIMPLE(KEY_FLAG, is_painted), "It is painted into a texture, for good"},

    {"bodies", IN_JOINT | IN_CONTROL, SIMPLE(KEY_NAMES, nodes), "Two actors, or one that is held to the world"},
    {"slide_x", IN_JOINT, HOLDS(KEY_OBJECT, IN_SLIDE), "Without this the axis is locked"},
    {"slide_y", IN_JOINT, HOLDS(KEY_OBJECT, IN_SLIDE), "Likewise"},
    {"slide_z", IN_JOINT, HOLDS(KEY_OBJECT, IN_SLIDE), "Likewise"},
    {"turn_x", IN_JOINT, HOLDS(KEY_OBJECT, IN_TURN), "Likewise"},
    {"turn_y", IN_JOINT, HOLDS(KEY_OBJECT, IN_TURN), "Likewise"},
    {"turn_z", IN_JOINT, HOLDS(KEY_OBJECT, IN_TURN), "Likewise"},
    {"break_force", IN_JOINT, NUMBER(break_force, FORCE, 0, HUGE_LOAD), "It breaks under more"},
    {"break_torque", IN_JOINT, NUMBER(break_torque, TORQUE, 0, HUGE_LOAD), "Likewise"},
    {"strength", IN_JOINT | IN_KEY, NUMBER(values.strength, PLAIN, 0, 1000), "Multiplies those, and every yield"},
    {"lower", IN_SLIDE, NUMBER(axis.lower, LENGTH, -FAR, FAR), "By default there is no limit"},
    {"upper", IN_SLIDE, NUMBER(axis.upper, LENGTH, -FAR, FAR), "Likewise"},
    {"lower", IN_TURN, NUMBER(axis.lower, ANGLE, -3.14, 3.14), "By default there is no limit"},
    {"upper", IN_TURN, NUMBER(axis.upper, ANGLE, -3.14, 3.14), "Likewise"},
    {"stiffness", AXIS, NUMBER(axis.stiffness, PLAIN, 0, HUGE_LOAD), "Of a spring, in N/m or Nm/rad"},
    {"damping", AXIS, NUMBER(axis.damping, PLAIN, 0, HUGE_LOAD), "In Ns/m or Nms/rad"},
    {"max_force", AXIS, NUMBER(axis.max_force, PLAIN, 0, HUGE_LOAD), "Of the spring, or else of friction, in N or Nm"},
    {"plastic", AXIS, CHOICE(plasticity.mode, "none|free|shrink|grow"), "The ways in which it bends for good"},
    {"yield", IN_SLIDE, NUMBER(plasticity.yield, FORCE, 0, HUGE_LOAD), "At which it starts to"},
    {"yield", IN_TURN, NUMBER(plasticity.yield, TORQUE, 0, HUGE_LOAD), "At which it starts to"},
    {"hardening", AXIS, NUMBER(plasticity.hardening, PLAIN, 0, HUGE_LOAD), "What that gains for each m or rad"},
    {"travel", IN_SLIDE, NUMBER(plasticity.travel, LENGTH, 0, FAR), "The furthest that it bends"},
    {"travel", IN_TURN, NUMBER(plasticity.travel, ANGLE, 0, 3), "The furthest that it bends"},

    {"auto", IN_EFFECTS, SIMPLE(KEY_FLAG, is_automatic), "false leaves out the standard rules"},
    {"gpu", IN_EFFECTS, SIMPLE(KEY_FLAG, uses_gpu), "Cosmetic emitters and shards run in shaders, and meet what the camera sees"},
    {"wind", IN_EFFECTS, VECTOR(velocity, SPEED, -FAST, FAST), "It blows the particles that have drag"},
    {"rules", IN_EFFECTS, HOLDS(KEY_LIST, IN_RULE), "Each adds to the standard rules, or replaces one"},
    {"event", IN_RULE, CHOICE(variety, "break|impact|rest|crumple|loosen|spawn|disable|wound|shot|scrape|crack|shatter|cull|blast|puncture|skid"),
     "What it answers"},
    {"material", IN_RULE, CHOICE(stain, MATTER_WORDS), "By default, any that has no rule of its own"},
    {"least_energy", IN_RULE, NUMBER(rule.least_energy, PLAIN, 0, HUGE_LOAD), "In J, below which nothing happens"},
    {"full_energy", IN_RULE, NUMBER(rule.full_energy, PLAIN, 0, HUGE_LOAD), "In J, below which there are fewer particles"},
    {"usual_size", IN_RULE, NUMBER(rule.usual_size, LENGTH, 0, FAR), "Of the piece or the blast that the effect suits; others scale it"},
    {"effect", IN_RULE | IN_EFFECT, HOLDS(KEY_OTHER, 0), "A standard name, a file, or the effect itself"},
    {"scale", IN_RULE | IN_EFFECT | IN_MARKER, NUMBER(scale, PLAIN, 1e-3, 100), "Multiplies its size"},
    {"amount", IN_EFFECT, NUMBER(amount, PLAIN, 0, 1000), "Multiplies its particles"},
    {"direction", IN_EFFECT, VECTOR(values.direction, PLAIN, -FAR, FAR), "By default up"},
    {"velocity", IN_EFFECT | IN_LOOK, VECTOR(velocity, SPEED, -FAST, FAST), "That particles inherit, or that motes drift with"},
    {"color", IN_EFFECT | IN_LOOK | IN_MARKER, SIMPLE(KEY_COLOR, color), "Linear 0 to 1, or sRGB as #a08060"},
    {"of", ATTACHED, SIMPLE(KEY_NAME, target), "The actor that it is on, from which its position is measured"},
    {"on", ATTACHED | IN_FIRE, HOLDS(KEY_OTHER, 0), "That character's body, that car's part, or that structure's piece"},
    {"over", IN_EFFECT | IN_FIRE | IN_LOOK, NUMBER(duration, TIME, 1e-3, LONG), "How long it lasts"},
    {"style", IN_MARKER, HOLDS(KEY_OTHER, 0), "target, waypoint, a file, or the style itself"},
    {"start", IN_MARKER, NUMBER(at, TIME, 0, LONG), "When it appears"},
    {"until", IN_MARKER, NUMBER(duration, TIME, 0, LONG), "When it goes"},

    {"weapon", IN_WEAPON, HOLDS(KEY_OTHER, 0), "handgun, smg, shotgun, rifle, grenade, blade, a file, or the weapon itself"},
    {"of", IN_FIRE, SIMPLE(KEY_NAME, target), "The weapon"},
    {"position", IN_FIRE, VECTOR(values.position, LENGTH, -FAR, FAR), "Where the weapon is from then on"},
    {"rounds", IN_FIRE, COUNT(rounds, 0, 1e6), "By default 1, or as many as it has time for"},
    {"aim", IN_FIRE, VECTOR(aim, LENGTH, -FAR, FAR), "A point, which is measured from any target"},
    {"target", IN_FIRE, SIMPLE(KEY_NAME, held), "An actor that it keeps pointing at"},
    {"sweep", IN_FIRE, VECTOR(end, LENGTH, -FAR, FAR), "How far its aim moves as it fires"},
    {"staged", IN_FIRE, SIMPLE(KEY_FLAG, is_staged), "Its bullets land within the camera's view, wherever it points"},
    {"distance", IN_FIRE, NUMBER(depth, LENGTH, 0.1, 1000), "From the camera, to where staged bullets start"},
    {"cone", IN_FIRE, NUMBER(swing, ANGLE, 0, 3.1415927), "About the way back to the camera, that they fly within"},

    {"kind", IN_LOOK, CHOICE(variety, "rain|dissolve|dodge"), "Text rain, a dissolve into motes, or the ghosts of a dodge"},
    {"of", IN_LOOK, SIMPLE(KEY_NAMES, nodes), "The actors that wear it"},
    {"into", IN_LOOK, SIMPLE(KEY_NAMES, into), "Those that arrive under the rain, as the others leave"},
    {"hold", IN_LOOK, SIMPLE(KEY_FLAG, holds), "The rain covers them, and stays"},
    {"glyph_size", IN_LOOK, NUMBER(fine, LENGTH, 1e-3, 1000), "By default it goes with each actor's size"},
    {"position", IN_LOOK, VECTOR(values.position, LENGTH, -FAR, FAR), "Where a dissolve begins, in the model's space"},
    {"bolts", IN_LOOK, COUNT(rounds, 0, 32), "Of a dissolve's lightning"},
    {"ghosts", IN_LOOK, COUNT(rounds, 1, 16), "Of a dodge"},
    {"lean", IN_LOOK, NUMBER(swing, ANGLE, 0, 3), "The most that they bend over by"},

    {"at", IN_CUE | IN_LAYER, NUMBER(at, TIME, 0, LONG), "When"},
    {"hit", IN_CUE, HOLDS(KEY_OBJECT, IN_HIT), "Damage, at once"},
    {"field", IN_CUE, HOLDS(KEY_OBJECT, IN_FIELD), "A region that acts from then on"},
    {"key", IN_CUE, HOLDS(KEY_OBJECT, IN_KEY), "New values for a kinematic body, a car, a joint, a field or a camera"},
    {"act", IN_CUE, HOLDS(KEY_OBJECT, IN_ACT), "Frees a part of a car, disables or weakens it, or straightens a joint"},
    {"direct", IN_CUE, HOLDS(KEY_OBJECT, IN_DIRECTION), "A clip, a preset or settings for a character"},
    {"wound", IN_CUE, HOLDS(KEY_OBJECT, IN_WOUND), "A mark on a character, with no blow"},
    {"fire", IN_CUE, HOLDS(KEY_OBJECT, IN_FIRE), "Aims a weapon, and pulls its trigger"},
    {"effect", IN_CUE, HOLDS(KEY_OBJECT, IN_EFFECT), "Starts particles"},
    {"look", IN_CUE, HOLDS(KEY_OBJECT, IN_LOOK), "Text rain, a dissolve or a dodge"},
    {"throw", IN_CUE, HOLDS(KEY_OBJECT, IN_THROW), "Puts a dynamic body somewhere, with a velocity"},
    {"drag", IN_CUE, HOLDS(KEY_OBJECT, IN_DRAG), "Takes hold of whatever moves, pulls it, or with no keys lets go"},
    {"cut", IN_CUE, SIMPLE(KEY_NAME, cut), "The camera to show from then on"},

    {"from", IN_DRAG, VECTOR(values.position, LENGTH, -FAR, FAR), "It takes hold of the first thing on the line from here"},
    {"to", IN_DRAG, VECTOR(end, LENGTH, -FAR, FAR), "A point on that line, and where the place that it holds is pulled to"},

    {"kind", IN_HIT, CHOICE(variety, "point|capsule|blast|bullet"), "A blast throws things outwards, and a bullet flies"},
    {"weapon", IN_HIT, CHOICE(weapon, "none|handgun|machine_gun"), "Cars answer each in its own way"},
    {"penetration", IN_HIT, NUMBER(depth, LENGTH, 0, 1000), "Of solid that a bullet goes through"},
    {"end", IN_HIT, VECTOR(end, LENGTH, -FAR, FAR), "A capsule's other end, or the end of a bullet's flight"},
    {"impulse", IN_HIT | IN_DIRECTION, VECTOR(impulse, IMPULSE, -1e12, 1e12), "Shared by what is loose within it"},
    {"kind", IN_FIELD, CHOICE(variety, "strain|force|torque|anchor|sleep|disable"), "What it does"},
    {"shape", IN_FIELD, CHOICE(shape, "sphere|box|plane"), "A plane takes all that is below it"},
    {"duration", IN_FIELD, NUMBER(duration, TIME, 0, LONG), "By default, to the end"},
    {"target", IN_HIT | IN_FIELD, SIMPLE(KEY_NAME, target), "The one actor that it acts on"},
    {"falloff", IN_HIT | IN_FIELD, CHOICE(falloff, "none|linear|square"), "How it fades towards its edge"},
    {"radius", IN_BODY | IN_HIT | KEYED_FIELD, NUMBER(values.radius, LENGTH, 1e-4, FAR), "Of a sphere or a capsule"},
    {"size", IN_BODY | KEYED_FIELD, VECTOR(values.size, LENGTH, 1e-4, FAR), "Of a box or a cylinder, from side to side"},
    {"stress", IN_HIT | KEYED_FIELD, NUMBER(values.stress, STRESS, 0, 1e15), "It breaks the bonds that are weaker"},
    {"acceleration", KEYED_FIELD, NUMBER(values.acceleration, ACCELERATION, -1e5, 1e5), "Of a force field"},
    {"spin_up", KEYED_FIELD, NUMBER(values.spin_up, SPIN_UP, -1e5, 1e5), "Of a torque field"},
    {"direction", KEYED_FIELD, VECTOR(values.direction, PLAIN, -FAR, FAR), "Of a force or a torque"},
    {"speed", IN_ACTOR | IN_THROW | IN_HAIRLINES | IN_HIT | KEYED_FIELD, NUMBER(values.speed, SPEED, 0, FAST),
     "Of a car or a character, of an actor that is aimed, of cracks or of a blast; a sleep or disable field takes what is slower"},

    {"of", IN_KEY | IN_ACT | IN_THROW | IN_DIRECTION | IN_WOUND, SIMPLE(KEY_NAME, target), "What it changes"},
    {"over", IN_KEY | IN_DIRECTION, NUMBER(duration, TIME, 0, LONG), "How long the change takes"},
    {"ease", IN_KEY, CHOICE(ease, "smooth|linear|in|out"), "in starts slowly, as a fall does"},
    {"look_at", KEYED_CAMERA, VECTOR(values.look_at, LENGTH, -FAR, FAR), "The middle of the subject"},
    {"fov", KEYED_CAMERA, NUMBER(values.fov, ANGLE, 0.017453292, 2.7925269), "From the top of the picture to the bottom"},
    {"follow", IN_CAMERA, SIMPLE(KEY_NAME, target), "An actor, from which its position and look_at are measured"},
    {"ride", IN_CAMERA, SIMPLE(KEY_FLAG, rides), "It turns with that actor's heading too"},
    {"alone", IN_CAMERA, SIMPLE(KEY_FLAG, is_alone), "It shows only that actor"},

    {"actors", IN_TAKE, SIMPLE(KEY_NAMES, nodes), "By default, the actor of the take's own name"},
    {"tolerance", IN_TAKE, NUMBER(tolerance, LENGTH, 1e-5, 1), "The worst error of any vertex"},
    {"offset", PLAYED, NUMBER(playback.offset, TIME, -LONG, LONG), "When it starts to play"},
    {"rate", PLAYED, NUMBER(playback.speed, PLAIN, -1000, 1000), "1 as recorded, below 0 in reverse, and 0 holds a pose"},
    {"from", PLAYED, NUMBER(playback.from, TIME, 0, LONG), "The first moment of it that plays"},
    {"to", PLAYED, NUMBER(playback.to, TIME, 0, LONG), "The last"},
    {"loop", PLAYED | IN_CAR, SIMPLE(KEY_FLAG, playback.loop), "It starts again at its end"},
    {0},
};
// clang-format on
_Static_assert(sizeof KEYS / sizeof *KEYS <= MOST_KEYS, "Raise MOST_KEYS.");

const char *kind_name(kind_set kind) {
    static const char *const NAMES[] = {
        "a scene",          "\"physics\"",    "\"budget\"",       "\"ground\"",  "\"outputs\"",
        "an include",       "a structure",    "a body",           "\"play\"",    "\"hairlines\"",
        "a timeline entry", "a hit",          "a field",          "a key",       "a camera",
        "a take",           "a car",          "a key of a layer", "an act",      "a joint",
        "a sliding axis",   "a turning axis", "a character",      "a direction", "a wound",
        "a drive",          "a spring",       "a control",        "\"wear\"",    "\"effects\"",
        "a rule",           "a weapon",       "an order to fire", "an effect",   "a look",
        "a marker",         "a throw",        "a drag",           "a shot"};
    size_t bit = 0;
    while (!(kind >> bit & 1))
        bit++;
    return NAMES[bit];
}

const key *find_key(kind_set kind, const char *name) {
    for (const key *k = KEYS; k->name; k++)
        if (k->kinds & kind && strcmp(k->name, name) == 0)
            return k;
    return NULL;
}

static keyable default_values(kind_set kind) {
    const float fov = 0.6f;
    brunt_hit hit = brunt_hit_default();
    return (keyable){.size = {1, 1, 1},
                     .radius = kind == IN_HIT ? hit.radius : 1,
                     .fov = fov,
                     .stress = hit.stress,
                     .speed = kind == IN_HIT                   ? hit.speed
                              : kind & (IN_CAR | IN_CHARACTER) ? 0
                                                               : BRUNT_PHYSICS_RANGE,
                     .strength = 1};
}

entry default_entry(kind_set kind) {
    const float duration = 5, step_rate = 60, frame_rate = 30, grey = 0.2f, look_duration = 2, spacing = 25;
    const uint32_t gif_rate = 20;
    brunt_physics_def physics = brunt_physics_def_default();
    brunt_structure_def structure = brunt_structure_def_default();
    brunt_blueprint_def blueprint = brunt_blueprint_def_default();
    return (entry){
        .kind = kind,
        .frame.rotation.w = 1,
        .prefix = "",
        .motion = BRUNT_BODY_DYNAMIC,
        .falloff = kind == IN_HIT ? brunt_hit_default().falloff : BRUNT_FALLOFF_NONE,
        .values = default_values(kind),
        .duration = kind == IN_SCENE   ? duration
                    : kind == IN_FIELD ? BRUNT_UNLIMITED
                    : kind == IN_LOOK  ? look_duration
                                       : 0,
        .scale = 1,
        .friction = structure.friction,
        .restitution = structure.restitution,
        .fragility = structure.fragility,
        .safety = blueprint.safety,
        .cluster_strength = blueprint.cluster_strength,
        .stress_nodes = blueprint.stress_nodes,
        .tolerance = kind == IN_TAKE ? brunt_recorder_def_default().tolerance : physics.tolerance,
        .push_out = physics.push_out,
        .gravity = physics.gravity,
        .iterations = physics.iterations,
        .step_rate = step_rate,
        .frame_rate = frame_rate,
        .gif_rate = gif_rate,
        .exposure = 1,
        .amount = 1,
        .spacing = spacing,
        .rule = brunt_rule_make(BRUNT_EVENT_BREAK, NULL),
        .is_automatic = true,
        .color = {grey, grey, grey},
        .seed = 1,
        .budget = brunt_world_def_default().budget,
        .playback = brunt_playback_default(),
        .car = brunt_car_def_default(),
        .axis = {-BRUNT_UNLIMITED, BRUNT_UNLIMITED},
        .plasticity.travel = BRUNT_UNLIMITED,
        .spring = brunt_control_def_default().drive.linear,
        .wound = brunt_wound_def_default(),
        .wear = brunt_wear_def_default(),
        .look = brunt_damage_look_default(),
        .width = kind == IN_WEAR ? brunt_proxy_def_default().map_size : 0,
        .has_marks = kind != IN_BODY,
        .has_decals = true,
        .reacts = true,
        .bleeds = true,
        .has_stress = true,
        .is_visible = true,
        .is_solid = true,
        .takes = true,
        .assets = true,
        .gif = true,
    };
}

bool has_key(const entry *e, const char *name) {
    const key *k = find_key(e->kind, name);
    return k && e->given[k - KEYS];
}

const node *source_of(const entry *e, const char *name) {
    return member(e->source, name) ? member(e->source, name) : e->source;
}

/// What goes into anything that can be damaged, and what comes out: one hit, and one kind of event.
///
/// Its one call may be made on any thread.
#ifndef BRUNT_HIT_H
#define BRUNT_HIT_H

#include "physics.h"

/// Something in a world. All zero is no id. Once it is removed its id is stale, and using that is an error.
typedef struct brunt_actor_id {
    uint32_t index, generation;
} brunt_actor_id;

/// How an effect fades from full, at the middle of its shape, to the edge.
typedef enum brunt_falloff {
    BRUNT_FALLOFF_NONE = 0,
    BRUNT_FALLOFF_LINEAR = 1,
    BRUNT_FALLOFF_SQUARE = 2 ///< The linear share, squared.
} brunt_falloff;

/// Later versions may add more.
typedef enum brunt_hit_kind {
    BRUNT_HIT_POINT = 0,   ///< A bullet or a blow: within `radius` of `position`.
    BRUNT_HIT_CAPSULE = 1, ///< A blade or a beam: within `radius` of the line from `position` to `end`.
    BRUNT_HIT_BLAST = 2,   ///< As a point, and it throws what is loose outwards at `speed`.

    /// It flies from `position` towards `end` and through any glass, and is a point where it stops. Only a world or a
    /// wear can find that place: anything else takes it to be `end`.
    BRUNT_HIT_BULLET = 3
} brunt_hit_kind;

/// What made a hit, for targets that answer each in their own way. Later versions may add more.
typedef enum brunt_weapon_class {
    BRUNT_WEAPON_NONE = 0,
    BRUNT_WEAPON_HANDGUN = 1,    ///< A car counts its shots, for the triggers that wait for so many.
    BRUNT_WEAPON_MACHINE_GUN = 2 ///< Each shot weakens a car's nearest sensor and joints.
} brunt_weapon_class;

typedef struct brunt_hit {
    uint32_t size;
    brunt_hit_kind kind;
    brunt_vec3 position; ///< m
    brunt_vec3 end;      ///< m
    float radius;        ///< m
    brunt_falloff falloff;

    /// Pa. A bond loses this, over its strength in tension, of its health, so weak hits add up.
    float stress;

    brunt_vec3 impulse;    ///< N s, shared by mass between the loose things in reach.
    float speed;           ///< m/s, at the middle of a blast
    brunt_actor_id target; ///< No id hits all that is in reach.
    brunt_weapon_class weapon;

    /// m of solid that a world lets a bullet go through, weakening as it goes. A panel counts as 3 cm, and a character
    /// as 15.
    float penetration;

    uint32_t tag; ///< Any number. Shot and blast events repeat it.
} brunt_hit;

static inline brunt_hit brunt_hit_default(void) {
    brunt_hit hit = BRUNT_ZERO;
    hit.size = sizeof hit;
    hit.radius = 0.25f;
    hit.falloff = BRUNT_FALLOFF_LINEAR;
    hit.stress = 20e6f;
    hit.speed = 10.0f;
    return hit;
}

/// Later versions may add more.
typedef enum brunt_event_kind {
    BRUNT_EVENT_BREAK = 0,     ///< Something cracked, or came away.
    BRUNT_EVENT_IMPACT = 1,    ///< A piece struck something, or was struck.
    BRUNT_EVENT_REST = 2,      ///< A piece came to rest.
    BRUNT_EVENT_CRUMPLE = 3,   ///< A car's sensor gave way for good.
    BRUNT_EVENT_LOOSEN = 4,    ///< A car's part came free on its hinge or its pins.
    BRUNT_EVENT_SPAWN = 5,     ///< A car threw out a lamp or a prop.
    BRUNT_EVENT_DISABLE = 6,   ///< A car lost its drive.
    BRUNT_EVENT_WOUND = 7,     ///< A character was wounded. `piece` is the wound's place. A burn has no energy.
    BRUNT_EVENT_SHOT = 8,      ///< A bullet met something. `piece` is a surface's part, a character's body, or a piece.
    BRUNT_EVENT_SCRAPE = 9,    ///< Something slid over a surface.
    BRUNT_EVENT_CRACK = 10,    ///< A laminated pane cracked. `piece` is the pane.
    BRUNT_EVENT_SHATTER = 11,  ///< A pane became shards. `piece` is the pane.
    BRUNT_EVENT_CULL = 12,     ///< A distant surface has dissolved and gone. Remove what it was the surface of.
    BRUNT_EVENT_BLAST = 13,    ///< A blast went off in a world. `actor` is its target, if it had one.
    BRUNT_EVENT_PUNCTURE = 14, ///< A car's tyre burst. `piece` is the wheel.
    BRUNT_EVENT_SKID = 15,     ///< A car's tyre slides. It comes 20 times a second, and `piece` is the wheel.
    BRUNT_EVENT_FADE = 16,     ///< A distant surface begins to dissolve. `position` is its middle.
    BRUNT_EVENT_KINDS = 17
} brunt_event_kind;

/// A stable name for reports, such as "break". NULL for an unknown kind.
BRUNT_API const char *brunt_event_name(brunt_event_kind kind);

/// What a surface is made of. Later versions may add more.
typedef enum brunt_substance {
    BRUNT_SUBSTANCE_AUTO = 0,  ///< For a car's part, what suits its kind. For a triangle, metal. In an event, unknown.
    BRUNT_SUBSTANCE_METAL = 1, ///< Painted. It creases, scratches and takes holes.
    BRUNT_SUBSTANCE_PLAIN = 2, ///< It stops bullets and shards, and shows no marks.
    BRUNT_SUBSTANCE_TEMPERED = 3,  ///< Glass that crumbles.
    BRUNT_SUBSTANCE_LAMINATED = 4, ///< Glass that cracks and holds.
    BRUNT_SUBSTANCE_PLATE = 5      ///< Glass that breaks into long shards, and leaves some in its frame.
} brunt_substance;

/// The numbers for `material` that the standard effects know. The first seven are the brunt_preset of the same name.
typedef enum brunt_matter {
    BRUNT_MATTER_UNKNOWN = 0,
    BRUNT_MATTER_CONCRETE = 1,
    BRUNT_MATTER_BRICK = 2,
    BRUNT_MATTER_WOOD = 3,
    BRUNT_MATTER_GLASS = 4,
    BRUNT_MATTER_STONE = 5,
    BRUNT_MATTER_CERAMIC = 6,
    BRUNT_MATTER_METAL = 7,
    BRUNT_MATTER_FLESH = 8,
    BRUNT_MATTERS = 9
} brunt_matter;

/// For sound and effects. The library may append fields.
typedef struct brunt_event {
    brunt_event_kind kind;
    brunt_actor_id actor;
    uint32_t piece;      ///< One of those that it befell. For a car, the sensor that crumpled, or else a part; for a
                         ///< character, a body.
    uint32_t material;   ///< As the actor's def gave it.
    brunt_vec3 position; ///< m
    float energy;        ///< J: what the cracks took, or the impact brought. 0 at rest.
    float mass;          ///< kg of what came away, struck or came to rest. 0 for what is anchored.
    brunt_vec3 normal;   ///< Out of a surface, from BRUNT_EVENT_WOUND to BRUNT_EVENT_SHATTER. Otherwise zero.
    brunt_substance substance; ///< Likewise, where the surface has one.
    brunt_vec3 velocity;       ///< m/s, of a piece, a car or a scraped surface
    float size;                ///< m across, of a structure's piece, a blast or what fades. Otherwise 0.
    uint32_t tag;              ///< Of the bullet or the blast. Otherwise 0.

    /// For decals, where a world's bullet met a structure, a Masked VAT or a body. Otherwise, and for a shot that was
    /// waiting in a saved state, they are all zero.
    brunt_body_id body; ///< That it met, if that belongs to no actor.
    brunt_pose frame;   ///< Took the rest space of that body or piece to the world's, as it was struck.
} brunt_event;

#endif

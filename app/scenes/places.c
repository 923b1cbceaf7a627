// Places on an actor, for whatever is attached to it.
#include "scenes/show.h"

#include <stdlib.h>

brunt_pose frame_of_player(const player *p) {
    return is_character(p) ? (brunt_pose){brunt_ragdoll_center(ragdoll_of(p), p->poses, 0), p->placement.rotation}
                           : p->poses[0];
}

static uint32_t first_body(uint32_t bodies) {
    uint32_t first = 0;
    while (bodies && !(bodies >> first & 1))
        first++;
    return first;
}

// A weapon is in the right hand, and all else is on the chest, of a figure that has those.
bool find_body(const player *p, const entry *e, uint32_t *body, brunt_error *error) {
    const node *on = member(e->source, "on");
    uint32_t bodies = brunt_ragdoll_find(ragdoll_of(p),
                                         on                     ? on->text
                                         : e->kind == IN_WEAPON ? "hand right"
                                                                : "chest",
                                         on ? error : NULL);
    *body = first_body(bodies);
    return bodies || !on || mistake(on, error, "%s", error->message);
}

bool point_on(const player *p, const entry *e, brunt_vec3 offset, brunt_vec3 *point, brunt_error *error) {
    const node *on = member(e->source, "on");
    brunt_pose frame = frame_of_player(p);
    uint32_t part = 0;
    char *end = NULL;
    if (is_character(p)) {
        if (!find_body(p, e, &part, error))
            return false;
        frame.position = brunt_ragdoll_center(ragdoll_of(p), p->poses, part);
    } else if (on && is_car(p)) {
        if ((part = find_part(vehicle_of(p)->def, on, error)) == BRUNT_NONE)
            return false;
        brunt_box box = vehicle_of(p)->part_bounds[part];
        frame =
            combine(frame, (brunt_pose){from_glm(glms_vec3_center(to_glm(box.min), to_glm(box.max))), {0, 0, 0, 1}});
    } else if (on) {
        unsigned long piece = strtoul(on->text, &end, 10);
        if (*end || piece >= pieces_of(p)->piece_count)
            return mistake(on, error,
                           "\"on\" needs a character's body, a car's part, or the number of a piece. Use \"position\" "
                           "for any other place.");
        frame = p->poses[piece];
    } else if (p->entry->kind == IN_STRUCTURE) {
        frame = p->placement;
    }
    *point = combine(frame, (brunt_pose){offset}).position;
    return true;
}

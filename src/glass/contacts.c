// Finds what rubs on each surface: the bodies that the physics has against it, other surfaces, and whatever flies
// through its panes.
#include "glass/wear.h"

// m. A collision shape is coarser than the mesh, so when the physics reports a contact, marks reach further.
#define BARE_REACH 0.01f
#define PRESSED_REACH 0.05f
#define PATCH_MARGIN 0.2f
#define WIDEST_GAP 0.01

#define STRIDE 0.12 // m, that two surfaces slide between markings, unless that takes more than so many steps.
#define LONGEST_WAIT 12

#define PRESS_LASTS 0.15   // s
#define LEAST_MASS 25.0    // kg, of a loose body that can scratch
#define LEAST_KNOCKER 0.2  // kg, of one that can break glass
#define RUB_STRESS 2e4     // Pa, of friction
#define BREAKING_SPEED 1.5 // m/s, of what is pressed on glass
#define CARRIED_SHARE 0.7  // Of that speed, that the glass takes.
#define BLOW_RADIUS 0.25   // m

static void answer_touch(brunt_wear *w, br_worn *worn, const brunt_touch *touch, uint32_t steps) {
    double slide = br_length(br_widen(touch->slide)), texel = worn->d->p->shown.texel;
    if (!touch->sensors)
        return;
    br_vec at = br_widen(touch->position), before = br_transform(worn->d->last_pose, br_untransform(worn->d->pose, at));
    br_announce(w, worn,
                (brunt_event){BRUNT_EVENT_SCRAPE, .position = touch->position,
                              .energy = (float)(RUB_STRESS * touch->sensors * texel * texel * slide * steps),
                              .normal = touch->normal, .substance = BRUNT_SUBSTANCE_METAL,
                              .velocity = br_narrow(br_scale(br_sub(at, before), 1 / w->seconds))});
    for (uint32_t pane = 0; pane < BRUNT_MAX_PANES && slide > BREAKING_SPEED * w->seconds; pane++)
        if (touch->panes >> pane & 1)
            br_strike_pane(w, worn, pane,
                           &(br_blow){br_site_in_pane(worn, pane, br_widen(touch->position)),
                                      br_scale(br_widen(touch->slide), CARRIED_SHARE / w->seconds), BLOW_RADIUS});
}

static void scrape(brunt_wear *w, br_worn *worn, const brunt_contact *contact, int side) {
    brunt_body_id other = contact->bodies[!side];
    const br_slot *slot = br_find_body(w->physics, other, NULL);
    brunt_body_state state;
    if (!slot || (slot->body.kind == BRUNT_BODY_DYNAMIC && slot->body.mass < LEAST_MASS))
        return;
    br_wear_insist(w, brunt_physics_get_state(w->physics, other, &state, &w->error));
    br_vec arm = br_sub(br_widen(contact->point), br_transform(state.pose, br_widen(slot->body.center)));
    brunt_scrape patch = brunt_scrape_default();
    patch.position = contact->point;
    patch.normal = br_narrow(br_scale(br_widen(contact->normal), side ? 1 : -1));
    patch.radius = contact->radius + PATCH_MARGIN;
    patch.reach = PRESSED_REACH;
    patch.move = br_narrow(br_scale(br_add(br_widen(state.velocity), br_cross(br_widen(state.spin), arm)), w->seconds));
    brunt_touch touch;
    br_wear_insist(w, brunt_surface_scrape(&worn->d->shown, &patch, &touch, &w->error));
    answer_touch(w, worn, &touch, 1);
}

// A blow that comes straight at a pane slides over no sensor. It is looked for along the contact's normal.
static void knock(brunt_wear *w, br_worn *worn, const brunt_contact *contact, int side) {
    const br_slot *other = br_find_body(w->physics, contact->bodies[!side], NULL);
    if (contact->speed <= BREAKING_SPEED || !other || br_has_lost_all_panes(worn->d) ||
        (other->body.kind == BRUNT_BODY_DYNAMIC && other->body.mass < LEAST_KNOCKER))
        return;
    br_vec inward = br_scale(br_widen(contact->normal), side ? 1 : -1);
    double reach = PRESSED_REACH + contact->speed * w->seconds;
    br_strike_site found;
    uint32_t coat = br_cast_at(worn->d, br_add_scaled(br_widen(contact->point), inward, -reach),
                               br_scale(inward, 2 * reach), 0, &found)
                        ? worn->d->p->coats[found.site.triangle]
                        : BRUNT_COAT_PLAIN;
    if (coat >= BRUNT_COAT_PANE)
        br_strike_pane(w, worn, coat - BRUNT_COAT_PANE,
                       &(br_blow){found.site, br_scale(inward, CARRIED_SHARE * contact->speed), BLOW_RADIUS});
}

static void read_contacts(brunt_wear *w) {
    for (uint32_t i = 0; w->by_body.count && i < brunt_physics_contact_count(w->physics); i++) {
        const brunt_contact *contact = brunt_physics_contact(w->physics, i);
        br_worn *sides[2] = {br_worn_with(w, contact->bodies[0]), br_worn_with(w, contact->bodies[1])};
        for (int k = 0; k < 2; k++) {
            if (sides[k] && sides[!k])
                sides[k]->pressed_until = w->time + PRESS_LASTS;
            else if (sides[k] && contact->depth > -WIDEST_GAP)
                scrape(w, sides[k], contact, k);
            if (sides[k] && !BR_IS_ID(sides[k]->def.owner))
                knock(w, sides[k], contact, k);
        }
    }
}

// m, that one has moved over the other in this step, where their boxes overlap.
static double slide_between(const br_worn *a, const br_worn *b) {
    br_bounds first = br_bounds_of(a->box), second = br_bounds_of(b->box);
    br_vec near = br_bounds_center((br_bounds){
        {br_max(first.min.x, second.min.x), br_max(first.min.y, second.min.y), br_max(first.min.z, second.min.z)},
        {br_min(first.max.x, second.max.x), br_min(first.max.y, second.max.y), br_min(first.max.z, second.max.z)}});
    return br_length(br_sub(br_transform(a->d->last_pose, br_untransform(a->d->pose, near)),
                            br_transform(b->d->last_pose, br_untransform(b->d->pose, near))));
}

// A slow rub is marked only now and then, and so much the deeper. Both are marked before either's glass can break.
static void rub_pair(brunt_wear *w, br_worn *a, br_worn *b) {
    float reach = a->pressed_until > w->time && b->pressed_until > w->time ? PRESSED_REACH : BARE_REACH;
    uint32_t steps = (uint32_t)br_clamp(STRIDE / br_max(slide_between(a, b), 1e-9), 1,
                                        a->has_bent || b->has_bent ? 2 : LONGEST_WAIT);
    brunt_touch touches[2];
    if ((w->steps + br_worn_index(a) + br_worn_index(b)) % steps)
        return;
    br_wear_insist(w, br_rub_together(a->d, b->d, reach, steps, &touches[0], &w->error) &&
                          br_rub_together(b->d, a->d, reach, steps, &touches[1], &w->error));
    answer_touch(w, a, &touches[0], steps);
    answer_touch(w, b, &touches[1], steps);
}

static void rub_pairs(brunt_wear *w) {
    BR_EACH_WORN (worn, w) {
        brunt_box box = br_box_of(br_bounds_pad(br_bounds_of(worn->box), PRESSED_REACH));
        for (uint32_t k = 0; k < w->surfaces.count && worn->d->has_moved; k++) {
            br_worn *other = &w->surfaces.at[k];
            if (br_boxes_meet(box, other->box) && other->d && other != worn && (other > worn || !other->d->has_moved))
                rub_pair(w, worn, other);
        }
    }
}

// It is looked for along the path of its middle, as far ahead as its shape reaches.
static void fly_through(brunt_wear *w, const br_slot *slot, const brunt_body_state *state) {
    br_bounds shape = br_bounds_of(slot->bounds);
    br_vec velocity = br_widen(state->velocity), way = br_unit(velocity);
    double reach = br_dot(br_bounds_size(shape), br_abs(br_unrotate(state->pose.rotation, way))) / 2;
    br_vec from = br_add_scaled(br_transform(state->pose, br_bounds_center(shape)), velocity, -w->seconds),
           travel = br_add_scaled(br_scale(velocity, w->seconds), way, reach);
    BR_EACH_WORN (worn, w) {
        br_strike_site found;
        uint32_t coat = worn->def.has_open_panes && br_cast_at(worn->d, from, travel, 0, &found)
                            ? worn->d->p->coats[found.site.triangle]
                            : BRUNT_COAT_PLAIN;
        if (coat >= BRUNT_COAT_PANE)
            br_strike_pane(w, worn, coat - BRUNT_COAT_PANE,
                           &(br_blow){found.site, br_scale(velocity, CARRIED_SHARE), br_max(reach, 0.05)});
    }
}

static void watch_open_panes(brunt_wear *w) {
    bool has_any = false;
    BR_EACH_WORN (worn, w) {
        has_any |= worn->def.has_open_panes && !br_has_lost_all_panes(worn->d);
    }
    for (uint32_t i = 0; has_any && i < w->physics->bodies.list.count; i++) {
        const br_slot *slot = &w->physics->bodies.list.at[i];
        brunt_body_id body = {i, slot->generation};
        brunt_body_state state;
        if (!br_slot_in_use(slot) || slot->body.kind == BRUNT_BODY_STATIC)
            continue;
        br_wear_insist(w, brunt_physics_get_state(w->physics, body, &state, &w->error));
        const br_worn *own = br_worn_with(w, body);
        if (br_length(br_widen(state.velocity)) > BREAKING_SPEED && !(own && own->def.has_open_panes))
            fly_through(w, slot, &state);
    }
}

void br_rub_surfaces(brunt_wear *w) {
    read_contacts(w);
    rub_pairs(w);
    watch_open_panes(w);
}

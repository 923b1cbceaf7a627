#include "fracture/pieces.h"

// In grains. Cells that meet only along an edge or at a corner share a face no wider than this.
static const double THINNEST_BOND = 4;

void br_build_bonds(br_arena *keep, br_fractured *model, br_contacts contacts, const uint32_t *pieces, double grain) {
    br_arena *scratch = br_arena_open(keep);
    br_contact_sums sums = br_contact_sums_make(scratch, contacts.count);
    for (uint32_t i = 0; i < contacts.count; i++) {
        br_contact contact = contacts.at[i];
        for (int k = 0; k < 2 && pieces; k++)
            contact.owners[k] = pieces[contact.owners[k]];
        br_add_contact(&sums, &contact);
    }
    model->bonds = BR_NEW(keep, brunt_bond, sums.list.count);
    model->shown.bond_count = 0;
    for (uint32_t i = 0; i < sums.list.count; i++) {
        const br_contact *sum = &sums.list.at[i];
        const brunt_piece *a = &model->pieces[sum->owners[0]], *b = &model->pieces[sum->owners[1]];
        double width = br_min(br_largest(br_bounds_size(br_bounds_of(a->bounds))),
                              br_largest(br_bounds_size(br_bounds_of(b->bounds))));
        if (sum->area <= THINNEST_BOND * grain * width)
            continue;
        br_vec normal = br_length(sum->normal) > 0 ? br_unit(sum->normal) : (br_vec){0, 1, 0};
        model->bonds[model->shown.bond_count++] = (brunt_bond){{sum->owners[0], sum->owners[1]},
                                                               (float)sum->area,
                                                               br_narrow(normal),
                                                               br_narrow(br_scale(sum->center, 1 / sum->area))};
    }
    br_arena_close(scratch);
    br_list_bonds(keep, model);
}

// One character's wounds in an archive.
#include "base/random.h"
#include "surface/wound.h"

uint64_t br_print_figure(const brunt_figure *figure) {
    return br_mix_words(figure->bone_count, &figure->bounds, sizeof figure->bounds);
}

static void keep_def(br_archive *a, const brunt_figure *figure, brunt_wound_def *def) {
    brunt_spot *spot = &def->spot;
    brunt_error error;
    def->size = sizeof *def;
    BR_KEEP_BELOW(a, def->shape, BRUNT_WOUND_STAMP + 1);
    BR_KEEP_BELOW(a, def->stain, BRUNT_STAINS);
    BR_KEEP(a, spot->bone, spot->triangle, spot->position, spot->normal);
    br_keep_changes(a, &spot->turn, NULL, sizeof spot->turn, false); // No wound reads it, so it may be anything.
    BR_KEEP_FLOATS(a, def->corners);
    BR_KEEP(a, def->stamp, def->radius, def->damage, def->spread, def->run, def->flow);
    BR_KEEP(a, def->down, def->dent, def->drying, def->healing);
    br_expect_success(a, br_read_wound(br_figure_of(figure), &(brunt_wound_def){0}, def, &error), &error);
}

void br_keep_wounds(br_archive *a, br_wound_list *list) {
    uint64_t live = list->live;
    BR_KEEP(a, live, list->shown.merged, list->shown.recycled);
    for (uint32_t i = 0; i < BRUNT_MAX_WOUNDS; i++) {
        if (!(live >> i & 1))
            continue;
        brunt_wound_def def = list->defs[i];
        keep_def(a, list->shown.figure, &def);
        BR_KEEP(a, list->times[i]);
        if (a->is_loading)
            br_settle_wound(list, i, &def, list->times[i]);
        BR_KEEP_FLOATS(a, list->texels[i]);
    }
}

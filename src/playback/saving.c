#include "playback/saving.h"

#include "base/random.h"
#include "playback/instance.h"

uint64_t br_print_vat(const brunt_vat *vat) {
    return br_mix_words(vat->frame_count, vat->pivots, vat->piece_count * sizeof *vat->pivots);
}

void br_keep_masked_vat(br_archive *a, brunt_masked_vat *instance) {
    const brunt_vat *vat = &instance->vat->shown;
    brunt_masked_vat kept = *instance;
    uint64_t own = br_print_vat(vat), print = own;
    BR_KEEP(a, print, kept.safe_ranks, kept.epoch, kept.latest_hit);
    if (print != own)
        br_fail(a->arena, BRUNT_ERROR_ARGUMENT,
                "A Masked VAT is not of the VAT that was saved in its place. List them in the same order.");
    kept.standing_count = 0;
    bool stores = a->is_loading && !a->is_rehearsal;
    for (uint32_t i = 0; i < vat->piece_count; i++) {
        float start = a->is_loading ? 0 : instance->mask[i];
        if (br_kept_flag(a, start != 0))
            BR_KEEP(a, start);
        kept.standing_count += start == 0;
        if (stores) {
            instance->mask[i] = start;
            instance->states[i] = start == 0 ? BR_STANDING : BR_GONE;
        }
    }
    if (!stores)
        return;
    kept.ejected_count = kept.struck_count = 0;
    *instance = kept;
    br_mark_all_changed(instance);
}

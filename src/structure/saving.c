// A structure's bonds and sections in an archive.
#include "base/archive.h"
#include "base/random.h"
#include "base/sets.h"
#include "brunt/state.h"
#include "structure/structure.h"

uint64_t br_print_blueprint(const void *asset) {
    const brunt_blueprint *b = asset;
    return br_mix(br_mix(brunt_take_model_hash(b->model) + b->bond_count) + b->anchor_count);
}

static uint64_t print_tuning(const void *asset) {
    const brunt_blueprint *b = asset;
    uint64_t hash = BR_MIX_FIELDS(0, &b->def, strength, stress_nodes);
    return br_mix_words(hash, &b->pieces->mass, sizeof b->pieces->mass);
}

const brunt_blueprint *br_kept_blueprint(br_archive *a, const brunt_blueprint *blueprint) {
    return br_kept_asset(
        a, blueprint,
        (br_asset_list){a->def->blueprints, a->def->blueprint_count, br_print_blueprint, print_tuning, "blueprint"});
}

// Its pieces in their order, which decides the order of sums.
static void keep_section(br_archive *a, brunt_structure *s, uint32_t index, bool *is_placed) {
    brunt_section *section = &s->sections.at[index].shown;
    uint32_t count = s->blueprint->piece_count, previous = BRUNT_NONE;
    section->parent = br_kept_or_none(a, section->parent, index, "section");
    section->piece_count = section->anchor_count = 0;
    for (uint32_t *link = &section->first_piece; (*link = br_kept_or_none(a, *link, count, "piece")) != BRUNT_NONE;) {
        br_member *member = &s->members[*link];
        br_expect(a, !is_placed[*link], "section");
        is_placed[*link] = true;
        BR_KEEP(a, s->anchored[*link]);
        section->piece_count++;
        section->anchor_count += s->anchored[*link];
        member->section = index;
        member->previous = previous;
        previous = *link;
        link = &member->next;
    }
    br_expect(a, section->piece_count, "section");
}

// The searches that split a section rely on its being exactly what its bonds hold together.
static void check_sections(br_archive *a, const brunt_structure *s, const bool *is_placed) {
    const brunt_blueprint *b = s->blueprint;
    uint32_t *sets = br_sets_make(a->arena, b->piece_count), apart = b->piece_count;
    for (uint32_t i = 0; i < b->piece_count; i++)
        br_expect(a, is_placed[i], "section");
    for (const br_spot *spot = b->spots; spot < b->spots + b->bond_count; spot++) {
        if (!s->health[spot->bond])
            continue;
        br_expect(a, s->members[spot->pieces[0]].section == s->members[spot->pieces[1]].section, "bond");
        apart -= br_sets_join(sets, spot->pieces[0], spot->pieces[1]);
    }
    br_expect(a, apart == s->sections.count, "section");
    br_free(a->arena, sets);
}

void br_keep_structure(br_archive *a, brunt_structure *s) {
    const brunt_blueprint *b = s->blueprint;
    BR_KEEP(a, s->is_damaged, s->stress_nodes_used);
    for (uint32_t i = 0; s->is_damaged && i < b->bond_count; i++)
        s->health[i] = (uint16_t)(BR_SOUND - br_kept_below(a, BR_SOUND - s->health[i], BR_SOUND + 1, "bond"));
    bool *is_placed = BR_ZEROED(a->arena, bool, b->piece_count);
    BR_KEEP_COUNT(a, &s->arena, s->sections, 1);
    for (uint32_t i = 0; i < s->sections.count; i++)
        keep_section(a, s, i, is_placed);
    check_sections(a, s, is_placed);
    br_free(a->arena, is_placed);
}

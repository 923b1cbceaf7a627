// An instance's life, and the calls that read it.
#include "structure/structure.h"

#include "physics/checks.h"

void br_structure_start(br_arena *arena, brunt_structure *s, const brunt_blueprint *blueprint) {
    uint32_t count = blueprint->piece_count;
    s->blueprint = blueprint;
    s->health = br_alloc_filled(arena, blueprint->bond_count, sizeof *s->health, 0xff);
    s->members = BR_NEW(arena, br_member, count);
    s->anchored = BR_NEW(arena, bool, count);
    for (uint32_t i = 0; i < count; i++) {
        s->members[i] = (br_member){0, i + 1 < count ? i + 1 : BRUNT_NONE, i ? i - 1 : BRUNT_NONE, BRUNT_NONE};
        s->anchored[i] = blueprint->pieces[i].anchored;
    }
    BR_PUSH(arena, s->sections, (br_section){{0, count, blueprint->anchor_count, BRUNT_NONE}});
}

static void fill(void *owner, const void *blueprint) {
    br_structure_start(&((brunt_structure *)owner)->arena, owner, blueprint);
}

brunt_structure *brunt_structure_create(const brunt_blueprint *blueprint, const brunt_allocator *allocator,
                                        brunt_error *error) {
    return br_check_given(blueprint, "blueprint", error)
               ? BR_BUILD_OWNER(brunt_structure, allocator, fill, blueprint, error)
               : NULL;
}

void brunt_structure_destroy(brunt_structure *structure) {
    if (!structure)
        return;
    br_close_owner(&structure->arena);
}

bool br_check_section(const brunt_structure *s, uint32_t section, brunt_error *error) {
    return section < s->sections.count ||
           br_error(error, BRUNT_ERROR_ARGUMENT, "There is no section %u. The structure has %u.", section,
                    s->sections.count);
}

static bool has_piece(const brunt_structure *s, uint32_t piece) {
    return s && piece < s->blueprint->piece_count;
}

bool brunt_structure_anchor(brunt_structure *structure, uint32_t piece, bool anchored, brunt_error *error) {
    if (!has_piece(structure, piece))
        return br_error(error, BRUNT_ERROR_ARGUMENT, "There is no piece %u to anchor. Pass a structure that has it.",
                        piece);
    anchored = anchored || structure->blueprint->pieces[piece].anchored;
    brunt_section *section = &structure->sections.at[structure->members[piece].section].shown;
    section->anchor_count = section->anchor_count + anchored - structure->anchored[piece];
    structure->anchored[piece] = anchored;
    return br_succeed(error);
}

uint32_t brunt_structure_section_count(const brunt_structure *structure) {
    return structure ? structure->sections.count : 0;
}

const brunt_section *brunt_structure_section(const brunt_structure *structure, uint32_t section) {
    return section < brunt_structure_section_count(structure) ? &structure->sections.at[section].shown : NULL;
}

uint32_t brunt_structure_section_of(const brunt_structure *structure, uint32_t piece) {
    return has_piece(structure, piece) ? structure->members[piece].section : BRUNT_NONE;
}

uint32_t brunt_structure_next_piece(const brunt_structure *structure, uint32_t piece) {
    return has_piece(structure, piece) ? structure->members[piece].next : BRUNT_NONE;
}

float brunt_structure_health(const brunt_structure *structure, uint32_t bond) {
    return structure && bond < structure->blueprint->bond_count ? (float)structure->health[bond] / BR_SOUND : 0;
}

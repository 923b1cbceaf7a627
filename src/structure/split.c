// Finds what broken bonds have cut off, without visiting what they have not.
//
// A search spreads from each end of each broken bond, and all take turns. Two that meet become one. One that runs out
// of pieces has found a whole new section. The last that is left in a section is the rest of it, and stops at once, so
// the work follows the size of the damage. The idea is Even and Shiloach's (1981).
#include "structure/structure.h"

#define NO_CHAIN ((br_chain){BRUNT_NONE, BRUNT_NONE})

static void append_chain(br_member *members, br_chain *chain, br_chain more) {
    if (more.first == BRUNT_NONE)
        return;
    *(chain->first == BRUNT_NONE ? &chain->first : &members[chain->last].scratch) = more.first;
    chain->last = more.last;
}

static void append_piece(br_member *members, br_chain *chain, uint32_t piece) {
    members[piece].scratch = BRUNT_NONE;
    append_chain(members, chain, (br_chain){piece, piece});
}

void br_start_searches(brunt_structure *s, const uint32_t pieces[2]) {
    for (int i = 0; i < 2; i++) {
        br_member *member = &s->members[pieces[i]];
        if (member->search != BRUNT_NONE)
            continue;
        BR_RESERVE(&s->arena, s->searches, 1);
        br_prefetch(&s->blueprint->edges[s->blueprint->first_edge[pieces[i]]]);
        member->search = s->searches.count++;
        member->scratch = BRUNT_NONE;
        s->searches.at[member->search] = (br_search){member->search, NO_CHAIN, {pieces[i], pieces[i]}};
        s->sections.at[member->section].open_searches++;
    }
}

void br_cancel_searches(brunt_structure *s) {
    for (uint32_t i = 0; i < s->searches.count; i++) {
        br_member *member = &s->members[s->searches.at[i].waiting.first];
        member->search = BRUNT_NONE;
        s->sections.at[member->section].open_searches = 0;
    }
}

static uint32_t leader_of(br_search *searches, uint32_t index) {
    while (searches[index].merged_into != index)
        index = searches[index].merged_into = searches[searches[index].merged_into].merged_into;
    return index;
}

static void visit_next(brunt_structure *s, uint32_t index, br_section *section) {
    br_member *members = s->members;
    br_search *own = &s->searches.at[index];
    uint32_t piece = own->waiting.first;
    own->waiting.first = members[piece].scratch;
    append_piece(members, &own->done, piece);
    BR_EACH_EDGE (edge, s->blueprint, piece) {
        if (!s->health[edge->bond])
            continue;
        br_member *neighbour = &members[edge->piece];
        if (neighbour->search == BRUNT_NONE) {
            neighbour->search = index;
            append_piece(members, &own->waiting, edge->piece);
            continue;
        }
        br_search *other = &s->searches.at[leader_of(s->searches.at, neighbour->search)];
        if (other == own)
            continue;
        other->merged_into = index;
        append_chain(members, &own->done, other->done);
        append_chain(members, &own->waiting, other->waiting);
        section->open_searches--;
    }
}

static void move_piece(brunt_structure *s, uint32_t piece, brunt_section *from, brunt_section *to) {
    br_member *members = s->members, *member = &members[piece];
    *(member->previous == BRUNT_NONE ? &from->first_piece : &members[member->previous].next) = member->next;
    if (member->next != BRUNT_NONE)
        members[member->next].previous = member->previous;
    if (to->first_piece != BRUNT_NONE)
        members[to->first_piece].previous = piece;
    *member = (br_member){s->sections.count, to->first_piece, BRUNT_NONE, BRUNT_NONE, member->scratch};
    to->first_piece = piece;
    to->piece_count++;
    to->anchor_count += s->anchored[piece];
}

static void split_off(brunt_structure *s, const br_search *search, uint32_t parent) {
    brunt_section made = {BRUNT_NONE, 0, 0, parent}, *rest = &s->sections.at[parent].shown;
    for (uint32_t piece = search->done.first; piece != BRUNT_NONE; piece = s->members[piece].scratch)
        move_piece(s, piece, rest, &made);
    rest->piece_count -= made.piece_count;
    rest->anchor_count -= made.anchor_count;
    s->sections.at[s->sections.count++] = (br_section){made};
}

static void forget(br_member *members, br_chain chain) {
    for (uint32_t piece = chain.first; piece != BRUNT_NONE; piece = members[piece].scratch)
        members[piece].search = BRUNT_NONE;
}

// Returns whether the search goes on.
static bool take_turn(brunt_structure *s, uint32_t index) {
    br_search *search = &s->searches.at[index];
    if (search->merged_into != index)
        return false;
    uint32_t number = s->members[search->waiting.first].section;
    br_section *section = &s->sections.at[number];
    if (section->open_searches > 1)
        visit_next(s, index, section);
    if (section->open_searches > 1 && search->waiting.first != BRUNT_NONE)
        return true;
    if (--section->open_searches) {
        split_off(s, search, number);
    } else {
        forget(s->members, search->done);
        forget(s->members, search->waiting);
    }
    return false;
}

void br_run_searches(brunt_structure *s) {
    for (uint32_t i = 0; i < s->running.count; i++)
        s->running.at[i] = i;
    while (s->running.count) {
        uint32_t kept = 0;
        for (uint32_t i = 0; i < s->running.count; i++)
            if (take_turn(s, s->running.at[i]))
                s->running.at[kept++] = s->running.at[i];
        s->running.count = kept;
    }
}

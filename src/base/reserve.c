#include "base/reserve.h"

// Four words, so that what follows keeps malloc's alignment.
struct br_loan {
    br_loan *next;
    br_reserve *reserve;
    size_t at, end;
};

// It takes the first gap that is wide enough. Loans are rare, so a list will do.
void *br_borrow(br_reserve *reserve, size_t bytes) {
    if (!reserve || !reserve->open_count || bytes > reserve->size)
        return NULL;
    size_t at = 0, wanted = ((bytes + sizeof(br_loan) - 1) / sizeof(br_loan) + 1) * sizeof(br_loan);
    br_loan **link = &reserve->loans;
    for (; *link && (*link)->at - at < wanted; link = &(*link)->next)
        at = (*link)->end;
    if (reserve->size - at < wanted)
        return NULL;
    br_loan *loan = (br_loan *)(void *)(reserve->bytes + at);
    *loan = (br_loan){*link, reserve, at, at + wanted};
    *link = loan;
    reserve->shortages++;
    return loan + 1;
}

void br_repay(void *memory) {
    br_loan *loan = (br_loan *)memory - 1, **link = &loan->reserve->loans;
    while (*link != loan)
        link = &(*link)->next;
    *link = loan->next;
}

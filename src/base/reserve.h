// Memory that is set aside, so that work which cannot be undone half way is finished when the allocator fails.
#ifndef BR_RESERVE_H
#define BR_RESERVE_H

#include <stddef.h>
#include <stdint.h>

typedef struct br_loan br_loan;

typedef struct br_reserve {
    uint8_t *bytes;
    size_t size;
    br_loan *loans;      // In the order of their addresses.
    uint32_t open_count; // It lends only while this is above 0.
    uint32_t shortages;  // How often it has lent.
} br_reserve;

// NULL if there is no reserve, or it is closed or too full.
void *br_borrow(br_reserve *reserve, size_t bytes);
void br_repay(void *memory);

#endif

// One small model that has been through every step.
#ifndef TEST_WORKSHOP_H
#define TEST_WORKSHOP_H

#include "brunt/fracture.h"

// Returns NULL, with `error` set, as soon as a step fails.
brunt_fractured *run_workshop(brunt_pattern pattern, brunt_allocator allocator, brunt_tasks tasks, brunt_error *error);

// The model as an asset, to be freed.
uint8_t *save_asset(const brunt_fractured *model, size_t *size);

#endif

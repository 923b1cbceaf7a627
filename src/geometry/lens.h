#ifndef BR_LENS_H
#define BR_LENS_H

#include "base/error.h"
#include "brunt/lens.h"

bool br_check_lens(const brunt_lens *lens, brunt_error *error);

#endif

// A Masked VAT in an archive. It is the host's, so a rehearsal leaves it as it is.
#ifndef BR_PLAYBACK_SAVING_H
#define BR_PLAYBACK_SAVING_H

#include "base/archive.h"
#include "brunt/masked_vat.h"

uint64_t br_print_vat(const brunt_vat *vat);
void br_keep_masked_vat(br_archive *a, brunt_masked_vat *instance);

#endif

// The preview of a flipbook, through the pyro shader.
#ifndef BR_PREVIEW_FLIPBOOK_H
#define BR_PREVIEW_FLIPBOOK_H

#include "brunt/pyro.h"

// It is coloured as the standard effect that uses a flipbook of this name would colour it.
bool br_film_flipbook(const brunt_flipbook *book, const char *name, const char *gif, const char *sheet,
                      brunt_error *error);

#endif

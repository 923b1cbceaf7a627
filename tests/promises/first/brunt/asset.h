/// A fractured model as bytes: the .brunt format, which docs/formats.md describes.
///
/// These calls only read what they are given, so any number of threads may make them at once.
#ifndef BRUNT_ASSET_H
#define BRUNT_ASSET_H

#include "model.h"
#include "pieces.h"

/// The newest version of the format. Every earlier one is read too.
#define BRUNT_ASSET_VERSION 1u

/// Writes the model into `bytes` if `capacity` is enough, and returns how many bytes it needs either way; 0 on failure.
/// `bytes` may be NULL to measure. It allocates nothing, and one model always gives the same bytes.
///
/// `source` gives the materials their names. With NULL, they keep any that the model was loaded with.
BRUNT_API size_t brunt_fractured_save(const brunt_fractured *model, const brunt_model *source, void *bytes,
                                      size_t capacity, brunt_error *error);

/// Checks the bytes, which need no alignment, and copies a model out of them. Damage of any kind is an error. It takes
/// at most a few times their size in memory. `allocator` may be NULL. Returns NULL on failure.
BRUNT_API brunt_fractured *brunt_fractured_load(const void *bytes, size_t size, const brunt_allocator *allocator,
                                                brunt_error *error);

#endif

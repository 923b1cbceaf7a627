/// What has befallen one object, in a few bytes: for save games, and for players who join late.
///
/// A compact state is rounded, and shows the same without going on the same: state.h is for that. It carries a version,
/// a checksum and a mark of its asset. Each call belongs to its object's thread.
///
/// Every save writes into `bytes` if `capacity` is enough, and returns how many bytes it needs either way; 0 on
/// failure. `bytes` may be NULL to measure. No save allocates. A load that is refused for its bytes changes nothing.
/// `time` is the present in seconds, on a clock that both sides share; otherwise all looks as if it happened long ago.
#ifndef BRUNT_COMPACT_H
#define BRUNT_COMPACT_H

#include "world.h"

/// The newest version of the format. Every earlier one is read too.
#define BRUNT_COMPACT_VERSION 1u

/// Which pieces stand, and when the latest hits came. It is never more than 300 bytes for 1,000 pieces: the pieces of
/// earlier hits that do not fit are shown as they will have landed. A load replaces all.
BRUNT_API size_t brunt_masked_vat_save_damage(const brunt_masked_vat *instance, double time, void *bytes,
                                              size_t capacity, brunt_error *error);
BRUNT_API bool brunt_masked_vat_load_damage(brunt_masked_vat *instance, double time, const void *bytes, size_t size,
                                            brunt_error *error);

/// Every live wound, to about a millimetre and a quarter of a second. A load replaces all; update them after it.
BRUNT_API size_t brunt_wounds_save_damage(const brunt_wounds *wounds, void *bytes, size_t capacity, brunt_error *error);
BRUNT_API bool brunt_wounds_load_damage(brunt_wounds *wounds, double time, const void *bytes, size_t size,
                                        brunt_error *error);

/// Its holes and cracks, and the panes that have gone. Creases follow from its shape, and scratches are left out. A
/// load replaces the holes, takes out those panes, and makes no shards. Dents that are loaded between the same two
/// steps break no more of its glass.
BRUNT_API size_t brunt_surface_save_damage(const brunt_surface *surface, void *bytes, size_t capacity,
                                           brunt_error *error);
BRUNT_API bool brunt_surface_load_damage(brunt_surface *surface, const void *bytes, size_t size, brunt_error *error);

/// Its dents, its flat tyres, whether it drives, and what hangs open or has come off, in under 200 bytes. Where it is
/// stays the host's to send. A load is for a live car or a puppet, between steps. It replaces the dents, and mends
/// nothing else. What has come off becomes BRUNT_PHASE_GONE.
BRUNT_API size_t brunt_car_save_damage(const brunt_traffic *traffic, brunt_actor_id car, void *bytes, size_t capacity,
                                       brunt_error *error);
BRUNT_API bool brunt_car_load_damage(brunt_traffic *traffic, brunt_actor_id car, const void *bytes, size_t size,
                                     brunt_error *error);

/// Any of those, by its id and on the world's clock; or a live structure: its bonds, and where each loose section is,
/// without its velocity. A structure's load mends nothing, and raises no events. Call them between steps.
BRUNT_API size_t brunt_world_save_damage(const brunt_world *world, brunt_actor_id actor, void *bytes, size_t capacity,
                                         brunt_error *error);
BRUNT_API bool brunt_world_load_damage(brunt_world *world, brunt_actor_id actor, const void *bytes, size_t size,
                                       brunt_error *error);

/// What has changed from one compact state of an object to a later one. These two run on any thread, and write as a
/// save does.
BRUNT_API size_t brunt_delta_make(const void *old, size_t old_size, const void *now, size_t now_size, void *bytes,
                                  size_t capacity, brunt_error *error);

/// Gives that later state back, to load. `bytes` must not overlap the others. Once there is room for the result, a
/// delta that was made from another state than `old` is an error.
BRUNT_API size_t brunt_delta_apply(const void *old, size_t old_size, const void *delta, size_t delta_size, void *bytes,
                                   size_t capacity, brunt_error *error);

#endif

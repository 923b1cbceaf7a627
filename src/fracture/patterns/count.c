// How many cells a pattern has.
#include "fracture/patterns/pattern.h"

enum { MOST_TRIES = 10 };
// A layout is good enough with up to this many times the cells that were asked for.
static const double GOOD_ENOUGH = 1.15;
// From one try to the next, until there has been one on each side.
static const double LEAST_STEP = 1.08, GREATEST_STEP = 8;

void br_limit_cells(const br_pattern *p, double count) {
    if (count > BRUNT_MAX_PIECES)
        br_fail(&p->job->arena, BRUNT_ERROR_LIMIT, "The pattern has over %u cells. Make it coarser.", BRUNT_MAX_PIECES);
}

void br_fit_count(const br_pattern *p, double guess, br_layout_fn *lay, void *context) {
    double wanted = p->def->pieces, too_few = 0, enough = 0, least_surplus = INFINITY, best = guess, last = guess;
    for (int tries = 0; tries < MOST_TRIES && least_surplus > GOOD_ENOUGH; tries++) {
        double ratio = br_max(lay(context, last = guess), 1) / wanted;
        best = ratio >= 1 ? (ratio < least_surplus ? guess : best) : least_surplus < INFINITY ? best : guess;
        least_surplus = ratio >= 1 ? br_min(ratio, least_surplus) : least_surplus;
        *(ratio < 1 ? &too_few : &enough) = guess;
        // The count grows at most as the guess to the power of 3/2, so this step seldom overshoots.
        double step = br_cube_root(LEAST_STEP * LEAST_STEP / (ratio * ratio));
        step =
            ratio < 1 ? br_clamp(step, LEAST_STEP, GREATEST_STEP) : br_clamp(step, 1 / GREATEST_STEP, 1 / LEAST_STEP);
        guess = too_few > 0 && enough > 0 ? sqrt(too_few * enough)
                                          : br_min(guess * step, GREATEST_STEP * GREATEST_STEP * wanted);
    }
    if (best != last)
        lay(context, best);
}

// Where two convex parts touch. Bullet's own manifolds gather one point in each step, too late for a crash.
#ifndef BR_BULLET_PATCHES_H
#define BR_BULLET_PATCHES_H

#include "convex.h"

namespace brunt_bullet {

struct Spot {
    btVector3 point; // On the second part.
    double distance;
    uint32_t parts[2] = {};
};

using Spots = std::vector<Spot>;

class Clipper {
  public:
    // Adds the corners of what the two faces that look along `normal` share, where they are within `lookahead`.
    void clip(const Placed &a, const Placed &b, const btVector3 &normal, double lookahead, Spots &spots);

  private:
    Points window, shown, kept;
};

// Keeps the four that span the most, the first of which is about as deep as any.
void prune(Spots &spots, const btVector3 &normal);

// The two parts that bear on the middle of a patch, or else on its deepest end.
const Spot &central_spot(const Spots &spots);

} // namespace brunt_bullet

#endif

// Which materials are glass.
#ifndef BR_GLAZING_H
#define BR_GLAZING_H

#include "base/match.h"
#include "brunt/model.h"

static inline bool br_is_glass_material(const brunt_material *material) {
    return (material->alpha == BRUNT_ALPHA_BLEND ||
            br_mentions(material->name, "glass|window|windscreen|windshield")) &&
           !br_mentions(material->name, "trim|gasket|frame|seal|wiper");
}

#endif

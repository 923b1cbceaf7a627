// FBX: Assimp reads the file as it is, and the unit and axes that it declares become metres and Y up.
#include "import/formats.h"

#include <assimp/scene.h>
#include <string.h>

#define METRES_PER_CENTIMETRE 0.01

static double setting(const struct aiScene *scene, const char *key, double fallback) {
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++) {
        if (strcmp(settings->mKeys[i].data, key) != 0)
            continue;
        const struct aiMetadataEntry *entry = &settings->mValues[i];
        if (entry->mType == AI_INT32)
            return *(const int32_t *)entry->mData;
        if (entry->mType == AI_FLOAT)
            return *(const float *)entry->mData;
        if (entry->mType == AI_DOUBLE)
            return *(const double *)entry->mData;
    }
    return fallback;
}

static br_vec declared_axis(const struct aiScene *scene, const char *key, const char *sign_key, int usual) {
    double axis = setting(scene, key, usual), sign = setting(scene, sign_key, 1) < 0 ? -1 : 1;
    return (br_vec){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

static br_affine to_metres_and_y_up(const br_importer *importer) {
    double centimetres = setting(importer->scene, "UnitScaleFactor", 1);
    br_affine scaling = br_affine_scaling((centimetres > 0 ? centimetres : 1) * METRES_PER_CENTIMETRE);
    if (importer->def.up != BRUNT_UP_AUTO)
        return scaling;
    br_vec right = declared_axis(importer->scene, "CoordAxis", "CoordAxisSign", 0);
    br_vec up = declared_axis(importer->scene, "UpAxis", "UpAxisSign", 1);
    br_vec front = declared_axis(importer->scene, "FrontAxis", "FrontAxisSign", 2);
    if (br_length(up) == 0)
        return scaling;
    // Some writers declare only the up axis, and leave the others to clash with it.
    if (br_dot(right, br_cross(up, front)) == 0) {
        right = up.x != 0 ? (br_vec){0, -up.x, 0} : (br_vec){1, 0, 0};
        front = br_cross(right, up);
    }
    br_affine turn = {{right.x, up.x, front.x}, {right.y, up.y, front.y}, {right.z, up.z, front.z}, {0, 0, 0}};
    return br_affine_join(&scaling, turn);
}

br_source br_fbx_source(br_importer *importer, br_bytes file) {
    file = br_checked_fbx(importer, file);
    return (br_source){file.at, file.size, "fbx", .root_transform = to_metres_and_y_up};
}

#include "brunt/bullet.h"

#include "world.h"

const brunt_physics_backend *brunt_bullet_backend(brunt_error *error) {
    static constexpr brunt_physics_backend table = brunt_backend::table_of<brunt_bullet::World>("bullet");
    if (error)
        *error = {};
    return &table;
}

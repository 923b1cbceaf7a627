// The faces by which solids touch each other.
#ifndef BR_CONTACTS_H
#define BR_CONTACTS_H

#include "base/array.h"
#include "base/job.h"
#include "base/map.h"
#include "base/vec.h"

typedef struct br_contact {
    uint32_t owners[2];
    double area;
    br_vec normal, center; // Both multiplied by the area. The normal points into the second.
} br_contact;

typedef BR_ARRAY(br_contact) br_contacts;

// One contact for each pair of owners, the lower first.
typedef struct br_contact_sums {
    br_contacts list;
    br_map places;
} br_contact_sums;

br_contact_sums br_contact_sums_make(br_arena *arena, uint32_t expected);

// Leaves out a contact of an owner with itself or with BRUNT_NONE.
void br_add_contact(br_contact_sums *sums, const br_contact *contact);

typedef struct br_owned_triangle {
    brunt_vec3 corners[3];
    uint32_t owner;
} br_owned_triangle;

typedef BR_ARRAY(br_owned_triangle) br_owned_triangles;

// Sums the areas in which triangles of different owners face each other, touching or about `gap` apart. The
// triangles need not match.
br_contacts br_find_contacts(br_job *job, br_owned_triangles triangles, double gap, double grain);

#endif

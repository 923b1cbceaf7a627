// A part's triangles, as whole nodes where they are that, and otherwise by number.
#include "cars/garage.h"
#include "report.h"
#include "scenes/scene.h"

#include <ctype.h>
#include <fnmatch.h>
#include <stdlib.h>
#include <string.h>

typedef struct selecting {
    garage *g;
    const brunt_model *model;
    brunt_error *error;
    uint8_t part;
    bool has_box;
    brunt_vec3 box[2];
} selecting;

mat3s axes_of(const brunt_vehicle_def *def) {
    vec3s up = glms_vec3_normalize(to_glm(def->up)),
          left = glms_vec3_normalize(glms_vec3_cross(up, to_glm(def->forward)));
    return (mat3s){.col = {left, up, glms_vec3_cross(left, up)}};
}

static bool is_within(const selecting *s, uint32_t triangle) {
    const brunt_mesh *mesh = &s->model->mesh;
    vec3s sum = {{0}};
    for (uint32_t k = 3 * triangle; k < 3 * triangle + 3; k++) {
        const float *p = brunt_stream_at(mesh->positions, 3, mesh->indices[k]);
        sum = glms_vec3_add(sum, glms_vec3_sub((vec3s){{p[0], p[1], p[2]}}, to_glm(s->g->def.origin)));
    }
    vec3s at = glms_vec3_scale(glms_mat3_mulv(glms_mat3_transpose(axes_of(&s->g->def)), sum), s->g->def.scale / 3);
    return glms_vec3_min(glms_vec3_mul(glms_vec3_sub(at, to_glm(s->box[0])), glms_vec3_sub(to_glm(s->box[1]), at))) >=
           0;
}

static void take(const selecting *s, uint32_t first, uint32_t count) {
    for (uint32_t t = first; t < first + count; t++)
        if (!s->has_box || is_within(s, t))
            s->g->parts[t] = s->part;
}

static const char *name_at(const brunt_model *model, bool of_node, uint32_t index) {
    return of_node ? model->parts[index]->name : model->materials[index]->name;
}

// A name is a pattern only if nothing has just that name.
static bool take_named(const selecting *s, const node *name, bool of_node) {
    const brunt_model *m = s->model;
    suggestion meant = {name->text, strlen(name->text)};
    uint32_t count = of_node ? m->part_count : m->material_count, found = 0;
    for (int as_pattern = 0; as_pattern < 2 && !found; as_pattern++) {
        for (uint32_t i = 0; i < count; i++) {
            offer(&meant, name_at(m, of_node, i));
            if (as_pattern ? fnmatch(name->text, name_at(m, of_node, i), 0) != 0
                           : strcmp(name->text, name_at(m, of_node, i)) != 0)
                continue;
            found++;
            if (of_node)
                take(s, m->parts[i]->first_triangle, m->parts[i]->triangle_count);
            for (uint32_t t = 0; !of_node && t < m->mesh.triangle_count; t++)
                take(s, t, m->mesh.materials[t] == i);
        }
    }
    return found || mistake(name, s->error, "the model has no %s \"%s\". %s%s%s", of_node ? "node" : "material",
                            name->text, meant.best ? "Did you mean \"" : "brunt info lists what it has.",
                            meant.best ? meant.best : "", meant.best ? "\"?" : "");
}

static bool take_numbered(const selecting *s, const node *list) {
    const node *count = member(s->g->file, "triangle_count");
    uint32_t total = s->model->mesh.triangle_count;
    if (count && strtod(count->text, NULL) != total)
        return mistake(list, s->error,
                       "these numbers are for a model of %s triangles, and it now has %u. Rig it again with brunt "
                       "crash, or correct them and \"triangle_count\".",
                       count->text, total);
    for (const char *at = list->text; *(at += strspn(at, ", "));) {
        char *end = NULL;
        unsigned long first = isdigit((unsigned char)*at) ? strtoul(at, &end, 10) : total;
        unsigned long last = end && *end == '-' ? strtoul(end + 1, &end, 10) : first;
        if (!end || first > last || last >= total)
            return mistake(list, s->error, "\"triangles\" needs numbers below %u, such as \"0-11, 40\".", total);
        take(s, (uint32_t)first, (uint32_t)(last - first + 1));
        at = end;
    }
    return true;
}

bool read_selection(garage *g, const node *object, uint32_t part) {
    static const key CORNER = {"within", .kind = KEY_VECTOR, .quantity = LENGTH, .least = -1e6, .most = 1e6};
    const node *box = member(object, "within"), *numbers = member(object, "triangles");
    const node *lists[] = {member(object, "materials"), member(object, "nodes")};
    selecting s = {g, g->workshop->model, &g->workshop->error, (uint8_t)part, box};
    if (box && box->count != 2)
        return mistake(box, s.error, "\"within\" needs two opposite corners, such as [[0, 0, 1], [1, 1, 2]].");
    bool well = !box || (read_key_value(box->first, &CORNER, &s.box[0], &g->workshop->memory, s.error) &&
                         read_key_value(box->first->next, &CORNER, &s.box[1], &g->workshop->memory, s.error));
    for (int of_node = 0; of_node < 2; of_node++)
        for (const node *n = lists[of_node] ? lists[of_node]->first : NULL; well && n; n = n->next)
            well = take_named(&s, n, of_node);
    if (well && box && !lists[0] && !lists[1] && !numbers)
        take(&s, 0, s.model->mesh.triangle_count);
    well = well && (!numbers || take_numbered(&s, numbers));
    return well &&
           (!box || memchr(g->parts, s.part, s.model->mesh.triangle_count) ||
            mistake(box, s.error, "\"within\" holds no triangle's middle. It is in the car's frame, in metres."));
}

// It must be all in the part, and have a name that picks it alone and reads back as it is.
static bool goes_by_name(const garage *g, const brunt_part *own, uint32_t part) {
    const brunt_model *m = g->workshop->model;
    bool fits = *own->name && own->triangle_count;
    for (uint32_t t = 0; fits && t < own->triangle_count; t++)
        fits = g->parts[own->first_triangle + t] == part;
    for (uint32_t i = 0; fits && i < m->part_count; i++)
        fits = m->parts[i] == own || strcmp(m->parts[i]->name, own->name) != 0;
    json_object *text = fits ? json_text(own->name) : NULL;
    fits = text && strcmp(json_object_get_string(text), own->name) == 0;
    json_object_put(text);
    return fits;
}

void describe_selection(const garage *g, uint32_t part, json_object *object) {
    const brunt_model *m = g->workshop->model;
    json_object *nodes = NULL;
    char *numbers = NULL;
    size_t length = 0;
    FILE *stream = open_memstream(&numbers, &length);
    for (uint32_t i = 0; stream && i < m->part_count; i++) {
        uint32_t end = m->parts[i]->first_triangle + m->parts[i]->triangle_count;
        if (goes_by_name(g, m->parts[i], part)) {
            nodes = nodes ? nodes : put(object, "nodes", json_object_new_array());
            json_object_array_add(nodes, json_text(m->parts[i]->name));
            continue;
        }
        for (uint32_t first = m->parts[i]->first_triangle, next; first < end; first = next) {
            for (next = first + 1; next < end && g->parts[next] == g->parts[first];)
                next++;
            if (g->parts[first] == part)
                (void)fprintf(stream, next > first + 1 ? ", %u-%u" : ", %u", first, next - 1);
        }
    }
    if (stream && fclose(stream) == 0 && length)
        put_text(object, "triangles", numbers + strlen(", "));
    free(numbers);
}

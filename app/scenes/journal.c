// Writes down an actor's marks and shards as they change, and reads them back.
#include "scenes/show.h"

#include <string.h>

// m. Shards are small, and a coarser take would make them twitch.
static const float SHARD_TOLERANCE = 0.001f;

static uint32_t blank_texel(void) {
    uint32_t texel;
    memcpy(&texel, (uint8_t[]){0, 0, 0, UINT8_MAX}, sizeof texel);
    return texel;
}

static void wipe(player *p) {
    const brunt_proxy *proxy = p->costume->proxy;
    for (size_t i = 0; p->wear.pixels && i < (size_t)proxy->map_size * proxy->map_size; i++)
        p->wear.pixels[i] = blank_texel();
    p->wear.shown = NULL;
    p->wear.marks = (brunt_marks){proxy};
}

// It only counts them if `out` is NULL.
static uint32_t list_changes(const wearing *w, const brunt_marks *marks, const brunt_rect *rects, uint32_t rect_count,
                             changed_texel *out) {
    uint32_t count = 0;
    for (const brunt_rect *r = rects; marks->pixels && r < rects + rect_count; r++) {
        for (uint32_t y = r->y; y < r->y + r->height; y++) {
            changed_texel texel = {y * marks->proxy->map_size + r->x};
            for (uint32_t end = texel.place + r->width; texel.place < end; texel.place++) {
                memcpy(&texel.value, marks->pixels + sizeof texel.value * texel.place, sizeof texel.value);
                if (out && texel.value != w->pixels[texel.place])
                    out[count] = texel;
                count += texel.value != w->pixels[texel.place];
            }
        }
    }
    return count;
}

static void show_snapshot(wearing *w, const snapshot *next) {
    for (uint32_t i = 0; i < next->texel_count; i++)
        w->pixels[next->texels[i].place] = next->texels[i].value;
    w->marks = next->marks;
    w->shown = next;
}

static void *copy_of(session *s, const void *source, size_t count, size_t size) {
    void *copy = pool_alloc(&s->memory, count + 1, size, &s->error);
    return copy && count ? memcpy(copy, source, count * size) : copy;
}

static bool copy_marks(session *s, player *p, brunt_surface *surface, snapshot *made) {
    wearing *w = &p->wear;
    const brunt_marks *m = &surface->marks;
    brunt_rect rects[BRUNT_MAX_DIRTY];
    uint32_t rect_count = brunt_surface_take_changes(surface, rects);
    if (m->pixels && !w->pixels) {
        if (!(w->pixels =
                  pool_alloc(&s->memory, m->proxy->map_size, m->proxy->map_size * sizeof *w->pixels, &s->error)))
            return false;
        wipe(p);
    }
    bool has_same_holes = w->last && w->last->marks.hole_count == m->hole_count &&
                          (!m->hole_count || mix_hash(1, m->holes, m->hole_count * sizeof *m->holes) ==
                                                 mix_hash(1, w->last->marks.holes, m->hole_count * sizeof *m->holes));
    made->marks = *m;
    made->marks.pixels = (const uint8_t *)w->pixels;
    made->marks.holes = has_same_holes ? w->last->marks.holes : copy_of(s, m->holes, m->hole_count, sizeof *m->holes);
    made->texels =
        pool_alloc(&s->memory, list_changes(w, m, rects, rect_count, NULL) + 1, sizeof *made->texels, &s->error);
    made->texel_count = made->texels ? list_changes(w, m, rects, rect_count, made->texels) : 0;
    w->version = surface->version;
    return made->marks.holes && made->texels;
}

bool note_marks(show *sh, player *p, brunt_surface *surface, uint32_t frame) {
    wearing *w = &p->wear;
    if (surface && surface->version == w->version)
        return true;
    snapshot *made = pool_alloc(&sh->session->memory, 1, sizeof *made, &sh->session->error);
    if (!made)
        return false;
    *made = (snapshot){frame / (double)sh->scene.physics.step_rate, w->marks};
    made->marks.proxy = p->costume->proxy; // One that was culled before a restore has had no marks to take it from.
    made->marks.dissolve = 1;
    if (surface && !copy_marks(sh->session, p, surface, made))
        return false;
    *(w->last ? &w->last->next : &w->first) = made;
    show_snapshot(w, w->last = made);
    return true;
}

static bool copy_stream(session *s, brunt_stream *stream, uint32_t width, uint32_t count) {
    float *copy = stream->data ? pool_alloc(&s->memory, count, width * sizeof *copy, &s->error) : NULL;
    for (uint32_t i = 0; copy && i < count; i++)
        memcpy(copy + (size_t)i * width, brunt_stream_at(*stream, width, i), width * sizeof *copy);
    bool well = copy || !stream->data;
    *stream = (brunt_stream){copy};
    return well;
}

static bool copy_mesh(session *s, brunt_shards *shards) {
    brunt_mesh *m = &shards->mesh;
    return copy_stream(s, &m->positions, 3, m->vertex_count) && copy_stream(s, &m->normals, 3, m->vertex_count) &&
           copy_stream(s, &m->colors, 4, m->vertex_count) && copy_stream(s, m->uvs, 2, m->vertex_count) &&
           copy_stream(s, &shards->numbers, 1, m->vertex_count) && copy_stream(s, &shards->edges, 1, m->vertex_count) &&
           (m->indices = copy_of(s, m->indices, m->triangle_count, sizeof(uint32_t[3]))) &&
           (!m->materials || (m->materials = copy_of(s, m->materials, m->triangle_count, sizeof(uint32_t))));
}

spill *add_spill(show *sh, player *p, const brunt_shards *shards) {
    session *s = sh->session;
    spill *made = pool_alloc(&s->memory, 1, sizeof *made, &s->error);
    if (!made)
        return NULL;
    *made = (spill){*shards, .next = p->wear.spills};
    p->wear.spills = made;
    if (!(made->drawn = pool_alloc(&s->memory, shards->count, sizeof *made->drawn, &s->error)))
        return NULL;
    if (!wants_film(sh) || !p->entry->about)
        return made;
    brunt_recorder_def def = brunt_recorder_def_default();
    def.tracks = &(brunt_track_def){"shards", NULL, shards->count, shards->radius};
    def.track_count = 1;
    def.frame_rate = sh->scene.physics.step_rate;
    def.tolerance = SHARD_TOLERANCE;
    if (!(made->poses = pool_alloc(&s->memory, shards->count, 3 * sizeof *made->poses, &s->error)))
        return NULL;
    made->earlier = made->poses + shards->count;
    made->sampled = made->earlier + shards->count;
    return copy_mesh(s, &made->shards) && (made->recorder = brunt_recorder_create(&def, &s->error)) ? made : NULL;
}

// The frames in which it lay still are made up for only when it moves again.
bool record_spill(show *sh, spill *own, const brunt_shard_pose *poses, uint32_t frame) {
    own->first_frame = own->frames ? own->first_frame : frame;
    own->seen_frame = frame;
    for (; poses && own->recorder && own->first_frame + own->frames <= frame; own->frames++) {
        memcpy(own->earlier, own->poses, own->shards.count * sizeof *own->poses);
        for (uint32_t i = 0; own->first_frame + own->frames == frame && i < own->shards.count; i++)
            own->poses[i] = (brunt_pose){poses[i].position, poses[i].rotation};
        if (!brunt_recorder_add_frame(own->recorder, (const brunt_pose *const[]){own->poses}, &sh->session->error))
            return false;
    }
    return true;
}

bool note_shards(show *sh, player *p, const brunt_shards *shards, uint32_t frame) {
    spill *own = p->wear.spills;
    while (own && (own->is_water || own->shards.serial != shards->serial))
        own = own->next;
    bool has_moved = !own || own->shards.version != shards->version;
    if (!own && !(own = add_spill(sh, p, shards)))
        return false;
    own->shards.version = shards->version;
    return record_spill(sh, own, has_moved ? shards->poses : NULL, frame);
}

bool finish_journal(show *sh, player *p, uint32_t last_frame) {
    for (spill *own = p->wear.spills; own; own = own->next) {
        own->end = own->seen_frame == last_frame ? INFINITY : own->seen_frame / (double)sh->scene.physics.step_rate;
        if (!own->frames || (own->take && own->take->frame_count == own->frames))
            continue;
        brunt_take_destroy(own->take);
        if (!(own->take = brunt_recorder_finish(own->recorder, &sh->session->error)))
            return false;
    }
    return true;
}

void free_journal(player *p) {
    for (spill *own = p->wear.spills; own; own = own->next) {
        brunt_recorder_destroy(own->recorder);
        brunt_take_destroy(own->take);
    }
}

const brunt_marks *marks_at(player *p, double time) {
    const double slack = 1e-6; // s
    wearing *w = &p->wear;
    if (!w->shown || w->shown->time > time + slack)
        wipe(p);
    for (const snapshot *next = w->shown ? w->shown->next : w->first; next && next->time <= time + slack;
         next = next->next)
        show_snapshot(w, next);
    return &w->marks;
}

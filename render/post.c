// The passes over the whole picture in linear light: its depth in metres, motion blur, bloom and tone mapping.
#include "passes.h"

#define BLOOM_SHARE 0.09f // Of each level, at a bloom of 1.
#define STREAK_SHARE 1.3f
#define STREAK_STRIDE 0.004f // Of the picture's height, and then this many times that.
#define STREAK_GROWTH 5.0f

enum { TILE_REACH = 3 };

// `source` and `amount` are those of shaders/reference/post.frag.
static bool run(const br_scene *s, br_program_kind kind, const br_target *to, const br_target *source, float first,
                float second) {
    GLuint program = br_use_program(&s->renderer->programs, kind, 0, s->error);
    if (!program)
        return false;
    br_target_bind(to);
    br_bind_plain(BR_UNIT_SOURCE, source ? source->texture : 0);
    glUniform2f(glGetUniformLocation(program, "amount"), first, second);
    glUniformMatrix4fv(glGetUniformLocation(program, "earlier_to_clip"), 1, GL_FALSE,
                       (const float *)&s->stage->earlier_to_clip);
    br_cover_target(s);
    return true;
}

bool br_find_ranges(const br_scene *s) {
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    bool found = run(s, BR_PROGRAM_RANGES, &s->renderer->targets.post.ranges, NULL, 0, 0);
    br_bind_plain(BR_UNIT_RANGES, s->renderer->targets.post.ranges.texture);
    return found;
}

// All that has no earlier pose moves only as the camera does.
static bool find_motions(const br_scene *s) {
    if (!run(s, BR_PROGRAM_CAMERA_MOTION, &s->renderer->targets.post.motions, NULL, 0, 0))
        return false;
    for (const br_item *it = s->items; it < s->items + s->item_count; it++)
        if (it->draw->before && it->draw->views >> BR_CAMERA & 1 &&
            !br_draw_item(s, it, BR_PASS_MOTION, &s->stage->to_clip[BR_CAMERA]))
            return false;
    return true;
}

bool br_blur_motion(const br_scene *s) {
    br_post_targets *t = &s->renderer->targets.post;
    bool moves = s->stage->camera_moves;
    for (uint32_t i = 0; i < s->renderer->draw_count; i++)
        moves |= s->renderer->draws[i].before != NULL;
    if (!moves)
        return true;
    float tile = (float)t->tile_side;
    if (!find_motions(s) || !run(s, BR_PROGRAM_TILES, &t->tiles, &t->motions, tile, 0) ||
        !run(s, BR_PROGRAM_NEIGHBORS, &t->neighbors, &t->tiles, TILE_REACH, 2 * TILE_REACH * tile))
        return false;
    br_bind_plain(BR_UNIT_SECOND, t->motions.texture);
    br_bind_plain(BR_UNIT_THIRD, t->neighbors.texture);
    br_target blurred = t->spare;
    t->spare = t->lit;
    t->lit = blurred;
    return run(s, BR_PROGRAM_MOTION_BLUR, &t->lit, &t->spare, tile, 0);
}

// It leaves the sum of all levels in the first.
static bool bloom(const br_scene *s) {
    const br_post_targets *t = &s->renderer->targets.post;
    bool well = run(s, BR_PROGRAM_EXCESS, &t->glows[0], &t->lit, 0, 0) &&
                (s->stage->bloom_streak == 0 ||
                 (run(s, BR_PROGRAM_STREAK_BLOOM, &t->streaks[0], &t->glows[0], STREAK_STRIDE, 0) &&
                  run(s, BR_PROGRAM_STREAK_BLOOM, &t->streaks[1], &t->streaks[0], STREAK_GROWTH * STREAK_STRIDE, 0)));
    for (int level = 1; well && level < BR_GLOW_LEVELS; level++)
        well = run(s, BR_PROGRAM_BLUR, &t->glows[level], &t->glows[level - 1], 1, 0);
    br_begin_overlay(&t->glows[0]);
    for (int level = BR_GLOW_LEVELS - 1; well && level > 0; level--)
        well = run(s, BR_PROGRAM_BLUR, &t->glows[level - 1], &t->glows[level], 0.6f, 0);
    glDisable(GL_BLEND);
    return well;
}

bool br_develop(const br_scene *s) {
    const br_post_targets *t = &s->renderer->targets.post;
    float strength = s->stage->bloom, streak = strength * s->stage->bloom_streak;
    if (strength > 0 && !bloom(s))
        return false;
    br_bind_plain(BR_UNIT_SECOND, strength > 0 ? t->glows[0].texture : 0);
    br_bind_plain(BR_UNIT_THIRD, streak > 0 ? t->streaks[1].texture : 0);
    return run(s, BR_PROGRAM_DEVELOP, &s->renderer->targets.picture, &t->lit, BLOOM_SHARE * (strength - streak / 2),
               STREAK_SHARE * streak);
}

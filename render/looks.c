// Takes the looks of a draw, and gives them to its shaders.
#include "stage.h"

enum { MOST_BOLTS = 32, MOST_GHOSTS = 16 };

static bool read_rain(br_draw *draw, const brunt_text_rain *given, brunt_error *error) {
    brunt_text_rain r = brunt_text_rain_default();
    if (!br_render_read_def(&r, given, "brunt_text_rain", error))
        return false;
    if (!(r.glyph_size > 0 && isfinite(r.progress + r.time + r.glyph_size + r.top + r.bottom) &&
          br_render_finite(r.color)))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "The text rain must be finite, with a glyph_size above 0.");
    if (r.top == r.bottom) {
        r.top = draw->drawable->bounds.max.y;
        r.bottom = draw->drawable->bounds.min.y;
    }
    draw->rain = r;
    return true;
}

static bool read_erosion(br_draw *draw, const brunt_erosion *given, brunt_error *error) {
    brunt_erosion e = brunt_erosion_default();
    if (!br_render_read_def(&e, given, "brunt_erosion", error))
        return false;
    for (int corner = 0, is_auto = e.reach == BRUNT_AUTO; is_auto && corner < 8; corner++)
        e.reach = fmaxf(e.reach, glms_vec3_distance(br_to_glm(e.origin),
                                                    br_to_glm(br_render_box_corner(draw->drawable->bounds, corner))));
    if (!(e.duration > 0 && e.reach > 0 && e.mote_life > 0 && e.bolts <= MOST_BOLTS &&
          isfinite(e.time + e.duration + e.reach + e.scatter + e.mote_life) && br_render_finite(e.origin) &&
          br_render_finite(e.color) && br_render_finite(e.velocity)))
        return br_render_fail(
            error, BRUNT_ERROR_ARGUMENT,
            "The erosion must be finite, with a duration, a reach and a mote_life above 0, and up to %d bolts.",
            MOST_BOLTS);
    draw->erosion = e;
    draw->sheds_motes = true;
    return true;
}

static bool read_dodge(br_draw *draw, const brunt_dodge *given, brunt_error *error) {
    brunt_dodge d = brunt_dodge_default();
    if (!br_render_read_def(&d, given, "brunt_dodge", error))
        return false;
    if (!(draw->bones && d.ghosts <= MOST_GHOSTS &&
          isfinite(d.time + d.strength + d.lean + d.rate + d.smear + d.opacity)))
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT,
                              "A dodge is for a figure. It must be finite, with up to %d ghosts.", MOST_GHOSTS);
    draw->dodge = d;
    return true;
}

// A car is several draws. The others go as its first does.
bool brunt_set_look(brunt_renderer *renderer, const brunt_draw_look *look, brunt_error *error) {
    brunt_draw_look full = brunt_draw_look_default();
    if (!renderer || !look || renderer->latest >= renderer->draw_count)
        return br_render_fail(error, BRUNT_ERROR_ARGUMENT, "brunt_set_look needs a look, and something just drawn.");
    br_draw *first = &renderer->draws[renderer->latest];
    if (!br_render_read_def(&full, look, "brunt_draw_look", error) ||
        (full.rain && !read_rain(first, full.rain, error)) ||
        (full.erosion && !read_erosion(first, full.erosion, error)) ||
        (full.dodge && !read_dodge(first, full.dodge, error)))
        return false;
    for (br_draw *draw = first; draw < renderer->draws + renderer->draw_count; draw++) {
        draw->before = full.before;
        draw->leader = first->pose;
        draw->rain = first->rain;
        draw->erosion = first->erosion;
    }
    return br_render_succeed(error);
}

void br_bind_rain(const brunt_text_rain *r, GLuint program) {
    br_set_floats(program, (br_float[]){{"rain.progress", r->progress},
                                        {"rain.time", r->time},
                                        {"rain.glyph_size", r->glyph_size},
                                        {"rain.top", r->top},
                                        {"rain.bottom", r->bottom},
                                        {"rain.arrives", r->arrives},
                                        {0}});
    glUniform3fv(glGetUniformLocation(program, "rain.color"), 1, &r->color.x);
}

void br_bind_erosion(const brunt_erosion *e, GLuint program) {
    br_set_floats(program, (br_float[]){{"erosion.time", e->time},
                                        {"erosion.duration", e->duration},
                                        {"erosion.reach", e->reach},
                                        {"erosion.scatter", e->scatter},
                                        {"erosion.mote_life", e->mote_life},
                                        {0}});
    glUniform3fv(glGetUniformLocation(program, "erosion.origin"), 1, &e->origin.x);
    glUniform3fv(glGetUniformLocation(program, "erosion.color"), 1, &e->color.x);
    glUniform3fv(glGetUniformLocation(program, "erosion.velocity"), 1, &e->velocity.x);
}

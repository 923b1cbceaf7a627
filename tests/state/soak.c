// Usage: soak MINUTES. Walls, cars, characters and panes are made, wrecked and removed without end, on an island that
// they can fall off. It fails if a call does, if a number stops being finite, or if memory grows.
//
// With `--timed` it also fails if the steps grow slower, which `make test` leaves out.
#include "town.h"

#include "base/clock.h"
#include "base/random.h"
#include "support/hooks.h"

#include <stdio.h>
#include <stdlib.h>
#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { STEPS_PER_MINUTE = 3600, STEPS_PER_TURN = 90, STEPS_PER_HIT = 15, PLOTS = 4, PERIODS = 6, MOST_SHARDS = 600 };
#define GROWTH 1.15 // That the last third may show over the first.
#define SLOWING 1.3

typedef struct plot {
    brunt_actor_id wall, car, character, pane;
} plot;

typedef struct period {
    size_t own, whole; // The most bytes in use: of Brunt's allocator, and of the program.
    double seconds;
} period;

static town t;
static plot plots[PLOTS];
static br_random random_numbers;

static float x_of(uint32_t place) {
    return 39.5f - 20 * (float)place;
}

static void renew(uint32_t place) {
    plot *p = &plots[place];
    brunt_wear *wear = brunt_world_wear(t.world, NULL, NULL);
    if (p->wall.generation)
        assert_done(brunt_world_remove_actor(t.world, p->wall, &last_error) &&
                    brunt_traffic_remove_car(brunt_world_traffic(t.world, NULL, NULL), p->car, &last_error) &&
                    brunt_crowd_remove_character(brunt_world_crowd(t.world, NULL, NULL), p->character, &last_error) &&
                    brunt_wear_remove_surface(wear, p->pane, &last_error));
    float x = x_of(place), aside = (float)br_random_between(&random_numbers, -2, 0);
    brunt_worn_def pane = brunt_worn_def_default();
    pane.proxy = assets_of_town()->proxies[1];
    pane.pose.position = (brunt_vec3){x - 1, 1, -8};
    *p = (plot){town_add_wall(&t, (brunt_vec3){x, 0, 0}),
                town_add_car(&t, (brunt_vec3){x + aside, 0, -20}, (float)br_random_between(&random_numbers, 10, 35)),
                town_add_character(&t, (brunt_vec3){x - 1, 0, -4}), brunt_wear_add_surface(wear, &pane, &last_error)};
    assert_done(p->pane.generation);
    assert_done(
        brunt_world_add_car_surface(t.world, p->car, assets_of_town()->proxies[0], (brunt_vec3){1, 0, 0}, &last_error)
            .generation);
}

static void strike(void) {
    br_vec at = {x_of((uint32_t)(br_random_bits(&random_numbers) % PLOTS)) - 1, 1.2, 0};
    at = br_add_scaled(at, br_random_in_cube(&random_numbers), 0.3);
    brunt_hit blast = hit_at(at, 1.5, 50e6);
    blast.kind = BRUNT_HIT_BLAST;
    town_hit(&t, br_random_unit(&random_numbers) < 0.3 ? blast
                                                       : bullet_between(br_narrow(br_add(at, (br_vec){0, 0, -15})),
                                                                        br_narrow(br_add(at, (br_vec){0, 0, 5}))));
}

static size_t bytes_in_program(void) {
#if defined(__GLIBC__) && __GLIBC_PREREQ(2, 33)
    return mallinfo2().uordblks + mallinfo2().hblkhd;
#else
    return 0;
#endif
}

// A save refuses any number that is not finite.
static void check(const test_heap *heap, period *now) {
    brunt_state_def def = town_state_def(&t);
    now->own = heap->live_bytes > now->own ? heap->live_bytes : now->own;
    now->whole = bytes_in_program() > now->whole ? bytes_in_program() : now->whole;
    assert_done(brunt_world_save(t.world, &def, NULL, 0, &last_error));
}

static period run_period(const test_heap *heap, uint32_t steps) {
    period now = {0};
    for (uint32_t i = 0; i < steps; i++) {
        uint32_t step = brunt_world_get_stats(t.world)->steps;
        if (step % STEPS_PER_TURN == 0) {
            check(heap, &now);
            renew(step / STEPS_PER_TURN % PLOTS);
        }
        if (step % STEPS_PER_HIT == 0)
            strike();
        double began = br_seconds_now();
        assert_done(brunt_world_step(t.world, STEP, &last_error));
        now.seconds += (br_seconds_now() - began) / steps;
    }
    return now;
}

int main(int count, char **arguments) {
    double minutes = count > 1 ? strtod(arguments[1], NULL) : 1;
    test_heap heap = {0};
    period periods[PERIODS];
    t = town_plan();
    t.physics_def.allocator = test_allocator(&heap);
    t.physics_def.reserve = 0;
    t.max_shards = MOST_SHARDS;
    town_open(&t);
    town_found(&t);
    run_period(&heap, 4 * PLOTS * STEPS_PER_TURN); // Until it is full.
    for (int i = 0; i < PERIODS; i++) {
        periods[i] = run_period(&heap, (uint32_t)(minutes * STEPS_PER_MINUTE / PERIODS));
        printf("To minute %4.1f: %.3f ms a step; at most %.2f MB of Brunt's, and %.2f MB in all.\n",
               minutes * (i + 1) / PERIODS, 1e3 * periods[i].seconds, (double)periods[i].own / 1e6,
               (double)periods[i].whole / 1e6);
    }
    const uint64_t *events = brunt_world_get_stats(t.world)->events;
    printf("%llu breaks, %llu crumples, %llu wounds and %llu shattered panes.\n",
           (unsigned long long)events[BRUNT_EVENT_BREAK], (unsigned long long)events[BRUNT_EVENT_CRUMPLE],
           (unsigned long long)events[BRUNT_EVENT_WOUND], (unsigned long long)events[BRUNT_EVENT_SHATTER]);
    bool is_busy = events[BRUNT_EVENT_BREAK] && events[BRUNT_EVENT_CRUMPLE] && events[BRUNT_EVENT_WOUND] &&
                   events[BRUNT_EVENT_SHATTER];
    town_free(&t);
    const period *a = periods, *z = periods + PERIODS - 2;
    bool is_flat = (double)(z[0].own + z[1].own) <= GROWTH * (double)(a[0].own + a[1].own) &&
                   (double)(z[0].whole + z[1].whole) <= GROWTH * (double)(a[0].whole + a[1].whole) &&
                   (count < 3 || z[0].seconds + z[1].seconds <= SLOWING * (a[0].seconds + a[1].seconds));
    puts(is_flat ? "It is flat." : "It grows.");
    return !(is_busy && is_flat && heap.live_bytes == 0);
}

#include "support/hooks.h"
#include "support/test.h"

#include "base/job.h"
#include "base/map.h"
#include "base/random.h"
#include "base/sort.h"
#include "brunt/threads.h"

#include <stdatomic.h>

enum { ITEMS = 1000, THREADS = 4 };

static void fail_in_one_task(void *context, uint32_t index, br_worker *worker) {
    (void)context;
    BR_NEW(br_arena_open(&worker->arena), int, 100);
    if (index == 7)
        br_fail(&worker->arena, BRUNT_ERROR_MESH, "Task %u\nfailed.", index);
}

static void run_failing_tasks(br_job *job, void *context) {
    br_parallel(job, 20, fail_in_one_task, NULL);
    *(bool *)context = true;
}

TEST(a_failed_task_ends_the_job_and_frees_everything) {
    test_heap heap = {0};
    brunt_allocator allocator = test_allocator(&heap);
    brunt_tasks tasks = test_backward_tasks();
    brunt_error error;
    bool went_on = false;
    assert_false(br_run_job(&allocator, &tasks, run_failing_tasks, &went_on, &error));
    assert_false(went_on);
    assert_int_equal(error.code, BRUNT_ERROR_MESH);
    assert_string_equal(error.message, "Task 7 failed.");
    assert_int_equal(heap.live_bytes, 0);
}

TEST(sorts_are_stable_and_maps_keep_the_first_value) {
    br_arena arena = br_arena_make(NULL);
    br_random random = {1};
    br_map firsts = br_map_make(&arena, 0);
    br_ranked ranked[ITEMS];
    uint64_t words[ITEMS];
    for (uint32_t i = 0; i < ITEMS; i++) {
        uint32_t key = (uint32_t)(br_random_bits(&random) % 200) * 20000003u;
        ranked[i] = (br_ranked){key, i};
        words[i] = br_key(key, i);
        br_map_claim(&firsts, key, i);
    }
    br_sort_ranked(&arena, ranked, ITEMS);
    br_sort_by_high_word(&arena, words, ITEMS);
    for (uint32_t i = 1; i < ITEMS; i++) {
        assert_true(words[i - 1] < words[i]);
        assert_int_equal(words[i], br_key((uint32_t)ranked[i].rank, ranked[i].item));
        if (ranked[i].rank != ranked[i - 1].rank)
            assert_int_equal(br_map_find(&firsts, words[i] >> 32), ranked[i].item);
    }
    assert_int_equal(br_map_find(&firsts, 1), BRUNT_NONE);
    br_arena_close(&arena);
}

typedef struct tally {
    atomic_int runs[ITEMS], busy[THREADS], clashes;
} tally;

static void count_run(void *context, uint32_t index, uint32_t worker) {
    tally *t = context;
    t->clashes += worker >= THREADS || t->busy[worker]++ != 0;
    t->runs[index]++;
    t->busy[worker % THREADS]--;
}

TEST(the_pool_runs_each_task_once_and_never_shares_a_worker) {
    static tally t;
    brunt_error error;
    assert_null(brunt_thread_pool_create(0, &error));
    assert_contains(error.message, "1 to 256");
    brunt_thread_pool *pool = brunt_thread_pool_create(THREADS, NULL);
    brunt_tasks tasks = brunt_thread_pool_tasks(pool);
    for (uint32_t count = 0; count < ITEMS; count++)
        tasks.run(tasks.user, count + 1, count_run, &t);
    brunt_thread_pool_destroy(pool);
    assert_int_equal(t.clashes, 0);
    for (int i = 0; i < ITEMS; i++)
        assert_int_equal(t.runs[i], ITEMS - i);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failed_task_ends_the_job_and_frees_everything),
        cmocka_unit_test(sorts_are_stable_and_maps_keep_the_first_value),
        cmocka_unit_test(the_pool_runs_each_task_once_and_never_shares_a_worker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

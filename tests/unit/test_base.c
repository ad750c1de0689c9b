/* Text in columns, and the containers. */
#include "base/arena.h"
#include "base/heap.h"
#include "base/map.h"
#include "base/text.h"
#include "check.h"

#include <string.h>

enum {
    NODES = 50,
    KEYS = 5000
};

static void assert_fitted(void (*fit)(struct buf *, const char *, int), const char *text, int cols,
                          const char *expected)
{
    struct buf out = { 0 };
    fit(&out, text, cols);
    assert_string_equal(buf_text(&out), expected);
    buf_free(&out);
}

/* The first node in the heap, other than `except`, by looking at them all. */
static const struct heap_node *least(const struct heap_node *nodes, const struct heap_node *except)
{
    const struct heap_node *best = NULL;
    for (const struct heap_node *node = nodes; node < nodes + NODES; node++) {
        if (node->place && node != except &&
            (!best || node->key < best->key || (node->key == best->key && node->tie < best->tie)))
            best = node;
    }
    return best;
}

static void width_counts_columns_and_not_bytes(void **state)
{
    (void)state;
    assert_int_equal(text_cols(""), 0);
    assert_int_equal(text_cols("tick"), 4);
    assert_int_equal(text_cols("微任务!"), 7);
    assert_int_equal(text_cols("e\u0301"), 1);
    assert_int_equal(text_cols("🎉"), 2);
}

static void clipping_ends_in_an_ellipsis_only_when_text_is_lost(void **state)
{
    (void)state;
    assert_fitted(text_add_clipped, "timer", 5, "timer");
    assert_fitted(text_add_clipped, "timers", 5, "time…");
    assert_fitted(text_add_clipped, "timers", 1, "…");
    assert_fitted(text_add_clipped, "timers", 0, "");
}

static void a_long_name_loses_whole_words_from_its_middle(void **state)
{
    (void)state;
    assert_fitted(text_add_abridged, "handleUserButtonClick", 21, "handleUserButtonClick");
    assert_fitted(text_add_abridged, "handleUserButtonClick", 16, "handleUser…Click");
    assert_fitted(text_add_abridged, "handleUserButtonClick", 13, "handle…Click");
    assert_fitted(text_add_abridged, "read_whole_file", 12, "read_…_file");
    assert_fitted(text_add_abridged, "onvisibilitychange", 8, "onvisib…");
    assert_fitted(text_add_abridged, "处理用户的点击", 9, "处理…点击");
}

static void a_wide_character_is_never_split(void **state)
{
    (void)state;
    assert_fitted(text_add_clipped, "微任务", 4, "微…");
    assert_fitted(text_add_padded, "微任务", 4, "微… ");
    assert_fitted(text_add_padded, "微任务", 8, "微任务  ");
}

static void control_characters_and_bad_bytes_have_stand_ins(void **state)
{
    (void)state;
    assert_fitted(text_add_clipped, "\033[2J\n", 80, "␛[2J␊");
    assert_fitted(text_add_clipped, "a\xFFz\xE5", 80, "a\uFFFDz\uFFFD");
    assert_fitted(text_add_clipped, "\xC2\x9B", 80, "\uFFFD");
    assert_int_equal(text_glyph((const char[]){ '\xE2', '\x80', '\xAE', 0 }).code, 0xFFFD);
}

static void valid_text_ends_at_a_nul_or_a_broken_character(void **state)
{
    (void)state;
    assert_int_equal(text_valid_bytes("a微", 4), 4);
    assert_int_equal(text_valid_bytes("a微", 3), 1);
    assert_int_equal(text_valid_bytes("ab\0c", 4), 2);
}

static void wrapping_breaks_at_a_space_where_there_is_one(void **state)
{
    (void)state;
    assert_int_equal(text_wrap("one two", 7), 7);
    assert_int_equal(text_wrap("one two three", 9), strlen("one two"));
    assert_int_equal(text_wrap("queueMicrotask", 5), 5);
}

static void no_wrapped_line_starts_with_chinese_punctuation(void **state)
{
    (void)state;
    assert_int_equal(text_wrap("先执行微任务", 6), strlen("先执行"));
    assert_int_equal(text_wrap("先执行，再等待", 6), strlen("先执"));
}

static void squeezing_joins_lines_and_cuts_between_characters(void **state)
{
    (void)state;
    struct buf out = { 0 };
    text_add_squeezed(&out, " a \n\t b ", 8, 80);
    assert_string_equal(buf_text(&out), "a b");
    buf_truncate(&out, 0);
    text_add_squeezed(&out, "微任务", 9, 4);
    assert_string_equal(buf_text(&out), "微任…");
    buf_free(&out);
}

static void a_map_keeps_every_value_as_it_grows(void **state)
{
    (void)state;
    struct map map = { 0 };
    assert_int_equal(map_get(&map, "absent", 6), 0);
    for (uint32_t key = 0; key < KEYS; key++)
        *map_at(&map, &key, sizeof(key)) = key + 1;
    for (uint32_t key = 0; key < 2 * KEYS; key++)
        assert_int_equal(map_get(&map, &key, sizeof(key)), key < KEYS ? key + 1 : 0);
    assert_int_equal(map.count, KEYS);
    map_free(&map);
}

static void a_map_tells_a_key_from_its_prefixes(void **state)
{
    (void)state;
    struct map map = { 0 };
    for (uint32_t bytes = 0; bytes <= 3; bytes++)
        *map_at(&map, "a\0b", bytes) = bytes + 1;
    for (uint32_t bytes = 0; bytes <= 3; bytes++)
        assert_int_equal(map_get(&map, "a\0b", bytes), bytes + 1);
    map_free(&map);
}

static void a_heap_knows_its_first_two_through_moves_and_removals(void **state)
{
    (void)state;
    struct heap_node nodes[NODES] = { 0 };
    struct heap heap = { 0 };
    uint64_t seed = 1;
    for (uint64_t round = 0; round < 5000; round++) {
        struct heap_node *node = &nodes[random_below(&seed, NODES)];
        const bool puts = random_below(&seed, 3);
        if (puts)
            heap_put(&heap, node, random_below(&seed, 20), round);
        else
            heap_remove(&heap, node);
        assert_int_equal(node->place != 0, puts);
        assert_ptr_equal(heap_first(&heap), least(nodes, NULL));
        assert_ptr_equal(heap_second(&heap), least(nodes, heap_first(&heap)));
    }
    vec_free(&heap);
}

static void an_arena_keeps_its_blocks_through_resizes_and_releases(void **state)
{
    (void)state;
    enum {
        BLOCKS = 16,
        ROUNDS = 2000
    };
    struct arena arena = { 0 };
    unsigned char *blocks[BLOCKS] = { 0 };
    uint64_t seed = 1;
    for (int round = 0; round < ROUNDS; round++) {
        const uint32_t i = random_below(&seed, BLOCKS);
        const size_t bytes = random_below(&seed, 3) ? 1 + random_below(&seed, 5000) : 0;
        if (blocks[i])
            assert_int_equal(blocks[i][0], i);
        if (!bytes)
            arena_release(blocks[i]);
        blocks[i] = bytes ? arena_resize(&arena, blocks[i], bytes) : NULL;
        assert_true(arena_block_bytes(blocks[i]) >= bytes);
        if (blocks[i])
            blocks[i][0] = (unsigned char)i;
    }
    size_t unlisted = 0;
    for (size_t i = 0; i < BLOCKS; i++)
        unlisted += blocks[i] != NULL;
    for (const struct arena_link *link = arena.first; link; link = link->next)
        unlisted--;
    assert_int_equal(unlisted, 0);
    arena_free(&arena);
    assert_null(arena.first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(width_counts_columns_and_not_bytes),
        cmocka_unit_test(clipping_ends_in_an_ellipsis_only_when_text_is_lost),
        cmocka_unit_test(a_long_name_loses_whole_words_from_its_middle),
        cmocka_unit_test(a_wide_character_is_never_split),
        cmocka_unit_test(control_characters_and_bad_bytes_have_stand_ins),
        cmocka_unit_test(valid_text_ends_at_a_nul_or_a_broken_character),
        cmocka_unit_test(wrapping_breaks_at_a_space_where_there_is_one),
        cmocka_unit_test(no_wrapped_line_starts_with_chinese_punctuation),
        cmocka_unit_test(squeezing_joins_lines_and_cuts_between_characters),
        cmocka_unit_test(an_arena_keeps_its_blocks_through_resizes_and_releases),
        cmocka_unit_test(a_map_keeps_every_value_as_it_grows),
        cmocka_unit_test(a_map_tells_a_key_from_its_prefixes),
        cmocka_unit_test(a_heap_knows_its_first_two_through_moves_and_removals),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The table of keys. */
#include "check.h"
#include "ui/keys.h"
#include "ui/terminal.h"

static size_t uses_of(int key)
{
    size_t uses = 0;
    for (size_t i = 0; keys_binding_at(i); i++) {
        for (size_t k = 0; k < KEYS_PER_BINDING; k++)
            uses += keys_binding_at(i)->keys[k] == key;
    }
    return uses;
}

static void no_key_is_bound_twice(void **state)
{
    (void)state;
    for (size_t i = 0; keys_binding_at(i); i++) {
        const struct binding *binding = keys_binding_at(i);
        for (size_t k = 0; k < KEYS_PER_BINDING && binding->keys[k]; k++)
            assert_int_equal(uses_of(binding->keys[k]), 1);
    }
}

static void every_documented_key_is_bound(void **state)
{
    (void)state;
    static const int keys[] = { ' ',
                                PRESS_RIGHT,
                                PRESS_PAGE_DOWN,
                                PRESS_LEFT,
                                PRESS_BACKSPACE,
                                PRESS_PAGE_UP,
                                PRESS_DOWN,
                                PRESS_UP,
                                PRESS_HOME,
                                PRESS_END,
                                'a',
                                '+',
                                '-',
                                '?',
                                'q' };
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        assert_int_equal(uses_of(keys[i]), 1);
}

static void every_action_has_a_key(void **state)
{
    (void)state;
    bool bound[ACTION_COUNT] = { false };
    for (size_t i = 0; keys_binding_at(i); i++) {
        for (size_t k = 0; k < KEYS_PER_BINDING; k++)
            bound[keys_action(keys_binding_at(i)->keys[k])] = true;
    }
    for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        assert_true(bound[action]);
}

static void every_binding_has_an_action_and_help(void **state)
{
    (void)state;
    for (size_t i = 0; keys_binding_at(i); i++) {
        const struct key_help *help = keys_help_at(i);
        assert_non_null(keys_binding_at(i)->act);
        assert_true(help->help ? *help->keys && *help->help
                               : keys_binding_at(i)->act == keys_binding_at(i - 1)->act);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_is_bound_twice),
        cmocka_unit_test(every_documented_key_is_bound),
        cmocka_unit_test(every_action_has_a_key),
        cmocka_unit_test(every_binding_has_an_action_and_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

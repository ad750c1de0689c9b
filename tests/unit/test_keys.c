/* The table of keys. */
#include "check.h"
#include "ui/keys.h"
#include "ui/terminal.h"

#include <string.h>

static size_t uses_of(int key)
{
    size_t uses = 0;
    for (enum action i = ACTION_NONE + 1; i < ACTION_COUNT; i++) {
        for (size_t k = 0; k < KEYS_PER_BINDING; k++)
            uses += key_bindings[i].keys[k] == key;
    }
    return uses;
}

static void no_key_is_bound_twice(void **state)
{
    (void)state;
    for (enum action i = ACTION_NONE + 1; i < ACTION_COUNT; i++) {
        const struct binding *binding = &key_bindings[i];
        for (size_t k = 0; k < KEYS_PER_BINDING && binding->keys[k]; k++)
            assert_int_equal(uses_of(binding->keys[k]), 1);
    }
}

/* A key as the manual spells it: a name, or one character in backticks. */
static int key_spelt(const char *word)
{
    static const struct {
        const char *name;
        int key;
    } names[] = {
        { "Space", ' ' },
        { "Enter", '\n' },
        { "Tab", '\t' },
        { "Shift-Tab", PRESS_BACK_TAB },
        { "Esc", PRESS_ESCAPE },
        { "Backspace", PRESS_BACKSPACE },
        { "Home", PRESS_HOME },
        { "End", PRESS_END },
        { "PageUp", PRESS_PAGE_UP },
        { "PageDown", PRESS_PAGE_DOWN },
        { "←", PRESS_LEFT },
        { "→", PRESS_RIGHT },
        { "↑", PRESS_UP },
        { "↓", PRESS_DOWN },
    };
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        if (str_equal(names[i].name, word))
            return names[i].key;
    }
    if (strlen(word) != 3 || word[0] != '`' || word[2] != '`')
        fail_msg("docs/using.md has the key %s, which this test cannot read", word);
    return word[1];
}

struct manual_keys {
    size_t count;
    int keys[256];
};

static void add_keys_of_row(char *row, struct manual_keys *manual)
{
    char *cell = row + 1;
    char *rest;
    cell[strcspn(cell, "|")] = '\0';
    for (char *word = strtok_r(cell, " ,;", &rest); word; word = strtok_r(NULL, " ,;", &rest)) {
        assert_true(manual->count < COUNT_OF(manual->keys));
        manual->keys[manual->count++] = key_spelt(word);
    }
}

/* Reads the first cell of each row of every table whose first heading is "Key". */
static struct manual_keys read_manual(void)
{
    const char *top = getenv("srcdir");
    char *path = str_format("%s/docs/using.md", top ? top : ".");
    FILE *file = fopen(path, "r");
    if (!file)
        fail_msg("cannot read %s", path);
    struct manual_keys manual = { 0 };
    bool in_table = false;
    for (char line[4096]; fgets(line, sizeof(line), file);) {
        if (in_table && str_starts(line, "| "))
            add_keys_of_row(line, &manual);
        else
            in_table = str_starts(line, "| Key |") || (in_table && str_starts(line, "|-"));
    }
    fclose(file);
    free(path);
    return manual;
}

static void every_documented_key_is_bound(void **state)
{
    (void)state;
    const struct manual_keys manual = read_manual();
    assert_true(manual.count > 0);
    for (size_t i = 0; i < manual.count; i++) {
        if (!uses_of(manual.keys[i]))
            fail_msg("docs/using.md has the key '%c' (%#x), which does nothing", manual.keys[i],
                     manual.keys[i]);
    }
}

/* The mouse has a table of its own. `=` is `+` without Shift, and Shift-Tab reverses Tab. */
static bool needs_no_row(int key)
{
    return key == PRESS_CLICK || key == PRESS_WHEEL_UP || key == PRESS_WHEEL_DOWN || key == '=' ||
           key == PRESS_BACK_TAB;
}

static bool is_listed(const struct manual_keys *manual, int key)
{
    for (size_t i = 0; i < manual->count; i++) {
        if (manual->keys[i] == key)
            return true;
    }
    return false;
}

static void every_bound_key_is_documented(void **state)
{
    (void)state;
    const struct manual_keys manual = read_manual();
    for (enum action i = ACTION_NONE + 1; i < ACTION_COUNT; i++) {
        const int *keys = key_bindings[i].keys;
        for (size_t k = 0; k < KEYS_PER_BINDING && keys[k]; k++) {
            if (!needs_no_row(keys[k]) && !is_listed(&manual, keys[k]))
                fail_msg("docs/using.md lacks the key '%c' (%#x)", keys[k], keys[k]);
        }
    }
}

static void every_action_has_a_key(void **state)
{
    (void)state;
    bool bound[ACTION_COUNT] = { false };
    for (enum action i = ACTION_NONE + 1; i < ACTION_COUNT; i++) {
        for (size_t k = 0; k < KEYS_PER_BINDING; k++)
            bound[keys_action(key_bindings[i].keys[k])] = true;
    }
    for (enum action action = ACTION_NONE + 1; action < ACTION_COUNT; action++)
        assert_true(bound[action]);
}

#define AS_HELP(name, command, group, label, help, ...) \
    [ACTION_##name] = { KEYS_##group, label, help },

static const struct key_help helps[] = { ACTIONS(AS_HELP) };

static void every_binding_has_an_action_and_help(void **state)
{
    (void)state;
    for (enum action i = ACTION_NONE + 1; i < ACTION_COUNT; i++) {
        const struct key_help *help = &helps[i];
        assert_non_null(key_bindings[i].act);
        assert_true(help->help ? *help->keys && *help->help
                               : key_bindings[i].act == key_bindings[i - 1].act);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_key_is_bound_twice),
        cmocka_unit_test(every_documented_key_is_bound),
        cmocka_unit_test(every_bound_key_is_documented),
        cmocka_unit_test(every_action_has_a_key),
        cmocka_unit_test(every_binding_has_an_action_and_help),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

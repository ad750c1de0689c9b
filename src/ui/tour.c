#include "ui/tour.h"

#include "ui/keyboard.h"

#include <strings.h>

/* The first name of a key is the one that is written. Any other key goes by its character. */
static const struct {
    const char *name;
    int key;
} key_names[] = {
    { "Space", ' ' },
    { "Enter", '\n' },
    { "Return", '\n' },
    { "Esc", PRESS_ESCAPE },
    { "Escape", PRESS_ESCAPE },
    { "Tab", '\t' },
    { "Shift-Tab", PRESS_BACK_TAB },
    { "Backspace", PRESS_BACKSPACE },
    { "Bksp", PRESS_BACKSPACE },
    { "Left", PRESS_LEFT },
    { "←", PRESS_LEFT },
    { "Right", PRESS_RIGHT },
    { "→", PRESS_RIGHT },
    { "Up", PRESS_UP },
    { "↑", PRESS_UP },
    { "Down", PRESS_DOWN },
    { "↓", PRESS_DOWN },
    { "PgUp", PRESS_PAGE_UP },
    { "PageUp", PRESS_PAGE_UP },
    { "PgDn", PRESS_PAGE_DOWN },
    { "PageDown", PRESS_PAGE_DOWN },
    { "Home", PRESS_HOME },
    { "End", PRESS_END },
    { "Hash", '#' },
};

int tour_key_named(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(key_names); i++) {
        if (strcasecmp(key_names[i].name, name) == 0)
            return key_names[i].key;
    }
    return *name && !name[text_glyph(name).bytes] ? (int)text_glyph(name).code : PRESS_NONE;
}

void tour_add_key_name(int key, struct buf *out)
{
    size_t i = 0;
    while (i < COUNT_OF(key_names) && key_names[i].key != key)
        i++;
    if (i < COUNT_OF(key_names))
        buf_puts(out, key_names[i].name);
    else
        text_add_code(out, (uint32_t)key);
}

void tour_free(struct tour *tour)
{
    vec_each (struct cue, cue, &tour->cues)
        free(cue->sentence);
    vec_free(&tour->cues);
    tour->longest_sentence = NULL;
}

bool tour_cue_joins_next(const struct tour *tour, size_t index)
{
    const struct cue *cue = &tour->cues.items[index];
    return cue < vec_last(&tour->cues) && !cue->sentence && !cue->wait_ms &&
           (cue->ends_vote || (index && cue[1].starts_vote) || (cue->is_typed && cue[1].is_typed));
}

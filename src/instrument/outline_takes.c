/* "//@ takes 8 ms": a comment that stands for work, and is probed as a statement of its own. */
#include "base/ascii.h"
#include "instrument/outline_walk.h"
#include "syntax/directives.h"

/* The time in a "takes" comment, or -1 if it is not valid. Any words may follow the unit. */
static nanos time_of(const char *comment)
{
    const double longest_ms = 1e9;
    const char *number = takes_directive_argument(comment);
    number += strspn(number, " \t");
    if (!ascii_is_digit(*number))
        return -1;
    char *unit;
    double milliseconds = strtod(number, &unit);
    unit += strspn(unit, " \t");
    const size_t letters = strspn(unit, "abcdefghijklmnopqrstuvwxyz");
    if (str_listed("s second seconds", unit, letters))
        milliseconds *= 1000;
    else if (!str_listed("ms", unit, letters))
        return -1;
    return milliseconds <= longest_ms ? (nanos)(milliseconds * MILLISECOND) : -1;
}

void takes_note_comment(struct walk *walk, TSNode comment)
{
    if (takes_directive_argument(walk->text + ts_node_start_byte(comment)))
        vec_push(&walk->takes, comment);
}

/* A comment that can have no effect gets a site too, so that the run can warn of it. */
static void add_sites(struct walk *walk, bool can_run, uint32_t offset)
{
    vec_each (const TSNode, comment, &walk->takes) {
        const nanos time = time_of(walk->text + ts_node_start_byte(*comment));
        const uint32_t number = walk_add_site(walk, *comment);
        struct site *site = &walk->outline->sites.items[number];
        site->rule = can_run && time >= 0 ? RULE_TAKES : RULE_IDLE_TAKES;
        if (site->rule != RULE_TAKES)
            continue;
        site->takes = time;
        walk_mark(walk, offset, MARK_TAKES, number);
        /* The rounds of a loop that calls nothing may be skipped. */
        if (site->loop)
            walk->outline->loops.items[site->loop].calls = true;
    }
    walk->takes.count = 0;
}

void takes_place(struct walk *walk, const struct level *list, uint32_t offset)
{
    add_sites(walk, !list->has_jumped, offset);
}

void takes_flush(struct walk *walk, TSNode node)
{
    if (!walk->takes.count)
        return;
    const struct level *list = walk_ancestor(walk, 1);
    const uint32_t offset = ts_node_start_byte(walk->takes.items[0]);
    if (!ts_node_is_null(node) && (list->kind != NODE_BLOCK || !syntax_is(node, "}"))) {
        add_sites(walk, false, offset);
        return;
    }
    values_open_scope(walk, list->node, offset);
    takes_place(walk, list, offset);
}

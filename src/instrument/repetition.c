#include "instrument/repetition.h"

#include "instrument/steadiness.h"

enum {
    MOST_UNITS = 64,
    MOST_UNIT_BYTES = 8000, /* which also bounds the recursion */
};

/* A function that has run, or the loop that it is in. */
struct unit {
    uint32_t function;
    TSNode code;
    bool is_loop;
    uint64_t starts; /* a bit for each unit */
};

struct proof {
    const struct outline *outline;
    struct script_facts script;
    struct unit units[MOST_UNITS];
    size_t count;
};

static TSNode node_at(const TSTree *tree, struct span span)
{
    return ts_node_named_descendant_for_byte_range(ts_tree_root_node(tree), span.start, span.end);
}

static struct unit unit_around(const struct outline *outline, const TSTree *tree,
                               const struct site *site)
{
    const struct loop_shape *loop = &outline->loops.items[site->loop];
    const struct function *function = &outline->functions.items[site->function];
    const struct span whole = { function->start, function->end };
    return (struct unit){ .function = site->function,
                          .code = node_at(tree, site->loop ? loop->whole : whole),
                          .is_loop = site->loop };
}

static bool holds(const struct unit *unit, const struct site *site)
{
    const struct span span = span_of(unit->code);
    return unit->function == site->function && span.start <= site->offset &&
           site->offset < span.end;
}

static bool is_in_unit(const struct proof *proof, const struct site *site)
{
    for (size_t i = 0; i < proof->count; i++) {
        if (holds(&proof->units[i], site))
            return true;
    }
    return false;
}

static bool find_units(struct proof *proof, const TSTree *tree, const bool *reached)
{
    for (size_t i = 0; i < proof->outline->sites.count; i++) {
        const struct site *site = &proof->outline->sites.items[i];
        if (!reached[i] || is_in_unit(proof, site))
            continue;
        const struct unit unit = unit_around(proof->outline, tree, site);
        const struct span span = span_of(unit.code);
        if (proof->count == MOST_UNITS || span.end - span.start > MOST_UNIT_BYTES ||
            !(unit.is_loop || syntax_is_function(syntax_kind(unit.code))))
            return false;
        proof->units[proof->count++] = unit;
    }
    return true;
}

static void note_idle_statements(struct proof *proof, const bool *reached)
{
    vec_each (const struct mark, mark, &proof->outline->marks) {
        if (mark->kind == MARK_STATEMENT && !reached[mark->subject])
            facts_note_idle(&proof->script, mark->offset);
    }
}

/* 0 if that function has not run. */
static uint64_t bit_of_function(const struct proof *proof, uint32_t start)
{
    for (size_t i = 0; i < proof->count; i++) {
        if (!proof->units[i].is_loop && span_of(proof->units[i].code).start == start)
            return UINT64_C(1) << i;
    }
    return 0;
}

static bool judge_unit(struct proof *proof, struct unit *unit)
{
    struct started started = { 0 };
    bool is_closed = is_steady(&proof->script, unit->code, &started);
    vec_each (const uint32_t, start, &started) {
        is_closed &= bit_of_function(proof, *start) != 0;
        unit->starts |= bit_of_function(proof, *start);
    }
    vec_free(&started);
    return is_closed;
}

static bool judge_units(struct proof *proof)
{
    bool are_steady;
    do {
        are_steady = true;
        proof->script.has_learnt = false;
        for (size_t i = 0; i < proof->count; i++)
            are_steady &= judge_unit(proof, &proof->units[i]);
    } while (proof->script.has_learnt);
    return are_steady;
}

/* Gives each unit all that it leads to, however far round. */
static void follow_starts(struct proof *proof)
{
    for (size_t via = 0; via < proof->count; via++) {
        for (size_t i = 0; i < proof->count; i++) {
            if (proof->units[i].starts >> via & 1)
                proof->units[i].starts |= proof->units[via].starts;
        }
    }
}

static struct repetition conclude(struct proof *proof)
{
    struct repetition found = { .sets_tasks = proof->script.sets_tasks };
    uint64_t tickers = 0;
    uint64_t renewed = 0;
    vec_each (const uint32_t, start, &proof->script.tickers)
        tickers |= bit_of_function(proof, *start);
    follow_starts(proof);
    for (size_t i = proof->count; i-- > 0;) {
        const struct unit *unit = &proof->units[i];
        const uint64_t bit = UINT64_C(1) << i;
        if (!unit->is_loop && !((unit->starts | tickers) & bit))
            continue;
        renewed |= bit | unit->starts;
        found.offset = span_of(unit->code).start;
    }
    found.sets_tasks |= tickers != 0;
    found.is_endless = proof->count && renewed == UINT64_MAX >> (MOST_UNITS - proof->count);
    return found;
}

struct repetition repetition_find(const struct outline *outline, const char *text,
                                  const TSTree *tree, const bool *reached)
{
    struct proof proof = { .outline = outline };
    struct repetition found = { 0 };
    if (!find_units(&proof, tree, reached))
        return found;
    facts_init(&proof.script, text, tree);
    note_idle_statements(&proof, reached);
    if (judge_units(&proof))
        found = conclude(&proof);
    facts_free(&proof.script);
    return found;
}

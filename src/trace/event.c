#include "trace/event.h"

#include "base/ascii.h"

enum {
    NAME_BYTES = 24
};

#define AS_NAME(name, ...) #name,
#define AS_IS_STEP(name, is_step) is_step,
#define AS_GROUP(name, group, rule) GROUP_##group,
#define AS_LANE_RULE(name, group, rule) RULE_##rule,
#define AS_PHASE_KIND(name, kind) kind##_PHASE,
#define AS_WORK_RUNNER(name, kind) RUN_AS_##kind,
#define AS_RULE_KIND(name, kind) kind##_RULE,

const bool event_steps[] = { EVENT_KINDS(AS_IS_STEP) };
const enum group lane_groups[] = { LANES(AS_GROUP) };
const enum rule lane_rules[] = { LANES(AS_LANE_RULE) };
const enum phase_kind phase_kinds[] = { PHASES(AS_PHASE_KIND) };
const enum work_runner work_runners[] = { WORK_KINDS(AS_WORK_RUNNER) };
const enum rule_kind rule_kinds[] = { RULES(AS_RULE_KIND) };

/* Written as the enums are, and turned into lower case with hyphens on first use. */
static char event_names[][NAME_BYTES] = { EVENT_KINDS(AS_NAME) };
static char lane_names[][NAME_BYTES] = { LANES(AS_NAME) };
static char phase_names[][NAME_BYTES] = { PHASES(AS_NAME) };
static char work_names[][NAME_BYTES] = { WORK_KINDS(AS_NAME) };
static char rule_names[][NAME_BYTES] = { RULES(AS_NAME) };

static const char *spelled(char *name)
{
    if (ascii_is_upper(*name)) {
        for (char *letter = name; *letter; letter++)
            *letter = (char)(*letter == '_' ? '-' : ascii_to_lower(*letter));
    }
    return name;
}

static size_t position(char (*names)[NAME_BYTES], size_t count, const char *name)
{
    size_t i = 0;
    while (i < count && !str_equal(spelled(names[i]), name))
        i++;
    return i;
}

const char *event_name(enum event_kind kind)
{
    return spelled(event_names[kind]);
}

const char *lane_name(enum lane lane)
{
    return spelled(lane_names[lane]);
}

const char *phase_name(enum phase phase)
{
    return spelled(phase_names[phase]);
}

const char *work_name(enum work work)
{
    return spelled(work_names[work]);
}

const char *rule_name(enum rule rule)
{
    return spelled(rule_names[rule]);
}

enum work work_named(const char *name)
{
    return (enum work)position(work_names, WORK_COUNT, name);
}

enum rule rule_named(const char *name)
{
    return (enum rule)position(rule_names, RULE_COUNT, name);
}

int64_t race_key_pack(struct race_key key)
{
    return (int64_t)key.line << 32 | key.occurrence;
}

struct race_key race_key_of(const struct event *choice)
{
    return (struct race_key){ .rule = choice->rule,
                              .line = (uint32_t)(choice->value >> 32),
                              .occurrence = (uint32_t)choice->value };
}

bool label_alike(const struct label *a, const struct label *b)
{
    return memcmp(a, b, offsetof(struct label, scope)) == 0;
}

bool race_key_equal(struct race_key a, struct race_key b)
{
    return a.rule == b.rule && a.line == b.line && a.occurrence == b.occurrence;
}

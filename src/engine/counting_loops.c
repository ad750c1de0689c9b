#include "engine/counting_loops.h"
#include "instrument/costs.h"

#include <math.h>

enum {
    BATCH = 256, /* rounds that are worked out at once */
    ROUNDS_BETWEEN_THREADS = 250000,
    FEWEST_WORTH_SKIPPING = 32,
};

#define EXACT_BELOW 0x1p53
#define INT32_RANGE 0x1p32

struct batch {
    const struct counting_loop *counting;
    double (*columns)[BATCH];               /* each term, in each round of the batch */
    double values[MOST_COUNTING_VARIABLES]; /* as the batch begins */
    double next[MOST_COUNTING_VARIABLES];   /* as it ends */
};

static int32_t to_int32(double number)
{
    if (!(fabs(number) < EXACT_BELOW))
        number = isfinite(number) ? fmod(number, INT32_RANGE) : 0;
    return (int32_t)(uint32_t)(int64_t)number;
}

/* fmod is many times slower. */
static double remainder_of(double a, double b)
{
    const bool is_natural = a > 0 && b >= 1 && a < EXACT_BELOW && b < EXACT_BELOW &&
                            a == (double)(int64_t)a && b == (double)(int64_t)b;
    return is_natural ? (double)((int64_t)a % (int64_t)b) : fmod(a, b);
}

static double power_of(double a, double b)
{
    return fabs(a) == 1 && !isfinite(b) ? NAN : pow(a, b);
}

/* Each operator gets loops of its own, so that no round has to ask which it is. */
#define OPERATORS(X)                         \
    X(TERM_ADD, (a + b))                     \
    X(TERM_SUBTRACT, (a - b))                \
    X(TERM_MULTIPLY, (a * b))                \
    X(TERM_DIVIDE, (a / b))                  \
    X(TERM_REMAINDER, remainder_of(a, b))    \
    X(TERM_POWER, power_of(a, b))            \
    X(TERM_AND, (to_int32(a) & to_int32(b))) \
    X(TERM_OR, (to_int32(a) | to_int32(b)))  \
    X(TERM_XOR, (to_int32(a) ^ to_int32(b))) \
    X(TERM_LESS, (a < b ? 1.0 : 0.0))        \
    X(TERM_AT_MOST, (a <= b ? 1.0 : 0.0))    \
    X(TERM_MORE, (a > b ? 1.0 : 0.0))        \
    X(TERM_AT_LEAST, (a >= b ? 1.0 : 0.0))   \
    X(TERM_UNEQUAL, (a != b ? 1.0 : 0.0))

#define COMBINE(kind, result)                \
    case kind:                               \
        for (size_t i = 0; i < BATCH; i++) { \
            const double a = left[i];        \
            const double b = right[i];       \
            out[i] = result;                 \
        }                                    \
        break;

#define APPLY(kind, result) \
    case kind:              \
        return result;

#define ACCUMULATE(kind, result)             \
    case kind:                               \
        for (size_t i = 0; i < BATCH; i++) { \
            const double b = changes[i];     \
            out[i] = a;                      \
            a = result;                      \
        }                                    \
        break;

static void combine(enum term_kind kind, double *restrict out, const double *left,
                    const double *right)
{
    switch (kind) {
        OPERATORS(COMBINE)
    default:
        break;
    }
}

/* Goes through the rounds in their order, so that each rounds off as it would. Returns the end. */
static double accumulate(enum term_kind kind, double *restrict out, double a, const double *changes)
{
    switch (kind) {
        OPERATORS(ACCUMULATE)
    default:
        break;
    }
    return a;
}

static double apply(enum term_kind kind, double a, double b)
{
    switch (kind) {
        OPERATORS(APPLY)
    default:
        return a;
    }
}

/* The same, for a variable that changes more than once in a round. */
static double accumulate_all(struct batch *batch, const struct counting_variable *variable,
                             double value)
{
    for (size_t i = 0; i < BATCH; i++) {
        batch->columns[variable->before][i] = value;
        for (size_t j = 0; j < variable->change_count; j++)
            value =
                apply(variable->changes[j].kind, value, batch->columns[variable->changes[j].by][i]);
    }
    return value;
}

static void fill(double *out, double number)
{
    for (size_t i = 0; i < BATCH; i++)
        out[i] = number;
}

/* What a variable gains in each round, if so many rounds of that are exact; otherwise 0. */
static double stride_of(const struct batch *batch, size_t index, double rounds)
{
    const struct counting_variable *variable = &batch->counting->variables[index];
    const enum term_kind kind = variable->changes[0].kind;
    const double start = batch->values[index];
    const double change = batch->columns[variable->changes[0].by][0];
    const bool is_exact = variable->change_count == 1 &&
                          !batch->counting->terms[variable->changes[0].by].varies &&
                          start == floor(start) && change == floor(change) &&
                          fabs(start) + fabs(change) * rounds < EXACT_BELOW;
    return !is_exact ? 0 : kind == TERM_ADD ? change : kind == TERM_SUBTRACT ? -change : 0;
}

static void follow_variable(struct batch *batch, size_t index)
{
    const struct counting_variable *variable = &batch->counting->variables[index];
    const double start = batch->values[index];
    const double stride = stride_of(batch, index, BATCH);
    double *out = batch->columns[variable->before];
    if (stride == 0) {
        const struct counting_change *first = variable->changes;
        batch->next[index] = variable->change_count == 1
                                 ? accumulate(first->kind, out, start, batch->columns[first->by])
                                 : accumulate_all(batch, variable, start);
        return;
    }
    for (int i = 0; i < BATCH; i++)
        out[i] = start + stride * i;
    out[0] = start; /* it may be -0 */
    batch->next[index] = start + stride * BATCH;
}

/* Fills the columns that vary, or those that do not. */
static void work_out(struct batch *batch, bool varying)
{
    const struct counting_loop *counting = batch->counting;
    for (size_t i = 0; i < counting->order_count; i++) {
        const struct term *term = &counting->terms[counting->order[i]];
        double *out = batch->columns[counting->order[i]];
        if (term->varies != varying)
            continue;
        if (term_is_operation(term->kind))
            combine(term->kind, out, batch->columns[term->left], batch->columns[term->right]);
        else if (varying)
            follow_variable(batch, term->left);
        else
            fill(out, term->kind == TERM_NUMBER ? term->number : batch->values[term->left]);
    }
}

/* How many rounds of the batch are followed by another. */
static size_t rounds_passed(const struct batch *batch)
{
    const double *tests = batch->columns[batch->counting->test];
    size_t rounds = 0;
    while (rounds < BATCH && fabs(tests[rounds]) > 0)
        rounds++;
    return rounds;
}

static bool is_fixed_or_variable(const struct counting_loop *counting, uint8_t term)
{
    for (size_t i = 0; i < counting->variable_count; i++) {
        const struct counting_variable *variable = &counting->variables[i];
        if (variable->change_count && (variable->before == term || variable->after == term))
            return true;
    }
    return !counting->terms[term].varies;
}

/* Whether a test that passes at both ends of a leap must pass all the way. */
static bool can_leap(const struct batch *batch, double rounds)
{
    const struct counting_loop *counting = batch->counting;
    const struct term *test = &counting->terms[counting->test];
    for (size_t i = 0; i < counting->variable_count; i++) {
        if (counting->variables[i].change_count && stride_of(batch, i, rounds + BATCH) == 0)
            return false;
    }
    return term_is_inequality(test->kind) && is_fixed_or_variable(counting, test->left) &&
           is_fixed_or_variable(counting, test->right);
}

/* Where every variable only counts, no round need be worked out. False if the loop ends sooner. */
static bool leap(struct batch *batch, double rounds)
{
    if (!can_leap(batch, rounds))
        return false;
    const struct batch before = *batch;
    for (size_t i = 0; i < batch->counting->variable_count; i++) {
        if (batch->counting->variables[i].change_count)
            batch->values[i] += stride_of(batch, i, rounds) * rounds;
    }
    work_out(batch, true);
    if (rounds_passed(batch))
        return true;
    *batch = before;
    return false;
}

/* Returns how many rounds it has gone on by. */
static size_t run_batch(struct batch *batch)
{
    work_out(batch, true);
    const size_t rounds = rounds_passed(batch);
    for (size_t i = 0; i < batch->counting->variable_count; i++) {
        const struct counting_variable *variable = &batch->counting->variables[i];
        if (variable->change_count)
            batch->values[i] =
                rounds < BATCH ? batch->columns[variable->before][rounds] : batch->next[i];
    }
    return rounds;
}

/* Rounds are paid for as the loop ends. But another thread may have to run meanwhile, to end it. */
static double pay_if_others_wait(struct vm *vm, double rounds)
{
    if (!vm->loop->thread || rounds < 2 * ROUNDS_BETWEEN_THREADS)
        return rounds;
    const int64_t paid = (int64_t)MIN(rounds - ROUNDS_BETWEEN_THREADS, (double)LONGEST_WORK);
    loop_fold_statements(vm->loop, paid);
    loop_compute(vm->loop, paid * COUNTING_ROUND_COST);
    return ROUNDS_BETWEEN_THREADS;
}

/* Returns how many rounds it has gone on by, and has yet to pay for. */
static double run_to_last_round(struct vm *vm, struct batch *batch)
{
    double rounds = 0;
    double reach = BATCH;
    work_out(batch, false);
    for (;;) {
        const size_t passed = run_batch(batch);
        rounds += (double)passed;
        if (passed < BATCH)
            return rounds;
        const bool has_leapt = leap(batch, reach);
        rounds += has_leapt ? reach : 0;
        reach = has_leapt ? reach * 2 : MAX(reach / 2, BATCH);
        budget_check(vm);
        rounds = pay_if_others_wait(vm, rounds);
    }
}

bool counting_loops_is_safe(struct vm *vm, const struct counting_loop *counting, const char *text)
{
    bool is_special = false;
    for (size_t i = 0; i < counting->variable_count; i++) {
        const struct span name = counting->variables[i].name;
        SCOPED char *key = mem_copy(text + name.start, name.end - name.start);
        JSPropertyDescriptor property;
        if (js_own_property(vm->js, vm->global, key, &property)) {
            is_special |= !(property.flags & JS_PROP_WRITABLE);
            js_free_property(vm->js, &property);
        }
    }
    return !is_special;
}

JSValue counting_loops_skip(struct vm *vm, const struct counting_loop *counting,
                            JSValueConst *values)
{
    double columns[MOST_TERMS + 1][BATCH];
    struct batch batch = { .counting = counting, .columns = columns };
    JSContext *js = vm->js;
    for (size_t i = 0; i < counting->variable_count; i++) {
        if (!JS_IsNumber(values[i]))
            return JS_UNDEFINED;
        JS_ToFloat64(js, &batch.values[i], values[i]);
    }
    const double rounds = run_to_last_round(vm, &batch);
    if (rounds < FEWEST_WORTH_SKIPPING)
        return JS_UNDEFINED;
    const JSValue result = JS_NewArray(js);
    for (uint32_t i = 0; i <= counting->variable_count; i++)
        JS_DefinePropertyValueUint32(js, result, i,
                                     JS_NewFloat64(js, i ? batch.values[i - 1] : rounds), 0);
    return result;
}

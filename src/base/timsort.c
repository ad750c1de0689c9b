#include "base/timsort.h"

enum {
    LONGEST_FORCED_RUN = 64,
    WINS_TO_GALLOP = 7,
};

/* Items that are in order. */
struct run {
    uint32_t *items;
    size_t count;
    unsigned power; /* of the boundary at its end; see boundary_power */
};

struct sorter {
    const struct sort_order *order;
    VEC(struct run) pending; /* side by side in the array, and not yet merged */
    uint32_t *spare;         /* with room for every item */
    size_t wins_to_gallop;
};

static bool is_less(const struct sorter *sorter, uint32_t first, uint32_t second)
{
    return sorter->order->is_less(sorter->order->context, first, second);
}

/* How many items at the start are in order. Those that are in reverse order are turned round. */
static size_t find_run(const struct sorter *sorter, uint32_t *items, size_t count)
{
    if (count < 2)
        return count;
    const bool descends = is_less(sorter, items[1], items[0]);
    size_t length = 2;
    while (length < count && is_less(sorter, items[length], items[length - 1]) == descends)
        length++;
    for (size_t low = 0, high = length - 1; descends && low < high; low++, high--) {
        const uint32_t item = items[low];
        items[low] = items[high];
        items[high] = item;
    }
    return length;
}

/* Whether a key goes before an item. With `after_equals`, only if it is less. */
static bool goes_before(const struct sorter *sorter, uint32_t key, uint32_t item, bool after_equals)
{
    return after_equals ? is_less(sorter, key, item) : !is_less(sorter, item, key);
}

/* The key's place, which is from `low` to `high`. */
static size_t bisect(const struct sorter *sorter, uint32_t key, const uint32_t *items, size_t low,
                     size_t high, bool after_equals)
{
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        if (goes_before(sorter, key, items[middle], after_equals))
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

static void extend_run(const struct sorter *sorter, struct run *run, size_t count)
{
    for (; run->count < count; run->count++) {
        const uint32_t key = run->items[run->count];
        const size_t place = bisect(sorter, key, run->items, 0, run->count, true);
        memmove(run->items + place + 1, run->items + place, (run->count - place) * sizeof(key));
        run->items[place] = key;
    }
}

/* The key's place in a run, found in strides of 1, 3, 7 and so on from one of its ends. */
static size_t gallop(const struct sorter *sorter, uint32_t key, struct run run, bool from_start,
                     bool after_equals)
{
    const size_t hint = from_start ? 0 : run.count - 1;
    const bool leftwards = goes_before(sorter, key, run.items[hint], after_equals);
    const size_t most = leftwards ? hint + 1 : run.count - hint;
    size_t passed = 0;
    size_t stride = 1;
    while (stride < most &&
           goes_before(sorter, key, run.items[leftwards ? hint - stride : hint + stride],
                       after_equals) == leftwards) {
        passed = stride;
        stride = 2 * stride + 1;
    }
    stride = MIN(stride, most);
    return leftwards
               ? bisect(sorter, key, run.items, hint + 1 - stride, hint - passed, after_equals)
               : bisect(sorter, key, run.items, hint + passed + 1, hint + stride, after_equals);
}

/* Two runs, as copies, on their way back into the gap that they left. */
struct merge {
    struct run left;
    struct run right;
    struct run gap;
    bool forwards; /* the gap is filled from its start */
};

static uint32_t next_of(const struct merge *merge, const struct run *run)
{
    return run->items[merge->forwards ? 0 : run->count - 1];
}

/* Returns whether the merge goes on. The last item of the shorter run is known to come last. */
static bool take(struct merge *merge, struct run *run, size_t count)
{
    run->count -= count;
    merge->gap.count -= count;
    if (merge->forwards) {
        memcpy(merge->gap.items, run->items, count * sizeof(*run->items));
        merge->gap.items += count;
        run->items += count;
    } else {
        memcpy(merge->gap.items + merge->gap.count, run->items + run->count,
               count * sizeof(*run->items));
    }
    const struct run *shorter = merge->forwards ? &merge->left : &merge->right;
    return merge->left.count && merge->right.count && shorter->count > 1;
}

/* Until one run has won several times in a row. Returns whether the merge goes on. */
static bool merge_one_by_one(const struct sorter *sorter, struct merge *merge)
{
    const struct run *last = NULL;
    for (size_t wins = 0; wins < sorter->wins_to_gallop;) {
        const bool is_right_less =
            is_less(sorter, next_of(merge, &merge->right), next_of(merge, &merge->left));
        struct run *winner = is_right_less == merge->forwards ? &merge->right : &merge->left;
        wins = winner == last ? wins + 1 : 1;
        last = winner;
        if (!take(merge, winner, 1))
            return false;
    }
    return true;
}

/* How many items of a run are to be taken before the next one of its rival. */
static size_t count_wins(const struct sorter *sorter, const struct merge *merge,
                         const struct run *run, const struct run *rival)
{
    const size_t place =
        gallop(sorter, next_of(merge, rival), *run, merge->forwards, run == &merge->left);
    return merge->forwards ? place : run->count - place;
}

/* For as long as the stretches are long. Returns whether the merge goes on. */
static bool merge_in_stretches(struct sorter *sorter, struct merge *merge)
{
    size_t longest = WINS_TO_GALLOP;
    sorter->wins_to_gallop++;
    while (longest >= WINS_TO_GALLOP) {
        sorter->wins_to_gallop -= sorter->wins_to_gallop > 1;
        const size_t of_left = count_wins(sorter, merge, &merge->left, &merge->right);
        if (!take(merge, &merge->left, of_left) || !take(merge, &merge->right, 1))
            return false;
        const size_t of_right = count_wins(sorter, merge, &merge->right, &merge->left);
        if (!take(merge, &merge->right, of_right) || !take(merge, &merge->left, 1))
            return false;
        longest = MAX(of_left, of_right);
    }
    sorter->wins_to_gallop++;
    return true;
}

static void merge_runs(struct sorter *sorter, struct run left, struct run right)
{
    /* The start of the one and the end of the other may be in place already. */
    const size_t in_place = gallop(sorter, right.items[0], left, true, true);
    left = (struct run){ .items = left.items + in_place, .count = left.count - in_place };
    if (!left.count)
        return;
    right.count = gallop(sorter, left.items[left.count - 1], right, false, false);
    if (!right.count)
        return;

    struct merge merge = { .left = { .items = sorter->spare, .count = left.count },
                           .right = { .items = sorter->spare + left.count, .count = right.count },
                           .gap = { .items = left.items, .count = left.count + right.count },
                           .forwards = left.count <= right.count };
    memcpy(sorter->spare, left.items, merge.gap.count * sizeof(*left.items));
    struct run *longer = merge.forwards ? &merge.right : &merge.left;
    struct run *shorter = merge.forwards ? &merge.left : &merge.right;
    bool goes_on = take(&merge, longer, 1);
    while (goes_on)
        goes_on = merge_one_by_one(sorter, &merge) && merge_in_stretches(sorter, &merge);
    take(&merge, longer, longer->count);
    take(&merge, shorter, shorter->count);
}

/* Merges the last two pending runs, or the two before the last if those are the shorter pair. */
static void merge_shortest(struct sorter *sorter, bool may_go_deeper)
{
    struct run *last = vec_last(&sorter->pending);
    const bool is_deeper =
        may_go_deeper && sorter->pending.count > 2 && last[-2].count < last->count;
    struct run *first = last - 1 - is_deeper;
    merge_runs(sorter, first[0], first[1]);
    first->count += first[1].count;
    first[1] = *last;
    sorter->pending.count--;
}

/* Each pending run is to be longer than the two after it together. */
static bool outweighs(const struct sorter *sorter, size_t from_end)
{
    if (sorter->pending.count <= from_end)
        return true;
    const struct run *run = vec_last(&sorter->pending) - from_end;
    return run[0].count > run[1].count + run[2].count;
}

static void keep_balance(struct sorter *sorter)
{
    while (sorter->pending.count > 1) {
        const struct run *last = vec_last(&sorter->pending);
        const bool is_balanced = outweighs(sorter, 2) && outweighs(sorter, 3);
        if (is_balanced && last[-1].count > last->count)
            return;
        merge_shortest(sorter, !is_balanced);
    }
}

/* How many times the whole array must be halved before a cut falls between the runs' middles. */
static unsigned boundary_power(size_t start, size_t first, size_t second, size_t whole)
{
    size_t one = 2 * start + first;
    size_t other = one + first + second;
    unsigned power = 1;
    for (; one / whole == other / whole; power++) {
        one = one % whole * 2;
        other = other % whole * 2;
    }
    return power;
}

/* Before a run is added, the boundaries that are deeper than its own are merged away. */
static void merge_by_power(struct sorter *sorter, size_t start, size_t count, size_t whole)
{
    if (!sorter->pending.count)
        return;
    const size_t before = vec_last(&sorter->pending)->count;
    const unsigned power = boundary_power(start - before, before, count, whole);
    while (sorter->pending.count > 1 && vec_last(&sorter->pending)[-1].power > power)
        merge_shortest(sorter, false);
    vec_last(&sorter->pending)->power = power;
}

/*
 * How long the run with a number has to be, so that there is a power of two of them. TimSort rounds
 * each up, and Powersort shares the remainder out.
 */
static size_t least_length(const struct sorter *sorter, size_t number, size_t whole)
{
    size_t runs = 1;
    while (whole / runs >= LONGEST_FORCED_RUN)
        runs *= 2;
    if (sorter->order->merges_by_power)
        return (number + 1) * whole / runs - number * whole / runs;
    return (whole + runs - 1) / runs;
}

void timsort(uint32_t *items, size_t count, const struct sort_order *order)
{
    struct sorter sorter = { .order = order,
                             .spare = mem_alloc((count + 1) * sizeof(*items)),
                             .wins_to_gallop = WINS_TO_GALLOP };
    for (size_t done = 0, number = 0; done < count; number++) {
        struct run run = { .items = items + done, .count = 1 };
        if (count > order->most_inserted)
            run.count = find_run(&sorter, run.items, count - done);
        extend_run(&sorter, &run, MIN(least_length(&sorter, number, count), count - done));
        if (order->merges_by_power)
            merge_by_power(&sorter, done, run.count, count);
        done += run.count;
        vec_push(&sorter.pending, run);
        if (!order->merges_by_power)
            keep_balance(&sorter);
    }
    while (sorter.pending.count > 1)
        merge_shortest(&sorter, true);
    vec_free(&sorter.pending);
    free(sorter.spare);
}

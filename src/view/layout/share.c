#include "view/layout/share.h"

static struct share *largest(struct share *shares, size_t count)
{
    struct share *best = shares;
    for (struct share *share = shares; share < shares + count; share++)
        best = share->got > best->got ? share : best;
    return best;
}

/* Those that lack what they want go first, by weight. Past that, all grow evenly. */
static bool gains_before(const struct share *a, const struct share *b)
{
    if ((a->got < a->want) != (b->got < b->want))
        return a->got < a->want;
    if (a->got < a->want)
        return a->got * MAX(b->weight, 1) < b->got * MAX(a->weight, 1);
    const int lead = (a->got - a->want) - (b->got - b->want);
    return lead ? lead < 0 : !a->want && b->want;
}

static struct share *next_to_gain(struct share *shares, size_t count)
{
    struct share *best = NULL;
    for (struct share *share = shares; share < shares + count; share++) {
        if (share->got < MAX(share->want, share->most) && (!best || gains_before(share, best)))
            best = share;
    }
    return best;
}

int share_out(struct share *shares, size_t count, int total)
{
    total = MAX(total, 0);
    for (size_t i = 0; i < count; i++) {
        shares[i].got = shares[i].least;
        total -= shares[i].least;
    }
    for (; total < 0; total++)
        largest(shares, count)->got--;
    for (struct share *share; total > 0 && (share = next_to_gain(shares, count)); total--)
        share->got++;
    return total;
}

struct share share_sum(const struct share *shares, size_t count)
{
    struct share sum = { 0 };
    for (const struct share *share = shares; share < shares + count; share++) {
        sum.least += share->least;
        sum.want += MAX(share->want, share->least);
        sum.most += MAX(share->most, MAX(share->want, share->least));
    }
    return sum;
}

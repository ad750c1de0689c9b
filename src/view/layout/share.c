#include "view/layout/share.h"

static struct share *largest(struct share *shares, size_t count)
{
    struct share *best = shares;
    for (struct share *share = shares; share < shares + count; share++)
        best = share->got > best->got ? share : best;
    return best;
}

static struct share *neediest(struct share *shares, size_t count)
{
    struct share *best = NULL;
    for (struct share *share = shares; share < shares + count; share++) {
        if (share->got < share->want &&
            (!best || share->got * MAX(best->weight, 1) < best->got * MAX(share->weight, 1)))
            best = share;
    }
    return best;
}

static bool grows_before(const struct share *a, const struct share *b)
{
    const int lead = (a->got - a->want) - (b->got - b->want);
    return lead ? lead < 0 : !a->want && b->want;
}

static struct share *least_grown(struct share *shares, size_t count)
{
    struct share *best = NULL;
    for (struct share *share = shares; share < shares + count; share++) {
        if (share->got < share->most && (!best || grows_before(share, best)))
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
    for (; total > 0; total--) {
        struct share *share = neediest(shares, count);
        if (!share && !(share = least_grown(shares, count)))
            break;
        share->got++;
    }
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

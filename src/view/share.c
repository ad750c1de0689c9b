#include "view/share.h"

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

static int surplus(const struct share *share)
{
    return share->got - MAX(share->want, share->least) + 1;
}

static struct share *least_grown(struct share *shares, size_t count)
{
    struct share *best = NULL;
    for (struct share *share = shares; share < shares + count; share++) {
        if (share->growth &&
            (!best || surplus(share) * best->growth < surplus(best) * share->growth))
            best = share;
    }
    return best;
}

void share_out(struct share *shares, size_t count, int total)
{
    for (size_t i = 0; i < count; i++) {
        shares[i].got = shares[i].least;
        total -= shares[i].least;
    }
    for (; total < 0 && count; total++)
        largest(shares, count)->got--;
    for (; total > 0; total--) {
        struct share *share = neediest(shares, count);
        if (!share && !(share = least_grown(shares, count)))
            return;
        share->got++;
    }
}

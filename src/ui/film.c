#include "ui/film.h"

#include "view/motion.h"

/* However much a callback does, it is shown in about ten seconds. */
enum {
    MOST_BEATS = 24
};

void film_rest(struct film *film, size_t step)
{
    *film = (struct film){ step, step, step, 1, 0 };
}

static void next_beat(struct film *film)
{
    film->from = film->to;
    film->to = MIN(film->to + film->stride, film->end);
}

void film_start(struct film *film, const struct trace *trace, size_t from, size_t end)
{
    *film = (struct film){ .to = from,
                           .end = end,
                           .stride = (end - from + MOST_BEATS - 1) / MOST_BEATS };
    next_beat(film);
    /* The user has seen the first step already, and waits for something to happen. */
    if (!motion_beat(trace, film->from, film->to).moves)
        next_beat(film);
}

double film_advance(struct film *film, const struct trace *trace, double ms)
{
    for (film->into_ms += ms; film_is_moving(film); next_beat(film)) {
        const struct beat beat = motion_beat(trace, film->from, film->to);
        const int length_ms = beat.leave_ms + beat.wait_ms + beat.travel_ms;
        if (film->into_ms < length_ms)
            return beat.moves ? 0 : length_ms - film->into_ms;
        film->into_ms -= length_ms;
    }
    return 0;
}

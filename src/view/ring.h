/* The loop as a ring, at any size: a track, its stations, and the token that goes round. */
#pragma once

#include "view/bays.h"
#include "view/share.h"

enum {
    MOST_STATIONS = 6
};

struct station {
    enum phase phase;
    enum role role;
    enum bay first_bay;
    enum bay end_bay;
    bool lower; /* on the side of the track that runs from right to left */
    bool usual; /* most programs' work passes here */
};

/* A station's stretch of the track. */
struct platform {
    int x;
    int cols;
    bool has_tray; /* its queue is drawn, so it needs no pips */
};

/* In the order in which the loop visits them. */
const struct station *ring_stations(const struct scene *scene, size_t *count);
const char *ring_station_name(const struct station *station);
/*
 * Shares each side of a track among its stations. Of its share, each gives `gap` columns to the
 * track before it, of which the last is the token's.
 */
void ring_place(const struct scene *scene, struct rect track, const struct share *wants, int gap,
                struct platform *platforms);
void ring_draw(const struct scene *scene, const struct bays *bays, struct grid *grid,
               struct rect track, const struct platform *platforms);
/* Adds to a title where the loop is: " · poll · turn 2". */
void ring_draw_whereabouts(const struct scene *scene, struct pen *pen);
/* One pip for each of so many entries, as far as there is room. */
void ring_draw_pips(struct pen *pen, enum role role, size_t count);

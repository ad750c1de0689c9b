/* Times a move and the drawing of its screen, early and late in a run of a million steps. */
#include "base/text.h"
#include "ui/keys.h"
#include "ui/terminal.h"
#include "view/draw/widgets.h"

#include <assert.h>
#include <string.h>
#include <sys/resource.h>
#include <time.h>

enum {
    ROUNDS = 400,
    EARLY = 50,
    LATE = 500000,
    STEPS = 1000000
};

/* Every step has the same amount to draw, so only the length of the trace differs. */
static const char source[] = "function tick() {\n"
                             "  console.log('tick\\ntock\\ntick\\ntock');\n"
                             "  Promise.resolve().then(() => setTimeout(tick, 1));\n"
                             "}\n"
                             "tick();\n";

static double now_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

/* With no key, it jumps to the step from the far end. Returns the mean of the fastest batch. */
static double time_move(struct player *player, struct grid *grid, size_t step, int key)
{
    const int batch = 20;
    double best = 1;
    for (int round = 0; round < ROUNDS; round += batch) {
        double spent = 0;
        for (int i = 0; i < batch; i++) {
            player_go(player, key ? step + (size_t)i : STEPS - step);
            const double start = now_seconds();
            if (key)
                keys_press(player, key);
            else
                player_go(player, step + (size_t)i);
            player_settle(player);
            grid_reset(grid, STANDARD_COLS, SMALLEST_ROWS);
            player_draw(player, grid);
            spent += now_seconds() - start;
        }
        best = MIN(best, spent / batch);
    }
    return best;
}

int main(void)
{
    static const struct {
        const char *name;
        int key;
    } moves[] = { { "forward", ' ' }, { "back", PRESS_LEFT }, { "jump", 0 } };
    struct program program;
    struct playback playback;
    struct player player;
    struct grid grid = { 0 };
    struct buf error = { 0 };
    struct scenario scenario = scenario_default();
    scenario.host = HOST_NODE;
    scenario.limits.steps = STEPS;
    scenario.limits.steps_wanted = STEPS + 1;
    program_from_text(&program, "ticks.js", source, strlen(source), &error);
    playback_start(&playback, &program, &scenario, DETAIL_STEPS);
    playback_finish(&playback);
    assert(playback.trace.steps.count >= STEPS);
    player_init(&player, playback, NULL);

    for (size_t i = 0; i < COUNT_OF(moves); i++)
        printf("%s %.9f %.9f\n", moves[i].name, time_move(&player, &grid, EARLY, moves[i].key),
               time_move(&player, &grid, LATE, moves[i].key));
    struct rusage own;
    struct rusage recorder;
    getrusage(RUSAGE_SELF, &own);
    getrusage(RUSAGE_CHILDREN, &recorder);
    printf("memory %zu %ld\n", player.playback.trace.steps.count,
           own.ru_maxrss + recorder.ru_maxrss);
    grid_free(&grid);
    player_free(&player);
    program_free(&program);
    return 0;
}

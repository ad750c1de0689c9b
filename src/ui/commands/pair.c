/* Other hosts: in place of this one, or beside it, in a second player at the same callback. */
#include "ui/commands/commands.h"
#include "view/draw/widgets.h"

/* Two Nodes have the same panes, so both get the larger size of each, and they line up. */
static void pair_with(struct player *player, enum host_kind host, size_t place)
{
    struct scenario scenario = scenario_on_host(&player->playback.scenario, host);
    struct playback playback;
    playback_start(&playback, player->playback.program, &scenario, DETAIL_STEPS);
    playback_reach(&playback, player->preread);
    scenario_free(&scenario);
    player_free_twin(player);
    struct player *twin = player->twin = mem_alloc(sizeof(*twin));
    player_init(twin, playback, NULL);

    struct extents both = measure_run(&player->playback);
    if (host != HOST_BROWSER && player->playback.scenario.host != HOST_BROWSER) {
        measure_widen(&both, &twin->layout.extents, false);
        measure_widen(&twin->layout.extents, &both, false);
    }
    layout_reset(&player->layout, both);
    player->view.paired = true;
    player->agreed = player->view.divergence = 0;
    player_go_to_callback(player, place, false);
}

static enum host_kind host_after(enum host_kind host, enum host_kind taken)
{
    host = (enum host_kind)((host + 1) % HOST_COUNT);
    return host == taken ? (enum host_kind)((host + 1) % HOST_COUNT) : host;
}

static void begin_pair(struct player *player)
{
    const enum host_kind own = player->playback.scenario.host;
    player->view.focus = PANE_COUNT;
    player->view.zoomed = player->view.timeline = player->view.calls = false;
    player->view.asked = player->view.file = 0;
    enum host_kind other = host_after(own, own);
    while (!profile_of(other)->compared)
        other = host_after(other, own);
    pair_with(player, other, player_place(player));
}

void pair_end(struct player *player)
{
    player_free_twin(player);
    player->view.paired = false;
    player->view.divergence = 0;
    layout_reset(&player->layout, measure_run(&player->playback));
}

bool pair_intercept(struct player *player, enum action action)
{
    const size_t place = player_pair_place(player);
    switch (action) {
    case ACTION_STEP_ON:
        player_next(player);
        return true;
    case ACTION_PREVIOUS:
    case ACTION_STEP_BACK:
    case ACTION_TO_START:
    case ACTION_TO_END:
        player->playing = false;
        player_go_to_callback(player,
                              action == ACTION_TO_END     ? SIZE_MAX
                              : action == ACTION_TO_START ? 0
                                                          : MAX(place, 1) - 1,
                              false);
        return true;
    case ACTION_NEXT_HOST:
    case ACTION_NEXT:
    case ACTION_AUTOPLAY:
    case ACTION_FASTER:
    case ACTION_SLOWER:
    case ACTION_POINT:
    case ACTION_WHEEL_DOWN:
    case ACTION_WHEEL_UP:
    case ACTION_VOTE:
    case ACTION_HELP:
    case ACTION_QUIT:
        return false;
    default:
        pair_end(player);
        return action == ACTION_PAIR;
    }
}

static void switch_host(struct player *player)
{
    const struct scenario *own = &player->playback.scenario;
    const struct scenario scenario =
        scenario_on_host(own, (enum host_kind)((own->host + 1) % HOST_COUNT));
    const size_t callback = player_callback(player);
    player->view.clue = NULL;
    player->view.focus = PANE_COUNT;
    say(&player->message, N_("Now on {what}, at about the same place."),
        .what = host_name(scenario.host));
    player->view.zoomed = false;
    player_replay(player, scenario, false);
    player_go_to_callback(player, callback, false);
}

void pair_act(struct player *player, enum action action)
{
    const enum host_kind own = player->playback.scenario.host;
    if (player->twin)
        pair_with(player, host_after(player->twin->playback.scenario.host, own),
                  player_pair_place(player));
    else if (player->playback.program->format == FORMAT_PAGE)
        player_tell(player, N_("A page runs only in the browser."));
    else if (action == ACTION_NEXT_HOST)
        switch_host(player);
    else if (player->size.cols < STANDARD_COLS)
        player_tell(player, N_("Two hosts side by side need 80 columns."));
    else
        begin_pair(player);
}

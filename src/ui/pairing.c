#include "ui/pairing.h"

#include "explain/parting.h"
#include "explain/words.h"
#include "view/draw/widgets.h"

static size_t place_of(const struct player *player)
{
    const size_t callback = player_callback(player);
    return callback == SIZE_MAX ? player->playback.trace.callbacks.count + 1 : callback;
}

size_t pairing_place(const struct player *player)
{
    const bool on_its_way = (player->goal || player->twin->goal) && player->sought != SIZE_MAX;
    return on_its_way ? player->sought : MAX(place_of(player), place_of(player->twin));
}

void pairing_free(struct player *player)
{
    if (player->twin)
        player_free(player->twin);
    free(player->twin);
    player->twin = NULL;
}

/* Two Nodes have the same panes, so each is laid out for the needs of both, and they stand level.
 */
static void pair_with(struct player *player, enum host_kind host, size_t place)
{
    struct scenario scenario = scenario_on_host(&player->playback.scenario, host);
    struct playback playback;
    playback_start(&playback, player->playback.program, &scenario, DETAIL_STEPS);
    playback_started(&playback);
    scenario_free(&scenario);
    pairing_free(player);
    struct player *twin = player->twin = mem_alloc(sizeof(*twin));
    player_init(twin, playback, NULL);

    struct survey both = survey_of(&player->playback);
    if (host != HOST_BROWSER && player->playback.scenario.host != HOST_BROWSER) {
        survey_widen(&both, &twin->stage.survey, false);
        survey_widen(&twin->stage.survey, &both, false);
    }
    stage_reset(&player->stage, both);
    player->view.paired = true;
    player->agreed = player->view.parting = 0;
    player->parted = false;
    player_go_to_callback(player, place, false);
}

static enum host_kind host_after(enum host_kind host, enum host_kind taken)
{
    host = (enum host_kind)((host + 1) % HOST_COUNT);
    return host == taken ? (enum host_kind)((host + 1) % HOST_COUNT) : host;
}

void pairing_begin(struct player *player, enum action action)
{
    (void)action;
    const enum host_kind own = player->playback.scenario.host;
    if (player->playback.program->format == FORMAT_PAGE) {
        player_tell(player, N_("A page runs only in the browser."));
        return;
    }
    if (player->size.cols < STANDARD_COLS) {
        player_tell(player, N_("Two hosts side by side need 80 columns."));
        return;
    }
    player->view.focus = PANE_COUNT;
    player->view.zoomed = player->view.timeline = player->view.calls = false;
    player->view.asked = player->view.file = 0;
    enum host_kind other = host_after(own, own);
    while (!profile_of(other)->compared)
        other = host_after(other, own);
    pair_with(player, other, place_of(player));
}

void pairing_end(struct player *player)
{
    pairing_free(player);
    player->view.paired = false;
    player->view.parting = 0;
    stage_reset(&player->stage, survey_of(&player->playback));
}

static void go(struct player *player, size_t place)
{
    player->playing = false;
    player_go_to_callback(player, place, false);
}

bool pairing_intercept(struct player *player, enum action action)
{
    const size_t place = pairing_place(player);
    switch (action) {
    case ACTION_STEP_ON:
        player_next(player);
        return true;
    case ACTION_PREVIOUS:
    case ACTION_STEP_BACK:
        go(player, MAX(place, 1) - 1);
        return true;
    case ACTION_TO_START:
    case ACTION_TO_END:
        go(player, action == ACTION_TO_END ? SIZE_MAX : 0);
        return true;
    case ACTION_NEXT_HOST:
        pair_with(player,
                  host_after(player->twin->playback.scenario.host, player->playback.scenario.host),
                  place);
        return true;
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
        pairing_end(player);
        return action == ACTION_PAIR;
    }
}

void pairing_compare(struct player *player)
{
    const struct playback *left = &player->playback;
    const struct playback *right = &player->twin->playback;
    enum likeness likeness = UNLIKE;
    while (!player->parted &&
           (likeness = parting_compare(&left->trace, &right->trace, player->agreed + 1)) == ALIKE)
        player->agreed++;
    player->parted = likeness == UNLIKE;
    const size_t parting = player->parted ? player->agreed + 1 : 0;
    const bool reached = parting && parting <= pairing_place(player);
    player->view.parting = reached || !player->view.hides_next ? parting : 0;
    buf_truncate(&player->caption, 0);
    if (reached)
        parting_say(left, right, parting, &player->caption);
    else if (player->view.parting)
        say(&player->caption, N_("The same so far. They will part at callback {n}."),
            (struct blanks){ .n = (int64_t)parting });
    else if (likeness == BOTH_OVER && !player->view.hides_next)
        buf_puts(&player->caption, _("Both hosts run the same callbacks, in the same order."));
}

/* What the user gives the program at a prompt: a request, keys for a field, or arguments. */
#include "ui/commands/commands.h"
#include "view/panes/page.h"

void input_send(struct player *player, struct input input)
{
    struct scenario scenario = scenario_copy(&player->playback.scenario);
    input.after_steps = player->step + 1;
    /* A request comes by the clock, so it must be just later than the step, even once rounded. */
    input.time = run_time(&player->playback, player->step) + 2;
    scenario_drop_inputs_from(&scenario, input.after_steps);
    vec_push(&scenario.inputs, input);
    player_replay(player, scenario, true);
    player_go(player, input.after_steps);
}

static bool server_listens(const struct trace *trace, uint32_t event_index)
{
    struct listing waiting;
    world_list_lane(trace, LANE_WAIT_EVENT, event_index, LISTING_ROOM, &waiting);
    for (size_t i = 0; i < waiting.count; i++) {
        if (world_is_server(trace,
                            trace_label(trace, trace->events.items[waiting.placed[i]].label)))
            return true;
    }
    return false;
}

/* Tab goes through the page's text fields, and then to the page as a whole. */
char *input_chosen_field(const struct player *player)
{
    const struct trace *trace = &player->playback.trace;
    const uint32_t now = player_main_event(player);
    SCOPED VEC(size_t) fields = { 0 }; /* their places among the controls */
    struct buf target = { 0 };
    enum control_mark mark;
    for (size_t i = 0; (mark = page_control_at(trace, now, i, &target)) != CONTROL_ENDS; i++) {
        if (mark == CONTROL_FIELD)
            vec_push(&fields, i);
    }
    const size_t choice = player->view.choice % (fields.count + 1);
    buf_truncate(&target, 0);
    if (choice < fields.count)
        page_control_at(trace, now, fields.items[choice], &target);
    else
        buf_puts(&target, "0 document");
    return buf_take(&target);
}

void input_ask(struct player *player, enum action action)
{
    const struct trace *trace = &player->playback.trace;
    const bool in_browser = player->playback.scenario.host == HOST_BROWSER;
    if (action != ACTION_CLICK)
        prompt_open(player, in_browser ? OVERLAY_ASK_KEYS : OVERLAY_ASK_ARGUMENTS);
    else if (server_listens(trace, player_main_event(player)))
        prompt_open(player, OVERLAY_ASK_REQUEST);
    else
        player_tell(player, N_("No server listens at this step, so a request would be refused."));
}

/* A scenario only borrows its texts, so the player keeps them. */
static char *keep(struct player *player, char *text)
{
    vec_push(&player->kept_texts, text);
    return text;
}

/* As in a shell, variables come first. Each word after a < is a line of standard input. */
static void run_with(struct player *player)
{
    struct scenario scenario = scenario_without_choices(&player->playback.scenario);
    struct buf lines = { 0 };
    int count;
    SCOPED char **words =
        str_split_words(keep(player, mem_strdup(buf_text(&player->typed))), &count);
    int at = 0;
    scenario.arguments.count = 0;
    for (; at < count && pattern_find("^[A-Za-z_][A-Za-z0-9_]*=", words[at], NULL); at++)
        vec_push(&scenario.environment, words[at]);
    for (; at < count && !str_equal(words[at], "<"); at++)
        vec_push(&scenario.arguments, words[at]);
    while (++at < count)
        buf_printf(&lines, "%s\n", words[at]);
    if (lines.length)
        scenario.standard_input = keep(player, buf_take(&lines));
    player_replay(player, scenario, false);
}

/* A request that starts with its path is a GET, and so is an empty one. */
static const char *read_request(const char *typed, struct input *input)
{
    const bool lacks_method = !*typed || *typed == '/';
    SCOPED char *request = str_format("%s%s", lacks_method ? "GET " : "", *typed ? typed : "/");
    return input_set_request(input, request);
}

void input_submit(struct player *player, enum overlay asked)
{
    if (asked == OVERLAY_ASK_ARGUMENTS) {
        run_with(player);
        return;
    }
    const char *typed = buf_text(&player->typed);
    struct input input = { .kind = asked == OVERLAY_ASK_KEYS ? INPUT_TYPE : INPUT_REQUEST };
    SCOPED char *field = input_chosen_field(player);
    snprintf(input.selector, sizeof(input.selector), "%s", field);
    const char *problem =
        input.kind == INPUT_TYPE ? input_set_keys(&input, typed) : read_request(typed, &input);
    if (problem)
        buf_printf(&player->message, "%s%s", _("Not sent: "), _(problem));
    else
        input_send(player, input);
}

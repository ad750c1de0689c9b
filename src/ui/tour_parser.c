/* Reads the text of a tour. */
#include "ui/keyboard.h"
#include "ui/keys.h"

#include <strings.h>

enum {
    MOST_CUES = 5000,
    LONGEST_SENTENCE_COLS = 300,
    LONGEST_WAIT_MS = 600000,
    MS_IN_A_SECOND = 1000,
    DECIMAL = 10,
};

/* After a key such as /, the characters that follow are typed, and are no commands. */
static bool is_typed_after(const struct cue *last, int key)
{
    const enum action action = keys_action(last->key);
    /* On a page, c opens a list instead, and these keys choose from it. */
    const bool asks_request = action == ACTION_CLICK && key != ' ' && key != 'c';
    const bool is_open = last->is_typed || action == ACTION_FIND || action == ACTION_ASK_LINE ||
                         action == ACTION_ASK_STEP || action == ACTION_INPUT || asks_request;
    return is_open &&
           ((key >= ' ' && key <= LAST_CHARACTER) || key == PRESS_BACKSPACE || key == '\t');
}

static const struct cue *last_press(const struct tour *tour)
{
    const struct cue *cue = vec_last(&tour->cues);
    while (cue > tour->cues.items && cue->key == PRESS_NONE)
        cue--;
    return cue;
}

/* Each of these reads the rest of a line, and returns what is wrong with it, or NULL. */
static const char *read_press(struct tour *tour, char *words)
{
    char *rest = words + strcspn(words, " ");
    const bool has_count = *rest != '\0';
    *rest = '\0';
    const long count = has_count ? strtol(rest + 1, &rest, DECIMAL) : 1;
    const int key = tour_key_named(words);
    if (key == PRESS_NONE || *rest || count < 1)
        return "press takes one key, and how many times, as in: press Space 2";
    if (!is_typed_after(last_press(tour), key) && !keys_suit_a_tour(key))
        return keys_action(key)
                   ? "a tour cannot quit, edit, reload, save, or start autoplay or a tour"
                   : "that key does nothing; ? on the screen lists the keys";
    for (long i = 0; i < count && tour->cues.count <= MOST_CUES; i++) {
        const bool is_typed = is_typed_after(last_press(tour), key);
        const bool is_vote = !is_typed && keys_action(key) == ACTION_VOTE;
        tour->is_voting ^= is_vote;
        tour->has_votes |= is_vote;
        vec_push(&tour->cues,
                 (struct cue){ key, .is_typed = is_typed, .starts_vote = is_vote && tour->is_voting,
                               .ends_vote = is_vote && !tour->is_voting });
    }
    return NULL;
}

static const char *read_say(struct tour *tour, const char *words)
{
    if (!*words || text_cols(words) > LONGEST_SENTENCE_COLS)
        return "say takes a sentence of up to 300 columns";
    if (vec_last(&tour->cues)->sentence || vec_last(&tour->cues)->wait_ms)
        vec_push(&tour->cues, (struct cue){ .key = PRESS_NONE });
    const char *sentence = vec_last(&tour->cues)->sentence = mem_strdup(_(words));
    if (!tour->longest_sentence || text_cols(sentence) > text_cols(tour->longest_sentence))
        tour->longest_sentence = sentence;
    return NULL;
}

static const char *read_wait(struct tour *tour, const char *words)
{
    struct cue *cue = vec_last(&tour->cues);
    const double ms = strtod(words, NULL) * (str_ends(words, "ms") ? 1 : MS_IN_A_SECOND);
    if (!pattern_find("^([0-9]*\\.)?[0-9]+ ?m?s$", words, NULL) ||
        cue->wait_ms + ms > LONGEST_WAIT_MS)
        return "wait takes a time of up to 600 s, as in: wait 3 s, or wait 500 ms";
    cue->wait_ms += (int)ms;
    return NULL;
}

/* In a sentence, a # that is joined to a word is text, as in "click #save". */
static const char *read_command(struct tour *tour, char *command)
{
    struct match comment;
    if (pattern_find(strncasecmp(command, "say ", strlen("say ")) ? " ?#" : " #( |$)", command,
                     &comment))
        command[comment.start] = '\0';
    char *words = command + strcspn(command, " ");
    if (*words)
        *words++ = '\0';
    if (strcasecmp(command, "say") == 0)
        return read_say(tour, words);
    if (strcasecmp(command, "press") == 0)
        return read_press(tour, words);
    if (strcasecmp(command, "wait") == 0)
        return read_wait(tour, words);
    return *command ? "a tour's line starts with say, press or wait" : NULL;
}

bool tour_parse(struct tour *tour, const char *text, const char *name, uint32_t line,
                struct buf *error)
{
    const char *mistake = NULL;
    *tour = (struct tour){ 0 };
    vec_push(&tour->cues, (struct cue){ .key = PRESS_NONE });
    for (; *text && !mistake; line++) {
        const size_t bytes = strcspn(text, "\n");
        SCOPED struct buf squeezed = { 0 };
        text_add_squeezed(&squeezed, text, bytes, SIZE_MAX);
        SCOPED char *command = mem_strdup(buf_text(&squeezed));
        mistake = read_command(tour, command);
        if (tour->cues.count > MOST_CUES)
            mistake = "the tour is past the limit of 5000 presses and sentences";
        if (mistake)
            buf_printf(error, "%s:%u: %s; not '%.60s'", name, line, mistake, buf_text(&squeezed));
        text += bytes + (text[bytes] == '\n');
    }
    const struct cue *first = tour->cues.items;
    if (tour->cues.count == 1 && !first->sentence && !first->wait_ms)
        tour_free(tour);
    return !mistake;
}

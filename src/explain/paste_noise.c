#include "explain/paste_noise.h"

#include "explain/words.h"

void paste_noise_say_dropped(const struct program *program, struct buf *out)
{
    static const char *const names[LITTER_COUNT] = {
        [LITTER_FENCES] = N_("Markdown fences"),   [LITTER_PROSE] = N_("the words round the code"),
        [LITTER_LABEL] = N_("a code box's label"), [LITTER_NUMBERS] = N_("line numbers"),
        [LITTER_PROMPTS] = N_("prompts"),          [LITTER_ANSWER] = N_("the answer"),
        [LITTER_NOTES] = N_("margin notes"),       [LITTER_INVISIBLE] = N_("invisible marks"),
        [LITTER_TAGS] = N_("<script> tags"),
    };
    struct buf list = { 0 };
    for (enum litter litter = 0; litter < LITTER_COUNT; litter++) {
        if (program->tidying.dropped & 1U << litter)
            buf_printf(&list, "%s%s", list.length ? _(", ") : "", _(names[litter]));
    }
    if (list.length)
        say(out, N_("Dropped: {what}."), (struct blanks){ .what = list.bytes });
    buf_free(&list);
}

void paste_noise_say_doubt(const struct program *program, struct buf *out)
{
    static const char *const reasons[] = {
        [DOUBT_SECOND_FENCE] = N_("a second fence of code; keep one, or save it all as a .md file"),
        [DOUBT_NUMBERS] = N_("the line numbers break off here; take them all out"),
        [DOUBT_REPLIES] = N_("a console's replies are mixed with the code here; take them out"),
        [DOUBT_CODE] =
            N_("this may be code, or may have come with the copy; take out what is not code"),
    };
    if (program->tidying.doubt)
        buf_printf(out, "%s:%u: %s", program_main(program)->name, program->tidying.line,
                   _(reasons[program->tidying.doubt]));
}

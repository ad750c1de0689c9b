#include "explain/paste_noise.h"

#include "explain/words.h"

void paste_noise_say_dropped(const struct program *program, struct buf *out)
{
    static const char *const names[NOISE_COUNT] = {
        [NOISE_FENCES] = N_("Markdown fences"),   [NOISE_PROSE] = N_("the words round the code"),
        [NOISE_LABEL] = N_("a code box's label"), [NOISE_NUMBERS] = N_("line numbers"),
        [NOISE_PROMPTS] = N_("prompts"),          [NOISE_ANSWER] = N_("the answer"),
        [NOISE_NOTES] = N_("margin notes"),       [NOISE_INVISIBLE] = N_("invisible marks"),
        [NOISE_TAGS] = N_("<script> tags"),
    };
    SCOPED struct buf list = { 0 };
    for (enum paste_noise noise = 0; noise < NOISE_COUNT; noise++) {
        if (program->tidying.dropped & 1U << noise)
            buf_printf(&list, "%s%s", list.length ? _(", ") : "", _(names[noise]));
    }
    if (list.length)
        say(out, N_("Dropped: {what}."), .what = list.bytes);
}

void paste_noise_say_doubt(const struct program *program, struct buf *out)
{
    static const char *const reasons[] = {
        [AMBIGUITY_SECOND_FENCE] =
            N_("a second fence of code; keep one, or save it all as a .md file"),
        [AMBIGUITY_NUMBERS] = N_("the line numbers break off here; take them all out"),
        [AMBIGUITY_REPLIES] = N_("a console's replies are mixed with the code here; take them out"),
        [AMBIGUITY_CODE] =
            N_("this may be code, or may have come with the copy; take out what is not code"),
    };
    if (program->tidying.ambiguity)
        buf_printf(out, "%s:%u: %s", program_main(program)->name, program->tidying.line,
                   _(reasons[program->tidying.ambiguity]));
}

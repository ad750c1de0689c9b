#include "program/tidy.h"

#include "base/ascii.h"

enum {
    LONGEST_TIDIED = 60000, /* bytes: nobody copies more out of an article */
    DECIMAL = 10
};

#define LANGUAGE "(js|JS|[Jj]ava[Ss]cript|[cm]js|node|ts|[Tt]ype[Ss]cript|html|HTML)"
#define FENCE "^[ \t]*(```+|~~~+)[ \t]*"
#define BUTTON "Copy|Edit|Download|(Run code|Expand) snippet|复制|下载|运行"
#define LABEL                                                                            \
    "^[ \t]*((" LANGUAGE "|" BUTTON ")[ \t]*$|" LANGUAGE "? *(Copy code|复制代码))|" \
    ";复制代码[ \t]*$"
/* No character of code in it, and ending as a question or a sentence does. */
#define SENTENCE                             \
    "^[^;{}=</]*[^;{}=</ ](\\?|？)[ \t]*$|" \
    "^[^;{}=</()]*(：|。|[[:alpha:]] [^;{}=</()]*[:.!])[ \t]*$"
#define ANSWER "^[ /]*(Output|Answer|Result|答案|输出|(输出|运行|打印)?结果)( *(:|：)| [^=]|$)"
#define FOOTER "^(作者：|著作权归|版权声明|————)"
#define REPLY "^(< |<·|VM[0-9]+:[0-9]+ )"
#define NUMBER_MARK "①|②|③|④|⑤|⑥|⑦|⑧|⑨|⑩|❶|❷|❸|❹|❺|❻|❼|❽|❾|❿"
#define NOTE_MARK "(" NUMBER_MARK "|(⇽|←|⬅|<--)-*)"
#define MARGIN_NOTE NOTE_MARK "([^/]|/[^/*])*"
#define STARTS_AS_CODE "^ *([[:alpha:]_$][[:alnum:]_$.]*(\\(| *[-+]?=)|(const|let|var) )"
#define INVISIBLE "(\u200B|\u200C|\u200D|\u200E|\u200F|\u202A|\u202C|\u2060|\u00AD)+"

struct tidier {
    struct draft draft;
    struct draft_place error; /* the first, as the draft now stands */
    struct tidying result;
};

/* Returns whether it has dropped anything. */
typedef bool rule_action(struct tidier *tidier, const char *pattern);

static bool refuse(struct tidier *tidier, enum ambiguity why, size_t line)
{
    tidier->result.ambiguity = why;
    tidier->result.line = (uint32_t)line + 1;
    return false;
}

/* Returns whether there was anything to drop. Lines that could be code are refused instead. */
static bool drop_lines(struct tidier *tidier, size_t from, size_t end)
{
    const size_t code = draft_find_possible_code(&tidier->draft, from, end);
    return code < end ? refuse(tidier, AMBIGUITY_CODE, code)
                      : draft_blank(&tidier->draft, from, end);
}

/* The first line from `from` on that matches, or the number of lines. */
static size_t find_line(const struct draft *draft, const char *pattern, size_t from)
{
    while (from < draft->lines.count && !pattern_find(pattern, draft->lines.items[from], NULL))
        from++;
    return from;
}

static size_t find_unquoted(struct draft *draft, const char *pattern)
{
    size_t line = find_line(draft, pattern, 0);
    while (line < draft->lines.count && draft_is_quoted(draft, line))
        line =
            draft->checks < MOST_CHECKS ? find_line(draft, pattern, line + 1) : draft->lines.count;
    return line;
}

/* A copy may have lost a fence, so the text between two fences is kept if it looks like code. */
static bool drop_fences(struct tidier *tidier, const char *pattern)
{
    struct draft *draft = &tidier->draft;
    size_t fence = find_unquoted(draft, pattern);
    if (fence == draft->lines.count)
        return false;
    if (!draft_has_code(draft, 0, fence) && drop_lines(tidier, 0, fence))
        tidier->result.dropped |= 1U << NOISE_PROSE;
    bool found_code = false;
    for (bool inside = false; fence < draft->lines.count;) {
        const char *text = draft->lines.items[fence];
        const size_t next = find_line(draft, pattern, fence + 1);
        const bool is_named = pattern_find(FENCE "[[:alpha:]]", text, NULL);
        const bool is_code = is_named ? pattern_find(FENCE LANGUAGE "([^[:alpha:]]|$)", text, NULL)
                                      : draft_has_code(draft, fence + 1, next);
        inside = is_named || !inside;
        if (inside && is_code && found_code)
            return refuse(tidier, AMBIGUITY_SECOND_FENCE, fence);
        found_code |= inside && is_code;
        draft_blank(draft, fence, fence + 1);
        if (!is_code &&
            (is_named ? draft_blank(draft, fence + 1, next) : drop_lines(tidier, fence + 1, next)))
            tidier->result.dropped |= 1U << NOISE_PROSE;
        fence = next;
    }
    return true;
}

/* These go first, since backticks make the parser swap what is code and what is a template. */
static bool drop_outer_fences(struct tidier *tidier, const char *pattern)
{
    const struct draft *draft = &tidier->draft;
    return !draft_has_code(draft, 0, find_line(draft, pattern, 0)) && drop_fences(tidier, pattern);
}

static bool drop_at_ends(struct tidier *tidier, const char *pattern)
{
    struct draft *draft = &tidier->draft;
    const size_t ends[] = { MIN(draft_next(draft, 0), draft_last(draft)), draft_last(draft) };
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        struct match match;
        if (pattern_find(pattern, draft->lines.items[ends[i]], &match)) {
            draft_cut(draft, ends[i], match);
            return true;
        }
    }
    return false;
}

/* Where a line's number and the mark after it end, or 0 if it does not start with that number. */
static size_t number_end(const char *line, unsigned long number)
{
    const size_t start = strspn(line, " \t");
    const size_t end = start + strspn(line + start, "0123456789");
    if (end == start || strtoul(line, NULL, DECIMAL) != number)
        return 0;
    if (str_starts(line + end, " |"))
        return end + 2;
    return end + (line[end] && strchr(".:|", line[end]) && strchr(" \t", line[end + 1]));
}

static bool drop_numbers(struct tidier *tidier, const char *pattern)
{
    struct draft *draft = &tidier->draft;
    const size_t first = draft_next(draft, 0);
    const size_t second = draft_next(draft, first + 1);
    if (first == draft->lines.count || !pattern_find(pattern, draft->lines.items[first], NULL))
        return false;
    const char *text = draft->lines.items[first];
    unsigned long number = strtoul(text, NULL, DECIMAL);
    if (second < draft->lines.count ? !number_end(draft->lines.items[second], number + 1)
                                    : number != 1)
        return false;
    const size_t margin = number_end(text, number) + strspn(text + number_end(text, number), " \t");
    for (size_t line = first; line < draft->lines.count; line = draft_next(draft, line + 1)) {
        text = draft->lines.items[line];
        const size_t end = number_end(text, number++);
        if (!end)
            return draft_has_code(draft, line, draft->lines.count)
                       ? refuse(tidier, AMBIGUITY_NUMBERS, line)
                       : true;
        draft_cut(draft, line,
                  (struct match){ 0, CLAMP(margin, end, end + strspn(text + end, " \t")) });
    }
    return true;
}

/* An entry that starts with a bracket gets a `;`, or it would continue the entry before it. */
static void cut_prompt(struct draft *draft, size_t line, struct match prompt)
{
    char *text = draft->lines.items[line];
    if (pattern_find("^ *> [([`]", text, NULL) && draft_next(draft, 0) < line &&
        draft_error(draft, line).line == NO_SYNTAX_ERROR)
        text[--prompt.end] = ';';
    draft_cut(draft, line, prompt);
}

/* What has no prompt, is no code and follows a whole statement is the console's reply. */
static bool drop_prompts(struct tidier *tidier, const char *pattern)
{
    struct draft *draft = &tidier->draft;
    size_t line = draft_next(draft, 0);
    if (line == draft->lines.count || !pattern_find("^ *>( |$)", draft->lines.items[line], NULL))
        return false;
    for (struct match match; line < draft->lines.count && draft->checks < MOST_CHECKS;) {
        pattern_find(pattern, draft->lines.items[line], &match);
        cut_prompt(draft, line, match);
        const size_t next = find_line(draft, pattern, ++line);
        const size_t reply = find_line(draft, "^undefined$", line);
        if (reply < next && draft_has_code(draft, reply, next))
            return refuse(tidier, AMBIGUITY_REPLIES, reply);
        if (draft_next(draft, line) < next && !draft_has_code(draft, line, next) &&
            draft_error(draft, line).line == NO_SYNTAX_ERROR && drop_lines(tidier, line, next))
            tidier->result.dropped |= 1U << NOISE_ANSWER;
        line = next;
    }
    return true;
}

static bool drop_the_rest(struct tidier *tidier, const char *pattern)
{
    struct draft *draft = &tidier->draft;
    const size_t line = find_unquoted(draft, pattern);
    return line <= tidier->error.line && !draft_has_code(draft, line, draft->lines.count) &&
           drop_lines(tidier, line, draft->lines.count);
}

/* Matches only at the syntax error, so that strings and comments are left alone. */
static bool find_at_error(const struct tidier *tidier, const char *pattern, struct match *found)
{
    const struct draft_place error = tidier->error;
    const char *text = error.line == NO_SYNTAX_ERROR ? "" : tidier->draft.lines.items[error.line];
    struct match match;
    for (size_t from = 0; pattern_find(pattern, text + from, &match); from = found->start + 1) {
        *found = (struct match){ from + match.start, from + match.end };
        const bool is_quoted = found->start + strcspn(text + found->start, "'\"`") < error.byte;
        if (found->start <= error.byte && error.byte < found->end && !is_quoted)
            return true;
    }
    return false;
}

static bool drop_at_error(struct tidier *tidier, const char *pattern)
{
    struct match match;
    const bool is_found = find_at_error(tidier, pattern, &match);
    if (is_found)
        draft_cut(&tidier->draft, tidier->error.line, match);
    return is_found;
}

/* Whether the parser gets to the end of a line, or to another note in it. */
static bool parser_takes(struct draft *draft, size_t line)
{
    const struct draft_place error = draft_error(draft, draft->lines.count);
    if (error.line != line)
        return error.line > line;
    const char *text = draft->lines.items[line];
    return pattern_find("^(" NOTE_MARK "|$)", text + MIN(error.byte, strlen(text)), NULL);
}

/*
 * Whether the words after a note's mark could change the program, if they were really code. Bare
 * words, a remark in brackets, or `1, 2` as a statement of its own could not.
 */
static bool may_matter(const char *line, size_t mark_at, const char *words, bool numbers_line)
{
    if (!numbers_line && pattern_find("^ *\\([^()]*\\) *$", words, NULL))
        return false;
    if (draft_may_act(words) || strpbrk(words, "{})"))
        return true;
    while (mark_at && ascii_is_space(line[mark_at - 1]))
        mark_at--;
    const bool is_own_statement = mark_at && line[mark_at - 1] == ';';
    return !is_own_statement && (strpbrk(words, "+-*/%<>&|?:,.;'\"[]") ||
                                 (numbers_line && strpbrk(words, "0123456789")));
}

/*
 * Drops a margin note, such as `f() ① runs first`, unless the words after its mark parse. Then `①
 * console.log('a')` loses only its number, and any other form is ambiguous. So is a number before
 * words that only start as code: `① console.log('a') prints a`.
 */
static bool drop_note(struct tidier *tidier, const char *pattern)
{
    struct draft *draft = &tidier->draft;
    struct match note;
    struct match mark;
    if (!find_at_error(tidier, pattern, &note))
        return false;
    const size_t line = tidier->error.line;
    char *text = draft->lines.items[line];
    const bool is_numbered = pattern_find("^(" NUMBER_MARK ")", text + note.start, NULL);
    const bool numbers_line = is_numbered && note.start == strspn(text, " \t");
    pattern_find(NOTE_MARK, text + note.start, &mark);
    draft_cut(draft, line, (struct match){ note.start, note.start + mark.end });
    note.end -= mark.end;

    SCOPED char *words = mem_copy(text + note.start, note.end - note.start);
    const bool is_taken =
        may_matter(text, note.start, words, numbers_line) && parser_takes(draft, line);
    const bool is_like_code = is_numbered && pattern_find(STARTS_AS_CODE, words, NULL);
    if (is_taken ? !numbers_line : is_like_code)
        return refuse(tidier, AMBIGUITY_CODE, line);
    if (!is_taken)
        draft_cut(draft, line, note);
    return true;
}

static bool drop_faulty_line(struct tidier *tidier, const char *pattern)
{
    const size_t line = tidier->error.line;
    return line != NO_SYNTAX_ERROR &&
           pattern_find(pattern, tidier->draft.lines.items[line], NULL) &&
           draft_blank(&tidier->draft, line, line + 1);
}

/* The first that finds anything is applied, and then they are all tried again. */
static const struct tidy_rule {
    enum paste_noise noise;
    rule_action *apply;
    const char *pattern;
} rules[] = {
    { NOISE_FENCES, drop_outer_fences, FENCE },
    { NOISE_INVISIBLE, drop_at_error, INVISIBLE },
    { NOISE_NOTES, drop_note, MARGIN_NOTE },
    { NOISE_TAGS, drop_at_error, "</?script[^>]*>" },
    { NOISE_FENCES, drop_fences, FENCE },
    { NOISE_LABEL, drop_at_ends, LABEL },
    { NOISE_PROMPTS, drop_prompts, "^ *(>|\\.\\.\\.+|\\|)( |$)" },
    { NOISE_PROMPTS, drop_at_ends, "^\\$ node( [^;(){}=]*)?$" },
    { NOISE_NUMBERS, drop_numbers, "^[ \t]*[0-9]{1,6}[.:|]?[ \t]*[^0-9 \t.:]" },
    { NOISE_NUMBERS, drop_at_ends, "^[ \t]*[0-9]+[ \t]*$" },
    { NOISE_ANSWER, drop_the_rest, ANSWER },
    { NOISE_ANSWER, drop_faulty_line, REPLY },
    { NOISE_PROSE, drop_the_rest, FOOTER },
    { NOISE_PROSE, drop_at_ends, SENTENCE },
};

/* In a page, whatever is outside the scripts is the page's own text. */
static bool apply_a_rule(struct tidier *tidier)
{
    const bool is_page = draft_is_page(&tidier->draft);
    for (const struct tidy_rule *rule = rules; rule < rules + COUNT_OF(rules); rule++) {
        if (tidier->result.ambiguity ||
            (is_page && rule->apply != drop_at_error && rule->apply != drop_note))
            continue;
        if (rule->apply(tidier, rule->pattern)) {
            tidier->result.dropped |= 1U << rule->noise;
            return true;
        }
    }
    return false;
}

/* A code box's label, such as `javascript`, parses as a variable. It is noise if it occurs once. */
static bool is_stray_label(const char *line, const char *text)
{
    struct match match;
    if (strstr(line, "//") || (strpbrk(line, "(){};=/") && !strstr(line, "复制")) ||
        !pattern_find(LABEL, line, &match))
        return false;
    const char *word = line + match.start + strspn(line + match.start, " \t;");
    const size_t bytes = MIN(strcspn(word, " \t"), (size_t)(line + match.end - word));
    size_t uses = 0;
    for (const char *at = text; (at = memmem(at, strlen(at), word, bytes)); at += bytes) {
        const bool starts_name = at == text || strchr(" \t\n,({[", at[-1]);
        uses += starts_name && !ascii_is_alnum(at[bytes]);
    }
    return uses <= 1;
}

/* "Output:" and then one word on each line parses too, as a label and variables. */
static bool ends_in_bare_answer(struct draft *draft)
{
    const size_t line = find_line(draft, "^(Output|Answer|Result):", 0);
    return line < draft->lines.count &&
           find_line(draft, "[^[:alnum:] :,_-]", line) == draft->lines.count &&
           find_line(draft, "(^|: *)[[:alpha:]][^:]*$", line) < draft->lines.count &&
           draft_error(draft, line).line == NO_SYNTAX_ERROR;
}

/* Valid syntax is not enough: fences parse as template strings, with the code inside them. */
static bool is_program(struct tidier *tidier, const char *text)
{
    struct draft *draft = &tidier->draft;
    const size_t first = MIN(draft_next(draft, 0), draft_last(draft));
    return tidier->error.line == NO_SYNTAX_ERROR && !ends_in_bare_answer(draft) &&
           (!strstr(text, "```") || find_unquoted(draft, FENCE) == draft->lines.count) &&
           !is_stray_label(draft->lines.items[first], text) &&
           !is_stray_label(draft->lines.items[draft_last(draft)], text);
}

static uint32_t line_of(struct draft_place error)
{
    return error.line == NO_SYNTAX_ERROR ? 0 : (uint32_t)error.line + 1;
}

struct tidying tidy(const char *name, const char *text, syntax_checker *checker, bool is_valid,
                    struct buf *out)
{
    const bool is_long = strlen(text) > LONGEST_TIDIED;
    if (is_long && !str_starts(text + strspn(text, " \t\n"), "```"))
        return (struct tidying){ 0 };
    struct tidier tidier = { 0 };
    struct draft *draft = &tidier.draft;
    draft_init(draft, name, text, checker);
    /* Each check of a long text is slow, and two are enough to take the fence from round it. */
    draft->checks = is_long ? MOST_CHECKS - 2 : 0;
    tidier.error = is_valid ? (struct draft_place){ NO_SYNTAX_ERROR, 0 }
                            : draft_error(draft, draft->lines.count);
    const struct tidying untouched = { .line = line_of(tidier.error) };
    while (draft->checks < MOST_CHECKS && !is_program(&tidier, text) && apply_a_rule(&tidier))
        tidier.error = draft_error(draft, draft->lines.count);
    if (tidier.result.ambiguity) {
        tidier.result.dropped = 0;
    } else if (!tidier.result.dropped || draft_next(draft, 0) == draft->lines.count) {
        tidier.result = untouched;
    } else {
        tidier.result.line = line_of(tidier.error);
        draft_text(draft, draft->lines.count, out);
    }
    draft_free(draft);
    return tidier.result;
}

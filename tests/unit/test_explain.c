/*
 * Every step of every conformance case has an explanation that fits, and a chain of causes.
 * CASES=FOLDER names another corpus, which has a folder for each host too.
 */
#include "base/text.h"
#include "check.h"
#include "cli/subject.h"
#include "explain/causes.h"
#include "explain/findings.h"
#include "explain/narrate.h"
#include "explain/rules.h"
#include "explain/words.h"

#include <glob.h>
#include <string.h>

enum {
    SENTENCE_COLS = 78, /* what an 80-column screen leaves */
    ARGS_LIMIT = 4096
};

struct sample {
    const char *path;
    struct buf arguments; /* the options borrow from these */
    struct options options;
    struct subject subject;
    struct playback playback;
};

struct corpus {
    glob_t paths;
    struct sample *samples;
};

/* Each fault is told once, with the first place that has it. */
struct faults {
    VEC(char *) told;
};

static void add_fault(struct faults *faults, const struct sample *sample, size_t step,
                      const char *problem, const char *text)
{
    vec_each (char *const, told, &faults->told) {
        if (str_equal(*told, text))
            return;
    }
    vec_push(&faults->told, mem_strdup(text));
    fprintf(stderr, "%s, step %zu: %s: %s\n", sample->path, step, problem, text);
}

/* Frees the faults. */
static void assert_no_faults(struct faults *faults)
{
    const size_t count = faults->told.count;
    vec_each (char *const, told, &faults->told)
        free(*told);
    vec_free(&faults->told);
    assert_int_equal(count, 0);
}

/* Adds the name of the case's folder as its host, and then its .args file if it has one. */
static void read_arguments(const char *path, struct buf *out)
{
    const char *end = strrchr(path, '/');
    const char *host = (const char *)mem_find_last(path, '/', (size_t)(end - path)) + 1;
    buf_printf(out, "--host %.*s ", (int)(end - host), host);

    char *beside = str_format("%.*s.args", (int)(strrchr(path, '.') - path), path);
    FILE *file = fopen(beside, "r");
    if (file) {
        assert_true(buf_read(out, file, ARGS_LIMIT));
        fclose(file);
    }
    free(beside);
}

static void sample_run(struct sample *sample, const char *path)
{
    *sample = (struct sample){ .path = path, .options = options_default() };
    read_arguments(path, &sample->arguments);
    buf_putc(&sample->arguments, '\n');
    sample->arguments.bytes[strcspn(sample->arguments.bytes, "\n")] = '\0';
    int count;
    SCOPED char **words = str_split_words(sample->arguments.bytes, &count);

    struct buf error = { 0 };
    if (!options_parse(&sample->options, count, words, &error) ||
        subject_load(&sample->subject, path, &sample->options, &error) != STATUS_OK)
        fail_msg("%s: %s", path, buf_text(&error));
    playback_start(&sample->playback, &sample->subject.program, &sample->subject.scenario,
                   DETAIL_STEPS);
    playback_finish(&sample->playback);
}

static int run_corpus(void **state)
{
    const char *top = getenv("srcdir");
    const char *chosen = getenv("CASES");
    char *usual = str_format("%s/tests/conformance", top ? top : ".");
    static const char *const endings[] = { "js", "cjs", "mjs", "html" };
    struct corpus *corpus = mem_alloc(sizeof(*corpus));
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        char *pattern = str_format("%s/*/*.%s", chosen ? chosen : usual, endings[i]);
        glob(pattern, i ? GLOB_APPEND : 0, NULL, &corpus->paths);
        free(pattern);
    }
    assert_true(corpus->paths.gl_pathc > 0);
    free(usual);

    corpus->samples = mem_alloc(corpus->paths.gl_pathc * sizeof(struct sample));
    for (size_t i = 0; i < corpus->paths.gl_pathc; i++)
        sample_run(&corpus->samples[i], corpus->paths.gl_pathv[i]);
    *state = corpus;
    return 0;
}

static int free_corpus(void **state)
{
    struct corpus *corpus = *state;
    for (size_t i = 0; corpus && i < corpus->paths.gl_pathc; i++) {
        struct sample *sample = &corpus->samples[i];
        playback_free(&sample->playback);
        subject_free(&sample->subject);
        options_free(&sample->options);
        buf_free(&sample->arguments);
    }
    if (corpus) {
        globfree(&corpus->paths);
        free(corpus->samples);
    }
    free(corpus);
    return 0;
}

static void check_corpus(const struct corpus *corpus, enum language language,
                         void (*check)(const struct sample *sample, struct faults *faults))
{
    struct faults faults = { 0 };
    language_use(language);
    for (size_t i = 0; i < corpus->paths.gl_pathc; i++)
        check(&corpus->samples[i], &faults);
    assert_no_faults(&faults);
}

static void check_narration(const struct sample *sample, struct faults *faults)
{
    for (size_t step = 0; step < run_step_count(&sample->playback); step++) {
        const struct thread_step at = run_step(&sample->playback, step);
        struct narration narration = narrate(at.thread, at.step, SENTENCE_COLS);
        const char *happened = buf_text(&narration.happened);
        const char *next = buf_text(&narration.next);
        if (!*happened || !*next)
            add_fault(faults, sample, step, "the other line is empty", *next ? next : happened);
        if (narration.cut)
            add_fault(faults, sample, step, "cut", str_ends(next, "…") ? next : happened);
        assert_true(text_cols(happened) <= SENTENCE_COLS && text_cols(next) <= SENTENCE_COLS);
        narration_free(&narration);
    }
}

/* A root without a label is the page's markup, which starts a page as a script starts Node. */
static bool is_root(const struct playback *playback, const struct link *link)
{
    if (!link->label)
        return playback->program->format == FORMAT_PAGE;
    const enum work work = trace_label(&link->thread->trace, link->label)->work;
    return work == WORK_SCRIPT ||
           ((work == WORK_INPUT || work == WORK_CONNECTION) && playback->scenario.inputs.count);
}

static void check_chain(const struct sample *sample, struct cause_subject subject,
                        uint32_t event_index, struct faults *faults)
{
    const struct trace *trace = &sample->playback.trace;
    struct causes causes;
    struct buf words = { 0 };
    causes_of(&sample->playback, subject, &causes);
    assert_true(causes.count >= 1 && causes.count <= MOST_LINKS);
    const size_t step = causes.links[0].step;

    causes_say_wait(trace, subject, event_index, &words);
    assert_true(words.length > 0);
    for (size_t i = 0; i < causes.count; i++) {
        buf_truncate(&words, 0);
        causes_say_link(&causes.links[i], &words);
        assert_true(words.length > 0);
        assert_true(causes.links[i].step < causes.links[i].thread->trace.steps.count);
        if (run_step_of(causes.links[i].thread, causes.links[i].step) >
            run_step_of(&sample->playback, step))
            add_fault(faults, sample, step, "a cause comes after its effect", words.bytes);
    }
    if (!is_root(&sample->playback, &causes.links[causes.count - 1]))
        add_fault(faults, sample, step, "the chain ends too soon", words.bytes);

    const enum rule rule = causes_rule(trace, subject);
    const struct rule_words *told = words_for_rule(rule);
    if ((subject.callback || rule != RULE_NONE) && !(told->full && told->source))
        add_fault(faults, sample, step, "no rule with a source decides", rule_name(rule));
    buf_free(&words);
}

static void check_causes(const struct sample *sample, struct faults *faults)
{
    const struct trace *trace = &sample->playback.trace;
    for (size_t callback = 1; callback <= trace->callbacks.count; callback++)
        check_chain(sample, (struct cause_subject){ .callback = callback }, 0, faults);
    for (uint32_t event_index = 0; event_index < trace->events.count; event_index++) {
        if (trace->events.items[event_index].kind == EVENT_PLACE)
            check_chain(sample, (struct cause_subject){ .placed = event_index }, event_index,
                        faults);
    }
}

static void every_step_fits_in_english(void **state)
{
    check_corpus(*state, LANGUAGE_ENGLISH, check_narration);
}

static void every_step_fits_in_chinese(void **state)
{
    check_corpus(*state, LANGUAGE_CHINESE, check_narration);
}

static void every_chain_ends_at_a_script_or_an_input(void **state)
{
    check_corpus(*state, LANGUAGE_ENGLISH, check_causes);
    check_corpus(*state, LANGUAGE_CHINESE, check_causes);
}

static void every_rule_has_words_in_both_languages(void **state)
{
    (void)state;
    language_use(LANGUAGE_CHINESE);
    for (enum rule rule = RULE_NONE + 1; rule < RULE_COUNT; rule++) {
        const struct rule_words *words = words_for_rule(rule);
        const bool needs_all = rule_kinds[rule] == REASON_RULE || rule_kinds[rule] == RACE_RULE;
        if (rule == RULE_PHASE) /* told in the words of the phase */
            continue;
        if (rule_kinds[rule] == FINDING_RULE) {
            assert_true(str_ends(finding_cure(&(struct finding){ .rule = rule }), "。"));
            continue;
        }
        if (!words->brief || (needs_all && (!words->full || !words->source)))
            fail_msg("the rule %s lacks words", rule_name(rule));
        if (needs_all && (str_equal(translate(words->brief), words->brief) ||
                          str_equal(translate(words->full), words->full)))
            fail_msg("the rule %s is not translated", rule_name(rule));
    }
}

static void every_race_has_a_reason_in_both_languages(void **state)
{
    (void)state;
    language_use(LANGUAGE_CHINESE);
    for (enum rule rule = RULE_NONE; rule < RULE_COUNT; rule++) {
        const char *reason = race_reason(rule);
        if (rule_kinds[rule] != RACE_RULE)
            assert_null(reason);
        else if (!reason || !str_ends(reason, "."))
            fail_msg("the race %s has no reason", rule_name(rule));
        else if (str_equal(translate(reason), reason))
            fail_msg("the reason for the race %s is not translated", rule_name(rule));
    }
}

static void assert_said(const char *template, const char *who, const char *expected)
{
    struct buf said = { 0 };
    say(&said, template, .who = who, .line = 2, .file = "lib.js");
    assert_string_equal(buf_text(&said), expected);
    buf_free(&said);
}

static void chinese_is_spaced_by_what_a_blank_holds(void **state)
{
    (void)state;
    language_use(LANGUAGE_CHINESE);
    assert_said("让{who}等待", "脚本", "让脚本等待");
    assert_said("让{who}等待", "() => {}", "让 () => {} 等待");
    assert_said("让{who}等待", "[内部微任务]", "让 [内部微任务] 等待");
    assert_said("让{who}等待", "…x = 'a'", "让 …x = 'a' 等待");
    assert_said("于是 {who} 入栈", "脚本", "于是脚本入栈");
    assert_said("于是 {who} 入栈", "f()", "于是 f() 入栈");
    assert_said("是 {who} 吗", "（不存在）", "是（不存在）吗");
    assert_said("：{who}。", "f()", "：f()。");
    assert_said("第 {line} 行 then", NULL, "第 2 行（lib.js）then");
    assert_said("输出了 \"{who}\"", "你好", "输出了 \"你好\"");
    assert_said("输出了 \"{who}\"", " 你好。 ", "输出了 \" 你好。 \"");
    language_use(LANGUAGE_ENGLISH);
    assert_said("set {who} to 1", "好。", "set 好。 to 1");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_step_fits_in_english),
        cmocka_unit_test(every_step_fits_in_chinese),
        cmocka_unit_test(every_chain_ends_at_a_script_or_an_input),
        cmocka_unit_test(every_rule_has_words_in_both_languages),
        cmocka_unit_test(every_race_has_a_reason_in_both_languages),
        cmocka_unit_test(chinese_is_spaced_by_what_a_blank_holds),
    };
    return cmocka_run_group_tests(tests, run_corpus, free_corpus);
}

#include "explain/chains.h"

#include "base/text.h"
#include "explain/names.h"

enum {
    BRIEF_ARGUMENTS = 8
};

struct abridging {
    bool starts_at_key;
    bool drops_long_arguments; /* but those of the key */
    size_t last_kept;          /* of the calls after the key */
};

/* A last promise is worth its name when an await has it straight from the runtime. */
struct chain chain_as_told(const struct trace *trace, struct chain chain)
{
    size_t kept = 0;
    for (size_t i = 0; i < chain.count; i++) {
        const bool is_awaited = i + 1 == chain.count && kept &&
                                trace_container(trace, chain.containers[kept - 1])->awaits.count;
        if (container_of(trace, chain.containers[i])->kind != CONTAINER_PROMISE || is_awaited)
            chain.containers[kept++] = chain.containers[i];
    }
    chain.count = kept;
    return chain;
}

/* The first call with arguments is what tells one chain from the next. */
static size_t key_of(const struct trace *trace, const struct chain *chain)
{
    for (size_t i = 0; i < chain->count; i++) {
        if (container_of(trace, chain->containers[i])->arguments)
            return i;
    }
    return 0;
}

static void add_chain(const struct trace *trace, const struct chain *chain, struct abridging how,
                      int cols, struct buf *out)
{
    const size_t key = key_of(trace, chain);
    const size_t first = how.starts_at_key ? key : 0;
    buf_puts(out, first || chain->is_cut ? "… › " : "");
    for (size_t i = first; i < chain->count; i++) {
        const struct container *call = container_of(trace, chain->containers[i]);
        const bool is_left_out = i > key && chain->count - i > how.last_kept;
        if (is_left_out && i > key + 1)
            continue;
        buf_puts(out, i > first ? " › " : "");
        if (is_left_out)
            buf_puts(out, "…");
        else if (how.drops_long_arguments && i != key && call->name &&
                 text_cols(trace_text(trace, call->arguments)) > BRIEF_ARGUMENTS)
            buf_printf(out, "%s(…)", trace_text(trace, call->name));
        else
            name_call(trace, chain->containers[i], MIN(cols, FULL_NAME_COLS), out);
    }
}

void chain_name(const struct trace *trace, const struct chain *chain, int cols, struct buf *out)
{
    static const struct abridging ways[] = {
        { false, false, LONGEST_CHAIN },
        { false, true, LONGEST_CHAIN },
        { true, true, LONGEST_CHAIN },
        { true, true, 2 },
        { true, true, 1 },
        { true, true, 0 },
    };
    struct buf text = { 0 };
    bool fits = false;
    for (size_t i = 0; i < COUNT_OF(ways) && !fits; i++) {
        buf_truncate(&text, 0);
        add_chain(trace, chain, ways[i], cols, &text);
        fits = text_cols(buf_text(&text)) <= cols;
    }
    if (fits)
        text_add_safe(out, buf_text(&text), text.length);
    else
        name_call(trace, chain->containers[key_of(trace, chain)], cols, out);
    buf_free(&text);
}

#include "explain/await_paths.h"

#include "base/text.h"
#include "explain/names.h"

enum {
    BRIEF_ARGUMENTS = 8
};

struct abbreviation {
    bool starts_at_key;
    bool drops_long_arguments; /* but those of the key */
    size_t last_kept;          /* of the calls after the key */
};

/* The last promise is kept if a call awaits it directly, as in `await fetch(url)`. */
struct await_path await_path_trimmed(const struct trace *trace, struct await_path path)
{
    size_t kept = 0;
    for (size_t i = 0; i < path.count; i++) {
        const bool is_awaited = i + 1 == path.count && kept &&
                                trace_container(trace, path.containers[kept - 1])->awaits.count;
        if (container_of(trace, path.containers[i])->kind != CONTAINER_PROMISE || is_awaited)
            path.containers[kept++] = path.containers[i];
    }
    path.count = kept;
    return path;
}

/* The key is the first call with arguments, as that tells one path from another. */
static size_t key_of(const struct trace *trace, const struct await_path *path)
{
    for (size_t i = 0; i < path->count; i++) {
        if (container_of(trace, path->containers[i])->arguments)
            return i;
    }
    return 0;
}

static void add_path(const struct trace *trace, const struct await_path *path,
                     struct abbreviation how, int cols, struct buf *out)
{
    const size_t key = key_of(trace, path);
    const size_t first = how.starts_at_key ? key : 0;
    buf_puts(out, first || path->is_cut ? "… › " : "");
    for (size_t i = first; i < path->count; i++) {
        const struct container *call = container_of(trace, path->containers[i]);
        const bool is_left_out = i > key && path->count - i > how.last_kept;
        if (is_left_out && i > key + 1)
            continue;
        buf_puts(out, i > first ? " › " : "");
        if (is_left_out)
            buf_puts(out, "…");
        else if (how.drops_long_arguments && i != key && call->name &&
                 text_cols(trace_text(trace, call->arguments)) > BRIEF_ARGUMENTS)
            buf_printf(out, "%s(…)", trace_text(trace, call->name));
        else
            name_call(trace, path->containers[i], MIN(cols, FULL_NAME_COLS), out);
    }
}

void await_path_name(const struct trace *trace, const struct await_path *path, int cols,
                     struct buf *out)
{
    static const struct abbreviation ways[] = {
        { false, false, LONGEST_AWAIT_PATH },
        { false, true, LONGEST_AWAIT_PATH },
        { true, true, LONGEST_AWAIT_PATH },
        { true, true, 2 },
        { true, true, 1 },
        { true, true, 0 },
    };
    SCOPED struct buf text = { 0 };
    bool fits = false;
    for (size_t i = 0; i < COUNT_OF(ways) && !fits; i++) {
        buf_truncate(&text, 0);
        add_path(trace, path, ways[i], cols, &text);
        fits = text_cols(buf_text(&text)) <= cols;
    }
    if (fits)
        text_add_safe(out, buf_text(&text), text.length);
    else
        name_call(trace, path->containers[key_of(trace, path)], cols, out);
}

#include "instrument/outline.h"

void outline_free(struct outline *outline)
{
    vec_free(&outline->functions);
    vec_each (struct loop_shape, loop, &outline->loops)
        free(loop->counting);
    vec_free(&outline->loops);
    vec_free(&outline->sites);
    vec_free(&outline->then_calls);
    vec_free(&outline->printed);
    vec_free(&outline->marks);
    vec_free(&outline->accesses);
    scopes_free(&outline->scopes);
}

uint32_t outline_function_at(const struct outline *outline, size_t offset)
{
    uint32_t index =
        (uint32_t)vec_count_up_to(&outline->functions, struct function, start, offset) - 1;
    while (outline->functions.items[index].end <= offset)
        index = outline->functions.items[index].parent;
    return index;
}

const struct then_call *outline_then_call_at(const struct outline *outline, size_t offset)
{
    const size_t before = vec_count_up_to(&outline->then_calls, struct then_call, start, offset);
    const struct then_call *call = before ? &outline->then_calls.items[before - 1] : NULL;
    return call && offset <= call->arguments ? call : NULL;
}

struct span outline_first_printed(const struct outline *outline, uint32_t function, size_t from)
{
    const uint32_t end = outline->functions.items[function].end;
    for (size_t i = vec_count_up_to(&outline->printed, struct printed, offset, from);
         i < outline->printed.count && outline->printed.items[i].offset <= end; i++) {
        const struct printed *printed = &outline->printed.items[i];
        if (printed->function == function)
            return printed->branch <= from ? printed->argument : (struct span){ 0 };
    }
    return (struct span){ 0 };
}

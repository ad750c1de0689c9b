/* Probes must be insertions only, and map every place back. */
#include "instrument/probes.h"
#include "fuzz.h"
#include "instrument/outline_build.h"
#include "program/diagnose.h"

/* A part of a loop may be there twice. */
static void check_insertions(const struct file *file, const struct probed_text *probed)
{
    const struct insertion *next = probed->insertions.items;
    size_t insertions = probed->insertions.count;
    size_t reached = 0;
    for (size_t at = 0; at < probed->text.length;) {
        if (insertions && next->at == at) {
            at += next++->bytes;
            insertions--;
            continue;
        }
        const size_t original = probes_original_offset(probed, at);
        require(original < file->size && probed->text.bytes[at++] == file->text[original]);
        reached += original == reached;
    }
    require(reached == file->size);
}

static void check_outline(const struct file *file, const struct outline *outline)
{
    uint32_t previous = 0;
    vec_each (const struct mark, mark, &outline->marks) {
        require(mark->offset >= previous && mark->offset <= file->size);
        previous = mark->offset;
    }
    vec_each (const struct site, site, &outline->sites) {
        const uint32_t function = outline_function_at(outline, site->offset);
        require(outline_first_printed(outline, function, site->offset).end <= file->size);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct file *file = file_from(bytes, size);
    if (!file)
        return 0;
    require(diagnose_too_deep_at(file->text, file->size, size) == file->size);
    const TSTree *tree = syntax_of(file);
    if (!ts_node_has_error(ts_tree_root_node(tree))) {
        struct outline outline;
        struct probed_text probed;
        outline_build(&outline, file->text, tree, size % (2 * OUTLINE_VALUES));
        probes_insert(&probed, file->text, file->size, &outline,
                      &(struct probe_plan){ PROBES_FOR_STEPS, "$ls0$", 1, 0, "", "", false });
        check_outline(file, &outline);
        check_insertions(file, &probed);
        probes_free(&probed);
        outline_free(&outline);
    }
    file_free(file);
    return 0;
}

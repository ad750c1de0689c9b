#include "engine/vm/scripts.h"

#include "base/text.h"
#include "instrument/outline_build.h"
#include "loop/threads.h"
#include "syntax/gist.h"
#include "syntax/imports.h"

enum {
    QUOTE_BYTES = 80,
};

struct scripts {
    RUN_VEC(struct script *) all;
    RUN_VEC(const struct file *) files; /* by source id, from 1 */
    struct map *by_name;                /* a place in `all`, from 1 */
    struct map *sources;                /* from a path */
    struct map *prefixes;               /* those whose probes are defined */
    struct map *gists;                  /* from a file's id and an offset, to a text */
};

/* The main thread's trace has the text. A worker's lists the same files, so that the ids agree. */
uint32_t scripts_source(struct vm *vm, const struct file *file)
{
    struct scripts *all = vm->main->scripts;
    uint32_t *id = map_at(all->sources, file->path, strlen(file->path));
    if (!*id) {
        *id = writer_source(vm->main->writer, file->name, file->path, file->text);
        vm_push(vm->main, &all->files, file);
    }
    const struct threads *group = vm->loop->thread ? vm->loop->thread->group : NULL;
    for (size_t i = 1; group && i < group->live.count; i++) {
        struct writer *writer =
            group->live.items[i]->loop ? group->live.items[i]->loop->writer : NULL;
        for (uint32_t known; writer && (known = writer->sent[RECORD_SOURCE]) < all->files.count;)
            writer_source(writer, all->files.items[known]->name, all->files.items[known]->path,
                          NULL);
    }
    return *id;
}

struct script *scripts_add(struct vm *vm, struct file *file, size_t start, size_t size,
                           enum script_kind kind)
{
    struct scripts *scripts = vm->scripts;
    struct script *script = vm_alloc(vm, sizeof(*script));
    char *package = program_package_of(vm->program, file->path);
    *script = (struct script){ .file = file,
                               .package = package,
                               .source = package ? 0 : scripts_source(vm, file),
                               .start = start,
                               .size = size,
                               .kind = kind,
                               .has_steps = vm->writer->detailed && !package };
    script->yields = vm->loop->thread || (!package && (strstr(file->text, "worker_threads") ||
                                                       strstr(file->text, "SharedArrayBuffer")));
    const bool taken = map_get(scripts->by_name, file->path, strlen(file->path));
    script->name = taken || size != file->size
                       ? str_format("%s#%zu", file->path, scripts->all.count)
                       : mem_strdup(file->path);
    outline_build(&script->outline, NULL, NULL, 0);
    vm_push(vm, &scripts->all, script);
    *map_at(scripts->by_name, script->name, strlen(script->name)) = (uint32_t)scripts->all.count;
    return script;
}

const char *script_text(const struct script *script)
{
    return file_code(script->file) + script->start;
}

bool scripts_mention(const struct vm *vm, const char *word)
{
    vec_each (struct script *const, script, &vm->scripts->all) {
        if (!(*script)->package &&
            memmem(script_text(*script), (*script)->size, word, strlen(word)))
            return true;
    }
    return false;
}

struct place scripts_find_import(const struct vm *vm, const char *name)
{
    struct place place = { 0 };
    size_t importers = 0;
    vec_each (struct script *const, each, &vm->scripts->all) {
        const struct script *script = *each;
        const TSNode found = script->kind == SCRIPT_MODULE && script->tree && !script->package
                                 ? imports_find_name(script->tree, script_text(script), name)
                                 : (TSNode){ 0 };
        if (!ts_node_is_null(found) && !importers++)
            place = (struct place){ script, ts_node_start_byte(found) };
    }
    return importers == 1 ? place : (struct place){ 0 };
}

void scripts_ready_probes(struct vm *vm, const char *text, size_t size, struct buf *prefix)
{
    probes_choose_prefix(text, size, prefix);
    if (!(*map_at(vm->scripts->prefixes, prefix->bytes, prefix->length))++)
        vm->hooks->define_probes(vm, prefix->bytes);
}

struct place scripts_place(const struct vm *vm, const char *name, size_t name_bytes, uint32_t line,
                           uint32_t column)
{
    const uint32_t number = map_get(vm->scripts->by_name, name, name_bytes);
    const struct script *script = number ? vm->scripts->all.items[number - 1] : NULL;
    if (!script || !script->probed.line_starts.count)
        return (struct place){ 0 };
    return (struct place){ script, probes_original_place(&script->probed, line, column) };
}

const struct function *place_function(struct place place)
{
    const struct outline *outline = &place.script->outline;
    return &outline->functions.items[outline_function_at(outline, place.offset)];
}

TSNode place_node(struct place place)
{
    if (!place.script || !place.script->tree)
        return (TSNode){ 0 };
    const uint32_t offset = (uint32_t)place.offset;
    return ts_node_named_descendant_for_byte_range(ts_tree_root_node(place.script->tree), offset,
                                                   offset + 1);
}

uint32_t place_line(struct place place)
{
    return place.script ? file_line_of(place.script->file, place.script->start + place.offset) : 0;
}

void script_quote(const struct script *script, struct span span, struct buf *out)
{
    assert(span.start <= span.end);
    text_add_squeezed(out, script->file->text + script->start + span.start, span.end - span.start,
                      QUOTE_BYTES);
}

uint32_t script_gist(struct vm *vm, const struct script *script, struct span span)
{
    if (!script->has_probes)
        return 0;
    const uint32_t key[] = { script->source, (uint32_t)script->start + span.start };
    uint32_t *id = map_at(vm->scripts->gists, key, sizeof(key));
    if (!*id) {
        struct buf gist = { 0 };
        gist_of(script->tree, script_text(script), span, &gist);
        *id = writer_take_name(vm->writer, &gist);
    }
    return *id;
}

bool scripts_add_original(const struct vm *vm, const char *text, size_t bytes, struct buf *out)
{
    vec_each (struct script *const, script, &vm->scripts->all) {
        if (probes_add_original(&(*script)->probed, script_text(*script), text, bytes, out))
            return true;
    }
    return false;
}

void scripts_init(struct vm *vm)
{
    vm->scripts = vm_new(vm, struct scripts, .by_name = vm_new_map(vm), .sources = vm_new_map(vm),
                         .prefixes = vm_new_map(vm), .gists = vm_new_map(vm));
}

void place_function_name(struct place place, struct buf *out)
{
    script_quote(place.script, place_function(place)->name, out);
}

void scripts_free(struct vm *vm)
{
    vec_each (struct script *const, each, &vm->scripts->all) {
        struct script *script = *each;
        /* The tree of a whole file is the file's. */
        if (script->tree && script->size != script->file->size)
            ts_tree_delete((TSTree *)script->tree);
        outline_free(&script->outline);
        probes_free(&script->probed);
        free(script->package);
        free(script->name);
        free(script->prefix);
    }
}

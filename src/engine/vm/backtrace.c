/* Reads the text of QuickJS's backtraces, one call at a time from the innermost. */
#include "engine/vm/vm.h"

static const char call_prefix[] = "    at ";

/* `file` runs up to `end`, and finishes with ":line:column". */
static struct place place_in(const struct vm *vm, const char *file, const char *end)
{
    const char *column = mem_find_last(file, ':', (size_t)(end - file));
    const char *line = column ? mem_find_last(file, ':', (size_t)(column - file)) : NULL;
    if (!line)
        return (struct place){ 0 };
    const int decimal = 10;
    return scripts_place(vm, file, (size_t)(line - file),
                         (uint32_t)strtoul(line + 1, NULL, decimal),
                         (uint32_t)strtoul(column + 1, NULL, decimal));
}

/* Both names and paths may hold " (", so each one is tried as the start of the path. */
static bool parse(const struct vm *vm, const char *line, const char *end, struct call_record *call)
{
    *call = (struct call_record){ .kind = CALL_EVAL, .name = line };
    for (const char *open = line; (open = memmem(open, (size_t)(end - open), " (", 2)); open++) {
        const char *file = open + 2;
        call->name_bytes = (size_t)(open - line);
        call->place = place_in(vm, file, end);
        if (call->place.script)
            call->kind = call->place.script->package ? CALL_PACKAGE : CALL_USER;
        else if (library_owns(file))
            call->kind = CALL_LIBRARY;
        else if (str_starts(file, "native)"))
            call->kind = CALL_BUILT_IN;
        else
            continue;
        break;
    }
    if (str_starts(line, "<") || (call->kind == CALL_BUILT_IN && call->name_bytes == 1))
        call->name_bytes = 0;
    /* The engine runs a static block through a function of its own, which has no position. */
    const char *const nowhere = ":1:1)";
    const bool is_made_up =
        str_starts(line, "<anonymous>") && str_starts(end - strlen(nowhere), nowhere);
    return end[-1] == ')' && !is_made_up;
}

bool backtrace_next(const struct vm *vm, const char **text, struct call_record *call)
{
    while (**text) {
        const char *line = *text;
        const char *end = str_find_or_end(line, '\n');
        *text = *end ? end + 1 : end;
        if (str_starts(line, call_prefix) && parse(vm, line + sizeof(call_prefix) - 1, end, call))
            return true;
    }
    return false;
}

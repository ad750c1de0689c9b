/*
 * Writes C that builds files into the program, for src/base/assets.h.
 *
 *   pack FILE...
 *
 * A file is known by its path below assets/, or else by its path as given. A module of the library
 * is repaired as users' files are, and stored as bytecode: see src/engine/vm/library.c.
 */
#include "engine/vm/vm.h"
#include "instrument/probe_list.h"
#include "instrument/probes.h"

#include <errno.h>
#include <string.h>

enum {
    BYTES_IN_A_LINE = 64
};

static const char *name_of(const char *path)
{
    return str_starts(path, "assets/") ? path + strlen("assets/") : path;
}

static bool is_library_module(const char *name)
{
    return str_ends(name, ".js") && (str_starts(name, "common/") || str_starts(name, "node/") ||
                                     str_starts(name, "browser/"));
}

/* Adds, with commas, the language's globals that a text may use. */
static void add_globals_in(JSContext *js, const char *text, struct buf *out)
{
    const JSValue global = JS_GetGlobalObject(js);
    JSPropertyEnum *names = NULL;
    uint32_t count = 0;
    JS_GetOwnPropertyNames(js, &names, &count, global, JS_GPN_STRING_MASK);
    for (uint32_t i = 0; i < count; i++) {
        const char *name = JS_AtomToCString(js, names[i].atom);
        if (strstr(text, name) && !str_listed("eval undefined NaN Infinity", name, strlen(name)))
            buf_printf(out, "%s, ", name);
        JS_FreeCString(js, name);
    }
    JS_FreePropertyEnum(js, names, count);
    JS_FreeValue(js, global);
}

#define NAME_IF_IN_LIBRARY(letter, handler, length, in_library) \
    (in_library) ? LIBRARY_PROBES letter ", " : "",

/* All of the opening is on the first line, so that lines keep their numbers. */
static void add_wrapped(JSContext *js, const struct buf *source, struct buf *out)
{
    static const char *const probes[] = { PROBES(NAME_IF_IN_LIBRARY) };
    struct probed_text probed;
    FREED_BY(syntax_free) TSTree *tree = syntax_parse(source->bytes, source->length);
    const bool is_repaired = probes_repair(&probed, source->bytes, source->length, tree,
                                           PROBES_FOR_LIBRARY, LIBRARY_PROBES);
    buf_puts(out, "(function (module, require, host, { ");
    add_globals_in(js, source->bytes, out);
    for (size_t i = 0; is_repaired && i < COUNT_OF(probes); i++)
        buf_puts(out, probes[i]);
    buf_printf(out, " }) { { %s\n} })", is_repaired ? probed.text.bytes : source->bytes);
    probes_free(&probed);
}

static void complain(JSContext *js, const char *name)
{
    const JSValue error = JS_GetException(js);
    const JSValue line = JS_GetPropertyStr(js, error, "lineNumber");
    const char *message = JS_ToCString(js, error);
    fprintf(stderr, "assets/%s:%d: %s\n", name, JS_VALUE_GET_INT(line), message);
    JS_FreeCString(js, message);
    JS_FreeValue(js, error);
}

/* Puts the bytecode in place of the source. */
static bool compile(JSContext *js, const char *name, struct buf *content)
{
    struct buf text = { 0 };
    add_wrapped(js, content, &text);
    char *file = str_format(LIBRARY_FILE "%.*s", (int)(strlen(name) - strlen(".js")), name);
    const JSValue code =
        JS_Eval(js, text.bytes, text.length, file, JS_EVAL_FLAG_STRICT | JS_EVAL_FLAG_COMPILE_ONLY);
    free(file);
    buf_free(&text);
    if (JS_IsException(code)) {
        complain(js, name);
        return false;
    }
    size_t size;
    uint8_t *bytes = JS_WriteObject(js, &size, code, JS_WRITE_OBJ_BYTECODE);
    buf_truncate(content, 0);
    buf_add(content, bytes, size);
    js_free(js, bytes);
    JS_FreeValue(js, code);
    return true;
}

/* A compiler reads a string many times faster than a list of numbers. */
static void write_entry(const char *name, const struct buf *content)
{
    printf("    { \"%s\", \"", name);
    for (size_t i = 0; i < content->length; i++)
        printf("%s\\%03o", i % BYTES_IN_A_LINE ? "" : "\"\n\"", (unsigned char)content->bytes[i]);
    printf("\", %zu },\n", content->length);
}

static bool pack(JSContext *js, const char *path)
{
    struct buf content = { 0 };
    FILE *stream = fopen(path, "rb");
    bool packed = stream && buf_read(&content, stream, INT32_MAX);
    if (!packed)
        fprintf(stderr, "%s: %s\n", path, strerror(errno));
    else if (is_library_module(name_of(path)))
        packed = compile(js, name_of(path), &content);
    if (packed)
        write_entry(name_of(path), &content);
    if (stream)
        fclose(stream);
    buf_free(&content);
    return packed;
}

int main(int argc, char **argv)
{
    JSRuntime *runtime = JS_NewRuntime();
    JSContext *js = JS_NewContext(runtime);
    /* Without their source, library functions print as the native code that they stand for. */
    JS_SetStripInfo(runtime, JS_STRIP_SOURCE);
    puts("#include \"base/assets.h\"\n"
         "#pragma GCC diagnostic ignored \"-Woverlength-strings\"\n"
         "const struct asset assets[] = {");
    bool packed = true;
    for (int i = 1; i < argc && packed; i++)
        packed = pack(js, argv[i]);
    puts("    { NULL, NULL, 0 },\n};");
    JS_FreeContext(js);
    JS_FreeRuntime(runtime);
    return packed && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

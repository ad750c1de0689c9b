/* The library's only way to the disk: reading, in the program's root and below. */
#include "host/node/node_host.h"

#include "base/system.h"
#include "program/project.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

static JSValue error_code(JSContext *js)
{
    return JS_NewString(js, system_error_name(errno));
}

static JSValue list_folder(JSContext *js, const char *path)
{
    DIR *folder = opendir(path);
    if (!folder)
        return error_code(js);
    const JSValue names = JS_NewArray(js);
    uint32_t count = 0;
    for (const struct dirent *entry; (entry = readdir(folder));) {
        if (!str_equal(entry->d_name, ".") && !str_equal(entry->d_name, ".."))
            JS_SetPropertyUint32(js, names, count++, JS_NewString(js, entry->d_name));
    }
    closedir(folder);
    return names;
}

/* (path, withContent): an error code, or else an array for a folder and, for a file, its bytes or
 * size. */
static NATIVE(read_disk)
{
    const struct program *program = vm_of(js)->program;
    const bool with_content = JS_ToBool(js, argv[1]) > 0;
    SCOPED char *path = js_string(js, argv[0]);
    const struct file *in_memory = program->folder ? NULL : program_file(program, path);
    SCOPED char *real = program_confine(program, path);
    struct stat status;
    if (in_memory)
        return with_content
                   ? JS_NewArrayBufferCopy(js, (const uint8_t *)in_memory->text, in_memory->size)
                   : JS_NewInt64(js, (int64_t)in_memory->size);
    if (!program->folder && str_equal(path, "/program"))
        return JS_NewArray(js);
    if (!real || stat(real, &status) < 0)
        return error_code(js);
    if (S_ISDIR(status.st_mode))
        return with_content ? list_folder(js, real) : JS_NewArray(js);
    const JSValue result =
        with_content ? host_read_bytes(js, real) : JS_NewInt64(js, status.st_size);
    return JS_IsUndefined(result) ? error_code(js) : result;
}

/* (path): where it leads, with a slash at the end for a folder; or else an error code. */
static NATIVE(real_path)
{
    const struct program *program = vm_of(js)->program;
    SCOPED char *path = js_string(js, argv[0]);
    SCOPED char *real = !program->folder && program_file(program, path)
                            ? mem_strdup(path)
                            : program_confine(program, path);
    SCOPED char *marked = real ? str_format("%s%s", real, is_folder(real) ? "/" : "") : NULL;
    return real ? JS_NewString(js, marked) : error_code(js);
}

/* (path of a file) */
static NATIVE(package_type)
{
    static const char *const names[] = {
        [PACKAGE_UNTYPED] = "", [PACKAGE_COMMONJS] = "commonjs", [PACKAGE_MODULE] = "module"
    };
    SCOPED struct buf problem = { 0 };
    SCOPED char *path = js_string(js, argv[0]);
    const enum package_type type = project_type_of(path, &problem);
    return JS_NewString(js, type == PACKAGE_BROKEN ? problem.bytes : names[type]);
}

/* (name) */
static NATIVE(package_outside)
{
    SCOPED char *name = js_string(js, argv[0]);
    SCOPED char *folder = program_package_outside(vm_of(js)->program, name);
    return folder ? JS_NewString(js, folder) : JS_UNDEFINED;
}

void node_disk_install(struct node_host *host)
{
    static const JSCFunctionListEntry natives[] = {
        JS_CFUNC_DEF("disk", 2, read_disk),
        JS_CFUNC_DEF("realPath", 1, real_path),
        JS_CFUNC_DEF("packageType", 1, package_type),
        JS_CFUNC_DEF("packageOutside", 1, package_outside),
    };
    JS_DEFINE_ALL(host->host.vm.js, host->host.vm.natives, natives);
}

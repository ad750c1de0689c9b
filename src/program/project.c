#include "program/project.h"

#include "syntax/file.h"

#include <errno.h>
#include <jansson.h>
#include <pwd.h>
#include <sys/stat.h>
#include <unistd.h>

static const char packages[] = "/node_modules/";

bool project_is_inside(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    return str_starts(path, folder) && (length == 1 || path[length] == '/' || path[length] == '\0');
}

/* Cuts the last name off a path, so that the top folder is "". False when there was none. */
static bool go_up(char *path)
{
    char *slash = strrchr(path, '/');
    if (slash)
        *slash = '\0';
    return slash != NULL;
}

static bool holds_home(const char *folder)
{
    const struct passwd *user = getenv("HOME") ? NULL : getpwuid(getuid());
    const char *named = user ? user->pw_dir : getenv("HOME");
    SCOPED char *home = named ? realpath(named, NULL) : NULL;
    return strlen(folder) <= 1 || (home && project_is_inside(folder, home));
}

/* The package.json that governs a folder, or NULL. The caller frees it. */
static char *nearest_manifest(const char *folder)
{
    SCOPED char *above = mem_strdup(folder);
    while (!str_ends(above, "/node_modules")) {
        SCOPED char *path = str_format("%s/package.json", above);
        if (is_plain_file(path))
            return mem_strdup(path);
        if (!go_up(above))
            break;
    }
    return NULL;
}

char *project_root_for(const char *folder)
{
    char *root = nearest_manifest(folder);
    if (root && go_up(root) && !holds_home(root))
        return root;
    free(root);
    return holds_home(folder) ? NULL : mem_strdup(folder);
}

/* For a path that does not resolve: whether its nearest existing ancestor is inside. */
static bool would_be_inside(const char *folder, const char *path)
{
    SCOPED char *ancestor = mem_strdup(path);
    SCOPED char *real = NULL;
    while (!real && go_up(ancestor))
        real = realpath(*ancestor ? ancestor : "/", NULL);
    return real && project_is_inside(folder, real);
}

char *project_confine(const char *root, const char *path)
{
    char *real = realpath(path, NULL);
    if (!real) {
        const int cause = errno;
        errno = would_be_inside(root, path) ? cause : EACCES;
        return NULL;
    }
    /* Reading a device or a pipe could wait for ever, or take what was meant for someone else. */
    struct stat status;
    if (project_is_inside(root, real) && stat(real, &status) == 0 &&
        (S_ISREG(status.st_mode) || S_ISDIR(status.st_mode)))
        return real;
    free(real);
    errno = EACCES;
    return NULL;
}

static enum package_type type_in(const char *manifest, struct buf *problem)
{
    const size_t most_bytes = 1 << 20;
    SCOPED struct buf bytes = { 0 };
    FILE *stream = fopen(manifest, "rb");
    if (!stream)
        return PACKAGE_UNTYPED;
    buf_read(&bytes, stream, most_bytes);
    fclose(stream);
    struct file *file = file_new(manifest, manifest, buf_text(&bytes), bytes.length);
    json_error_t error;
    json_t *json =
        json_loadb(file->text, file->size, JSON_ALLOW_NUL | JSON_DECODE_INT_AS_REAL, &error);
    const json_t *field = json_object_get(json, "type");
    const char *name = json_is_string(field) ? json_string_value(field) : "";
    enum package_type type = str_equal(name, "module")     ? PACKAGE_MODULE
                             : str_equal(name, "commonjs") ? PACKAGE_COMMONJS
                                                           : PACKAGE_UNTYPED;
    if (!json_is_object(json) || (field && !json_is_string(field))) {
        type = PACKAGE_BROKEN;
        /* The parser's own words would quote a file that the program may have no right to read. */
        buf_printf(problem, "Invalid package config %s:%d: %s", manifest, MAX(error.line, 1),
                   json ? "it must be an object, and its \"type\" a string"
                        : "it is not valid JSON");
    }
    json_decref(json);
    file_free(file);
    return type;
}

enum package_type project_type_of(const char *path, struct buf *problem)
{
    SCOPED char *folder = mem_strdup(path);
    SCOPED char *manifest = go_up(folder) ? nearest_manifest(folder) : NULL;
    return manifest ? type_in(manifest, problem) : PACKAGE_UNTYPED;
}

char *project_package_outside(const char *root, const char *from, const char *name)
{
    if (strstr(name, ".."))
        return NULL;
    SCOPED char *above = mem_strdup(from);
    while (go_up(above)) {
        SCOPED char *path = str_format("%s%s%s", above, packages, name);
        if (is_folder(path) && !(root && project_is_inside(root, path)))
            return mem_strdup(path);
    }
    return NULL;
}

const char *project_path_in_packages(const char *path)
{
    const char *rest = NULL;
    for (const char *at = path; (at = strstr(at, packages)); at++)
        rest = at + strlen(packages);
    return rest;
}

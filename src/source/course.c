#include "source/course.h"

#include <dirent.h>
#include <errno.h>
#include <string.h>

static const char lesson_folder[] = "lessons/";

/* A number in front puts a file in order, and is no part of its name. */
static const char *without_number(const char *file_name)
{
    const size_t digits = strspn(file_name, "0123456789");
    return digits && file_name[digits] == '-' ? file_name + digits + 1 : file_name;
}

static char *name_of(const char *file_name)
{
    const char *name = without_number(file_name);
    return mem_copy(name, (size_t)(strrchr(name, '.') - name));
}

static const char *file_name_of(const struct asset *asset)
{
    return str_starts(asset->name, lesson_folder) ? asset->name + strlen(lesson_folder) : NULL;
}

static void open_asset(struct program *program, const struct asset *asset)
{
    struct buf error = { 0 };
    program_from_text(program, without_number(file_name_of(asset)), asset->bytes, asset->size,
                      &error);
    buf_free(&error);
}

bool course_open_lesson(struct program *program, const char *name)
{
    for (const struct asset *asset = assets; asset->name; asset++) {
        char *own = file_name_of(asset) ? name_of(file_name_of(asset)) : NULL;
        const bool found = own && str_equal(own, name);
        free(own);
        if (found) {
            open_asset(program, asset);
            return true;
        }
    }
    return false;
}

static void load_built_in(struct course *course)
{
    for (const struct asset *asset = assets; asset->name; asset++) {
        if (!file_name_of(asset))
            continue;
        struct course_item item = { .name = name_of(file_name_of(asset)),
                                    .handle = name_of(file_name_of(asset)) };
        open_asset(&item.program, asset);
        vec_push(&course->items, item);
    }
}

static int is_program(const struct dirent *entry)
{
    static const char *const endings[] = { ".js", ".cjs", ".mjs", ".html", ".htm" };
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        if (str_ends(entry->d_name, endings[i]))
            return entry->d_name[0] != '.' && entry->d_type != DT_DIR;
    }
    return false;
}

static bool load_folder(struct course *course, const char *folder, size_t size_limit,
                        struct buf *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(folder, &entries, is_program, versionsort);
    if (count <= 0)
        buf_printf(error, "%s is a folder, and %s", folder,
                   count ? strerror(errno) : "there is no .js, .mjs or .html file in it");
    for (int i = 0; i < count; i++) {
        struct course_item item = { .name = name_of(entries[i]->d_name),
                                    .handle = str_format("%s/%s", folder, entries[i]->d_name) };
        if (!error->length)
            program_load(&item.program, item.handle, size_limit, error);
        vec_push(&course->items, item);
        free(entries[i]);
    }
    free(entries);
    return !error->length;
}

bool course_load(struct course *course, const char *folder, size_t size_limit, struct buf *error)
{
    *course = (struct course){ 0 };
    if (folder)
        return load_folder(course, folder, size_limit, error);
    load_built_in(course);
    return true;
}

void course_free(struct course *course)
{
    vec_each (struct course_item, item, &course->items) {
        free(item->name);
        free(item->handle);
        program_free(&item->program);
    }
    vec_free(&course->items);
}

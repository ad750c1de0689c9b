#include "course/course.h"

#include <dirent.h>
#include <errno.h>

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

/* Sets a field, unless the example's own header has set it. */
static void fill_field(struct lesson *lesson, enum lesson_field field, const char *text,
                       uint32_t line)
{
    if (lesson->lines[field])
        return;
    buf_puts(&lesson->fields[field], text);
    lesson->lines[field] = line;
}

static const char *file_name_of(const struct asset *asset)
{
    return str_starts(asset->name, lesson_folder) ? asset->name + strlen(lesson_folder) : NULL;
}

/* A built-in lesson keeps its slides and its tour in files of their own, if it has any. */
static void fill_from_asset(struct program *program, enum lesson_field field, const char *path)
{
    const struct asset *asset = asset_find(path);
    if (asset)
        fill_field(&program->lesson, field, asset->bytes, 1);
}

static void open_asset(struct program *program, const struct asset *asset)
{
    const char *file_name = strrchr(asset->name, '/') + 1;
    SCOPED char *name = name_of(file_name);
    SCOPED char *slides = str_format("slides/%s.md", name);
    SCOPED struct buf error = { 0 };
    program_from_text(program, without_number(file_name), asset->bytes, asset->size, &error);
    fill_from_asset(program, LESSON_BEFORE, slides);
}

bool course_open_lesson(struct program *program, const char *name)
{
    if (str_equal(name, TOUR_LESSON)) {
        open_asset(program, asset_find("tour/tour.js"));
        fill_from_asset(program, LESSON_TOUR, "tour/tour.tour");
        return true;
    }
    size_t number = 0;
    for (const struct asset *asset = assets; asset->name; asset++) {
        number += file_name_of(asset) != NULL;
        SCOPED char *own = file_name_of(asset) ? name_of(file_name_of(asset)) : NULL;
        if (own && str_equal(own, name)) {
            open_asset(program, asset);
            program->lesson.number = number;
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

static void free_item(struct course_item *item)
{
    free(item->name);
    free(item->handle);
    program_free(&item->program);
}

static int is_program(const struct dirent *entry)
{
    const char *name = entry->d_name;
    const bool runs = is_javascript_name(name) || str_ends(name, ".html") ||
                      str_ends(name, ".htm") || (is_typescript_name(name) && !strstr(name, ".d."));
    return runs && name[0] != '.' && entry->d_type != DT_DIR;
}

static void add_file(struct course *course, const char *name, size_t size_limit, struct buf *error)
{
    struct course_item item = { .name = name_of(name),
                                .handle = str_format("%s/%s", course->path, name) };
    const bool loaded = program_load(&item.program, item.handle, size_limit, error);
    if (loaded && !strstr(program_main(&item.program)->text, RECORDED_PAGE_MARK "\n")) {
        program_tidy(&item.program, course->checker);
        vec_push(&course->items, item);
    } else {
        free_item(&item);
    }
}

static int in_order(const struct dirent **a, const struct dirent **b)
{
    return str_compare_numbered((*a)->d_name, (*b)->d_name);
}

static void load_folder(struct course *course, size_t size_limit, struct buf *error)
{
    struct dirent **entries = NULL;
    const int count = scandir(course->path, &entries, is_program, in_order);
    const int cause = errno;
    for (int i = 0; i < count; i++) {
        if (!error->length)
            add_file(course, entries[i]->d_name, size_limit, error);
        free(entries[i]);
    }
    free(entries);
    if (count < 0 && cause == ENOTDIR)
        buf_printf(error, "%s is no course, which is a folder or a .md file", course->path);
    else if (count < 0)
        buf_printf(error, "cannot read %s: %s", course->path, strerror(cause));
    else if (!course->items.count && !error->length)
        buf_printf(error, "%s is a folder, and there is no .js, .ts or .html file in it",
                   course->path);
}

static void open_example_at(const struct course *course, size_t index, uint32_t line,
                            struct program *program)
{
    const struct example *example = &course->examples.items[index];
    program_from_part(program, &course->markdown, example->code, line);
    program->example = (uint32_t)index + 1;
    if (example->format != FORMAT_SCRIPT)
        program->format = example->format;
    program_main(program)->has_types = example->has_types;
    program_tidy(program, course->checker);
    fill_field(&program->lesson, LESSON_TITLE, example->title, line);
    fill_field(&program->lesson, LESSON_CHAPTER, example->chapter, line);
    fill_field(&program->lesson, LESSON_BEFORE, example->before, line);
    fill_field(&program->lesson, LESSON_AFTER, buf_text(&example->after), line);
    if (example->tour)
        fill_field(&program->lesson, LESSON_TOUR, example->tour, example->tour_line);
    program->lesson.is_only_slides = !*example->code;
}

void course_open_example(const struct course *course, size_t index, struct program *program)
{
    open_example_at(course, index, course->examples.items[index].line, program);
}

static void load_markdown(struct course *course, size_t size_limit, struct buf *error)
{
    if (!program_load(&course->markdown, course->path, size_limit, error))
        return;
    const struct file *file = program_main(&course->markdown);
    course->examples = markdown_examples(file, course->checker, MOST_EXAMPLES + 1);
    if (!course_has_code(course) && !*course->examples.items[0].before) {
        buf_printf(error, "%s has neither prose nor a fence of code", course->path);
    } else if (course->examples.stray_tour) {
        buf_printf(error, "%s:%u: a tour goes after its example, and an example has one tour",
                   file->name, course->examples.stray_tour);
    } else if (course->examples.count > MOST_EXAMPLES) {
        buf_printf(error, "%s has more than the limit of %d examples; split it", course->path,
                   MOST_EXAMPLES);
        errno = EFBIG;
    }
    for (size_t i = 0; i < course->examples.count && !error->length; i++) {
        struct course_item item = { .name = str_format("%s#%zu", file->name, i + 1),
                                    .handle = str_format("%s#%zu", course->path, i + 1),
                                    .lines_before = course->examples.items[i].line - 1 };
        open_example_at(course, i, 1, &item.program);
        vec_push(&course->items, item);
    }
}

bool course_has_code(const struct course *course)
{
    return !course->examples.count || *course->examples.items[0].code;
}

bool is_markdown(const char *path)
{
    return (str_ends(path, ".md") || str_ends(path, ".markdown") || str_ends(path, ".mdx")) &&
           !is_folder(path);
}

bool course_load(struct course *course, const char *path, size_t size_limit,
                 syntax_checker *checker, struct buf *error)
{
    *course = (struct course){ .path = path ? mem_strdup(path) : NULL, .checker = checker };
    errno = 0;
    if (!path)
        load_built_in(course);
    else if (is_markdown(path))
        load_markdown(course, size_limit, error);
    else
        load_folder(course, size_limit, error);
    return !error->length;
}

void course_free(struct course *course)
{
    vec_each (struct course_item, item, &course->items)
        free_item(item);
    vec_free(&course->items);
    examples_free(&course->examples);
    program_free(&course->markdown);
    free(course->path);
    course->path = NULL;
}

size_t course_find(const struct course *course, const char *handle)
{
    size_t index = 0;
    while (index < course->items.count && !str_equal(course->items.items[index].handle, handle))
        index++;
    return index;
}

static size_t similarity(const struct program *one, const struct program *other)
{
    const bool same_title = str_equal(lesson_field(&one->lesson, LESSON_TITLE),
                                      lesson_field(&other->lesson, LESSON_TITLE));
    return (str_equal(program_text(one), program_text(other)) ? 2U : 0U) + same_title;
}

size_t course_find_again(const struct course *course, const struct program *old, size_t index)
{
    const struct course_item *items = course->items.items;
    size_t best = MIN(index, course->items.count - 1);
    for (size_t i = 0; i < course->items.count; i++) {
        if (similarity(&items[i].program, old) > similarity(&items[best].program, old))
            best = i;
    }
    return best;
}

const char *course_title(const struct course_item *item)
{
    const char *title = lesson_field(&item->program.lesson, LESSON_TITLE);
    return *title ? title : item->name;
}

/* It must not reveal where the course is on the teacher's disk. */
const char *course_heading(const struct course *course)
{
    if (course->examples.title)
        return course->examples.title;
    return course->examples.count ? program_main(&course->markdown)->name
                                  : strrchr(course->items.items[0].program.folder, '/') + 1;
}

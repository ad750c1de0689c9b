#include "view/slides/deck.h"

#include "explain/words.h"
#include "view/draw/widgets.h"
#include "view/slides/typeset.h"

enum {
    FRAME_ROWS = 4, /* the two bars, and an empty row beside each */
    MOST_DOTS = 12,
    SHORT_SLIDE_ROWS = 6, /* one with no more stands in the middle, as a title does */
};

static void copy_rows(struct deck *deck, const struct grid *sheet, int top, int rows)
{
    struct grid *body = &vec_last(&deck->slides)->body;
    grid_add_rows(body, rows);
    grid_copy(body, (struct rect){ 0, body->rows - rows, body->cols, rows }, sheet, top);
}

/* Takes over the heading. */
static void add_slide(struct deck *deck, char *heading)
{
    vec_push(&deck->slides, (struct slide){ .body.cols = deck->size.cols, .heading = heading });
}

/* Deals the passages out to slides. Each of those repeats the sheet's first `heading_rows`. */
static void paginate(struct deck *deck, const struct typesetting *sheet, int heading_rows)
{
    const int room = deck->size.rows - FRAME_ROWS;
    int done = 0;
    vec_each (const struct passage, passage, &sheet->passages) {
        const int end = passage->top + passage->rows;
        const bool fits_alone = heading_rows + passage->header.rows + passage->rows <= room;
        while (done < end) {
            const int left = room - vec_last(&deck->slides)->body.rows;
            const int rows = end - done > left && fits_alone ? 0 : MIN(end - done, left);
            copy_rows(deck, &sheet->grid, done, rows);
            if ((done += rows) == end)
                break;
            add_slide(deck, mem_strdup(""));
            copy_rows(deck, &sheet->grid, 0, heading_rows);
            if (passage->header.rows < room / 2)
                copy_rows(deck, &sheet->grid, passage->header.y, passage->header.rows);
            done = MAX(done, passage->top);
        }
    }
}

/* Adds the blocks from one break to the next. Returns the block after them. */
static cmark_node *add_section(struct deck *deck, cmark_node *block)
{
    struct typesetting sheet = { .grid.cols = deck->size.cols };
    SCOPED struct buf heading = { 0 };
    if (cmark_node_get_heading_level(block))
        slides_add_words(block, &heading);
    do {
        typeset_block(&sheet, block);
        block = cmark_node_next(block);
    } while (block && !slides_break_before(block));
    if (sheet.passages.count) {
        const int heading_rows = heading.length ? sheet.passages.items[0].rows + 1 : 0;
        add_slide(deck, buf_take(&heading));
        paginate(deck, &sheet, heading_rows <= SHORT_SLIDE_ROWS ? heading_rows : 0);
    }
    grid_free(&sheet.grid);
    vec_free(&sheet.passages);
    return block;
}

static void free_slides(struct deck *deck)
{
    vec_each (struct slide, slide, &deck->slides) {
        grid_free(&slide->body);
        free(slide->heading);
    }
    vec_free(&deck->slides);
}

void deck_fit(struct deck *deck, int cols, int rows)
{
    const struct rect size = { 0, 0, cols, rows };
    if (!rect_equal(deck->size, size)) {
        cmark_node *document = slides_parse(buf_text(&deck->markdown));
        deck->size = size;
        free_slides(deck);
        for (cmark_node *block = cmark_node_first_child(document); block;)
            block = add_section(deck, block);
        if (!deck->slides.count)
            add_slide(deck, mem_strdup(""));
        cmark_node_free(document);
    }
    deck->shown = MIN(deck->shown, deck->slides.count - 1);
}

static void draw_title_bar(const struct deck *deck, const char *title, struct pen bar)
{
    const size_t count = deck->slides.count;
    const bool has_dots = count <= MOST_DOTS && bar.grid->cols >= STANDARD_COLS;
    SCOPED struct buf place = { 0 };
    for (size_t i = 0; has_dots && i < count; i++)
        buf_puts(&place, i <= deck->shown ? "●" : "○");
    buf_puts(&place, "  ");
    say(&place, N_("slide {n} of {line}"), .n = (int64_t)deck->shown + 1, .line = (uint32_t)count);
    pen_right(&bar, ROLE_FAINT, count > 1 ? place.bytes : "");
    pen_text(&bar, STYLE_BOLD, title);
    end_bar(&bar);
}

void deck_draw(struct deck *deck, const char *title, struct grid *grid)
{
    deck_fit(deck, grid->cols, grid->rows);
    const struct slide *slide = &deck->slides.items[deck->shown];
    const int spare = grid->rows - FRAME_ROWS - slide->body.rows;
    const bool is_short = *slide->heading && slide->body.rows <= SHORT_SLIDE_ROWS;
    const int top = FRAME_ROWS / 2 + (is_short ? spare * 2 / 5 : MIN(spare / 2, grid->rows / 12));
    draw_title_bar(deck, title, begin_bar(grid, 0));
    grid_copy(grid, (struct rect){ 0, top, grid->cols, slide->body.rows }, &slide->body, 0);
}

void deck_free(struct deck *deck)
{
    free_slides(deck);
    buf_free(&deck->markdown);
    *deck = (struct deck){ 0 };
}

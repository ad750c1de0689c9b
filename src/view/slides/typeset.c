#include "view/slides/typeset.h"

#include "view/draw/rich_text.h"
#include "view/draw/widgets.h"

enum {
    READABLE_COLS = 84,
    MARGIN_COLS = 6,
    LEAST_TEXT_COLS = 16, /* lists and quotes are indented no further than leaves this */
    LONGEST_MARKER = 16,
    CELL_GAP = 3,
    LEAST_CELL_COLS = 2,
    TAB_SPACES = 4,
};

static void set_block(struct typesetting *sheet, cmark_node *block, struct rect column);

static struct rect add_rows(struct typesetting *sheet, struct rect column, int rows)
{
    column.y = sheet->grid.rows;
    column.rows = rows;
    grid_add_rows(&sheet->grid, rows);
    return column;
}

static struct rect add_passage(struct typesetting *sheet, struct rect column, int rows)
{
    vec_push(&sheet->passages, (struct passage){ .top = sheet->grid.rows, .rows = rows });
    return add_rows(sheet, column, rows);
}

static void draw_rule(struct grid *grid, struct rect area, cell_style style, const char *glyph)
{
    struct pen pen = pen_in(grid, area, area.rows - 1);
    pen_fill(&pen, style, glyph, pen.right);
}

static void set_text(struct typesetting *sheet, cmark_node *block, struct rect column)
{
    const bool is_heading = cmark_node_get_heading_level(block) > 0;
    FREED_BY(rich_text_free) struct rich_text rich = { 0 };
    rich_text_add_inlines(&rich, is_heading ? STYLE_BOLD : ROLE_PLAIN, block);
    struct rect area = add_passage(sheet, column, rich_text_draw(&rich, NULL, column) + is_heading);
    rich_text_draw(&rich, &sheet->grid, area);
    area.cols = MIN(area.cols, text_cols(buf_text(&rich.text)));
    if (is_heading)
        draw_rule(&sheet->grid, area, ROLE_FAINT, "━");
}

/* A diagram's lines are faint, so that its words stand out. Only what cannot fit is wrapped. */
static void set_diagram(struct typesetting *sheet, const char *text, struct rect column)
{
    FREED_BY(rich_text_free) struct rich_text rich = { 0 };
    int widest = 0;
    for (int cols = 0; *text; text += text_glyph(text).bytes) {
        const struct glyph glyph = text_glyph(text);
        const int spaces = *text == '\t' ? TAB_SPACES - cols % TAB_SPACES : 0;
        const cell_style style = glyph.code >= U'─' && glyph.code <= U'╿' ? ROLE_FAINT : ROLE_PLAIN;
        rich_text_add(&rich, style, spaces ? "    " : text,
                      (size_t)(spaces ? spaces : glyph.bytes));
        cols = *text == '\n' ? 0 : cols + (spaces ? spaces : glyph.cols);
        widest = MAX(widest, cols);
    }
    rich_text_colour_terms(&rich, 0);
    column.x = CLAMP(sheet->grid.cols - 1 - widest, 0, column.x);
    column.cols = sheet->grid.cols - column.x;
    rich_text_draw(&rich, &sheet->grid,
                   add_passage(sheet, column, rich_text_draw(&rich, NULL, column)));
}

/* The widest columns give way until the table fits. The caller frees the result. */
static int *table_widths(cmark_node *table, int room)
{
    int count = 0;
    markdown_each (cell, cmark_node_first_child(table))
        count++;
    int *widths = mem_alloc((size_t)count * sizeof(*widths));
    int widest = 0;
    markdown_each (row, table) {
        int *width = widths;
        markdown_each (cell, row) {
            SCOPED struct buf words = { 0 };
            slides_add_words(cell, &words);
            *width = MAX(*width, MIN(text_cols(buf_text(&words)), room));
            widest = MAX(widest, *width);
            width++;
        }
    }
    for (int total = room + 1; total > room && widest >= LEAST_CELL_COLS; widest--) {
        total = (count - 1) * CELL_GAP;
        for (int i = 0; i < count; i++)
            total += widths[i] = MIN(widths[i], widest);
    }
    return widths;
}

/* Returns the part of the area that it takes. A NULL grid only measures. */
static struct rect draw_table_row(cmark_node *row, const int *widths, struct grid *grid,
                                  struct rect area)
{
    struct rect taken = { area.x, area.y, -CELL_GAP, 1 };
    markdown_each (cell, row) {
        const struct rect place = { area.x + taken.cols + CELL_GAP, area.y, *widths++, area.rows };
        FREED_BY(rich_text_free) struct rich_text rich = { 0 };
        rich_text_add_inlines(&rich, cmark_node_previous(row) ? ROLE_PLAIN : STYLE_BOLD, cell);
        const int rows = rich_text_draw(&rich, grid, place);
        taken.rows = MAX(taken.rows, rows);
        taken.cols += CELL_GAP + place.cols;
    }
    return taken;
}

static void set_table(struct typesetting *sheet, cmark_node *table, struct rect column)
{
    SCOPED int *widths = table_widths(table, column.cols);
    struct rect header = { 0 };
    markdown_each (row, table) {
        const struct rect size = draw_table_row(row, widths, NULL, column);
        const struct rect area = add_passage(sheet, size, size.rows + !header.rows);
        draw_table_row(row, widths, &sheet->grid, area);
        vec_last(&sheet->passages)->header = header;
        if (!header.rows)
            draw_rule(&sheet->grid, header = area, ROLE_LINE, "─");
    }
}

/* Sets the blocks of an item or a quote to the right of a marker. Only a quote's is repeated. */
static void set_marked(struct typesetting *sheet, cmark_node *parent, const char *marker,
                       struct rect column)
{
    const bool is_quote = cmark_node_get_type(parent) == CMARK_NODE_BLOCK_QUOTE;
    const int indent = CLAMP(column.cols - LEAST_TEXT_COLS, 0, text_cols(marker));
    const int top = sheet->grid.rows;
    markdown_each (block, parent) {
        add_rows(sheet, column, cmark_node_previous(block) && !cmark_node_get_list_type(block));
        set_block(sheet, block, (struct rect){ column.x + indent, 0, column.cols - indent, 0 });
    }
    const struct rect margin = { column.x, top, indent, sheet->grid.rows - top };
    for (int row = 0; row < (is_quote ? margin.rows : 1); row++) {
        struct pen pen = pen_in(&sheet->grid, margin, row);
        pen_text(&pen, ROLE_FAINT, marker);
    }
}

/* The items of an outer list have a row between them, to be read from the back of a room. */
static void set_list(struct typesetting *sheet, cmark_node *list, struct rect column)
{
    const bool is_inner = cmark_node_get_type(cmark_node_parent(list)) == CMARK_NODE_ITEM;
    int number = cmark_node_get_list_start(list);
    markdown_each (item, list) {
        char marker[LONGEST_MARKER] = " • ";
        if (cmark_node_get_list_type(list) == CMARK_ORDERED_LIST)
            snprintf(marker, sizeof(marker), "%2d. ", number++);
        add_rows(sheet, column, cmark_node_previous(item) && !is_inner);
        set_marked(sheet, item, marker, column);
    }
}

static void set_block(struct typesetting *sheet, cmark_node *block, struct rect column)
{
    const cmark_node_type type = cmark_node_get_type(block);
    if (type == CMARK_NODE_PARAGRAPH || type == CMARK_NODE_HEADING)
        set_text(sheet, block, column);
    else if (type == CMARK_NODE_CODE_BLOCK)
        set_diagram(sheet, cmark_node_get_literal(block), column);
    else if (type == CMARK_NODE_LIST)
        set_list(sheet, block, column);
    else if (type == CMARK_NODE_BLOCK_QUOTE)
        set_marked(sheet, block, "▌ ", column);
    else if (str_equal(cmark_node_get_type_string(block), "table"))
        set_table(sheet, block, column);
}

void typeset_block(struct typesetting *sheet, cmark_node *block)
{
    const int whole = sheet->grid.cols;
    const int cols = MIN(whole - 2 * (whole < STANDARD_COLS ? 1 : MARGIN_COLS), READABLE_COLS);
    const struct rect column = { (whole - cols) / 2, 0, cols, 0 };
    add_rows(sheet, column, sheet->passages.count > 0);
    set_block(sheet, block, column);
}

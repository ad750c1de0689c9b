#include "view/layout/layout.h"

void layout_free(struct layout *layout)
{
    vec_each (struct code_rows, rows, &layout->files)
        vec_free(rows);
    vec_free(&layout->files);
    vec_free(&layout->windows);
}

void layout_reset(struct layout *layout, struct extents extents)
{
    layout_free(layout);
    *layout = (struct layout){ .extents = extents };
}

#include "base/assets.h"

#include "base/buf.h"

const struct asset *asset_find(const char *name)
{
    for (const struct asset *asset = assets; asset->name; asset++) {
        if (asset->name[0] == name[0] && str_equal(asset->name, name))
            return asset;
    }
    return NULL;
}

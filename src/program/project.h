/* A program's project on disk: the root folder that it may read, and the packages in it. */
#pragma once

#include "base/buf.h"

enum package_type {
    PACKAGE_UNTYPED,
    PACKAGE_COMMONJS,
    PACKAGE_MODULE,
    PACKAGE_BROKEN,
};

/* Whether a path is a folder or lies below it. Both are real paths. */
bool project_is_inside(const char *folder, const char *path);
/*
 * The nearest folder with a package.json, or else `folder`; the caller frees it. A root never
 * contains the user's home, so this is NULL if `folder` does.
 */
char *project_root_for(const char *folder);
/*
 * The real path of something in or below the root, links followed; the caller
 * frees it. NULL sets errno, which is EACCES for anything outside, whether it exists or not.
 */
char *project_confine(const char *root, const char *path);

/* What the nearest package.json says of a file. For a broken one, `problem` gets the place. */
enum package_type project_type_of(const char *path, struct buf *problem);
/* The folder, above the root, where Node would find a package; or NULL. The caller frees it. */
char *project_package_outside(const char *root, const char *from, const char *name);
/* For `/app/node_modules/ms/index.js`, this is `ms/index.js`. NULL outside node_modules. */
const char *project_path_in_packages(const char *path);

/* A program's project on disk: the root folder that it may read, and the packages in it. */
#pragma once

#include "program/program.h"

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
/* Gives a program the root that the user has named, or says why not. */
bool project_set_root(struct program *program, const char *root, struct buf *error);
/*
 * The real path of the main file, or of something in or below the root, links followed; the caller
 * frees it. NULL sets errno, which is EACCES for anything outside, whether it exists or not.
 */
char *project_confine(const struct program *program, const char *path);

/* What the nearest package.json says of a file. For a broken one, `problem` gets the place. */
enum package_type project_type_of(const char *path, struct buf *problem);
/* The folder of a package that Node would find above the root, or NULL. The caller frees it. */
char *project_package_outside(const struct program *program, const char *name);
/* For `/app/node_modules/ms/index.js`, this is `ms/index.js`. NULL outside node_modules. */
const char *project_path_in_packages(const char *path);
/* The name of the package that a file is in, if that is stepped over. The caller frees it. */
char *project_package_of(const struct program *program, const char *path);

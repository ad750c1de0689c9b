AC_INIT([loopscope], [0.3.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_SRCDIR([src/cli/main.c])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_CHECK_TOOL([STRIP], [strip], [strip])
PKG_PROG_PKG_CONFIG

dnl LOOPSCOPE_NEED(VARIABLE, MODULE, DEBIAN-PACKAGE)
AC_DEFUN([LOOPSCOPE_NEED],
  [PKG_CHECK_MODULES([$1], [$2], [], [missing="$missing
  $2 (Debian: $3)"])])

missing=
LOOPSCOPE_NEED([NCURSES], [ncursesw], [libncurses-dev])
LOOPSCOPE_NEED([TREE_SITTER], [tree-sitter], [libtree-sitter-dev])
LOOPSCOPE_NEED([JANSSON], [jansson], [libjansson-dev])
LOOPSCOPE_NEED([GUMBO], [gumbo], [libgumbo-dev])
LOOPSCOPE_NEED([CMARK], [libcmark-gfm], [libcmark-gfm-dev and libcmark-gfm-extensions-dev])
dnl Its pkg-config file names the extensions last, which is too late when they are linked in.
CMARK_LIBS="$CMARK_LIBS -lcmark-gfm"
LOOPSCOPE_NEED([ZLIB], [zlib], [zlib1g-dev])
LOOPSCOPE_NEED([MD], [libmd], [libmd-dev])
LOOPSCOPE_NEED([UTF8PROC], [libutf8proc], [libutf8proc-dev])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "$have_cmocka" = yes])

dnl By its path, as Homebrew's gettext may be on PATH only while bootstrap runs.
AC_PATH_PROG([MSGFMT], [msgfmt], [false])
AS_IF([test "$MSGFMT" = false && test ! -f "$srcdir/po/zh_CN.mo"], [missing="$missing
  msgfmt (Debian: gettext)"])

abs_source=`cd "$srcdir" && pwd`

AC_ARG_WITH([quickjs],
  [AS_HELP_STRING([--with-quickjs=PREFIX], [where include/quickjs and lib/quickjs are])])
AC_MSG_CHECKING([for QuickJS 2025-09-13 or later])
quickjs=`"$srcdir/build-aux/find-quickjs" ${with_quickjs:+"$with_quickjs"} "$abs_source/.deps/quickjs"`
AC_MSG_RESULT([${quickjs:-no}])
AS_IF([test -z "$quickjs"], [missing="$missing
  QuickJS 2025-09-13 or later (conda-forge or Homebrew: quickjs; then --with-quickjs=PREFIX)"])
AC_SUBST([QUICKJS_LIBS], ["$quickjs"])
AC_SUBST([QUICKJS_PREFIX], ["${quickjs%/lib/*}"])

dnl Each shared library adds about 2% to the time that the first screen takes.
AC_ARG_ENABLE([static-libs],
  [AS_HELP_STRING([--disable-static-libs],
    [use the system's shared libraries, and link in only QuickJS and the grammars])])
AC_MSG_CHECKING([whether to link the libraries in])
LINKED_LIBS="$TREE_SITTER_LIBS $JANSSON_LIBS $GUMBO_LIBS $CMARK_LIBS $ZLIB_LIBS $MD_LIBS $UTF8PROC_LIBS"
LINKED_LIBS="$LINKED_LIBS $NCURSES_LIBS"
usual_libs=$LIBS
LIBS="-Wl,-Bstatic $LINKED_LIBS -Wl,-Bdynamic"
linked_in=no
AS_IF([test "$enable_static_libs" != no],
  [AC_LINK_IFELSE([AC_LANG_PROGRAM()], [LINKED_LIBS=$LIBS; linked_in=yes])])
AC_MSG_RESULT([$linked_in])
LIBS=$usual_libs
AC_SUBST([LINKED_LIBS])

dnl LOOPSCOPE_UNPACKED(VARIABLE, FOLDER, NPM-PACKAGE, A-FILE-IN-IT)
dnl A release tarball carries the folder, so that it builds without npm.
AC_DEFUN([LOOPSCOPE_UNPACKED],
  [AC_ARG_WITH([$2], [AS_HELP_STRING([--with-$2=DIR], [the unpacked npm package $3])])
   AC_MSG_CHECKING([for $3])
   $1=
   for folder in "$AS_TR_SH([with_$2])" "$abs_source/$2" "$abs_source/.deps/$2"; do
     AS_IF([test -z "$$1" && test -f "$folder/$4"], [$1=`cd "$folder" && pwd`])
   done
   AC_MSG_RESULT([${$1:-no}])
   AS_IF([test -z "$$1"], [missing="$missing
  $3 (npm; then --with-$2=DIR)"])
   AC_SUBST([$1])])

LOOPSCOPE_UNPACKED([GRAMMAR], [grammar], [tree-sitter-javascript 0.23.1], [src/parser.c])
LOOPSCOPE_UNPACKED([TYPESCRIPT_GRAMMAR], [typescript-grammar], [tree-sitter-typescript 0.23.2],
  [typescript/src/parser.c])

AS_IF([test -n "$missing"], [AC_MSG_ERROR([these are missing:$missing
./bootstrap installs them.])])

given_CPPFLAGS=$CPPFLAGS
AC_SEARCH_LIBS([pthread_create], [pthread])
given_LIBS=$LIBS
CPPFLAGS="$CPPFLAGS -I$srcdir -I$QUICKJS_PREFIX/include $TREE_SITTER_CFLAGS"
LIBS="$LIBS $QUICKJS_LIBS $TREE_SITTER_LIBS -lm"

AC_MSG_CHECKING([whether this QuickJS behaves as loopscope needs])
AC_RUN_IFELSE([AC_LANG_SOURCE([[#include "build-aux/try-quickjs.c"]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([the QuickJS in $QUICKJS_PREFIX cannot be used; config.log says why.
It must be Bellard's QuickJS, not quickjs-ng, with header and library from one version.])],
  [AC_MSG_RESULT([not tried, when cross-compiling])])

AC_CHECK_FUNCS([ts_parser_parse_with_options])
AC_MSG_CHECKING([whether this tree-sitter reads the grammar])
grammar_version=`sed -n 's/^@%:@define LANGUAGE_VERSION //p' "$GRAMMAR/src/parser.c"`
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#include <tree_sitter/api.h>
_Static_assert(TREE_SITTER_MIN_COMPATIBLE_LANGUAGE_VERSION <= $grammar_version &&
               $grammar_version <= TREE_SITTER_LANGUAGE_VERSION, "");]])],
  [AC_MSG_RESULT([yes])],
  [AC_MSG_RESULT([no])
   AC_MSG_ERROR([this tree-sitter cannot read a grammar of ABI version $grammar_version.])])

CPPFLAGS=$given_CPPFLAGS
LIBS=$given_LIBS

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [make compiler warnings errors])])
AC_ARG_ENABLE([sanitizers], 
  [AS_HELP_STRING([--enable-sanitizers@<:@=thread@:>@], [build with ASan and UBSan, or with TSan])])
WARNINGS="-Wall -Wextra -Wshadow -Wconversion -Wformat=2 -Wstrict-prototypes -Wmissing-prototypes"
WARNINGS="$WARNINGS -Wvla -Wundef -Wwrite-strings"
AS_IF([test "$enable_werror" = yes], [WARNINGS="$WARNINGS -Werror"])
AS_IF([test "$enable_sanitizers" = yes],
  [SANITIZERS="-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AS_IF([test "$enable_sanitizers" = thread], [SANITIZERS=-fsanitize=thread])
AC_SUBST([WARNINGS])
AC_SUBST([SANITIZERS])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

include $(srcdir)/build-aux/files.am

AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -isystem $(QUICKJS_PREFIX)/include \
	$(filter-out -D_XOPEN_SOURCE%,$(NCURSES_CFLAGS)) -DNCURSES_WIDECHAR \
	$(TREE_SITTER_CFLAGS) $(JANSSON_CFLAGS) $(GUMBO_CFLAGS) $(CMARK_CFLAGS) $(ZLIB_CFLAGS) \
	$(MD_CFLAGS) $(UTF8PROC_CFLAGS)
AM_CFLAGS = -std=c11 $(WARNINGS) $(SANITIZERS)
LDADD = libloopscope.a libassets.a libgrammar.a $(QUICKJS_LIBS) $(LINKED_LIBS) -lm
AR_FLAGS = cr
ARFLAGS = cr

bin_PROGRAMS = loopscope
loopscope_SOURCES = src/cli/main.c

dist_man_MANS = docs/loopscope.1
# The pages keep their folder, so that the links between them hold.
nobase_dist_doc_DATA = README.md CHANGELOG.md CONTRIBUTING.md docs/architecture.md docs/check.md \
	docs/findings.md \
	docs/first-ten-minutes.md docs/hosts.md docs/inputs.md docs/installing.md docs/lecture.md \
	docs/lessons.md docs/performance.md docs/projects.md \
	docs/recording.md docs/releasing.md docs/screen.svg docs/trace-format.md docs/using.md \
	docs/time.md docs/values.md docs/workers.md

bashdir = $(datadir)/bash-completion/completions
fishdir = $(datadir)/fish/vendor_completions.d
zshdir = $(datadir)/zsh/site-functions
dist_bash_DATA = completions/loopscope.bash
dist_fish_DATA = completions/loopscope.fish
dist_zsh_DATA = completions/_loopscope

noinst_LIBRARIES = libloopscope.a libassets.a libgrammar.a
libloopscope_a_SOURCES = $(library_sources)
nodist_libassets_a_SOURCES = embedded.c

noinst_PROGRAMS = pack
pack_SOURCES = build-aux/pack.c
pack_LDADD = libloopscope.a libgrammar.a $(QUICKJS_LIBS) $(LINKED_LIBS) -lm

embedded.c: $(asset_files) $(srcdir)/po/zh_CN.mo pack$(EXEEXT) Makefile
	$(AM_V_GEN)here=$$PWD && cd $(srcdir) && "$$here/pack" $(asset_files) po/zh_CN.mo >"$$here/$@.tmp"
	$(AM_V_at)mv $@.tmp $@

# It is made beside its source and distributed, so a tarball builds without gettext.
$(srcdir)/po/zh_CN.mo: $(srcdir)/po/zh_CN.po
	$(AM_V_GEN)$(MSGFMT) --no-hash --endianness=little -o $@ $(srcdir)/po/zh_CN.po

.PHONY: screenshot
screenshot: loopscope
	./loopscope record --lang en --size 80x27 --animate tour -o $(srcdir)/docs/screen.svg

# The grammars are not ours, so they keep their own flags.
grammar_sources = grammar-parser.c grammar-scanner.c typescript-parser.c typescript-scanner.c
nodist_libgrammar_a_SOURCES = $(grammar_sources)
libgrammar_a_CPPFLAGS = -I$(GRAMMAR)/src -I$(TYPESCRIPT_GRAMMAR)
libgrammar_a_CFLAGS = -std=c11 -w

grammar-parser.c grammar-scanner.c: grammar-%.c:
	$(AM_V_GEN)echo '#include "$*.c"' >$@

typescript-parser.c typescript-scanner.c: typescript-%.c:
	$(AM_V_GEN)echo '#include "typescript/src/$*.c"' >$@

CLEANFILES = embedded.c $(grammar_sources)
EXTRA_DIST = $(asset_files) LICENSE bootstrap assets/host.d.ts build-aux/find-quickjs \
	build-aux/list-files build-aux/try-quickjs.c build-aux/update-po po/zh_CN.po po/zh_CN.mo docs tests
AM_DISTCHECK_CONFIGURE_FLAGS = --with-quickjs=$(QUICKJS_PREFIX)

# $(call copy_unpacked,FROM,FOLDER)
copy_unpacked = $(MKDIR_P) $(distdir)/$2 && \
	(cd $1 && tar -cf - LICENSE $$(find . -name '*.[ch]')) | tar -xf - -C $(distdir)/$2

dist-hook:
	$(call copy_unpacked,$(GRAMMAR),grammar)
	$(call copy_unpacked,$(TYPESCRIPT_GRAMMAR),typescript-grammar)

include $(srcdir)/tests/tests.am

include $(srcdir)/tests/tools.am

include $(srcdir)/build-aux/portable.am

include $(srcdir)/packaging/packaging.am

/* Sentences with blanks in them, in the user's language. */
#pragma once

#include "base/buf.h"
#include "explain/language.h"
#include "trace/event.h"

/* Translates now. N_() only marks a string that is translated where it is used. */
#define _(text) translate(text)

/* What can fill the blanks {who}, {what}, {line}, {time} and {n}. */
struct blanks {
    const char *who;
    const char *what;
    uint32_t line;
    const char *file; /* named with the line, unless it is NULL */
    nanos time;
    int64_t n;
};

/* Translates a template, fills it in and adds it. {Who} has a capital, unless it is code. */
void say_with(struct buf *out, const char *template, struct blanks blanks);
/* The same, with the blanks as arguments: say(out, N_("in {time}"), .time = wait). */
#define say(out, template, ...) say_with(out, template, (struct blanks){ __VA_ARGS__ })
/* Whether an English phrase starts with "the", "a" or "an". */
bool starts_with_article(const char *english);
/* Adds the space between two sentences. Chinese needs none after its own full stop. */
void say_gap(struct buf *out);
/* Adds a time as people say it: "0 ms", "0.1 ms", "15 ms", "2.5 s". */
void say_time(struct buf *out, nanos time);
/* For paper: takes out each sentence that starts by telling the reader to press a key. */
void drop_key_hints(struct buf *text);
bool has_key_hint(const char *text);

/* glossary.c */
/* Adds a line "word<tab>meaning" for each word that a text uses, unless `out` has it already. */
void glossary_add(const char *text, struct buf *out);

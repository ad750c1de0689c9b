/* What the keys of keys.c do to a player. Each part is the interface of the file that it names. */
#pragma once

#include "ui/player.h"

/* ask.c */
void ask_why(struct player *player, enum action action);
void ask_choose(struct player *player, enum action action);
void ask_findings(struct player *player, enum action action);
/* Sets the view as the preset's key would, but takes no focus. The why is of the present step. */
void ask_show_preset(struct player *player, enum view_preset preset);

/* click.c */
void click_begin(struct player *player, enum action action);
/* Clicks the element that a target names, at the player's step. */
void click_element(struct player *player, const char *target);
void click_choose(struct player *player, enum action action);

/* follow.c */
void follow_call(struct player *player, enum action action);

/* help.c */
/* Opens the glossary at the words that are on the screen. */
void help_open(struct player *player, enum action action);
void help_act(struct player *player, enum action action);
/* Scrolls a panel whose area hides so many rows. False for an action that does not scroll. */
bool help_scroll(struct text_panel *panel, int hidden, struct rect area, enum action action);
/* Explains a grid's words, those from the row `first` down first. The panel borrows `out`. */
struct text_panel help_glossary(const struct grid *grid, int first, struct buf *out);

/* input.c */
/* Opens the prompt that suits the action and the host. */
void input_ask(struct player *player, enum action action);
/* The target that typed keys would go to. The caller frees it. */
char *input_chosen_field(const struct player *player);
/* Acts on what has been typed at one of its prompts. */
void input_submit(struct player *player, enum overlay asked);
/* Replays the run with an input at the player's step. Those made at later steps are dropped. */
void input_send(struct player *player, struct input input);

/* limit.c */
/* Runs the program again with a higher limit, to the end of the callback that it had come to. */
void limit_raise(struct player *player);

/* mouse.c */
void mouse_act(struct player *player, enum action action);
/* Scrolls a pane by a notch of the wheel, on any screen that has panes. */
void mouse_scroll(const struct scene *scene, struct view *view, enum pane pane, bool down);

/* move.c */
void move_next(struct player *player, enum action action);
/* One callback back, one step either way, or to either end. */
void move_to(struct player *player, enum action action);
/* To the next output, macrotask, callback with code of the user's own, or breakpoint. */
void move_jump(struct player *player, enum action action);
void move_toggle_breakpoint(struct player *player, struct position position);
/* Turns autoplay or voting on or off, or changes the pace. */
void move_present(struct player *player, enum action action);

/* pair.c */
/* Goes to the next host, in this run or in its twin; or starts a twin. */
void pair_act(struct player *player, enum action action);
/* Goes back to one run. */
void pair_end(struct player *player);
/* Takes an action while there are two runs. False leaves it to its usual command. */
bool pair_intercept(struct player *player, enum action action);

/* panes.c */
/* PANE_COUNT takes the focus away. */
void panes_focus(struct player *player, enum pane pane);
void panes_change_focus(struct player *player, enum action action);
void panes_scroll(struct player *player, enum action action);
void panes_zoom(struct player *player, enum action action);
void panes_toggle(struct player *player, enum action action);
void panes_show_calls(struct player *player, bool shown);
/* Opens or closes the selected variable. False when none is selected. */
bool panes_open_object(struct player *player);

/* prompt.c */
void prompt_open(struct player *player, enum overlay prompt);
void prompt_begin(struct player *player, enum action action);
void prompt_show(struct player *player);
void prompt_press(struct player *player, int key);

/* race.c */
void race_take_other_way(struct player *player, enum action action);

/* save.c */
/* Takes a key at its prompt. That ends with REQUEST_SAVE, and the path in `typed`. */
void save_press(struct player *player, int key);
/* The file that e and r go to, or NULL. */
const char *save_current_file(const struct player *player);
/* Makes `typed` that file. The one before it stays protected. */
void save_take_name(struct player *player);

/* search.c */
/* Selects the next line, of any file or of the console, that has the text. "" repeats the last. */
void search_text(struct player *player, const char *text);
void search_list_files(struct player *player, enum action action);
void search_choose_file(struct player *player, enum action action);

/* slides.c */
/* Opens LESSON_BEFORE or LESSON_AFTER at a slide, or at its last. False if it has none. */
bool slides_open(struct player *player, enum lesson_field side, size_t slide);
void slides_act(struct player *player, enum action action);
/* Each goes on from that end of the run: to its slides, or else to another lesson. */
bool slides_follow_run(struct player *player);
void slides_precede_run(struct player *player);

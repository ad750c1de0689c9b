/*
 * All that the user can ask of a player. One row gives an action's name, its command, its group,
 * label and text in the help, and its keys. One with no help shares the row above it.
 */
#pragma once

/* clang-format off */
#define ACTIONS(X) \
    X(NEXT, move_next, MOVING, "Space → PgDn", N_("next callback"), \
      ' ', PRESS_RIGHT, PRESS_PAGE_DOWN) \
    X(PREVIOUS, move_to, MOVING, "← Bksp PgUp", N_("previous callback"), \
      PRESS_LEFT, PRESS_BACKSPACE, PRESS_PAGE_UP) \
    X(STEP_ON, move_to, MOVING, "↓", N_("one small step on"), PRESS_DOWN) \
    X(STEP_BACK, move_to, MOVING, "↑", N_("one small step back"), PRESS_UP) \
    X(TO_START, move_to, MOVING, "Home", N_("to the start"), PRESS_HOME) \
    X(TO_END, move_to, MOVING, "End", N_("to the end"), PRESS_END) \
    X(TO_OUTPUT, move_jump, MOVING, "n", N_("to the next output"), 'n') \
    X(TO_MACROTASK, move_jump, MOVING, "m", N_("to the next macrotask"), 'm') \
    X(FOLLOW, follow_call, MOVING, "f", N_("past this call's await"), 'f') \
    X(TO_OWN_CODE, move_jump, MOVING, "u", N_("to code of your own"), 'u') \
    X(ASK_STEP, prompt_begin, MOVING, "g", N_("to a step, by its number"), 'g') \
    X(ASK_LINE, prompt_begin, MOVING, "b", N_("set or clear a breakpoint"), 'b') \
    X(CONFIRM, run_or_return, MOVING, "Enter", N_("run to a breakpoint"), '\n') \
    X(AUTOPLAY, move_present, PRESENTING, "a", N_("autoplay"), 'a') \
    X(FASTER, move_present, PRESENTING, "+ -", N_("faster, or slower"), '+', '=') \
    X(SLOWER, move_present, PRESENTING, NULL, NULL, '-') \
    X(VOTE, move_present, PRESENTING, "x", N_("vote on what runs next"), 'x') \
    X(TOUR, ask_caller, PRESENTING, "T", N_("back to the tour"), 'T') \
    X(PAIR, pair_act, PRESENTING, "s", N_("two hosts side by side"), 's') \
    X(ZOOM, panes_zoom, PRESENTING, "z", N_("zoom the pane"), 'z') \
    X(QUIT, ask_caller, PRESENTING, "q", N_("quit"), 'q') \
    X(WHY, ask_why, ASKING, "w", N_("why?"), 'w') \
    X(FINDINGS, ask_findings, ASKING, "!", N_("what has gone wrong"), '!') \
    X(ENGINE, panes_toggle, ASKING, "d", N_("what the engine does"), 'd') \
    X(VARIABLES, panes_toggle, ASKING, "v", N_("the variables"), 'v') \
    X(PROMISES, panes_toggle, ASKING, "p", N_("the promises"), 'p') \
    X(CALLS, panes_toggle, ASKING, "l", N_("the async calls"), 'l') \
    X(TIMELINE, panes_toggle, ASKING, "t", N_("the timeline"), 't') \
    X(FILES, search_list_files, ASKING, "F", N_("the files"), 'F') \
    X(FIND, prompt_begin, ASKING, "/", N_("search"), '/') \
    X(FOCUS_NEXT, focus_or_return, ASKING, "Tab", N_("focus the next pane"), '\t') \
    X(FOCUS_PREVIOUS, focus_or_return, ASKING, NULL, NULL, PRESS_BACK_TAB) \
    X(ITEM_DOWN, panes_scroll, ASKING, "j k J K", N_("select; J K by ten"), 'j') \
    X(ITEM_UP, panes_scroll, ASKING, NULL, NULL, 'k') \
    X(PAGE_DOWN, panes_scroll, ASKING, NULL, NULL, 'J') \
    X(PAGE_UP, panes_scroll, ASKING, NULL, NULL, 'K') \
    X(POINT, mouse_act, ASKING, N_("mouse"), N_("select what is under it"), PRESS_CLICK) \
    X(WHEEL_DOWN, mouse_act, ASKING, NULL, NULL, PRESS_WHEEL_DOWN) \
    X(WHEEL_UP, mouse_act, ASKING, NULL, NULL, PRESS_WHEEL_UP) \
    X(LET_GO, focus_or_return, ASKING, "Esc", N_("let go of the pane"), PRESS_ESCAPE) \
    X(HELP, help_open, ASKING, "?", N_("the words, then the keys"), '?') \
    X(OTHER_WAY, race_take_other_way, CHANGING, "o", N_("the other way of a race"), 'o') \
    X(NEXT_HOST, pair_act, CHANGING, "h", N_("the next host"), 'h') \
    X(CLICK, click_begin, CHANGING, "c", N_("click, or send a request"), 'c') \
    X(INPUT, input_ask, CHANGING, "i", N_("type, or give arguments"), 'i') \
    X(EDIT, ask_caller, CHANGING, "e r", N_("edit, or reload"), 'e') \
    X(RELOAD, ask_caller, CHANGING, NULL, NULL, 'r') \
    X(SAVE, ask_caller, CHANGING, "S", N_("save it under a name"), 'S')

#define AS_ACTION(name, ...) ACTION_##name,

enum action { ACTION_NONE, ACTIONS(AS_ACTION) ACTION_COUNT };
/* clang-format on */

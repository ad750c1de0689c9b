/* What the files of the browser's model share. Nothing outside src/loop includes this. */
#pragma once

#include "loop/browser.h"

static inline struct browser_task *browser_task_of(struct task *task)
{
    return task ? OWNER_OF(task, struct browser_task, task) : NULL;
}

/* Runs a task and the checkpoint after it, then retires it. */
void browser_run_task(struct browser_loop *browser, struct browser_task *task, enum rule why);

void browser_frame_arrived(struct browser_loop *browser);
/* Puts a wanted frame ahead of ordinary tasks. */
void browser_hasten_frame(struct browser_loop *browser, enum rule why);
/* Lets the frame overtake `next` where Chromium does, or may. True when it did. */
bool browser_frame_overtakes(struct browser_loop *browser, const struct task *next);
/* Whether the page has drawn so lately that the time of its next frame is known. */
bool browser_frames_are_steady(const struct browser_loop *browser);
void browser_render(struct browser_loop *browser);

/* Makes the waiting idle callbacks ready, if a period can start. */
bool browser_start_idle_period(struct browser_loop *browser);
void browser_end_idle_period(struct browser_loop *browser);

for (const priority of ['background', 'user-visible', 'user-blocking']) {
  scheduler.postTask(() => console.log(priority), { priority });
}
const promoted = new TaskController({ priority: 'background' });
promoted.signal.onprioritychange = (e) => console.log(e.previousPriority, '->', e.target.priority);
scheduler.postTask(() => 'promoted', { signal: promoted.signal }).then(console.log);
promoted.setPriority('user-blocking');

const cancelled = new TaskController();
scheduler.postTask(() => {}, { signal: cancelled.signal }).catch((e) => console.log(e.name));
cancelled.abort();

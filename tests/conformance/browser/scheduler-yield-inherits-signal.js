// A yield can be aborted, or hastened, through the signal of the task that it is in.
const controller = new TaskController({ priority: 'background' });
async function work() {
  for (let chunk = 1; chunk <= 5; chunk++) {
    console.log('chunk', chunk);
    setTimeout(() => console.log('timer', chunk));
    if (chunk === 2) {
      controller.setPriority('user-blocking');
    } else if (chunk === 4) {
      controller.abort();
    }
    await scheduler.yield();
  }
}
scheduler.postTask(work, { signal: controller.signal }).catch((error) => console.log(error.name));

async function longTask() {
  scheduler.postTask(() => console.log('ordinary task'));
  for (const part of [1, 2, 3]) {
    console.log('part', part);
    if (part === 2) scheduler.postTask(() => console.log('urgent'), { priority: 'user-blocking' });
    await scheduler.yield();
  }
  return 'finished';
}
scheduler.postTask(longTask).then((result) => console.log(result));

// title: One by one, or together
// host: node
// show-panes: stack microtasks ring waiting engine timeline
// point: One await after another adds up the waits. If the calls do not need each other,
// point: start both, then await Promise.all. Press l to chart the calls.
function sleep(ms) {
  return new Promise((resolve) => { //> sleep stands for a slow request: a timer fulfils its promise.
    setTimeout(resolve, ms);
  });
}
async function load(name) {
  console.log('start', name);
  await sleep(100);
  console.log('got', name);
}
async function main() {
  await load('user'); //> main pauses here, so 'posts' is not asked for until 'user' has arrived.
  await load('posts'); //> 'posts' starts 100 ms late, though it needs nothing from 'user'.
  const news = load('news');
  const ads = load('ads');
  await Promise.all([news, ads]); //> The cure: both have started, and Promise.all waits for the two at once.
  console.log('done'); //> The first two loads took 200 ms, and the last two only 100 ms.
}
main();

// title: all and race cancel nothing
// host: node
// show-panes: stack microtasks ring waiting timeline
// point: Promise.race takes the first promise to settle. Promise.all fails as soon as one
// point: fails. Neither stops the others: allSettled waits for them all.
function sleep(ms) {
  return new Promise((resolve) => {
    setTimeout(resolve, ms);
  });
}
async function upload(name, ms) {
  await sleep(ms);
  if (!name) throw Error('no name'); //> A throw in an async function rejects the promise that it returned.
  console.log('uploaded', name); //> An upload runs to its end, whatever race and all have decided.
}
const photo = upload('photo', 100);
const blank = upload('', 200);
const video = upload('video', 300);
const files = [photo, blank, video];
Promise.race(files).then(() => {
  console.log('race won'); //> The photo came first, so race has settled. The other two go on.
});
Promise.all(files).catch(() => { //> All three uploads have started already. race and all only watch them.
  console.log('all failed'); //> One failure rejects Promise.all, but the video is still on its way.
});

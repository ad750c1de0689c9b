// title: The old reply comes last
// host: browser
// show-panes: stack microtasks ring waiting variables timeline
// inputs: --latency /search/ca=400 --latency /search/cat=100
// point: fetch asks a server, and replies can come in any order. The cure: after the await,
// point: return early if query is no longer equal to typed.
let typed = '';
let shown = '';
async function search(query) {
  typed = query;
  console.log('typed', typed);
  await fetch(`/search/${query}`); //> The request is on its way. Meanwhile, the user is free to type on.
  shown = query;
  console.log('showing', shown); //> Each reply overwrites shown, so the slowest wins, not the newest.
}

search('ca');
setTimeout(search, 50, 'cat'); //> The user types one more letter at 50 ms, before the first reply is back.

let turns = 0;
const turn = () => ++turns < 20 && Promise.resolve().then(turn);
Promise.resolve().then(turn);
const say = (name) => () => console.log(name, turns);
async function* one() {
  yield 1;
}
const ended = one();
ended.next();
ended.next().then(say('ran off its end'));
one().return(Promise.resolve()).then(say('returned a promise'));
(async () => {
  function* items() {
    try {
      yield Promise.reject(new Error('no'));
    } finally {
      console.log('closed');
    }
  }
  for await (const item of items()) console.log(item);
})().catch(say('rejected'));

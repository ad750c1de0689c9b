// Rarer mistakes read as they do in V8 too.
function attempt(action) {
  try {
    action();
    console.log('no error');
  } catch (error) {
    console.log(`${error.name}: ${error.message.split('\n')[0]}`);
  }
}

function* eatsItself() {
  running.next();
}
const running = eatsItself();
class Safe {
  #code;
  static open(safe) {
    return safe.#code;
  }
}
class Twice extends Safe {
  constructor() {
    super();
    super();
  }
}

attempt(() => [].reduce((sum, item) => sum + item));
attempt(() => `${Symbol('id')}`);
attempt(() => +Symbol('id'));
attempt(() => `${Object.create(null)}`);
attempt(() => new Date('never').toISOString());
attempt(() => running.next());
attempt(() => 1n / 0n);
attempt(() => decodeURIComponent('%'));
attempt(() => decodeURIComponent('%ff'));
attempt(() => new WeakMap().set(1, 1));
attempt(() => Safe.open({}));
attempt(() => new Twice());

// How many microtasks each use of a web stream takes. No two hosts agree on all of them.

// Each line says what happened, and after how many rounds of microtasks.
async function scene(name, run) {
  let round = 0;
  const seen = [];
  const count = () => ++round < 40 && queueMicrotask(count);
  const log = (what) => {
    seen.push(`${what}@${round}`);
  };
  queueMicrotask(count);
  await run(log).catch((error) => log(error.name));
  await new Promise((resolve) => setTimeout(resolve));
  console.log(`${name}:`, seen.join(' '));
}

function numbers(log) {
  let next = 0;
  return new ReadableStream({
    async pull(controller) {
      log('pull');
      return next < 2 ? controller.enqueue(next++) : controller.close();
    },
    cancel: () => log('cancel'),
  });
}

function filled(...chunks) {
  return new ReadableStream({
    start(controller) {
      chunks.forEach((chunk) => controller.enqueue(chunk));
      controller.close();
    },
  });
}

const sink = (log) => new WritableStream({
  write: (chunk) => log(`write${chunk}`),
  close: () => log('close'),
  abort: () => log('abort'),
});
const doubler = (log) => new TransformStream({
  transform: (chunk, controller) => controller.enqueue(chunk * 2),
  flush: () => log('flush'),
});

async function readAll(log, stream) {
  const reader = stream.getReader();
  for (let result = await reader.read(); !result.done; result = await reader.read()) {
    log(`got${result.value}`);
  }
}

async function loop(log, stream, last) {
  for await (const chunk of stream) {
    log(`got${chunk}`);
    if (chunk === last) {
      break;
    }
  }
}

const uses = {
  read: (log) => readAll(log, numbers(log)),
  loop: (log) => loop(log, filled(1, 2, 3)),
  leave: (log) => loop(log, numbers(log), 0),
  pipe: (log) => numbers(log).pipeTo(sink(log)),
  chain: (log) => filled(1, 2, 3).pipeThrough(doubler(log)).pipeTo(sink(log)),
  tee: (log) => Promise.all(numbers(log).tee().map((branch) => readAll(log, branch))),
  text: (log) => readAll(log, filled('a\ud83d', '\ude00')
    .pipeThrough(new TextEncoderStream()).pipeThrough(new TextDecoderStream())),
  refused: (log) => numbers(log).pipeTo(new WritableStream({ write: () => null.member })),
  aborted(log) {
    const controller = new AbortController();
    const piped = numbers(log).pipeTo(sink(log), { signal: controller.signal });
    queueMicrotask(() => controller.abort());
    return piped;
  },
  async backpressure(log) {
    const strategy = new CountQueuingStrategy({ highWaterMark: 2 });
    const writer = new WritableStream({ write: async () => log('write') }, strategy).getWriter();
    for (const chunk of 'abc') {
      await writer.ready;
      writer.write(chunk);
      log(`room${writer.desiredSize}`);
    }
    await writer.close();
  },
  async locked(log) {
    const stream = filled();
    stream.getReader();
    await stream.cancel().catch((error) => log(error.message));
  },
};

async function main() {
  for (const [name, use] of Object.entries(uses)) {
    await scene(name, async (log) => {
      await use(log);
      log('end');
    });
  }
}

main();

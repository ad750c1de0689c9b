const controller = new AbortController();
const combined = AbortSignal.any([controller.signal]);
controller.signal.onabort = () => console.log('combined aborted', combined.aborted);
controller.abort();

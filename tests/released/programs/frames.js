// Every phase and lane of the browser's loop.
requestAnimationFrame(() => {});
requestAnimationFrame(() => requestAnimationFrame(() => {}));
requestIdleCallback(() => {});
scheduler.postTask(() => {}, { priority: 'user-blocking' });
scheduler.postTask(() => {}, { priority: 'background' });
scheduler.yield().then(() => {});
matchMedia('(max-width: 500px)').addEventListener('change', () => {});
new ResizeObserver(() => {}).observe(document.body);
new IntersectionObserver(() => {}).observe(document.body);
addEventListener('ping', () => {});
dispatchEvent(new Event('ping'));

class Store extends EventTarget {
  add(item) {
    const allowed = this.dispatchEvent(new CustomEvent('add', { detail: { item }, cancelable: true }));
    console.log(item, allowed ? 'added' : 'refused');
  }
}
const store = new Store();
const controller = new AbortController();
store.addEventListener('add', (e) => e.preventDefault(), { once: true });
store.addEventListener('add', { handleEvent: (e) => console.log('audit', e.detail.item) }, {
  signal: controller.signal,
});
store.add('tea');
store.add('cake');
controller.abort();
store.add('jam');

import { nextTick, ref, watch, watchEffect } from 'vue';

const count = ref(0);
watch(count, (now, before) => console.log('watch', before, now));
watch(count, (now) => console.log('sync watch', now), { flush: 'sync' });
watchEffect(() => console.log('effect', count.value));

Promise.resolve().then(() => console.log('earlier microtask'));
count.value += 1;
count.value += 1;
Promise.resolve().then(() => console.log('later microtask'));
console.log('changed');
await nextTick();
console.log('after nextTick');

const addresses = Array.from({ length: 400000 }, (_, i) => `user.${i}@mail${i % 50}.example`);
const start = performance.now();
addresses.filter((address) => /^[\w.]+@\w+\.[a-z]{2,}$/.test(address));
console.log('ms=' + (performance.now() - start));

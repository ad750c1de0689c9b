class Tree {
  constructor(key) {
    this.key = key;
    this.left = this.right = null;
  }

  insert(key) {
    const side = key < this.key ? 'left' : 'right';
    if (this[side]) this[side].insert(key);
    else this[side] = new Tree(key);
  }
}
const start = performance.now();
const root = new Tree(0.5);
for (let i = 1; i < 100000; i++) root.insert((i * 0.6180339887) % 1);
console.log('ms=' + (performance.now() - start));

const orders = Array.from({ length: 500000 }, (_, id) => ({ id, shop: id % 997, sum: id % 83 }));
const start = performance.now();
const byShop = new Map();
for (const order of orders) {
  if (!byShop.has(order.shop)) byShop.set(order.shop, []);
  byShop.get(order.shop).push(order);
}
[...byShop.values()].map((list) => list.reduce((total, order) => total + order.sum, 0));
console.log('ms=' + (performance.now() - start));

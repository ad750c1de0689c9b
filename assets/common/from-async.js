// Array.fromAsync, which QuickJS lacks.

async function fromAsync(items, convert, self) {
  const result = [];
  if (items[Symbol.asyncIterator] ?? items[Symbol.iterator]) {
    for await (const item of items) {
      result.push(convert ? await convert.call(self, item, result.length) : item);
    }
    return result;
  }
  for (let index = 0; index < items.length; index++) {
    const item = await items[index];
    result.push(convert ? await convert.call(self, item, index) : item);
  }
  return result;
}

module.exports = { fromAsync };

// A chain that starts at Promise is cut short as a whole.
console.log(Promise.resolve?.(1));
console.log(Promise.missing?.().then(() => {}));
{
  const Promise = undefined;
  console.log(Promise?.resolve(1).then(() => {}));
}

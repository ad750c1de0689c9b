// A link of a chain may be named in brackets.
const later = (value) => Promise.resolve(value);
async function main() {
  console.log(await later(1)['then']((value) => value + 1).then((value) => value * 2));
  console.log(await later(5)['catch'](() => {}));
}
main();

const fs = require('fs');

const say = (error) => console.log(error.code);
setImmediate(() => {
  fs.promises.stat(3).catch(say);
  fs.promises.writeFile('never.txt', 42).catch(say);
  fs.promises.rename('a', undefined).catch(say);
  for (const call of [() => fs.readFile(2.5, say), () => fs.stat(3, say)]) {
    try {
      call();
    } catch (error) {
      say(error);
    }
  }
  setImmediate(() => console.log('next turn'));
});

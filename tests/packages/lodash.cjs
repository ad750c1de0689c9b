const _ = require('lodash');

const save = _.debounce((text) => console.log('saved', text), 100);
const scroll = _.throttle((y) => console.log('scrolled', y), 400);

['h', 'he', 'hey'].forEach((text, i) => {
  setTimeout(() => {
    save(text);
    scroll(i);
  }, i * 20);
});

_.defer(() => console.log('deferred'));
console.log(_.chunk([1, 2, 3], 2), _.cloneDeep({ at: new Map([[1, [2]]]) }));

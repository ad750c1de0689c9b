// An error in the thousandth call reads as it does in the first.
/* eslint-disable no-const-assign, no-unused-vars */
'use strict';
const frozen = Object.freeze({ size: 1 });
const limit = 5;
const rows = [[1], null];
const same = (value) => value;
const faults = {
  frozen(late) {
    let count = 0;
    count++;
    if (late) frozen.size = count;
  },
  added(late) {
    if (late) frozen.weight = same(2);
  },
  constant(late) {
    if (late) limit = 6;
  },
  deleted(late) {
    if (late) delete frozen.size;
  },
  key: (late) => rows[Number(late)][0],
  pattern(late) {
    const box = late ? undefined : frozen;
    const { size } = box;
    return size;
  },
  call(late) {
    return late ? frozen.size() : 0;
  },
  thrown(late) {
    if (late) throw new RangeError('too far');
  },
};
for (const [name, fault] of Object.entries(faults)) {
  try {
    for (let i = 0; i <= 1000; i++) fault(i === 1000);
  } catch (error) {
    console.log(name, error.message, /alike\.js:(\d+)/.exec(error.stack)[1]);
  }
}

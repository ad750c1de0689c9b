import { setTimeout as sleep } from 'node:timers/promises'
(async () => {
  await sleep(1)
  console.log('slept')
})()
class Box {
  size
  ['label'] = 'box'
  open = () => {}
  *[Symbol.iterator]() {
    yield this.label
  }
}
console.log(Object.keys(new Box()), [...new Box()])

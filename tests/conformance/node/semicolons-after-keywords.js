function greet(names) {
  if (!names.length) return
  `${names[0]}!`.split('').forEach((letter) => console.log(letter))
}
function* numbers() {
  const reply = yield
  [1, 2].forEach((n) => console.log('after', reply, n))
}
greet(['Al'])
const steps = numbers()
console.log(steps.next(), steps.next('go'))
for (const n of [1, 2, 3]) {
  if (n === 2) continue
  (async () => console.log('job', await n))()
}

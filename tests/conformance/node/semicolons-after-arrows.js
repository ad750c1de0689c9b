const later = () => {
  console.log('later')
}
(async () => {
  await null
  later()
})()
let total
[total] = [5]
const state = { hits: 0 }
state.hits++ // once
[total, state.hits].forEach((n) => console.log(n))

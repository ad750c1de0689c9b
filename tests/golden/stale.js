const sleep = (ms) => new Promise((wake) => setTimeout(wake, ms))
const page = { title: '' }
async function load(id, ms) {
  await sleep(ms)
  return `story ${id}`
}
async function open(id, ms) {
  page.title = await load(id, ms)
}
open(1, 80)
setTimeout(open, 20, 2, 30)

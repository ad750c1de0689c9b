async function load() {
  await null
  console.log('loaded')
}
load()
setTimeout(function broken() {
  null.length
}, 5)

let busy = false
let release
async function save(name) {
  if (busy) await new Promise((go) => (release = go))
  busy = true
  await Promise.reject(new Error('disk full', { cause: name }))
  busy = false
  release?.()
}
async function main() {
  await Promise.allSettled([save('a'), save('b')])
}
main()

const delay = (ms) => new Promise((wake) => setTimeout(wake, ms))
async function brew() {
  console.log('boiling')
  await delay(20)
  console.log('ready')
}
brew().then(() => console.log('drink'))
Promise.resolve('cup').then(console.log)

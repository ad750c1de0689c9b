const library = require('./library')
setTimeout(() => {
  library.greet('world')
  debugger // eslint-disable-line no-debugger
})

const later = (callback) => queueMicrotask(() => queueMicrotask(callback))
console.log('script')
setImmediate(() => {
  later(() => {
    setTimeout(() => console.log('timeout'))
    setImmediate(() => {
      console.log('immediate')
      later(() => console.log('last'))
    })
  })
})

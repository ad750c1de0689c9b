exports.greet = (name) => {
  console.log(name)
}

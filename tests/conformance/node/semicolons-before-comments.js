[
  [1, 2], [3, 4]
].forEach((pair) => console.log(pair))

function twice() {
  for (let i = 0; i < 2; i++) {
    const arrow = () => {} // does nothing
    const plain = function () { return i } /* nor */ // this
    const Shape = class {} // either
    console.log(arrow(), plain(), Shape.name)
  }
}
twice()

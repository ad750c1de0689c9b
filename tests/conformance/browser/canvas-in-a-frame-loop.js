const canvas = document.createElement('canvas');
const pen = canvas.getContext('2d');
console.log(pen === canvas.getContext('2d'), pen.canvas.width);

function draw(x) {
  pen.fillStyle = 'red';
  console.log(x, pen.fillRect(x, 0, 10, 10) === undefined);
  if (x < 20) {
    requestAnimationFrame(() => draw(x + 10));
  }
}
draw(0);

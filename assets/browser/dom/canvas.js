// A canvas to draw on. Drawing decides no order, so nothing is drawn, and reading back stops a run.

const { instanceOf } = require('common/names');
const { NODE } = require('browser/dom/tree');

const DRAWING = `arc arcTo beginPath bezierCurveTo clearRect clip closePath drawImage ellipse fill
  fillRect fillText lineTo moveTo quadraticCurveTo rect resetTransform restore rotate roundRect
  save scale setLineDash setTransform stroke strokeRect strokeText transform translate`;

/** @param {PageNode} canvas @param {string} kind */
function getContext(canvas, kind) {
  if (kind !== '2d') {
    host.notModelled(`canvas.getContext('${kind}')`);
  }
  const methods = Object.fromEntries(DRAWING.split(/\s+/).map((name) => [name, () => {}]));
  canvas[NODE].context ??= instanceOf('CanvasRenderingContext2D', { canvas, ...methods });
  return canvas[NODE].context;
}

module.exports = { getContext };

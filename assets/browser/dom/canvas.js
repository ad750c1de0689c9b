// A canvas to draw on. Drawing decides no order, so nothing is drawn, and reading back stops a run.

const { instanceOf } = require('common/names');
const { NODE } = require('browser/dom/tree');

/** @param {PageNode} canvas @param {string} kind */
function getContext(canvas, kind) {
  if (kind !== '2d') {
    host.notModelled(`canvas.getContext('${kind}')`);
  }
  canvas[NODE].context ??= instanceOf('CanvasRenderingContext2D', { canvas });
  return canvas[NODE].context;
}

module.exports = { getContext };

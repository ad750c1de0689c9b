// Lists what Chromium says of CSS, as lines for assets/names/browser.txt. assets/browser/style/
// reads them. The function is sent to a page as text, so it stands alone.

module.exports = function listStyle(tags) {
  const COLORS = `
    aliceblue antiquewhite aqua aquamarine azure beige bisque black blanchedalmond blue
    blueviolet brown burlywood cadetblue chartreuse chocolate coral cornflowerblue cornsilk
    crimson cyan darkblue darkcyan darkgoldenrod darkgray darkgreen darkgrey darkkhaki
    darkmagenta darkolivegreen darkorange darkorchid darkred darksalmon darkseagreen
    darkslateblue darkslategray darkslategrey darkturquoise darkviolet deeppink deepskyblue
    dimgray dimgrey dodgerblue firebrick floralwhite forestgreen fuchsia gainsboro ghostwhite
    gold goldenrod gray green greenyellow grey honeydew hotpink indianred indigo ivory khaki
    lavender lavenderblush lawngreen lemonchiffon lightblue lightcoral lightcyan
    lightgoldenrodyellow lightgray lightgreen lightgrey lightpink lightsalmon lightseagreen
    lightskyblue lightslategray lightslategrey lightsteelblue lightyellow lime limegreen linen
    magenta maroon mediumaquamarine mediumblue mediumorchid mediumpurple mediumseagreen
    mediumslateblue mediumspringgreen mediumturquoise mediumvioletred midnightblue mintcream
    mistyrose moccasin navajowhite navy oldlace olive olivedrab orange orangered orchid
    palegoldenrod palegreen paleturquoise palevioletred papayawhip peachpuff peru pink plum
    powderblue purple rebeccapurple red rosybrown royalblue saddlebrown salmon sandybrown
    seagreen seashell sienna silver skyblue slateblue slategray slategrey snow springgreen
    steelblue tan teal thistle tomato turquoise violet wheat white whitesmoke yellow yellowgreen
    transparent`;
  // A program that reads any other stops, unless its page has set it.
  const PROPERTIES = `
    animation-delay animation-duration animation-iteration-count animation-name
    animation-play-state animation-timing-function backdrop-filter background-color
    background-image border-bottom-color border-bottom-left-radius border-bottom-right-radius
    border-bottom-style border-bottom-width border-left-color border-left-style
    border-left-width border-right-color border-right-style border-right-width border-top-color
    border-top-left-radius border-top-right-radius border-top-style border-top-width bottom
    box-shadow box-sizing clip-path color column-gap cursor fill filter flex-basis flex-grow
    flex-shrink float font-size font-style font-weight height left letter-spacing line-height
    margin-bottom margin-left margin-right margin-top max-height max-width min-height min-width
    opacity order outline-color outline-offset outline-style outline-width overflow-x overflow-y
    padding-bottom padding-left padding-right padding-top pointer-events position right rotate
    row-gap scale stroke-dashoffset text-align text-indent text-shadow top transform
    transition-delay transition-duration transition-property transition-timing-function
    translate visibility width word-spacing z-index`;
  const ROUND_A_BOX = `margin padding inset border-width border-style border-color border-radius
    overflow gap`;
  // Layout knows the height of only these.
  const WITH_MARGINS = 'body p h1 h2 h3';
  const MARKER = 'rgb(1, 2, 3)';

  // Gives `read` the computed style and the element, which is in the page meanwhile.
  function measure(tag, style, read) {
    const element = document.body.appendChild(document.createElement(tag));
    element.style.cssText = style;
    // Without these, a dialog and a player are hidden.
    element.toggleAttribute('open');
    element.toggleAttribute('controls');
    const result = read(getComputedStyle(element), element);
    element.remove();
    return result;
  }

  // An element with no box gives its values as they are, where one with a box gives pixels.
  function initialValue(name) {
    const others = `display: none; color: ${MARKER}; border: solid; outline: solid`;
    const value = measure('div', `${others}; ${name}: initial`, (style) => style[name]);
    return value === MARKER ? 'currentcolor' : value;
  }

  // With scripts on, Chromium hides a <noscript> by other means. Ruby stands in a line.
  function displayOf(tag) {
    const display = tag === 'noscript' ? 'none' : measure(tag, '', (style) => style.display);
    return display.replace('ruby', 'inline');
  }

  const colorOf = (name) => measure('div', `color: ${name}`, (style) => style.color);
  const partsOf = (name) => measure('div', `${name}: initial`, (style, box) => [...box.style]);
  const marginsOf = (tag) => measure(tag, '', (style) => (
    partsOf('margin').map((name) => parseFloat(style[name]))
  ));

  function line(owner, names, describe) {
    return `${owner} ${names.map((name) => `${name}:${describe(name)}`).sort().join(' ')}`;
  }
  const words = (text) => text.trim().split(/\s+/);
  const asUsual = (valueOf) => (name) => `s=${encodeURIComponent(valueOf(name))}`;
  return [
    line('css-colors', words(COLORS), asUsual(colorOf)),
    line('css-initial', words(PROPERTIES), asUsual(initialValue)),
    line('css-round-a-box', words(ROUND_A_BOX), partsOf),
    line('tag-displays', tags, displayOf),
    line('tag-margins', words(WITH_MARGINS), marginsOf),
  ];
};

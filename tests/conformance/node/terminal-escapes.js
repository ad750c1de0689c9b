// Output that is no terminal gets no colours, but readline still moves its cursor.
const readline = require('readline');
const { styleText, stripVTControlCharacters } = require('util');

const output = { write: (text) => console.log(JSON.stringify(text)) };
[-1, 0, 1].forEach((side) => readline.clearLine(output, side));
readline.cursorTo(output, 0);
readline.cursorTo(output, 2, 3);
readline.moveCursor(output, -1, 2);
readline.clearScreenDown(output);
console.log(styleText('red', 'plain'), stripVTControlCharacters('\x1b[1;31mbare\x1b[0m'));
console.log([...new Intl.Segmenter().segment('a中\r\n')].map(({ segment }) => segment));

const styles = [
  ['width', 'NaNpx'], ['width', `${undefined}px`], ['width', '10 px'], ['left', '5.50px'],
  ['left', `${100 / 3}px`], ['color', 'RED'], ['color', 'rgb(1,2,3)'], ['opacity', '.5'],
  ['transform', 'translate(1px,2px)'], ['margin', '0 auto'],
];
for (const [name, value] of styles) {
  const { style } = document.createElement('p');
  style[name] = value;
  console.log(`${name}: ${value} is "${style[name]}"`);
}
const members = [['input', 'type', 'CheckBox'], ['input', 'type', 'x'], ['form', 'method', 'POST']];
for (const [tag, name, value] of members) {
  console.log(Object.assign(document.createElement(tag), { [name]: value })[name]);
}

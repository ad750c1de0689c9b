const [a, b] = [1, 2];

module.exports = {
  a, // not {b}
  b,
};

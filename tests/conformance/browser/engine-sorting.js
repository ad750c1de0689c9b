console.log([5, 1, 4, 2, 3].sort((a, b) => a > b).join());
const asked = [];
[3, 1, 4, 1, 5, 9, 2, 6].sort((a, b) => asked.push(`${a}${b}`) && a - b);
console.log(asked.join(' '));

// Long lists with runs in them reach the merges, and a comparator that lies shows each question.
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
for (const size of [7, 8, 15, 16, 63, 64, 65, 130, 777, 3001]) {
  let value = 0;
  const list = Array.from({ length: size }, () => (value = random() < 0.02 ? random() : value + 0.01));
  let sum = 0;
  list.sort((a, b) => {
    sum = (sum * 31 + Math.round(a * 1000 + b * 77)) % 1000003;
    return random() < 0.01 ? b - a : a - b;
  });
  console.log(size, sum);
}

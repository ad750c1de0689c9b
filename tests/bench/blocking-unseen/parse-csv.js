const lines = Array.from({ length: 120000 }, (_, i) => `${i},user${i},${i % 90},city${i % 40}`);
const csv = lines.join('\n');
const start = performance.now();
const people = csv.split('\n').map((line) => {
  const [id, name, age, city] = line.split(',');
  return { id: Number(id), name, age: Number(age), city };
});
people.at(-1);
console.log('ms=' + (performance.now() - start));

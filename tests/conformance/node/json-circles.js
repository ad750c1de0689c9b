class Link {}
for (const length of [1, 2, 3, 4, 6]) {
  const links = Array.from({ length }, (_, i) => [{}, [], new Link()][i % 3]);
  links.forEach((link, i) => { link[Array.isArray(link) ? 0 : `to${i}`] = links[(i + 1) % length]; });
  try {
    JSON.stringify({ first: [1, {}], start: links[0] });
  } catch (error) {
    console.log(error.message);
  }
}

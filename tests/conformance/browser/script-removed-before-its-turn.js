const texts = ['console.log(1); document.getElementById("s2").remove()', 'console.log(2)', 'console.log(3)'];
const fragment = document.createDocumentFragment();
texts.forEach((textContent, index) => {
  fragment.append(Object.assign(document.createElement('script'), { id: `s${index + 1}`, textContent }));
});
document.body.append(fragment);

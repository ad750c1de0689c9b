function waitFor(selector) {
  return new Promise((resolve) => {
    new MutationObserver((_, observer) => {
      const found = document.querySelector(selector);
      console.log('looking:', Boolean(found));
      if (!found) return;
      observer.disconnect();
      resolve(found);
    }).observe(document.body, { childList: true, subtree: true });
  });
}
window.onload = async () => {
  setTimeout(() => (document.body.innerHTML = '<p>Loading</p>'), 20);
  setTimeout(() => (document.body.innerHTML = '<p class="result">42</p>'), 80);
  console.log('found', (await waitFor('p.result')).innerText);
};

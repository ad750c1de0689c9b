/* eslint-disable no-undef */
function attempt(action) {
  try {
    action();
  } catch (error) {
    console.log(error.name);
  }
}
attempt(() => {
  for (let i = 0; ; i++) i < 5000 ? i : missing;
});
attempt(() => {
  const list = Array(5000);
  while (true) list.length--;
});
attempt(() => {
  let left = 5000n;
  while (true) 1n / left--;
});

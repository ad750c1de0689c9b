// title: A reply
// host: browser
// inputs: --latency 120 --reply /name=Ada
fetch('/name')
  .then((response) => response.text())
  .then((name) => console.log(name, Math.floor(performance.now() / 10) * 10));

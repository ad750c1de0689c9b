(async () => {
  const url = 'data:application/json,' + encodeURIComponent('{"user":"ada"}');
  const response = await fetch(url);
  console.log(response.status, response.headers.get('content-type'), response.bodyUsed);
  console.log((await response.json()).user, response.bodyUsed);
  await response.text().catch((e) => console.log('second read', e.name));

  const controller = new AbortController();
  const request = fetch(url, { signal: controller.signal });
  controller.abort();
  await request.catch((e) => console.log(e.name));
})();
console.log('request sent');

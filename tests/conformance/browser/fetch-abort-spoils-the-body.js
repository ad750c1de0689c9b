// The body of a response comes in a later task, and an abort before then fails its reader.
async function main() {
  const controller = new AbortController();
  const response = await fetch('data:,abc', { signal: controller.signal });
  const reader = response.body.getReader();
  controller.abort();
  console.log(await reader.read().catch((error) => error.name));
  const binary = await fetch(new Request('data:;base64,/wA='));
  console.log(String(await binary.bytes()));
}

main();

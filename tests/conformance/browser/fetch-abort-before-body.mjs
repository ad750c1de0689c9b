const controller = new AbortController();
const response = await fetch('data:,hello', { signal: controller.signal });
controller.abort();
try {
  console.log(await response.text());
} catch (error) {
  console.log(error.name);
}

const original = process.stdout.write.bind(process.stdout);
process.stdout.write = (text) => original(`[captured] ${text}`);
console.log('hello');

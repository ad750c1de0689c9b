setInterval(() => console.log('t'), 10);
setTimeout(() => { console.log('deadline'); }, 5000);
setTimeout(() => process.exit(0), 35);

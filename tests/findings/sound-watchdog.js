async function main(){ setTimeout(()=>process.exit(1),5000);
 console.log('done');
 process.exit(0) }
main();

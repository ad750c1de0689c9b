const sleep=ms=>new Promise(r=>setTimeout(r,ms));
let user='old';
async function load(){ await sleep(5); user='new'; }
function main(){
  load();
  console.log("loading user now");
}
main();

setTimeout(() => console.log(user), 100);

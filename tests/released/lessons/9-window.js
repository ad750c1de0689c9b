// title: The window
// host: browser
// inputs: --scroll 300@450 --resize 400x300@550
// inputs: --hide 700 --show 800 --fps 10
document.body.style.height = '2000px';
addEventListener('scroll', () => console.log('scroll', scrollY));
addEventListener('resize', () => console.log('resize', innerWidth, innerHeight));
document.addEventListener('visibilitychange', () => console.log(document.visibilityState));
requestAnimationFrame((first) => {
  requestAnimationFrame((second) => console.log('frame', Math.round(second - first)));
});

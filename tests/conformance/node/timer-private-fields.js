const timer = setTimeout(() => {}, 10);
clearTimeout(timer);
console.log(timer._destroyed);
console.log(setTimeout(() => {}, 10)._idleTimeout);

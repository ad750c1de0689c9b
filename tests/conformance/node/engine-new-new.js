function Shop() { console.log('shop'); }
Shop.prototype.Till = function Till(float) { console.log('till', float); };
Shop.Van = function Van() { console.log('van'); };
new new Shop().Till(5);
new new Shop()['Till'];
console.log(new new Function('this.made = true')());
new Shop.Van();
new new Proxy(Shop, {})().Till(6);

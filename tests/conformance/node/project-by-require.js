require('./shop/src/by-require');

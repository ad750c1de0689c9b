// A rejection that nothing handles.
Promise.reject(new Error('nobody listens'));
console.log('é, 中文');

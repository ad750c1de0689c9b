import('path').then(
  () => console.log('loaded'),
  (error) => console.log(error.name, error.message),
);
console.log('script');

console.log(document.readyState);
document.addEventListener('DOMContentLoaded', () => console.log('loaded', document.readyState));

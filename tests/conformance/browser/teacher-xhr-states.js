const xhr = new XMLHttpRequest();
xhr.onreadystatechange = () => console.log('readyState', xhr.readyState);
xhr.onloadstart = () => console.log('loadstart');
xhr.onload = () => {
  console.log('load', xhr.status, xhr.responseText);
  Promise.resolve().then(() => console.log('microtask'));
};
xhr.onloadend = () => console.log('loadend');
xhr.open('GET', 'data:text/plain;base64,' + btoa('hello'));
xhr.send();
console.log('sent, text length', xhr.responseText.length);

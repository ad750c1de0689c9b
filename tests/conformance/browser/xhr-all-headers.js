const xhr = new XMLHttpRequest();
xhr.open('GET', 'data:text/plain,hi');
xhr.onload = () => console.log(xhr.getAllResponseHeaders().trim());
xhr.send();

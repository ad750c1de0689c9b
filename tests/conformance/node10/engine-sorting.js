console.log(['b', 'a', 'c'].sort((a, b) => a > b));
console.log([1, 2, 3, 4].sort(() => -1));
console.log([11, 3, 7, 1, 9, 5, 12, 2, 8, 4, 10, 6].sort((a, b) => a - b).join());

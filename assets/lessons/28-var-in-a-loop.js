// title: var in a loop
// chapter: Common mistakes
// intro: Each of these programs looks right, and has a bug that is common in real code.
// intro: They share one cause: a callback, or the code after an await, runs later than it
// intro: seems to, and things have moved on by then. Guess the output first, then step
// intro: through.
// host: node
// show-panes: stack ring waiting variables
// point: A callback reads a variable when it runs, not when it is made. var makes one
// point: variable for the whole loop; let makes a new one for each round.
for (var row = 0; row < 3; row++) {
  setTimeout(() => {
    console.log('var', row); //> The bug: all three callbacks share one row, and the loop left it at 3.
  }, 100);
}

for (let tab = 0; tab < 3; tab++) {
  setTimeout(() => { //> No callback runs until both loops are over. What will each one see?
    console.log('let', tab); //> The cure: with let, each callback keeps the value of tab from its round.
  }, 200);
}

Promise.resolve().then(() => {console.log('do');}) .then(() => {console.log('re');}) .then(() => {console.log('mi');}) .then(() => {console.log('fa');}) .then(() => {console.log('so');})

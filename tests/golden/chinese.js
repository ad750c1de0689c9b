// 先执行同步代码，再清空微任务队列，最后才轮到宏任务
setTimeout(function 定时器() {
  console.log('宏任务')
}, 0)
Promise.resolve().then(() => console.log('微任务：这一行很长，窗格里放不下，只能折行'))
console.log('脚本开始，这一行输出同样很长，窗格里也放不下')

import { a } from './cycle-a.mjs';

console.log(a);

import './cycle-b.mjs';

export const a = 1;

import './cycle-d.js';

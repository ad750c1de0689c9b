import './shop/src/by-import.mjs';

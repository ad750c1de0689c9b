export { default as seen } from 'name';
export default 'outer';

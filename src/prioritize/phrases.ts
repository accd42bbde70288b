export { counted, listed, namesOf } from '../domain/index.js';

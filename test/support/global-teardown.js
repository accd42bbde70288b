import { dropDatabase } from './databases.js';

export default async function tearDown() {
  const { TIS_TEST_CORPUS: kept, TIS_TEST_CORPUS_TEMPLATE: corpus } = process.env;
  if (corpus && !kept) await dropDatabase(corpus);
}

// The tests in test/corpus need the corpus, so they run only when asked for by path.
export const withCorpus = process.argv.some((argument) => argument.includes('test/corpus'));

export default {
  testEnvironment: 'node',
  roots: ['<rootDir>/test'],
  testMatch: ['**/*.spec.ts'],
  testPathIgnorePatterns: withCorpus ? [] : ['/test/corpus/'],
  extensionsToTreatAsEsm: ['.ts'],
  transform: { '^.+\\.ts$': '@swc/jest' },
  moduleNameMapper: { '^(\\.{1,2}/.*)\\.js$': '$1' },
  globalSetup: '<rootDir>/test/support/global-setup.js',
  globalTeardown: '<rootDir>/test/support/global-teardown.js',
  setupFiles: ['<rootDir>/test/support/built-workers.cjs'],
  cacheDirectory: '<rootDir>/.cache/jest',
  testTimeout: 120_000,
  workerIdleMemoryLimit: '1GB',
};

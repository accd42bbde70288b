// Jest compiles only what it loads itself, so a worker thread runs the built twin of its source file.
const { pathToFileURL } = require('node:url');
const threads = require('node:worker_threads');

const root = new URL('../../', pathToFileURL(__filename)).href;
const Worker = (threads.NativeWorker ??= threads.Worker);

threads.Worker = class extends Worker {
  constructor(file, options) {
    const isSource = String(file).startsWith(`${root}src/`);
    super(isSource ? new URL(String(file).replace(`${root}src/`, `${root}dist/`)) : file, options);
  }
};

import { runProgram } from './cli/index.js';

await runProgram({ loadAppModule: async () => (await import('./app.module.js')).AppModule });

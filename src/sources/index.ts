export * from './catalogue.js';
export { LARGEST_FILE } from './files/raw-file.js';
export { FORMAT_NAMES } from './formats/formats.js';
export * from './import/import-options.js';
export type { ImportReport, SourceOutcome } from './import/import-report.js';
export * from './import/importer.js';
export * from './sources.module.js';
export * from './starter/starter-set.js';
export * from './sync/index.js';

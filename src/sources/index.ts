export * from './catalogue.js';
export { FORMAT_NAMES } from './formats/formats.js';
export * from './import/import-options.js';
export type { ImportReport, SourceOutcome } from './import/import-report.js';
export * from './import/importer.js';
export * from './sources.module.js';
export * from './starter/starter-set.js';

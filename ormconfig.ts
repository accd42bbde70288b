import { createDataSource, readSettings } from './src/platform/index.js';

/** The data source for TypeORM's own tools, on DATABASE_URL. The service itself migrates whenever it starts. */
export default createDataSource({ target: { url: readSettings().databaseUrl } });

import { createDataSource, readSettings } from './dist/platform/index.js';

/** For `npm run typeorm`, on DATABASE_URL. The service itself migrates whenever it starts. */
export default createDataSource({ connectionString: readSettings().databaseUrl });

import { execFileSync, spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { withCorpus } from '../../jest.config.js';
import { createDatabase, databaseEnv, databaseExists, dropDatabase, newDatabaseName } from './databases.js';

const MIGRATIONS = 'src/platform/database/migrations';
const MIGRATE = "import('./dist/platform/index.js').then(({ withPlatform }) => withPlatform(async () => {}))";

const changedAt = (path) => statSync(path).mtimeMs;

/** Worker threads and `tis` run from dist, so it must be as new as the sources. */
function buildIfStale() {
  const builtAt = existsSync('dist/platform') ? changedAt('dist/platform') : 0;
  if (readdirSync('src', { recursive: true }).some((file) => changedAt(join('src', file)) > builtAt)) {
    execFileSync('npm', ['run', 'build', '--silent']);
  }
}

/** Fills a database by running Node with each step's arguments, unless an earlier run has left it. */
async function ensureTemplate(name, ...steps) {
  if (await databaseExists(name)) return name;
  const draft = newDatabaseName();
  await createDatabase(draft);
  try {
    const env = { ...process.env, ...databaseEnv(draft), TIS_NOW: '2026-08-22T12:00:00Z', TIS_SYNC: 'off' };
    for (const args of steps) {
      const { status, stderr } = spawnSync(process.execPath, args, { env, maxBuffer: 2 ** 26 });
      // The corpus holds a few files that are not valid input, for which the import exits with 2.
      if (status !== 0 && status !== 2) throw new Error(`Cannot prepare ${name}: ${stderr}`);
    }
    await createDatabase(name, draft);
  } finally {
    await dropDatabase(draft);
  }
  return name;
}

function schemaDigest() {
  const digest = createHash('sha256').update(process.cwd());
  for (const file of readdirSync(MIGRATIONS)) digest.update(readFileSync(join(MIGRATIONS, file)));
  return digest.digest('hex').slice(0, 12);
}

export default async function setUp() {
  buildIfStale();
  const migrate = ['--eval', MIGRATE];
  process.env.TIS_TEST_TEMPLATE = await ensureTemplate(`tis_template_${schemaDigest()}`, migrate);
  if (!withCorpus) return;

  // A corpus database that is named in TIS_TEST_CORPUS is kept for the next run.
  process.env.TIS_TEST_SHARED = resolve(process.env.TIS_TEST_SHARED ?? '../shared');
  const corpus = join(process.env.TIS_TEST_SHARED, 'corpus/current');
  const name = process.env.TIS_TEST_CORPUS ?? newDatabaseName();
  // Published once here, or every server would do it as it starts.
  process.env.TIS_TEST_CORPUS_TEMPLATE = await ensureTemplate(
    name,
    ['bin/tis.js', 'import', corpus],
    ['bin/tis.js', 'feed', 'publish'],
  );
}

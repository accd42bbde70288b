import type { Queryable } from '../../platform/index.js';
import { SETTINGS } from '../store/manifest.js';
import { VersionRepository } from '../store/version.repository.js';
import { Knowledge } from './knowledge.js';
import { timeSlicer } from './time-slicer.js';
import type { View } from './view.js';

interface LoadOptions {
  /** Default: the current one. */
  readonly version?: number;
  /** Another snapshot, whose views are reused where nothing that they read differs. */
  readonly base?: Knowledge | undefined;
  /** Awaited between slices of the work. Default: one turn of the event loop. */
  readonly giveWay?: () => Promise<void>;
}

export class PrunedVersion extends Error {}

/** Builds a snapshot with these views, and those that they use. */
export async function loadKnowledge(
  database: Queryable,
  views: Iterable<View<unknown>>,
  { version, base, giveWay }: LoadOptions = {},
): Promise<Knowledge> {
  const versions = new VersionRepository(database);
  const manifest = await versions.manifest(version ?? (await versions.state()).version);
  if (!manifest) throw new PrunedVersion(`Knowledge version ${version} is no longer kept`);

  const values = new Map<View<unknown>, unknown>();
  const knowledge = new Knowledge(manifest, values);
  const pause = timeSlicer(giveWay);
  // Reading a page of rows takes the thread for as long as a slice does.
  const pausing: Queryable = {
    async query<Row>(sql: string, params?: readonly unknown[]) {
      const rows = await database.query<Row>(sql, params);
      await pause();
      return rows;
    },
  };
  // Views are built side by side, so that one compiles while another waits for the database.
  const builds = new Map<View<unknown>, Promise<void>>();
  const buildAll = (wanted: Iterable<View<unknown>>): Promise<unknown> =>
    Promise.all(
      [...wanted].map((view) => builds.get(view) ?? (builds.set(view, build(view)).get(view) as Promise<void>)),
    );
  const build = async (view: View<unknown>): Promise<void> => {
    const { tables, uses = [] } = view;
    await buildAll(uses);
    const built = base?.has(view) ? base : undefined;
    const reusable =
      built &&
      [SETTINGS, ...tables].every((table) => built.tableVersions[table] === knowledge.tableVersions[table]) &&
      uses.every((used) => built.view(used) === knowledge.view(used));
    const previous = built?.view(view);
    values.set(view, reusable ? previous : await view.build({ database: pausing, knowledge, previous, pause }));
  };
  await buildAll(views);
  return knowledge;
}

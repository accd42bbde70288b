import { UnreadableInput } from '../../../files/input-file.js';
import type { Format, ParsedRow } from '../../format.js';
import { Bundle, isStixObject, type StixObject } from './bundle.js';
import { ENTITY_KINDS, entityRecords, relationshipRecords } from './entities.js';
import { indicatorRecords, reportRecords, sightingRecords } from './indicators.js';
import { isObject } from '../../reading/json-values.js';

const STIX_2 =
  /"type"\s*:\s*"bundle"|"id"\s*:\s*"[a-z][a-z0-9-]*--[\w-]+"|^\s*\{\s*"(?:more"\s*:\s*(?:false|true)|objects"\s*:\s*\[\s*\])/;
const STIX_1 = /"stix_header"\s*:|<stix:STIX_Package/;

/** TweetFeed's TAXII pages name their creator without describing it. */
const TWEETFEED_IDENTITY = 'identity--96b9f522-7592-502b-a5f7-8fa59a268afd';

const READERS = new Map<string, (object: StixObject, bundle: Bundle) => ParsedRow[]>([
  ['indicator', indicatorRecords],
  ['relationship', relationshipRecords],
  ['sighting', sightingRecords],
  ['report', reportRecords],
  ['grouping', reportRecords],
  ...[...ENTITY_KINDS.keys()].map((type) => [type, entityRecords] as const),
  // These are read through the objects that refer to them.
  ...['identity', 'location', 'marking-definition', 'extension-definition'].map((type) => [type, () => []] as const),
]);

/** STIX 2.0 and 2.1: a bundle, a TAXII envelope, a bare array or one object. */
export const stixFormat: Format = {
  name: 'stix',
  recognises: ({ head }) => /^\s*[[{<]/.test(head) && (STIX_2.test(head) || STIX_1.test(head)),
  async parse(file, context) {
    if (STIX_1.test(file.head)) throw new UnreadableInput('STIX 1 is not read: convert it to STIX 2');
    const items = itemsOf(await file.json());
    const bundle = new Bundle(items.filter(isStixObject), context.markings);
    const { creator } = bundle;
    const waits = bundle.undefinedMarkings.length > 0;
    const read = (): ParsedRow[] => {
      const [marking] = waits ? bundle.undefinedMarkings : [];
      if (marking) context.warn(`no imported file defines ${marking.slice(0, 80)}, so what it marks counts as TLP:RED`);
      return rowsOf(items, bundle);
    };
    // One part for all of a publisher's files, so that a later file can revise or revoke what an earlier one said.
    return [
      {
        source: creator === TWEETFEED_IDENTITY ? 'tweetfeed' : undefined,
        publisher: bundle.nameOf(creator),
        publisherId: creator,
        name: 'stix',
        mode: 'window',
        undated: hasUndatedIndicator(bundle),
        markings: bundle.markings,
        waits,
        rows: waits ? later(read) : read(),
      },
    ];
  },
};

// eslint-disable-next-line @typescript-eslint/require-await -- batches are asynchronous, though this one needn't be
async function* later(read: () => ParsedRow[]): AsyncGenerator<ParsedRow[]> {
  yield read();
}

function rowsOf(items: readonly unknown[], bundle: Bundle): ParsedRow[] {
  return [
    ...items
      .filter((item) => !isStixObject(item))
      .map(() => ({ skipped: 'an object with no STIX type or id', malformed: true })),
    ...bundle.objects.flatMap(
      (object) =>
        READERS.get(object.type)?.(object, bundle) ?? {
          skipped: 'a kind of object that is not kept',
          example: object.type.slice(0, 60),
        },
    ),
  ];
}

function itemsOf(content: unknown): unknown[] {
  if (Array.isArray(content))
    return content.flatMap((item: unknown) => (isObject(item) && item.type === 'bundle' ? itemsOf(item) : [item]));
  if (!isObject(content)) throw new UnreadableInput('not a STIX bundle, TAXII envelope or array of objects');
  if (content.type !== 'bundle' && isStixObject(content)) return [content];
  if (content.objects !== undefined && !Array.isArray(content.objects))
    throw new UnreadableInput('its "objects" is not an array');
  return (content.objects as unknown[] | undefined) ?? [];
}

function hasUndatedIndicator({ objects }: Bundle): boolean {
  return objects.some(
    (object) => object.type === 'indicator' && !(object.valid_from ?? object.modified ?? object.created),
  );
}

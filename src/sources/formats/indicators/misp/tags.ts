import { LRUCache } from 'lru-cache';
import { markingIn, type Tlp } from '../../../../domain/index.js';
import { type Label, label, type LabelKind, type Reference } from '../../../../knowledge/index.js';

const GALAXY_KINDS: readonly (readonly [RegExp, LabelKind])[] = [
  [/threat-actor|intrusion-set|activity-group|^360net|groups$/, 'actor'],
  [/campaign/, 'campaign'],
  [/attack-pattern|technique/, 'technique'],
  [
    /malware|malpedia|tool|software|^(?:rat|ransomware|banker|botnet|backdoor|stealer|android|exploit-kit|cryptominers)$/,
    'malware',
  ],
  [/^sector$/, 'sector'],
];

const ATTRIBUTE_KINDS = new Map<string, LabelKind>([
  ['threat-actor', 'actor'],
  ['campaign-name', 'campaign'],
  ['vulnerability', 'cve'],
]);

/** The figures that MISP's own taxonomy gives these words. */
const CONFIDENCE_LEVELS = new Map(
  Object.entries({
    'completely-confident': 100,
    'usually-confident': 75,
    'fairly-confident': 50,
    'rarely-confident': 25,
    unconfident: 0,
  }),
);

const GALAXY_TAG = /^misp-galaxy:([\w-]+)="?(.*?)"?$/;
const FALSE_POSITIVE = /^false[ _-]positive(?::confirmed="?true"?)?$/i;
/** Each value that the tags apply to is stored with them. */
const MOST_LABELS = 100;
const UUID = /^[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}$/i;

/** Something that an event is about. */
export interface Topic {
  readonly kind: LabelKind;
  readonly name: string;
  /** An ATT&CK id. */
  readonly externalId?: string | undefined;
}

export interface Tagging {
  readonly tlp: Tlp | undefined;
  readonly confidence: number | undefined;
  readonly topics: readonly Topic[];
  /** Free text, outside any taxonomy. */
  readonly words: readonly string[];
  /** The topics and the words. */
  readonly labels: readonly Label[];
  readonly isFalsePositive: boolean;
}

/** A feed repeats a few sets of tags over all its attributes. */
const taggings = new LRUCache<string, Tagging>({
  max: 2000,
  maxSize: 1_000_000,
  sizeCalculation: (_, key) => key.length + 1,
});

/** Reads MISP's tags, which its STIX exports keep as labels. */
export function readTags(tags: readonly string[]): Tagging {
  const key = tags.join('\0');
  let tagging = taggings.get(key);
  if (!tagging) taggings.set(key, (tagging = taggingOf(tags)));
  return tagging;
}

function taggingOf(tags: readonly string[]): Tagging {
  const confidence = tags.map((tag) => CONFIDENCE_LEVELS.get(/^misp:confidence-level="(.*)"$/.exec(tag)?.[1] ?? ''));
  const topics = tags.flatMap((tag) => galaxyTopic(tag) ?? []);
  const words = [...new Set(tags.filter((tag) => !/^tlp|:/i.test(tag)))].slice(0, 20).map((tag) => tag.slice(0, 200));
  return {
    tlp: markingIn(tags.join(' / ')),
    confidence: confidence.find((points) => points !== undefined),
    topics,
    words,
    labels: labelsOf({ topics, words }).slice(0, MOST_LABELS),
    isFalsePositive: tags.some((tag) => FALSE_POSITIVE.test(tag)),
  };
}

function galaxyTopic(tag: string): Topic | undefined {
  const [, galaxy = '', value = ''] = GALAXY_TAG.exec(tag) ?? [];
  const kind = GALAXY_KINDS.find(([pattern]) => pattern.test(galaxy))?.[1];
  return kind && value && !UUID.test(value) ? topicNamed(kind, value) : undefined;
}

export function attributeTopic(type: string | undefined, value: string | undefined): Topic | undefined {
  const kind = ATTRIBUTE_KINDS.get(type ?? '');
  return kind && value ? topicNamed(kind, value) : undefined;
}

/** The galaxy's copies of ATT&CK end their names with the id: `Emotet - S0367`. */
export function topicNamed(kind: LabelKind, text: string): Topic {
  const [, name = text, externalId] = /^(.+) - ([CGST]\d{4}(?:\.\d{3})?)$/.exec(text) ?? [];
  return { kind, name, externalId };
}

export function labelOf({ kind, name, externalId }: Topic): Label {
  // Techniques share names, so only the id will do.
  return kind === 'technique' && externalId ? label(kind, externalId) : label(kind, name, externalId);
}

export function labelsOf({ topics, words }: Pick<Tagging, 'topics' | 'words'>): Label[] {
  return [...new Set([...topics.map(labelOf), ...words.map((word) => label('tag', word))])];
}

export function referenceTo({ kind, name, externalId }: Topic): Reference {
  return { type: kind === 'family' || kind === 'tag' ? 'malware' : kind, name: externalId ?? name };
}

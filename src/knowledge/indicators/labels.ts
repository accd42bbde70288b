import {
  type EntityType,
  isEntityType,
  isOrdinaryWord,
  nameKey,
  readCve,
  readSector,
  THREAT_TYPES,
} from '../../domain/index.js';
import type { Identity } from '../../domain/index.js';
import type { Graph } from '../graph/graph.js';

/**
 * What a source says an indicator belongs to: `<kind>:<name>`, then `|` and each other name or key to try.
 * It is stored as written and linked to an entity when read, so the order of imports never matters.
 */
export type Label = string;

/** family: malware or the actor behind it. tag: free text, which counts only if it names an entity. */
export type LabelKind = 'actor' | 'malware' | 'campaign' | 'technique' | 'sector' | 'cve' | 'family' | 'tag';

const MAX_NAME_LENGTH = 120;

export function label(kind: LabelKind, ...names: readonly (string | undefined)[]): Label {
  const tidy = names
    .filter((name) => name !== undefined)
    .map((name) =>
      name
        .replace(/[|\s\0]+/g, ' ')
        .trim()
        .slice(0, MAX_NAME_LENGTH),
    );
  return `${kind}:${[...new Set(tidy)].join('|').toWellFormed()}`;
}

/** What a label stands for. */
export interface Meaning {
  readonly type: EntityType;
  /** As the source spells it. */
  readonly stated: string;
  /** Undefined for a name that the graph doesn't hold, or holds for several entities. */
  readonly entity: Identity | undefined;
}

const MALWARE = new Set<EntityType>(['malware']);
/** A name's ending, and what the description of such malware says. */
const KINDS_OF_MALWARE: readonly (readonly [RegExp, RegExp])[] = [
  [/(?:RAT|[ _-]rat)$/, /\bRAT\b|[Rr]emote|[Bb]ackdoor/],
  [/stealer$/i, /steal/i],
  [/ransomware$/i, /ransom/i],
  [/miner$/i, /\bmin(?:er|ing)|cryptomin/i],
];
const STIX_ID = /^[a-z-]+--[\w-]+$/;
const PLATFORM_PREFIX = /^(?:win|elf|osx|apk|ios|js|jar|php|ps1|py|vbs|asp|aix|pl|sh|symbian)\./;

/** Words with which feeds describe a file or an attack. Some are also the name of a tool. */
const DESCRIPTIVE_WORDS = new Set(
  `apt rat c2 cnc cc dprk opendir botnet stealer infostealer loader dropper downloader miner coinminer backdoor trojan
   ransomware ransom phishing malware malspam webshell shellcode keylogger rootkit exploit wiper banker clipper worm
   exe dll elf apk msi lnk hta vbs vbe bat cmd ps1 jar iso img rar zip doc docx xls xlsx pdf rtf ftp ssh tor upx
   arm mips x86 x64 sparc powerpc superh m68k wget curl github dropbox discord telegram powershell autoit python`.split(
    /\s+/,
  ),
);

/** Links labels to the entities of one graph, each once. */
export class LabelLinker {
  private readonly meanings = new Map<Label, Meaning | undefined>();

  constructor(private readonly graph: Graph) {}

  /** One for each entity or name, in the order of the labels. */
  meaningsOf(labels: readonly Label[]): Meaning[] {
    const found = new Map<string, Meaning>();
    for (const text of labels) {
      if (!this.meanings.has(text)) this.meanings.set(text, this.link(text));
      const meaning = this.meanings.get(text);
      if (meaning && !found.has(meaningKey(meaning))) found.set(meaningKey(meaning), meaning);
    }
    return [...found.values()];
  }

  private link(text: Label): Meaning | undefined {
    const colon = text.indexOf(':');
    const kind = text.slice(0, colon);
    const written = text.slice(colon + 1).split('|');
    const names = written.filter((name) => name && !STIX_ID.test(name));
    const entity =
      written.map((key) => this.graph.entityOfKey(key)).find(Boolean) ??
      names.map((name) => this.entityNamed(kind, name)).find(Boolean);
    // "Pegasus" alone doesn't say whether it is Pegasus for Android or for iOS.
    if (entity && names.length === 1 && entity.name.toLowerCase().startsWith(`${names[0]?.toLowerCase()} for `))
      return { type: entity.type, stated: entity.name.slice(0, names[0]?.length), entity: undefined };
    if (entity) {
      const stated = names[0] ?? entity.name;
      return {
        type: entity.type,
        stated: kind === 'tag' && nameKey(stated) === nameKey(entity.name) ? entity.name : stated,
        entity,
      };
    }
    if (kind === 'tag' || names[0] === undefined) return undefined;
    return { type: isEntityType(kind) ? kind : 'malware', stated: names[0], entity: undefined };
  }

  private entityNamed(kind: string, name: string): Identity | undefined {
    if (kind === 'sector') return readSector(name);
    if (kind === 'cve' || (kind === 'tag' && readCve(name))) return readCve(name);
    const family = name.replace(PLATFORM_PREFIX, '');
    if (kind === 'malware') return this.malwareNamed(family);
    if (isEntityType(kind)) return this.graph.names.entityNamed(family, new Set([kind]));
    if (DESCRIPTIVE_WORDS.has(nameKey(name)) || /^\P{L}*$/u.test(name)) return undefined;
    const entity = this.graph.names.entityNamed(family, THREAT_TYPES) ?? this.malwareNamed(family);
    if (!entity || !isOrdinaryWord(name)) return entity;
    // Many things have been called "Aurora". An ordinary word counts only as an entity's own name, never as an alias.
    const isOwnName =
      kind === 'tag' ? entity.type === 'malware' && entity.name === name : nameKey(entity.name) === nameKey(name);
    return isOwnName ? entity : undefined;
  }

  /** Feeds add and drop the word that says what a family is: `Lumma`, `RemcosRAT`. */
  private malwareNamed(name: string): Identity | undefined {
    const { names } = this.graph;
    if (names.holdings(nameKey(name), MALWARE).length > 0) return names.entityNamed(name, MALWARE);
    const [ending, meaning] = KINDS_OF_MALWARE.find(([pattern]) => pattern.test(name)) ?? [];
    if (!ending) return isOrdinaryWord(name) ? undefined : names.entityNamed(`${name} Stealer`, MALWARE);
    // "LV ransomware" is not the remote access tool that was once called LV.
    const entity = names.entityNamed(name.replace(ending, ''), MALWARE);
    return meaning?.test(entity?.description ?? '') ? entity : undefined;
  }
}

/** The same for every label that stands for one thing. */
export function meaningKey({ type, stated, entity }: Meaning): string {
  return entity?.id ?? `${type} ${nameKey(stated)}`;
}

/** An actor, malware or a campaign. */
export function isAttributable({ type }: Pick<Meaning, 'type'>): boolean {
  return THREAT_TYPES.has(type);
}

import { markingIn, readTlp, type Tlp, strictestTlp, memoised } from '../../../../domain/index.js';
import type { SourceRecord } from '../../../../knowledge/index.js';
import type { Markings } from '../../format.js';
import { readTags } from '../misp/tags.js';
import { asWebAddress, type JsonObject, isObject, asObjects, textOf, textsOf } from '../../reading/json-values.js';
import { readTime } from '../../reading/times.js';
import { remarkOf } from '../values.js';

export type StixObject = JsonObject & { readonly id: string; readonly type: string };

/** TLP 1.0 and 2.0 have fixed ids, so a bundle need not define them. */
const STANDARD_MARKINGS = new Map<string, Tlp | null>([
  ['613f2e26-407d-48c7-9eca-b8e91df99dc9', 'clear'],
  ['34098fce-860f-48ae-8e50-ebd3cc5e41da', 'green'],
  ['f88d31f6-486f-44da-b317-01333bde0b82', 'amber'],
  ['5e57c739-391a-4eb3-b6be-7d15ca92d5ed', 'red'],
  ['94868c89-83c2-464b-929b-a1a8aa3c8487', 'clear'],
  ['bab4a63c-aed9-4cf5-a766-dfca5abac2bb', 'green'],
  ['55d920b0-5e8b-4f79-9ee9-91f868d9b421', 'amber'],
  ['939a9414-2ddd-4d32-a0cd-375ea402b003', 'amber+strict'],
  ['e828b379-4e03-4974-9ac4-e53a884c97c1', 'red'],
  // ATT&CK's copyright notice, which comes with every object copied from it.
  ['fa42a846-8d90-4e51-bc29-71d5b4802168', null],
]);

export const STIX_ID = /^[a-z][a-z0-9-]{0,60}--[\w-]{1,64}$/;

export function isStixObject(value: unknown): value is StixObject {
  return isObject(value) && typeof value.type === 'string' && typeof value.id === 'string' && STIX_ID.test(value.id);
}

/** A revocation wins over the version that it shares its time with. */
export function revisionOf(object: StixObject): number {
  return Date.parse(readTime(object.modified ?? object.created) ?? '1970-01-01') + Number(object.revoked === true);
}

export function firstLink(object: StixObject): string | undefined {
  return asObjects(object.external_references)
    .map(({ url }) => asWebAddress(url))
    .find(Boolean);
}

/** The latest version of each object in one file. */
export class Bundle {
  private readonly byId = new Map<string, StixObject>();
  /** Those that it defines itself. */
  readonly markings = new Map<string, Tlp | null>();
  readonly objects: readonly StixObject[];
  private markingOfReport: Map<string, Tlp | undefined> | undefined;

  constructor(
    objects: readonly StixObject[],
    private readonly otherMarkings: Markings,
  ) {
    for (const object of objects) {
      const held = this.byId.get(object.id);
      if (!held || revisionOf(object) >= revisionOf(held)) this.byId.set(object.id, object);
    }
    this.objects = [...this.byId.values()];
    for (const object of this.objects) {
      if (object.type === 'marking-definition' && standardMarking(object.id) === undefined)
        this.markings.set(object.id, levelDefinedBy(object) ?? null);
    }
  }

  /** The markings in use that no file has defined so far. */
  get undefinedMarkings(): string[] {
    const ids = this.objects.filter(({ type }) => type !== 'marking-definition').flatMap(markingIdsOf);
    return [...new Set(ids)].filter((id) => this.definitionOf(id) === undefined);
  }

  get(id: unknown): StixObject | undefined {
    return typeof id === 'string' ? this.byId.get(id) : undefined;
  }

  /** The id of the identity that created most of it. */
  get creator(): string | undefined {
    const counts = new Map<string, number>();
    for (const id of this.objects.flatMap((object) => textOf(object.created_by_ref) ?? []))
      counts.set(id, (counts.get(id) ?? 0) + 1);
    return [...counts].sort((a, b) => b[1] - a[1])[0]?.[0];
  }

  nameOf(id: unknown): string | undefined {
    return remarkOf(this.get(id)?.name);
  }

  tlpOf(object: StixObject): Tlp | undefined {
    return this.stampOf(object).tlp;
  }

  /** Gives a record the version and the marking of the object that it comes from. */
  stamp({ table, key, row, companion, tlp: own }: SourceRecord, object: StixObject): SourceRecord {
    const { revision, tlp } = this.stampOf(object);
    return { table, key, tlp: strictestTlp([own, tlp]), revision, companion, withdrawn: object.revoked === true, row };
  }

  private readonly stampOf = memoised((object: StixObject) => ({
    revision: revisionOf(object),
    tlp: this.ownMarking(object) ?? (this.markingOfReport ??= this.reportMarkings()).get(object.id),
  }));

  /** MISP marks only the report when it exports an event, and means all that the report holds. */
  private reportMarkings(): Map<string, Tlp | undefined> {
    const byMember = new Map<string, Tlp | undefined>();
    for (const report of this.objects.filter(({ type }) => type === 'report' || type === 'grouping')) {
      const tlp = this.ownMarking(report);
      if (tlp) for (const id of textsOf(report.object_refs)) byMember.set(id, strictestTlp([tlp, byMember.get(id)]));
    }
    return byMember;
  }

  private ownMarking(object: StixObject): Tlp | undefined {
    // A marking that can't be looked up may be the strictest there is.
    const levels = markingIdsOf(object).map((id) => {
      const level = this.definitionOf(id);
      return level === undefined ? 'red' : (level ?? undefined);
    });
    return strictestTlp([...levels, readTags(textsOf(object.labels)).tlp, markingIn(textOf(object.name))]);
  }

  private definitionOf(id: string): Tlp | null | undefined {
    const standard = standardMarking(id);
    if (standard !== undefined) return standard;
    return this.markings.has(id) ? this.markings.get(id) : this.otherMarkings.get(id);
  }
}

function standardMarking(id: string): Tlp | null | undefined {
  return STANDARD_MARKINGS.get(id.replace('marking-definition--', '').toLowerCase());
}

function markingIdsOf({ object_marking_refs: whole, granular_markings: granular }: JsonObject): string[] {
  if (whole === undefined && granular === undefined) return [];
  return [...textsOf(whole), ...asObjects(granular).flatMap((marking) => textsOf(marking.marking_ref))];
}

function levelDefinedBy(marking: JsonObject): Tlp | undefined {
  const [definition] = asObjects(marking.definition);
  const extensions = Object.values(asObjects(marking.extensions)[0] ?? {}).filter(isObject);
  const levels = textsOf([definition?.tlp, ...extensions.map(({ tlp_2_0 }) => tlp_2_0)]);
  return strictestTlp([
    ...levels.map((level) => readTlp(level) ?? 'red'),
    markingIn(...textsOf([marking.name, definition?.statement, marking.x_opencti_definition])),
  ]);
}

/** Whether an object defines, or refers to, a TLP level above CLEAR. */
export function bearsARestriction(object: JsonObject): boolean {
  const levels =
    object.type === 'marking-definition' ? [levelDefinedBy(object)] : markingIdsOf(object).map(standardMarking);
  return levels.some((level) => level && level !== 'clear');
}

import { asObjects, asText, asTexts, type JsonObject } from '../reading/json-values.js';
import { attackReference, ENTITY_TYPE_OF, isRetired } from './attack-object.js';
import { bearsARestriction } from '../indicators/stix/bundle.js';

const DOMAINS = ['enterprise-attack', 'mobile-attack', 'ics-attack'];
const NOT_IN_ATTACK = new Set<unknown>(['indicator', 'report', 'observed-data', 'sighting', 'threat-actor']);

/** A STIX bundle's objects, with the look-ups that reading one of them needs. */
export class AttackBundle {
  readonly byId = new Map<unknown, JsonObject>();
  private readonly tactics = new Map<unknown, JsonObject>();
  private readonly matrices: JsonObject[] = [];
  private readonly columns = new Map<unknown, number>();
  private readonly successors = new Map<unknown, unknown>();
  private readonly parents = new Map<unknown, unknown>();

  constructor(readonly objects: readonly JsonObject[]) {
    for (const object of objects) {
      this.byId.set(object.id, object);
      if (object.type === 'x-mitre-matrix') this.matrices.push(object);
      if (object.type === 'x-mitre-tactic') this.tactics.set(object.x_mitre_shortname, object);
      if (object.type !== 'relationship' || isRetired(object)) continue;
      if (object.relationship_type === 'revoked-by') this.successors.set(object.source_ref, object.target_ref);
      if (object.relationship_type === 'subtechnique-of') this.parents.set(object.source_ref, object.target_ref);
    }
    for (const matrix of this.matrices.toReversed())
      asTexts(matrix.tactic_refs).forEach((id, position) => this.columns.set(id, position));
  }

  /** Other publishers embed a few of ATT&CK's objects in their bundles; those must never pass for ATT&CK itself. */
  get isAttack(): boolean {
    if (this.objects.some(({ type }) => NOT_IN_ATTACK.has(type))) return false;
    if (this.objects.some((object) => 'x_opencti_id' in object || bearsARestriction(object))) return false;
    if (this.matrices.length > 0) return true;
    const entities = this.objects.filter(({ type }) => ENTITY_TYPE_OF.has(type));
    const numbered = entities.filter((object) => attackReference(object).externalId);
    const inMitresOwnTerms = entities.some((object) =>
      Object.keys(object).some((field) => field.startsWith('x_mitre_')),
    );
    if (inMitresOwnTerms) return numbered.length >= 0.9 * entities.length;
    // Anyone may list techniques by their numbers. Only ATT&CK numbers its groups and software as well.
    return (
      numbered.length === entities.length &&
      numbered.some(({ type }) => type !== 'attack-pattern') &&
      this.objects.every(({ type, name }) => type !== 'identity' || /mitre/i.test(asText(name) ?? ''))
    );
  }

  /** A whole domain has its matrix. An excerpt has none, another framework has its own, and neither may replace it. */
  get isWholeDomain(): boolean {
    return this.matrices.some((matrix) => {
      const ids = asObjects(matrix.external_references).flatMap(({ external_id }) => asText(external_id) ?? []);
      return (ids.length > 0 ? ids : this.objects.flatMap((object) => asTexts(object.x_mitre_domains))).includes(
        this.domain,
      );
    });
  }

  get domain(): string {
    const stated = this.matrices
      .map((matrix) => attackReference(matrix).externalId)
      .find((id) => DOMAINS.includes(id ?? ''));
    const mentions = (domain: string): number =>
      this.objects.filter((object) => asTexts(object.x_mitre_domains).includes(domain)).length;
    return (
      stated ?? DOMAINS.reduce((commonest, domain) => (mentions(domain) > mentions(commonest) ? domain : commonest))
    );
  }

  successorOf(object: JsonObject): string | undefined {
    return asText(this.successors.get(object.id));
  }

  parentOf(technique: JsonObject): JsonObject | undefined {
    return this.parents.has(technique.id) ? this.byId.get(this.parents.get(technique.id)) : undefined;
  }

  tacticOf(phase: string): JsonObject | undefined {
    return this.tactics.get(phase);
  }

  /** A tactic's column in its matrix, from 0. */
  positionOf(tactic: JsonObject): number | undefined {
    return this.columns.get(tactic.id);
  }
}

export function bundleOf(json: unknown): AttackBundle {
  return new AttackBundle(asObjects((json as JsonObject | null)?.objects));
}

import { compareText, memoised, slugOf } from '../../domain/index.js';
import { edgesFrom, type Entity } from '../graph/entity.js';

export interface Tactic {
  readonly name: string;
  readonly shortname: string;
  /** Its place in an attack, from the first stage to the last. */
  readonly position: number;
}

/** Where a technique stands in ATT&CK. */
export interface TechniquePlace {
  /** `T1059.001` */
  readonly number: string;
  /** `T1059`: its own number, or its parent's. */
  readonly family: string;
  /** `PowerShell (T1059.001)` */
  readonly label: string;
  /** `enterprise-attack`, `mobile-attack` or `ics-attack`. */
  readonly matrix: string;
  /** In the order of an attack. */
  readonly tactics: readonly Tactic[];
  /** It abuses credentials, tokens, multi-factor authentication or federation. */
  readonly abusesIdentity: boolean;
}

/** The order of the stages, for a bundle that comes without its matrix. */
const STAGES = `reconnaissance resource-development initial-access execution persistence privilege-escalation
  defense-evasion stealth evasion defense-impairment credential-access discovery lateral-movement collection
  command-and-control exfiltration inhibit-response-function impair-process-control impact`.split(/\s+/);

/** A technique's number covers its sub-techniques. */
const IDENTITY_TECHNIQUES = new Set(
  `T1078 T1098 T1110 T1111 T1136.002 T1136.003 T1484.002 T1528 T1539 T1550 T1552.005 T1556 T1558 T1606 T1621 T1649
   T1671 T1003.003 T1003.006 T1207 T1548.005 T1555.006 T1021.007`.split(/\s+/),
);

export const placeOf = memoised(locate);

function locate(technique: Entity): TechniquePlace {
  const number = technique.externalIds[0] ?? '';
  const [family = ''] = number.split('.');
  const { domains, tactics: phases } = technique.entries[0]?.body.attributes ?? {};
  const linked = edgesFrom(technique, 'in_tactic').map(({ to }) => tacticOf(to));
  const stated = (Array.isArray(phases) ? (phases as string[]) : []).map((shortname) => ({
    name: shortname,
    shortname,
    position: STAGES.indexOf(shortname),
  }));
  return {
    number,
    family,
    label: number ? `${technique.name} (${number})` : technique.name,
    matrix: Array.isArray(domains) && typeof domains[0] === 'string' ? domains[0] : 'enterprise-attack',
    tactics: (linked.length > 0 ? linked : stated).sort(
      (a, b) => a.position - b.position || compareText(a.name, b.name),
    ),
    abusesIdentity: IDENTITY_TECHNIQUES.has(number) || IDENTITY_TECHNIQUES.has(family),
  };
}

function tacticOf({ name, entries }: Entity): Tactic {
  const { shortname: stated, position } = entries[0]?.body.attributes ?? {};
  const shortname = typeof stated === 'string' ? stated : slugOf(name);
  return { name, shortname, position: typeof position === 'number' ? position : STAGES.indexOf(shortname) };
}

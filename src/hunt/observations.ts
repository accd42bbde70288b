import { Injectable } from '@nestjs/common';
import { judge, type Judgement } from '../assessments/index.js';
import { compareText, distinctBy, type Identity, isObservableType, nameKey, readObservable } from '../domain/index.js';
import {
  type Association,
  type Dossier,
  type Entity,
  extractorOf,
  type Graph,
  graphOf,
  indicatorIndexOf,
  Indicators,
  type Inquiry,
  isAttribution,
  placeOf,
  soleStrongest,
} from '../knowledge/index.js';
import { behavioursIn } from './behaviours.js';
import type { Observed, ObservedValue } from './hunt.dto.js';

/** An observable, and what the sources say of it. */
export interface Sighting extends Judgement {
  readonly dossier: Dossier;
  readonly role: string | undefined;
  readonly attributions: readonly Association[];
}

/** All that a caller saw, as entities. */
export interface Observations {
  /** Worst first. */
  readonly sightings: readonly Sighting[];
  /** Values that are no observable: a file name, a command, an account. */
  readonly artefacts: readonly ObservedValue[];
  readonly techniques: readonly Entity[];
  /** The techniques that the summary describes without naming them. */
  readonly described: readonly Entity[];
  /** The actors, malware, campaigns and CVEs that the summary names. */
  readonly named: readonly Identity[];
  readonly unknownTechniques: readonly string[];
  readonly summary: string;
}

const WORST_FIRST = ['malicious', 'suspicious', 'unknown', 'benign'];
const TECHNIQUE = new Set(['technique'] as const);
const NAMED_TYPES = ['actor', 'malware', 'campaign', 'cve'];
/** `run.sh` is a file where the caller says so, though it could be a domain. */
const NOT_AN_OBSERVABLE =
  /^(?!.*(?:hash|md5|sha\d))(?:file|process|command|cmd|path|user|account|registry|mutex|service)/i;
const MOST_FROM_SUMMARY = 50;

@Injectable()
export class ObservationReader {
  constructor(private readonly indicators: Indicators) {}

  async read(observed: Observed, subject: Identity | undefined, inquiry: Inquiry): Promise<Observations> {
    const summary = observed.anomaly_summary?.trim() ?? '';
    const mentioned = summary ? entitiesIn(summary, inquiry).slice(0, MOST_FROM_SUMMARY) : [];
    const values = new Map<string, { identity: Identity; role?: string }>();
    const artefacts: ObservedValue[] = [];
    for (const identity of [...(subject ? [subject] : []), ...mentioned]) {
      if (isObservableType(identity.type)) values.set(identity.id, { identity });
    }
    for (const given of observed.iocs ?? []) {
      const identity = NOT_AN_OBSERVABLE.test(given.type ?? '') ? undefined : readObservable(given.value);
      const cves = identity ? [] : entitiesIn(given.value, inquiry).filter(({ type }) => type === 'cve');
      if (identity) values.set(identity.id, { identity, role: given.role });
      else if (cves.length > 0) mentioned.push(...cves);
      else if (given.value.trim()) artefacts.push(given);
    }

    const graph = graphOf(inquiry);
    const stated = (observed.techniques ?? []).map((text) => ({ text, technique: techniqueNamed(text, inquiry) }));
    const techniques = new Set([
      ...stated.flatMap(({ technique }) => technique ?? []),
      ...mentioned.flatMap(({ id, type }) => (type === 'technique' ? (graph.entity(id) ?? []) : [])),
    ]);
    const unknownTechniques = stated.flatMap(({ text, technique }) => (technique ? [] : text));
    const prose = [summary, ...unknownTechniques, ...artefacts.map(({ value }) => value)].join('\n').trim();
    const described = behavioursIn(prose).flatMap((number) => graph.names.entityNamed(number, TECHNIQUE) ?? []);
    const sightings = await Promise.all([...values.values()].map((value) => this.sighting(value, inquiry)));
    return {
      sightings: sightings.sort(
        (a, b) =>
          WORST_FIRST.indexOf(a.disposition) - WORST_FIRST.indexOf(b.disposition) ||
          compareText(a.dossier.subject.id, b.dossier.subject.id),
      ),
      artefacts,
      techniques: [...techniques],
      described: [...new Set(described)].filter((technique) => !techniques.has(technique)),
      named: mentioned.filter(({ type, id }) => NAMED_TYPES.includes(type) && id !== subject?.id),
      unknownTechniques,
      summary: prose,
    };
  }

  private async sighting(
    { identity, role }: { identity: Identity; role?: string },
    inquiry: Inquiry,
  ): Promise<Sighting> {
    const dossier = await this.indicators.dossier(identity, inquiry);
    const judgement = judge(dossier);
    const accusing = judgement.disposition === 'benign' ? [] : judgement.basis;
    const index = indicatorIndexOf(inquiry);
    const attributions = accusing.flatMap((listing) => index.associationsOf(listing).filter(isAttribution));
    return { ...judgement, dossier, role, attributions };
  }
}

/** Whether anything was seen that stands whatever the observables are. Beaconing is only what they were flagged for. */
export function showsBehaviour({ techniques, described, named, artefacts }: Observations): boolean {
  return (
    techniques.length + named.length + artefacts.length > 0 ||
    described.some((one) => placeOf(one).number !== 'T1071.001')
  );
}

/**
 * Every value is benign, and nothing else was seen. That a host is one's own is no answer to what it was seen to do,
 * and the good name of a service that carries anyone's content is none to what was fetched from it.
 */
export function isHarmless(observations: Observations): boolean {
  const { sightings, summary } = observations;
  const isOwnHostsConduct = summary !== '' && sightings.every(({ ground }) => ground === 'local_address');
  return (
    !isOwnHostsConduct &&
    !showsBehaviour(observations) &&
    sightings.every(
      ({ disposition, dossier: { reputation } }) =>
        disposition === 'benign' && (reputation.shared !== 'service' || reputation.allowed),
    )
  );
}

function entitiesIn(text: string, inquiry: Inquiry): Identity[] {
  const mentions = extractorOf(inquiry).extract(text, { casual: true });
  const certain = mentions.flatMap(({ entities }) => (entities.length === 1 ? entities : []));
  return distinctBy(certain, ({ id }) => id);
}

/** By id, name or number, alone or as in `T1059.001 PowerShell`. */
function techniqueNamed(text: string, inquiry: Inquiry): Entity | undefined {
  const graph = graphOf(inquiry);
  const number = /\bT\d{4}(?:[./]\d{3})?\b/i.exec(text)?.[0];
  const found =
    graph.names.entityNamed(number ?? text, TECHNIQUE) ?? graph.follow(text) ?? enterpriseNamesake(text, graph);
  return found?.type === 'technique' ? found : undefined;
}

/** The mobile and ICS matrices repeat names such as Phishing, and a hunt through logs means the enterprise one. */
function enterpriseNamesake(name: string, graph: Graph): Entity | undefined {
  const holdings = graph.names.holdings(nameKey(name), TECHNIQUE);
  return soleStrongest(holdings.filter(({ entity }) => placeOf(entity).matrix === 'enterprise-attack'))?.entity;
}

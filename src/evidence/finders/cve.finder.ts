import { Injectable } from '@nestjs/common';
import { readCve, toScore } from '../../domain/index.js';
import {
  CVE_EVIDENCE_PREFIXES,
  cveEvidenceId,
  type CveFacts,
  Cves,
  type Inquiry,
  type StoredCve,
} from '../../knowledge/index.js';
import type { Claim, ClaimType, Evidence, EvidenceFinder, Finding } from '../evidence.js';
import { describeCveRecord, describeEpss, describeSsvc, stanceOfSsvc } from './describe-cve-record.js';

const CLAIMS: readonly ClaimType[] = ['active_exploitation', 'observed_in_the_wild', 'relevance_to_environment'];
const SCORES = { rejected: 0.95, ranges: 0.85, repeatsCatalogue: 0.8, background: 0.2, overtaken: 0.1, forecast: 0.6 };
const SSVC_SCORES = { supports: 0.85, contradicts: 0.6, contextual: 0.5 };

/** CVE and NVD records, the SSVC assessments in them, and EPSS scores, as evidence. */
@Injectable()
export class CveEvidenceFinder implements EvidenceFinder {
  readonly prefixes = Object.values(CVE_EVIDENCE_PREFIXES);

  constructor(private readonly cves: Cves) {}

  needs({ subject, type }: Claim): readonly string[] {
    return subject.type === 'cve' && type === 'relevance_to_environment' ? ['cve|nvd'] : [];
  }

  find({ subject, type }: Claim, inquiry: Inquiry): Finding[] | Promise<Finding[]> {
    if (subject.type !== 'cve' || !CLAIMS.includes(type)) return [];
    return this.cves
      .facts(subject, inquiry)
      .then((facts) => (type === 'relevance_to_environment' ? onProducts(facts) : onExploitation(facts)));
  }

  async hydrate(id: string, inquiry: Inquiry): Promise<Evidence | undefined> {
    const cve = readCve(id.slice(id.lastIndexOf('--') + 2));
    const facts = cve && (await this.cves.facts(cve, inquiry));
    return (
      facts &&
      onExploitation(facts, facts.records)
        .find((finding) => finding.id === id)
        ?.describe()
    );
  }
}

function onProducts({ name, records }: CveFacts): Finding[] {
  return records.map((record) => {
    const { origin, rejected, listings } = record.body;
    return {
      id: cveEvidenceId(origin, record.part, name),
      stance: rejected ? 'contradicts' : listings.length > 0 ? 'supports' : 'contextual',
      score: rejected ? SCORES.rejected : listings.length > 0 ? SCORES.ranges : SCORES.background,
      describe: () => describeCveRecord(name, record),
    };
  });
}

/** Both records may carry the same SSVC assessment, so by default only the latest one's counts. */
function onExploitation(
  facts: CveFacts,
  assessed: readonly StoredCve[] = facts.records.filter(({ body }) => body.ssvc && body.ssvc === facts.ssvc),
): Finding[] {
  const { name, records, scores } = facts;
  return [
    ...records.map((record): Finding => {
      const { origin, rejected, kevAddedOn } = record.body;
      const repeatsCatalogue = kevAddedOn !== undefined && !facts.kev;
      return {
        id: cveEvidenceId(origin, record.part, name),
        stance: rejected ? 'contradicts' : repeatsCatalogue ? 'supports' : 'contextual',
        score: rejected ? SCORES.rejected : repeatsCatalogue ? SCORES.repeatsCatalogue : SCORES.background,
        describe: () => describeCveRecord(name, record),
      };
    }),
    ...assessed
      .filter(({ body }) => body.ssvc)
      .map((record): Finding => {
        const stance = stanceOfSsvc(record);
        const isOvertaken = stance !== 'supports' && facts.isKnownExploited;
        return {
          id: cveEvidenceId('ssvc', record.part, name),
          stance,
          score: isOvertaken ? SCORES.overtaken : SSVC_SCORES[stance],
          describe: () => describeSsvc(name, record),
        };
      }),
    ...scores.map((epss): Finding => ({
      id: cveEvidenceId('epss', epss.part, name),
      stance: 'contextual',
      score: toScore(SCORES.overtaken + SCORES.forecast * epss.score),
      describe: () => describeEpss(name, epss),
    })),
  ];
}

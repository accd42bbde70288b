import { abridge, isThreatOrCve, THREAT_TYPES } from '../../domain/index.js';
import { copiesOf, publisherOf, type Report, type ReportedEntity } from './report.js';
import { MAX_ABSTRACT_LENGTH } from './report-record.js';

export function speaksOfExploitation(report: Report): boolean {
  return copiesOf(report).some(({ copy }) => copy.card.speaksOfExploitation);
}

/** The types of claim that a report bears on, from the entities that it mentions. */
export function claimTagsOf(report: Report, entities: readonly ReportedEntity[]): string[] {
  const types = new Set(entities.map(({ entity }) => entity.type));
  const exploited = types.has('cve') && speaksOfExploitation(report);
  const namesAThreat = entities.some(({ entity }) => THREAT_TYPES.has(entity.type));
  return [
    exploited && 'active_exploitation',
    types.has('sector') && 'sector_targeting',
    types.has('actor') && 'actor_association',
    types.has('campaign') && 'campaign_association',
    types.has('malware') && 'malware_association',
    (exploited || namesAThreat || report.copy.card.kind === 'event') && 'observed_in_the_wild',
  ].filter((tag) => tag !== false);
}

const MAX_NAMED_IN_ABSTRACT = 6;

/** A report's link and abstract, each from the first copy that has one. */
export function outlineOf(
  report: Report,
  entities: readonly ReportedEntity[],
): { url: string | undefined; abstract: string } {
  let { url, abstract } = report.copy.readDetails();
  for (const { copy } of report.others) {
    if (url && abstract) break;
    const details = copy.readDetails();
    url ??= details.url;
    abstract ||= details.abstract;
  }
  return { url, abstract: abstract || inPlaceOfAbstract(report, entities) };
}

function inPlaceOfAbstract(report: Report, entities: readonly ReportedEntity[]): string {
  const names = entities.filter(({ entity }) => isThreatOrCve(entity.type)).map(({ entity }) => entity.name);
  const more = names.length > MAX_NAMED_IN_ABSTRACT ? ' and others' : '';
  const concerning = names.length ? `, concerning ${names.slice(0, MAX_NAMED_IN_ABSTRACT).join(', ')}${more}` : '';
  const text = `A report from ${publisherOf(report)}${concerning}. Its source gives no abstract.`;
  return text.length > MAX_ABSTRACT_LENGTH ? abridge(text, MAX_ABSTRACT_LENGTH) : text;
}

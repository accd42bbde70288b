import type { TestService } from '../support/index.js';

export const hex = (digit: string, length = 64) => digit.repeat(length);

export const assess = (service: TestService, query: string, more = {}) =>
  service.client.ok('/v2/ioc-assessments', { query, ...more });

export const dispositionOf = async (service: TestService, query: string) =>
  (await assess(service, query)).signals.disposition;

/** A ThreatFox export, from rows that give only what differs from a fresh, confident listing. */
export const threatFox = (rows: Record<number, object>) =>
  Object.fromEntries(
    Object.entries(rows).map(([id, row]) => [
      id,
      [
        {
          ioc_type: 'domain',
          threat_type: 'botnet_cc',
          malware: 'unknown',
          malware_printable: 'Unknown malware',
          first_seen_utc: '2026-08-20 10:00:00',
          last_seen_utc: null,
          confidence_level: 100,
          ...row,
        },
      ],
    ]),
  );

export const warningList = (name: string, type: string, list: string[]) => ({ name, type, version: 1, list });

export const mispEvent = (number: number, attributes: object[], more = {}) => ({
  Event: {
    uuid: `00000000-0000-4000-8000-${String(number).padStart(12, '0')}`,
    info: `Event ${number}`,
    date: '2026-08-20',
    Orgc: { name: 'Harbour CERT' },
    Attribute: attributes.map((attribute) => ({ to_ids: true, ...attribute })),
    ...more,
  },
});

export const stixId = (type: string, number: number) =>
  `${type}--00000000-0000-4000-8000-${String(number).padStart(12, '0')}`;

export const stix = (type: string, number: number, more = {}) => ({
  type,
  id: stixId(type, number),
  created: '2026-08-20T00:00:00Z',
  modified: '2026-08-20T00:00:00Z',
  ...more,
});

export const bundle = (...objects: object[]) => ({ type: 'bundle', id: stixId('bundle', 1), objects });

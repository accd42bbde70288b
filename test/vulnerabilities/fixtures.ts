/** Builders of made-up CVE and NVD files. */

export const range = (version: string, lessThan: string, more: object = {}) => ({
  version,
  lessThan,
  status: 'affected',
  ...more,
});

export const cveFile = (cveId: string, cna: object, adp: object[] = [], metadata: object = {}) => ({
  dataType: 'CVE_RECORD',
  cveMetadata: { cveId, state: 'PUBLISHED', datePublished: '2026-07-01T00:00:00Z', ...metadata },
  containers: { cna, adp },
});

export const ssvcContainer = (exploitation: string) => ({
  metrics: [
    {
      other: {
        type: 'ssvc',
        content: { options: [{ Exploitation: exploitation }, { Automatable: 'Yes' }, { 'Technical Impact': 'Total' }] },
      },
    },
  ],
});

/** `name` is what follows `cpe:2.3:a:`. */
export const cpeMatch = (name: string, more: object = {}) => ({
  vulnerable: true,
  criteria: `cpe:2.3:a:${name}`,
  ...more,
});

export const nvdRecord = (id: string, matches: object[], more: object = {}) => ({
  cve: { id, lastModified: '2026-08-01T00:00:00.000', configurations: [{ nodes: [{ cpeMatch: matches }] }], ...more },
});

export const nvdFile = (vulnerabilities: object[]) => ({
  format: 'NVD_CVE',
  timestamp: '2026-08-20T00:00:00.000',
  vulnerabilities,
});

export const kevFile = (entries: [string, string, string, string][]) => ({
  catalogVersion: '2026.08.21',
  dateReleased: '2026-08-21T10:00:00Z',
  vulnerabilities: entries.map(([cveID, vendorProject, product, dateAdded]) => ({
    cveID,
    vendorProject,
    product,
    dateAdded,
    dueDate: '2026-09-01',
  })),
});

import { SAMPLES } from '../fuzz/samples.js';
import { parse } from '../sources/parse.js';
import { bundle, hex, stix } from './fixtures.js';

/** Each listing as one line of what was read. */
async function read(name: string, content: unknown) {
  const { rows } = await parse(name, content);
  return rows.flatMap(({ skipped, row, tlp }) => {
    if (!row?.indicator_id) return skipped ?? [];
    const value = row.value ?? row.indicator_id.replace(/^\w+--/, '');
    const date = (row.seen_at ?? row.listed_at)?.slice(0, 10);
    return [value, row.details?.port, date, row.standing, row.confidence, tlp, row.labels].filter(Boolean).join(' ');
  });
}

const RANGE = 'an address range, not one address';
const PROSE = 'a line of text with no indicator';
const RULE = 'a rule that is not about one value';

it.each<[string, unknown, string[]]>([
  [
    "a SOC's tracker.csv",
    `Indicator tracker,,,,,,,
Ticket,Date Added,IOC Type,IOC Value,Malware Family,Confidence (%),TLP,Status
INC-1,13/08/2026 09:15,IP Address,"192.0.2[.]7, 192.0.2.8",InkDrop; Quill,90%,White,Blocked
INC-2,02/08/2026,Domain Name,a.example,N/A,High,AMBER,Closed - False Positive
INC-3,03/08/2026,Domain,b.example,Unknown,,,Expired
INC-4,04/08/2026,File Name,invoice.zip,,,,Open`,
    [
      '192.0.2.7 2026-08-13 90 clear malware:InkDrop,malware:Quill',
      '192.0.2.8 2026-08-13 90 clear malware:InkDrop,malware:Quill',
      'a.example 2026-08-02 benign 85 amber',
      'b.example 2026-08-03 withdrawn',
      'a kind of value that is not kept',
    ],
  ],
  [
    'unusual headings.csv',
    'IP or domain;Gesehen am;Sharing\na.example;13.08.2026;Amber\nb.example;02.08.2026;\n',
    ['a.example 2026-08-13 amber', 'b.example 2026-08-02'],
  ],
  [
    "a vendor's appendix.txt",
    `Indicator\tType\tDescription\n192.0.2[.]7\tIPv4\tC2\n\nFile name\tSHA256\tDescription\ninvoice.zip\t${hex('a')}\tLure\n`,
    ['192.0.2.7', hex('a')],
  ],
  [
    "a vendor's appendix.md",
    '# IOCs\n\n| Indicator | First seen |\n|---|---|\n| `a[.]example` | 2026-08-01 |\n| **b[.]example** | 2026-08-02 |\n',
    ['a.example 2026-08-01', 'b.example 2026-08-02'],
  ],
  [
    'connections.csv',
    'src_ip,dst_ip,dst_port\n198.51.100.5,192.0.2.7,443\n192.0.2.8,10.0.0.4,22\n198.51.100.5,,\n',
    ['192.0.2.7 443', '192.0.2.8', 'no value'],
  ],
  ['checksums.txt', `${hex('a')}  invoice.zip\n`, [hex('a')]],
  ['a resolver zone.txt', 'a.example CNAME .\nb.example CNAME rpz-passthru.\n', ['a.example', 'b.example context']],
  ['reported.csv', 'Reported By,Email,Domain,Expires\nJo,jo@corp.example,a.example,Never\n', ['a.example']],
  [
    'sections.csv',
    'IOC,Type\na.example,Domain\n# Known good\nb.example,Domain\nSecond wave,\nc.example,Domain\nDo not block,\nd.example,Domain\n',
    ['a.example', 'b.example context', PROSE, 'c.example', PROSE, 'd.example context'],
  ],
  ['scanners.csv', 'src_ip,count\n192.0.2.8,4\n', ['192.0.2.8']],
  ['a proxy log.csv', 'Source IP,Domain\n198.51.100.5,a.example\n', ['a.example']],
  ['detections.csv', `hostname,user,sha256\nlaptop.corp.example,jo,${hex('a')}\n`, [hex('a')]],
  [
    'firewall rules.csv',
    'Source,Destination,Action\nany,192.0.2.7,deny\nany,192.0.2.8,accept\n192.0.2.9,any,drop\n',
    ['192.0.2.7', '192.0.2.8 context', '192.0.2.9'],
  ],
  [
    'firewall rules.txt',
    `${SAMPLES['firewall.txt']}access-list 1 deny tcp any host 192.0.2.4 eq 22\naddress=/a.example/0.0.0.0\n192.0.2.5 allow\n`,
    ['192.0.2.1', '192.0.2.2 context', '192.0.2.3', RULE, 'a.example', '192.0.2.5 context'],
  ],
  [
    'filters.txt',
    `${SAMPLES['filters.txt']}a.example,b.example##.advert\n||c.example^$badfilter\n||d.example^$domain=e.example\n`,
    ['loader.example', 'ads.example', 'good.example context', RULE, RULE, RULE],
  ],
  [
    'ranges.txt',
    '192.0.2.0/24 ; SBL1\n192.0.2.9/32\n2001:db8::1/128\n192.0.2.20 - 192.0.2.29\n192.0.2.0 255.255.255.0\n192.0.2.0/255.255.255.0\n',
    [RANGE, '192.0.2.9', '2001:db8::1', RANGE, RANGE, RANGE],
  ],
  ['only ranges.txt', '192.0.2.0/24\n', [RANGE]],
  ['ipsum.txt', 'lists\tIP\n5\t192.0.2.1\n2\t192.0.2.2\n', ['192.0.2.1', '192.0.2.2 weak']],
  [
    "MISP's export.csv",
    SAMPLES['misp.csv'],
    ['192.0.2.1 8443 2026-08-20 clear', 'loader.example 2026-08-20 context clear'],
  ],
  [
    "OpenCTI's export.csv",
    `"entity_type";"pattern";"valid_from";"revoked";"objectMarking"\n"Indicator";"[ipv4-addr:value = '192.0.2.7']";"2026-08-01";"True";"TLP:AMBER"\n`,
    ['192.0.2.7 2026-08-01 withdrawn amber'],
  ],
  [
    "OpenCTI's export.json",
    bundle(
      stix('marking-definition', 1, { definition_type: 'TLP', name: 'TLP:AMBER+STRICT' }),
      stix('indicator', 1, {
        pattern: "[hostname:value = 'a.example']",
        confidence: 100,
        x_opencti_score: 20,
        object_marking_refs: [stix('marking-definition', 1).id],
      }),
    ),
    ['a.example 2026-08-20 20 amber+strict'],
  ],
])('reads %s', async (name, content, expected) => expect(await read(name, content)).toEqual(expected));

it('does not guess which of two columns of addresses is the threat', () =>
  expect(read('flows.csv', '198.51.100.5,192.0.2.7,443\n')).rejects.toThrow('two columns hold addresses'));

it.each(['Title,Link,Date', 'Title,URL,Published'])('does not take the reading list %s for threats', (header) =>
  expect(read('reading.csv', `${header}\nOn moths,https://blog.example/a,2026-08-13\n`)).rejects.toThrow('references'),
);

it("keeps the marking of a team's copy of an ATT&CK technique", async () => {
  const technique = stix('attack-pattern', 1, {
    name: 'Phishing',
    x_mitre_id: 'T9566',
    external_references: [{ source_name: 'mitre-attack', external_id: 'T9566' }],
    object_marking_refs: ['marking-definition--f88d31f6-486f-44da-b317-01333bde0b82'],
  });
  expect(await parse('copy.json', bundle(technique))).toMatchObject({ format: 'stix', rows: [{ tlp: 'amber' }] });
});

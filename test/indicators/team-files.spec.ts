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
const SIGNATURE = "a link or address in an e-mail's signature";
const OTHER_KIND = 'a kind of value that is not kept';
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
      OTHER_KIND,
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
  [
    'a pasted e-mail.txt',
    'From: Jo <jo@corp.example>\n>> 192.0.2.7\nSender: Pay <pay@a.example>\nThanks,\njo@corp.example\nb[.]example\nFrom: Al\nc.example\n',
    [PROSE, '192.0.2.7', 'pay@a.example', PROSE, SIGNATURE, 'b.example', PROSE, 'c.example'],
  ],
  [
    "a PDF's table.txt",
    '192.0.2[.]7 443 2024-03-02 2024-05-06 C2\n\uf0b7 a.example (13 March 2024)\no b.example 01/02/2024\nc.example # expires 2026-09-01\n',
    ['192.0.2.7 2024-05-06', 'a.example 2024-03-13', 'b.example 2024-01-02', 'c.example'],
  ],
  [
    'a log.txt',
    '2024-03-02 10:00:00 a.example\n2026-08-02 a.example\n',
    ['a.example 2024-03-02', 'a.example 2026-08-02'],
  ],
  [
    'verdicts in words.txt',
    'a.example   Domain   allowed\nb.example - FP\nc.example (victim)\nd.example (victim) # compromised\n',
    ['a.example context', 'b.example context', 'c.example context', 'd.example'],
  ],
  [
    'typed and decorated.txt',
    'ip 192.0.2.7\nC2 domain - a.example\n[b.example](http://b.example)\n="192.0.2.8"\n192.0.2.9:443/tcp\n',
    ['192.0.2.7', 'a.example', 'b.example', '192.0.2.8', '192.0.2.9 443'],
  ],
  [
    "a workstation's hosts",
    '10.0.0.5 intranet.corp.example\n127.0.0.2 a.example#ads\n',
    ["a name for one of the reader's own machines", 'a.example'],
  ],
  ['ip_whitelist.txt', '192.0.2.7\n# Partners\n192.0.2.8\n', ['192.0.2.7 context', '192.0.2.8 context']],
  [
    'a cell of two lines.csv',
    'Indikator;Gesehen;Bemerkung\r\n192.0.2.7;02.08.2026;\r\na.example;13.08.2026;"zwei\nZeilen"\r\n',
    ['192.0.2.7 2026-08-02', 'a.example 2026-08-13'],
  ],
  [
    'lists side by side.csv',
    'Domains,URLs\na.example,hxxp://b.example/x\nc.example,http://d.example/x\ne.example,\n',
    ['a.example', 'http://b.example/x', 'c.example', 'http://d.example/x', 'e.example'],
  ],
  [
    'rough dates.csv',
    'IOC,Date\na.example,TBD\nb.example,March 2024\nc.example,2024-03-02 to 2024-04-09\nd.example,soon\n',
    ['a.example', 'b.example 2024-03-01', 'c.example 2024-04-09', 'unreadable date'],
  ],
  [
    'confidence.csv',
    'IOC,Confidence\na.example,0.5\nb.example,1\nc.example,3/10\nd.example,Low confidence\n',
    ['a.example 50', 'b.example 100', 'c.example 30', 'd.example 15'],
  ],
  [
    "a tracker with a feed's headings.csv",
    'IOC Value,IOC Type,Threat Type,TLP\na.example,Domain,Phishing,Amber\n',
    ['a.example amber'],
  ],
  [
    'other things under their headings.txt',
    `Recipients:\njo@corp.example\nFile names:\ninvoice.zip\nsetup.exe\nDomains\npay.zip\n# JA3\n${hex('b', 32)}\nMD5: ${hex('c', 32)}\n`,
    [PROSE, OTHER_KIND, OTHER_KIND, PROSE, 'pay.zip', OTHER_KIND, hex('c', 32)],
  ],
  [
    'lookalikes.csv',
    'Legitimate domain,Lookalike\nbank.example,bamk.example\nshop.example,sh0p.example\n',
    ['bamk.example', 'sh0p.example'],
  ],
  [
    'merged cells.csv',
    'Type,Indicator\nFile name,invoice.zip\n,run.sh\nIP,192.0.2.7 (C2)\n,192.0.2.8 (victim)\n',
    [OTHER_KIND, OTHER_KIND, '192.0.2.7', 'not an address, domain, URL, hash or email'],
  ],
  [
    'one sample.csv',
    `File name,invoice.zip\nSHA256,${hex('a')}\nImphash,${hex('b', 32)}\n`,
    [OTHER_KIND, hex('a'), OTHER_KIND],
  ],
  [
    'a list below a signature.txt',
    'Thanks,\nJo\n\nJo Doe\ncorp.example\n\njo@corp.example\n\na.example\nb.example\nThanks!\nDomains\nc.example\n',
    [PROSE, PROSE, PROSE, SIGNATURE, SIGNATURE, 'a.example', 'b.example', PROSE, PROSE, 'c.example'],
  ],
  [
    'a list that gives its own name.txt',
    '# Filename: bad.txt\nmade-up.pl\nmade-up.app\n',
    ['made-up.pl', 'made-up.app'],
  ],
  [
    'file names with remarks.txt',
    'a.example\nFile names:\ninvoice.pdf.zip\nrun.sh (dropper)\nThe second wave used this\nmade-up.pl\n',
    ['a.example', OTHER_KIND, OTHER_KIND, PROSE, 'made-up.pl'],
  ],
  [
    'an advisory.txt',
    `Affected systems:\ncorp.example\nMalicious domains\na.example\nVICTIM PROFILING SERVERS\nb.example\nFile fingerprints:\n${hex('c', 32)}\n`,
    [PROSE, PROSE, 'a.example', 'b.example', hex('c', 32)],
  ],
  [
    'retractions.txt',
    'a.example removed\nb.example FP # reported by Jo\nc.example (removed)\nd.example\n',
    ['a.example context', 'b.example context', 'c.example context', 'd.example'],
  ],
  ["a resolver's log.txt", '10.0.0.5 a[.]example\n', ['10.0.0.5', 'a.example']],
  [
    'days before months.txt',
    '192.0.2.7 01/08/2026\n192.0.2.8 13/08/2026\n192.0.2.9 # active since 2024-01-01\n',
    ['192.0.2.7 2026-08-01', '192.0.2.8 2026-08-13', '192.0.2.9'],
  ],
  [
    'targets.csv',
    'Target,Status,Added\na.example,revoked,2024-01-01\nb.example,active,2024-01-02\n',
    ['a.example 2024-01-01 withdrawn', 'b.example 2024-01-02'],
  ],
  [
    'types left blank.csv',
    'type,value\nfilename,a.exe\n,a.example\n,192.0.2.7\n',
    [OTHER_KIND, 'a.example', '192.0.2.7'],
  ],
  [
    'references with titles.txt',
    'a.example\nReferences:\nPhishing guidance from the agency\nhttps://agency.example/a\n# URLs worth reading\nhttps://blog.example/b\nDomains\nb.example\n',
    ['a.example', PROSE, PROSE, PROSE, PROSE, 'b.example'],
  ],
  [
    'victims by type.txt',
    'Victims\nhr.corp.example\nIP addresses\n192.0.2.9\nDomains belonging to the victim\nvpn.corp.example\nC2 (primary)\na.example\n',
    [PROSE, PROSE, PROSE, PROSE, PROSE, PROSE, 'a.example'],
  ],
  [
    'a column of our own.csv',
    'legitimate_domain\ncorp.example\nMalicious domains\na.example\n',
    [PROSE, PROSE, 'a.example'],
  ],
  [
    'a signature with a home page.txt',
    'a.example\n\nRegards,\nJo Doe\n\nhttps://corp.example\njo@corp.example\n',
    ['a.example', PROSE, PROSE, SIGNATURE, SIGNATURE],
  ],
  [
    'dates among other words.txt',
    `a.example 2020-01-05 (validated by Jo)
b.example  sinkholed since 2020-01-05
register-now.example 2020-01-05
c.example 2020-01-05 # expires 2026-12-01
d.example # registered on 2020-01-05
e.example 2020-01-05 - present`,
    [
      'a.example 2020-01-05',
      'b.example 2020-01-05',
      'register-now.example 2020-01-05',
      'c.example 2020-01-05',
      'd.example',
      'e.example',
    ],
  ],
  [
    'file names between remarks.txt',
    'a.example\nFile names\nDropped by the loader\nupdate.sh\nC2 (primary)\nmade-up.pl\n',
    ['a.example', PROSE, PROSE, OTHER_KIND, PROSE, 'made-up.pl'],
  ],
  [
    'a source in the middle.txt',
    'Source:\nIOCs (mirror)\nhttps://blog.example/a\n\nIPs to block\n192.0.2.7\nhxxp://a[.]example/x\nhttps://blog.example/b\n\n**URLs**\nhttp://b.example/y\n',
    [PROSE, PROSE, PROSE, '192.0.2.7', 'http://a.example/x', PROSE, PROSE, 'http://b.example/y'],
  ],
  [
    'a case.txt',
    'Victim\nAcme Corp\n\na.example\nAffected hosts:\n\nDomains\nws1.corp.example\n\nIP addresses\n192.0.2.7\n',
    [PROSE, 'a.example', PROSE, PROSE, PROSE, '192.0.2.7'],
  ],
  [
    'titles that mention files.txt',
    `JA3:\nC2 traffic (TLS 1.2)\n${hex('b', 32)}\nFile hashes\n${hex('c', 32)}\nFile names:\nPhishing email.eml\nmain.cc\nDropper domains\nmade-up.pl\n# See https://scan.example/#filename%3Aa.js\nmade-up.app\n`,
    [PROSE, OTHER_KIND, PROSE, hex('c', 32), PROSE, OTHER_KIND, PROSE, 'made-up.pl', 'made-up.app'],
  ],
  [
    'sites below a sign-off.txt',
    'Thanks,\nJo\n\nhttps://corp.example/\nhttps://a.example/\nb.example\n',
    [PROSE, PROSE, SIGNATURE, 'https://a.example/', 'b.example'],
  ],
  [
    'dates that are no sightings.txt',
    `a.example # cert valid 2026-06-01 to 2027-06-01
b.example # seen 2024-01-05 next-review 2026-12-01
c.example # re-registered via a reseller on 2019-03-01
d.example # seen 2024-01-05, present in proxy logs
e.example 2019-03-01 (registration)
f.example # active until 2024-01-05`,
    ['a.example', 'b.example 2024-01-05', 'c.example', 'd.example 2024-01-05', 'e.example', 'f.example 2024-01-05'],
  ],
  [
    'reported mails.csv',
    'Date,Original URL,Notes\n2026-08-20,http://a.example/a,phish\n2026-08-21,http://b.example/b,phish\n',
    ['http://a.example/a 2026-08-20', 'http://b.example/b 2026-08-21'],
  ],
  [
    'a title that opens the references.txt',
    'a.example\nReferences:\nIOCs (mirror)\nhttps://blog.example/a\nhttps://blog.example/b\n',
    ['a.example', PROSE, PROSE, PROSE],
  ],
  ['lookalikes.txt', 'Legitimate domain\ncorp.example\nLookalikes\nc0rp.example\n', [PROSE, PROSE, 'c0rp.example']],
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

it('reads points far below a run of shares', async () => {
  const rows = await read('a.csv', `ioc,confidence\n${'a.example,0.5\n'.repeat(200)}b.example,85\n`);
  expect(rows.at(-1)).toBe('b.example 85');
});

it('does not read the links of an encoded e-mail', () =>
  expect(
    read('a.eml', 'Subject: Bad\nContent-Transfer-Encoding: quoted-printable\n\nhxxp://a[.]example/?id=3D7\n'),
  ).rejects.toThrow('save it as text'));

it('does not guess which of two columns of addresses is the threat', () =>
  expect(read('flows.csv', '198.51.100.5,192.0.2.7,443\n')).rejects.toThrow('two columns hold addresses'));

it.each([
  'legitimate_domain,owner\ncorp.example,Retail\npay.example,Cards\n',
  'Official site,Unit\nhttps://corp.example/,Retail\nhttps://pay.example/,Cards\n',
  'victim_ip,first_seen\n192.0.2.7,2026-08-13\n192.0.2.8,2026-08-14\n',
])('does not take bystanders for threats: %j', (content) =>
  expect(read('table.csv', content)).rejects.toThrow('may be no threats'),
);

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

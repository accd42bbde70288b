import { bundle, hex, mispEvent, stix, stixId, threatFox, warningList } from '../indicators/fixtures.js';
import { attackBundle, galaxyCluster, kevCatalogue, WORLD_OBJECTS } from '../support/graph-files.js';

const affected = {
  vendor: 'Examplesoft',
  product: 'Gateway',
  defaultStatus: 'unaffected',
  cpes: ['cpe:2.3:a:examplesoft:gateway:*:*:*:*:*:*:*:*'],
  versions: [
    {
      version: '1.0',
      lessThan: '1.4.2',
      status: 'affected',
      versionType: 'semver',
      changes: [{ at: '1.2.9', status: 'unaffected' }],
    },
  ],
};
const cvss = { version: '3.1', baseScore: 9.8, vectorString: 'CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H' };
const ssvc = { timestamp: '2026-08-14T00:00:00Z', options: [{ Exploitation: 'active' }, { Automatable: 'yes' }] };
const descriptions = [{ lang: 'en', value: 'A flaw in Gateway lets anyone in.' }];
const prose = 'Teal Otter used InkDrop against energy firms in Norway, by way of CVE-2026-10001 and loader[.]example.';

/** A small file of every format, by its name. Anything but text is JSON. */
export const SAMPLES: Record<string, unknown> = {
  'list.txt': `# Our block list\n# Updated: 2026-08-13\n192.0.2.1\nloader[.]example # first stage\nhxxps://files.example/a.exe\n${hex('a')}\n2001:db8::7\n`,
  'hosts.txt': '# Updated: 2026-08-13\n127.0.0.1 localhost\n0.0.0.0 loader.example\n0.0.0.0 ads.example\n',
  'filters.txt': '[Adblock Plus 2.0]\n! Title: Ours\n||loader.example^\n||ads.example^$all\n@@||good.example^\n',
  'firewall.txt': '-A INPUT -s 192.0.2.1/32 -j DROP\n-A INPUT -s 192.0.2.2 -j ACCEPT\ndeny 192.0.2.3;\n',
  'tracker.csv': `indicator,type,first_seen,last_seen,confidence,malware,tags,tlp,to_ids,port,description
192.0.2.1,ip,2026-08-02 10:00:00,2026-08-13 11:30:00,90,InkDrop,"c2,loader",clear,true,443,"Beacon, hourly"
loader.example,domain,2026-08-03 09:00:00,2026-08-14 08:00:00,75,,phishing,clear,false,,Café login page
${hex('a')},sha256,2026-08-15 07:00:00,2026-08-16 07:00:00,60,InkDrop,,amber,true,,Dropper
`,
  'headless.csv':
    '2026-08-13,analyst,domain,loader.example,#phishing,https://blog.example/a\n2026-08-02,analyst,ip,192.0.2.1,#c2,https://blog.example/b\n2026-08-15,analyst,domain,ads.example,#c2,https://blog.example/c\n',
  'flows.csv': 'date,src_ip,dst_ip,dst_port\n2026-08-13,198.51.100.5,192.0.2.1,443\n2026-08-02,10.0.0.5,192.0.2.2,80\n',
  'ipsum.txt':
    '# IPsum Threat Intelligence Feed\n# Last update: Sat, 22 Aug 2026 03:00:29 +0200\n192.0.2.1\t5\n192.0.2.2\t2\n',
  'inkdrop.txt': '# Copyright (c) Maltrail developers\n\n# Reference: https://blog.example/a\n\nloader.example:8080\n',
  'threatfox.json': threatFox({
    1: { ioc_value: '192.0.2.1:443', ioc_type: 'ip:port', tags: 'c2,loader', malware_printable: 'InkDrop' },
  }),
  'threatfox.csv': `"first_seen_utc","ioc_id","ioc_value","ioc_type","threat_type","malware_printable","confidence_level"
"2026-08-20 10:00:00","7","loader.example","domain","botnet_cc","InkDrop","90"
"2026-08-02 11:00:00","8","192.0.2.1:443","ip:port","botnet_cc","InkDrop","50"
`,
  'urlhaus.csv': `id,dateadded,url,url_status,last_online,threat,tags,urlhaus_link,reporter
1,2026-08-20 05:00:00,http://files.example/a,online,2026-08-21 05:00:00,malware_download,"elf,mips",https://blog.example/1,jo
2,2026-08-02 05:00:00,http://192.0.2.1:81/b,offline,,malware_download,elf,https://blog.example/2,jo
`,
  'bazaar.csv': `first_seen_utc,sha256_hash,md5_hash,reporter,file_name,signature
2026-08-13 01:00:00,${hex('a')},${hex('b', 32)},jo,a.exe,InkDrop
2026-08-02 01:00:00,${hex('c')},${hex('d', 32)},jo,b.exe,n/a
`,
  'feodo.csv':
    'first_seen_utc,dst_ip,dst_port,c2_status,last_online,malware\n2026-08-01 09:00:00,192.0.2.1,80,online,2026-08-21,InkDrop\n2026-08-14 09:00:00,192.0.2.2,443,offline,2026-08-15,InkDrop\n',
  'misp.json': mispEvent(
    1,
    [
      { type: 'domain|ip', value: 'loader.example|192.0.2.1', timestamp: '1787200000', comment: 'First stage' },
      { type: 'link', value: 'https://blog.example/a', to_ids: false, Sighting: [{ date_sighting: '1787200000' }] },
    ],
    {
      timestamp: '1787200000',
      Tag: [{ name: 'tlp:clear' }, { name: 'misp-galaxy:threat-actor="Teal Otter"' }],
      Object: [{ name: 'file', Attribute: [{ type: 'sha256', value: hex('a'), first_seen: '2026-08-13T00:00:00Z' }] }],
    },
  ),
  'misp.csv': `uuid,event_id,category,type,value,comment,to_ids,date,event_info,event_date,event_tag
a1,12,Network activity,ip-dst|port,192.0.2.1|8443,Beacon,1,1787200000,A loader,2026-08-13,"tlp:clear,phishing"
a2,12,Network activity,domain,loader.example,,0,1787200000,A loader,2026-08-13,"tlp:clear,phishing"
`,
  'stix.json': bundle(
    stix('identity', 1, { name: 'Harbour CERT', sectors: ['energy'] }),
    stix('marking-definition', 1, { definition: { statement: 'Ours' } }),
    stix('indicator', 1, {
      pattern: "[domain-name:value = 'loader.example' OR ipv4-addr:value = '192.0.2.1']",
      valid_from: '2026-08-13T00:00:00Z',
      valid_until: '2026-12-13T00:00:00Z',
      confidence: 80,
      labels: ['loader'],
      created_by_ref: stixId('identity', 1),
      object_marking_refs: [stixId('marking-definition', 1)],
    }),
    stix('malware', 1, { name: 'InkDrop', aliases: ['Inky'], first_seen: '2026-01-13T00:00:00Z' }),
    stix('intrusion-set', 1, { name: 'Teal Otter', description: prose }),
    stix('vulnerability', 1, { name: 'CVE-2026-10001' }),
    ...[
      ['indicator', 'indicates', 'malware'],
      ['intrusion-set', 'uses', 'malware'],
      ['intrusion-set', 'targets', 'identity'],
      ['malware', 'exploits', 'vulnerability'],
    ].map(([from, relationship_type, to], at) =>
      stix('relationship', at, { source_ref: stixId(from, 1), relationship_type, target_ref: stixId(to, 1) }),
    ),
    stix('sighting', 1, { sighting_of_ref: stixId('indicator', 1), last_seen: '2026-08-19T00:00:00Z' }),
    stix('report', 1, { name: 'On otters', object_refs: [stixId('indicator', 1), stixId('malware', 1)] }),
  ),
  'ranges.json': warningList('Our cloud', 'cidr', ['198.51.100.0/24', '2001:db8:1::/48']),
  'patterns.json': warningList('Our mailboxes', 'regex', ['/^abuse@.*$/i']),
  'attack.json': attackBundle(WORLD_OBJECTS),
  'galaxy.json': galaxyCluster('threat-actor', {
    'Teal Otter': { synonyms: ['Otter Group', 'G9002'], country: 'NO', 'cfr-target-category': ['Government'] },
  }),
  'kev.json': kevCatalogue(['CVE-2026-10001']),
  'kev.csv': `cveID,vendorProject,product,vulnerabilityName,dateAdded,shortDescription,dueDate,knownRansomwareCampaignUse,cwes
CVE-2026-10001,Examplesoft,Gateway,Gateway flaw,2026-08-02,"Lets anyone in, at once",2026-08-23,Known,"CWE-20, CWE-77"
CVE-2026-10002,Examplesoft,Router,Router flaw,2026-08-14,Runs code,2026-09-04,Unknown,
`,
  'epss.csv': 'cve,epss,percentile\nCVE-2026-10001,0.94321,0.99912\nCVE-2026-10002,0.00042,0.051\n',
  'cve.json': {
    dataType: 'CVE_RECORD',
    cveMetadata: { cveId: 'CVE-2026-10001', state: 'PUBLISHED', dateUpdated: '2026-08-14T00:00:00Z' },
    containers: {
      cna: { title: 'Gateway flaw', descriptions, affected: [affected], metrics: [{ cvssV3_1: cvss }] },
      adp: [{ metrics: [{ other: { type: 'ssvc', content: ssvc } }] }],
    },
  },
  'nvd.json': {
    format: 'NVD_CVE',
    timestamp: '2026-08-17T00:00:00.000',
    vulnerabilities: [
      {
        cve: {
          id: 'CVE-2026-10001',
          published: '2026-08-13T00:00:00.000',
          lastModified: '2026-08-14T00:00:00.000',
          descriptions,
          metrics: { cvssMetricV31: [{ type: 'Primary', cvssData: cvss }] },
          configurations: [
            { nodes: [{ cpeMatch: [{ vulnerable: true, criteria: affected.cpes[0], versionEndExcluding: '1.4.2' }] }] },
          ],
        },
      },
    ],
  },
  'ctid.json': {
    metadata: { mapping_framework: 'kev', technology_domain: 'enterprise', creation_date: '07/08/2026' },
    mapping_objects: [{ capability_id: 'CVE-2026-10001', attack_object_id: 'T9059', mapping_type: 'primary_impact' }],
  },
  'rule.yml': `title: InkDrop starts
id: 00000000-0000-4000-8000-000000000001
status: test
date: 2026-08-13
tags:
  - attack.t9059
  - cve.2026-10001
logsource:
  product: windows
  category: process_creation
detection:
  selection:
    Image|endswith: ink.exe
  condition: selection
level: high
`,
  'report.txt': `On otters\nDate: 13 August 2026\n\n${prose}\n`,
  'report.md': `---\ntitle: On otters\ndate: 2026-08-13\n---\n\n## What happened\n\n${prose}\n`,
  'report.html': `<!doctype html>\n<html><head><title>On otters</title><meta name="date" content="2026-08-13"></head>\n<body><h1>On otters</h1><p>${prose}</p></body></html>\n`,
  'feed.xml': `<?xml version="1.0" encoding="UTF-8"?>\n<rss version="2.0"><channel><title>Harbour</title><link>https://blog.example/</link>\n<item><title>On otters</title><link>https://blog.example/a</link><pubDate>Thu, 13 Aug 2026 10:00:00 GMT</pubDate><description>${prose}</description></item></channel></rss>\n`,
  'aptnotes.csv':
    'Filename,Title,Source,Link,Date,Year\notters,"Otters, again",Harbour,https://blog.example/a,2026-08-13,2026\nmoths,On moths,Acme,https://blog.example/b,2025-03-04,2025\n',
  'secai.csv':
    'Date,Filename,Title,Download Url\n2026-08-13,On_otters,,https://blog.example/a\n2025-03-04,moths,On moths,https://blog.example/b\n',
};

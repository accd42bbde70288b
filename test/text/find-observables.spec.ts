import fc from 'fast-check';
import { findCves, findObservables } from '../../src/domain/index.js';

const namesIn = (text: string) => findObservables(text).map(({ entity }) => entity.name);
const MD5 = '0123456789abcdef0123456789abcdef';

it.each([
  ['beacons to bad[.]example[.]com, then 192.0.2[.]7.', ['bad.example.com', '192.0.2.7']],
  [
    'BAD(.)EXAMPLE{.}NET and bad [.] example [.] org and bad[dot]example',
    ['bad.example.net', 'bad.example.org', 'bad.example'],
  ],
  ['zorblat dot com, in the dot com years', ['zorblat.com']],
  ['hXXps[://]a[.]example/x[.]php?id=1.', ['https://a.example/x.php?id=1']],
  ['hxxp[:]//192.0.2[.]1:8080/a and fxp://a.example/b', ['http://192.0.2.1:8080/a', 'ftp://a.example/b']],
  ['{"url":"https:\\/\\/a.example\\/b"}', ['https://a.example/b']],
  [
    '(see https://a.example/wiki/A_(b)), or <https://a.example/c>',
    ['https://a.example/wiki/A_(b)', 'https://a.example/c'],
  ],
  ['[https://a.example/x](https://b.example/y)', ['https://a.example/x', 'https://b.example/y']],
  ['http://a.example/1,http://b.example/2', ['http://a.example/1', 'http://b.example/2']],
  ['https://user:pw@a.example/x', ['https://user:pw@a.example/x']],
  ['go to a-b.example/login now', ['http://a-b.example/login']],
  ['访问a-b.example。然后http://a.example/x，结束', ['a-b.example', 'http://a.example/x']],
  ['It called a-b.com.Then it stopped.It left', ['a-b.com']],
  ['Jo.Doe[at]mail[.]example wrote to <x+y@a.example>.', ['jo.doe@mail.example', 'x+y@a.example']],
  ['src=192.0.2.1:443 dst=198.51.100.2/8080 net 192.0.2.0/24', ['192.0.2.1', '198.51.100.2']],
  ['192.0.2.1-192.0.2.9 and 198.51.100.7.443 >', ['192.0.2.1', '192.0.2.9', '198.51.100.7']],
  ['curl 1.2.3.4, exchange 10.1.2.3; 5.6.7.8 was blocked', ['1.2.3.4', '10.1.2.3', '5.6.7.8']],
  ['Host 10.1.2.3 asked Google 8.8.8.8', ['10.1.2.3', '8.8.8.8']],
  ['[2001:db8::1]:443, 2001[:]db8[:][:]2 and 2001:DB8:0:0:0:0:0:3.', ['2001:db8::1', '2001:db8::2', '2001:db8::3']],
  [`md5:${MD5.toUpperCase()} saved as ${MD5}.exe`, [MD5, MD5]],
  ['the domain update.zip, *.wild.example and \\\\share.example\\c$', ['update.zip', 'wild.example', 'share.example']],
])('finds the values in: %s', (text, names) => expect(namesIn(text)).toEqual(names));

it.each([
  'run setup.exe, notes.md, tool.py, a.zip, libc.so and /opt/run.pl',
  'System.IO, System.Net.WebClient, ASP.NET, WScript.Shell, java.io and com.vendor.app',
  'process.name, user.id, event.data and console.info("x")',
  'version 1.2.3.4, v5.6.7.8, Edge/120.0.0.1, Version=4.0.0.1 and OID 1.3.6.1.4.1',
  'Fixed in Gateway 9.1.18.3 and 9.1.17.2',
  'Nginx 1.25.3.1 bundles zlib 1.2.11.1. We run 4.2.1.3, and 4.2.1.5 was released',
  '999.1.1.1 at 12:45:09 from 00:1a:2b:3c:4d:5e in std::map',
  `id ${MD5}abcd, 0x${MD5}01234567 and commit ${MD5}01234567`,
  'e.g. the U.S. said i.e. nothing',
  'PAN-OS 10.2.9.1 has app.js, lib.rs and command.com',
  'String resolver: strings.py and hash_table.cc',
])('finds none in: %s', (text) => expect(namesIn(text)).toEqual([]));

it('finds CVE ids with any dash', () => {
  const found = findCves('cve-2024-3400, CVE–2023–4966, CVE_2021_44228, not XCVE-2020-1234');
  expect(found.map(({ entity }) => entity.name)).toEqual(['CVE-2024-3400', 'CVE-2023-4966', 'CVE-2021-44228']);
});

it('gives spans in order, apart and within any text', () => {
  const pieces = [
    'a',
    'com',
    '.',
    '[.]',
    ':',
    '/',
    '@',
    'http://',
    '1',
    '192.0.2.1',
    ' ',
    '(',
    ')',
    '::',
    '😀',
    '\\',
    '-',
  ];
  fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 40 }), (parts) => {
      const text = parts.join('');
      let reached = 0;
      for (const { start, end } of findObservables(text)) {
        expect(start >= reached && end > start && end <= text.length).toBe(true);
        reached = end;
      }
    }),
    { seed: 5, numRuns: 500 },
  );
});

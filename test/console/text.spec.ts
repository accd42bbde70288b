import { defangName, defangText, refang } from '../../src/domain/index.js';
import { stepTree } from '../../web/src/pages/step-tree.js';
import { safeLink } from '../../web/src/text/safe-link.js';

it.each([
  ['ip', '192.0.2.1', '192.0.2[.]1'],
  ['ip', '2001:db8::7', '2001:db8:[:]7'],
  ['domain', 'cdn.bad.example', 'cdn[.]bad[.]example'],
  ['url', 'https://bad.example:8443/a/b.php?c=1', 'hxxps://bad[.]example:8443/a/b.php?c=1'],
  ['url', 'http://192.0.2.1/?to=http://next.example/', 'hxxp://192.0.2[.]1/?to=hxxp://next[.]example/'],
  ['email', 'first.last@bad.example', 'first.last[@]bad[.]example'],
  ['ioc', '*.corp.example', '*[.]corp[.]example'],
  ['ioc', '198.51.100.0/24', '198.51.100[.]0/24'],
  ['hash', '3:abc:def', '3:abc:def'],
  ['malware', 'Loader.NET', 'Loader.NET'],
])('shows the %s %s as %s', (type, name, shown) => {
  expect(defangName(type, name)).toBe(shown);
});

it.each(['192.0.2.1', '2001:db8::7', 'a.bad.example', 'https://bad.example/x.php', 'a@bad.example'])(
  'shows %s so that it can be pasted back',
  (value) => expect(refang(defangName('ioc', value))).toBe(value),
);

it.each([
  ['Block 192.0.2.1:443 and bad.example.', 'Block 192.0.2[.]1:443 and bad[.]example.'],
  ['From HTTP://WWW.EXAMPLE.COM/a and bob@example.org', 'From hxxp://WWW[.]EXAMPLE[.]COM/a and bob@example[.]org'],
  ['Who reached 2001:db8::7 at 12:45:10? std::vector did.', 'Who reached 2001:db8:[:]7 at 12:45:10? std::vector did.'],
  ['Already hxxp://bad[.]example', 'Already hxxp://bad[.]example'],
  [
    'T1059.001 runs cmd.exe, e.g. in 11.1.2, as a .zip file...',
    'T1059.001 runs cmd.exe, e.g. in 11.1.2, as a .zip file...',
  ],
])('defangs the prose %s', (prose, shown) => {
  expect(defangText(prose)).toBe(shown);
});

it.each([
  ['https://labs.example/report', true],
  ['https://bad.example/payload', false],
  ['https://www.bad.example/', false],
  ['http://192.0.2.1/', false],
  ['javascript:void(0)', false],
  ['/console', false],
])('links the source page %s: %s', (url, linked) => {
  expect(safeLink(url, ['bad.example', '192.0.2.1']) !== undefined).toBe(linked);
});

it('keeps every step of a run whose ids repeat, loop or lead nowhere', () => {
  const links = [
    ['a', 'b'],
    ['b', 'a'],
    ['b', 'b'],
    ['c', 'missing'],
    ['d', null],
  ] as const;
  const outline = (branches: any[]): string =>
    branches.map(({ step, children }) => `${step.step_id}(${outline(children)})`).join('');
  expect(outline(stepTree(links.map(([step_id, parent_step_id]) => ({ step_id, parent_step_id }))))).toBe(
    'a(b(b()))c()d()',
  );
});

import fc from 'fast-check';
import {
  isLocalAddress,
  observableFromId,
  parentDomains,
  readAddressRange,
  readObservable,
  registeredDomain,
} from '../../src/domain/index.js';

const MD5 = '0123456789abcdef0123456789abcdef';
const seeded = { seed: 7, numRuns: 500 };

describe('reading an observable', () => {
  it.each([
    ['192.0.2[.]1', 'ip', '192.0.2.1'],
    ['192.000.002.010', 'ip', '192.0.2.10'],
    ['192.0.2.1:8443', 'ip', '192.0.2.1'],
    ['192.0.2.1/32', 'ip', '192.0.2.1'],
    ['2001:0DB8:0:0:0:0:0:0007', 'ip', '2001:db8::7'],
    ['[2001:db8::7]:443', 'ip', '2001:db8::7'],
    ['2001[:]db8[:][:]7', 'ip', '2001:db8::7'],
    ['::ffff:192.0.2.1', 'ip', '192.0.2.1'],
    [' Login(.)Example{.}COM. ', 'domain', 'login.example.com'],
    ['bad [dot] example [.] org', 'domain', 'bad.example.org'],
    ['bad dot example', 'domain', 'bad.example'],
    ['bad[.example.]com', 'domain', 'bad.example.com'],
    ['bad\u200b.example', 'domain', 'bad.example'],
    ['bücher.example', 'domain', 'xn--bcher-kva.example'],
    ['hxxp-tools.example', 'domain', 'hxxp-tools.example'],
    ['_dmarc.example.co.za', 'domain', '_dmarc.example.co.za'],
    ['"bad.example"', 'domain', 'bad.example'],
    ['hXXps[://]Bad[.]Example:443/Drop/A.bin#top', 'url', 'https://bad.example/Drop/A.bin'],
    ['hxxp[:]//bad.example./hxxp/a?B=1', 'url', 'http://bad.example/hxxp/a?B=1'],
    ['bad.example:8080/gate.php', 'url', 'http://bad.example:8080/gate.php'],
    ['HTTP://BAD.EXAMPLE', 'url', 'http://bad.example/'],
    ['http://3221225985/a', 'url', 'http://192.0.2.1/a'],
    ['http://bad.example/my file.exe', 'url', 'http://bad.example/my%20file.exe'],
    ['<https://bad.example/a>', 'url', 'https://bad.example/a'],
    ['fxp://bad.example/a', 'url', 'ftp://bad.example/a'],
    [
      'https://eur01.safelinks.protection.outlook.com/?url=https%3A%2F%2Fbad.example%2FA%3Fb%3D1&data=05',
      'url',
      'https://bad.example/A?b=1',
    ],
    [
      'https://urldefense.proofpoint.com/v2/url?u=https-3A__bad.example_a-2Db-3Fc-3D1&d=Dw',
      'url',
      'https://bad.example/a-b?c=1',
    ],
    [
      'https://urldefense.com/v3/__https://bad.example/a?q=b*c**Ad__;Kysr!!x!y$',
      'url',
      'https://bad.example/a?q=b+c++d',
    ],
    [
      'https://safelinks.protection.outlook.com.bad.example/?url=https://example.com',
      'url',
      'https://safelinks.protection.outlook.com.bad.example/?url=https://example.com',
    ],
    [MD5.toUpperCase(), 'hash', MD5],
    ['96:AbCdEf+/gh:AbCd', 'hash', '96:AbCdEf+/gh:AbCd'],
    ['Billing[at]Example[.]org', 'email', 'billing@example.org'],
    ['"Accounts, Payable" <pay@bad.example>', 'email', 'pay@bad.example'],
    ['mailto:pay@bad.example', 'email', 'pay@bad.example'],
  ])('%s is the %s %s', (text, type, name) => {
    const observable = readObservable(text);
    expect(observable).toMatchObject({ type, name });
    expect(readObservable(name)?.id).toBe(observable?.id);
  });

  it.each([
    '',
    'Cozy Bear',
    'T1059.001',
    'setup.exe',
    '11.1.2',
    '192.0.2.256',
    '192.0.2.0/24',
    '192.0.2.1:70000',
    '12:30:45',
    MD5.slice(1),
    'a..example',
    'http://',
    'is bad.example listed',
    'http://bad.example/a is it listed?',
    'http://bad.example/a and other.example',
    'javascript://bad.example/a',
  ])('%j is none', (text) => {
    expect(readObservable(text)).toBeUndefined();
  });

  it('keeps the port, the kind of hash and the host beside the identity', () => {
    expect(readObservable('192.0.2.1:443')).toEqual({ id: 'ip--192.0.2.1', type: 'ip', name: '192.0.2.1', port: 443 });
    expect(readObservable(MD5)).toMatchObject({ id: `hash--${MD5}`, hashKind: 'md5' });
    expect(readObservable('https://example.com@bad.example/')?.host).toBe('bad.example');
    expect(readObservable('http://[2001:db8::7]/a')?.host).toBe('2001:db8::7');
  });

  it('reads the value back from an id that carries it', () => {
    expect(observableFromId('ip--2001:DB8::7')?.id).toBe('ip--2001:db8::7');
    expect(observableFromId('domain--xn--bcher-kva.example')?.name).toBe('xn--bcher-kva.example');
    expect(observableFromId(`url--${MD5}`)).toBeUndefined();
    expect(observableFromId('ip--bad.example')).toBeUndefined();
  });

  const domain = fc.domain().map((name) => `${name.slice(-100).replace(/^[.-]+/, '')}.example`);
  const value = fc.oneof(
    fc.ipV4(),
    fc.ipV6(),
    domain,
    domain.map((name) => `user@${name}`),
    fc.tuple(domain, fc.webPath()).map(([name, path]) => `https://${name}${path}`),
  );

  it('gives the same id however a value is defanged', () => {
    const dot = fc.constantFrom('[.]', '(.)', '{.}', '[dot]', ' [.] ', '\\.', '[[.]]');
    fc.assert(
      fc.property(value, dot, fc.constantFrom('hxxps://', 'hXXps[://]', 'https[:]//'), (plain, mark, scheme) => {
        const defanged = plain
          .replace(/(?<=\w)\.(?=\w)/g, mark)
          .replace('https://', scheme)
          .replace('user@', 'user[@]');
        expect(readObservable(plain)).toBeDefined();
        expect(readObservable(defanged)?.id).toBe(readObservable(plain)?.id);
      }),
      seeded,
    );
  });

  it('reads its own spelling back unchanged, and never throws', () => {
    const noisy = fc.tuple(value, fc.string({ maxLength: 6 })).map((pieces) => pieces.join(''));
    fc.assert(
      fc.property(fc.oneof(value, noisy, fc.string({ unit: 'binary' })), (text) => {
        const first = readObservable(text);
        if (first) expect(readObservable(first.name)?.id).toBe(first.id);
      }),
      seeded,
    );
  });
});

describe('hosts and addresses', () => {
  it('finds who controls a domain', () => {
    expect(registeredDomain('a.b.example.co.uk')).toBe('example.co.uk');
    expect(registeredDomain('a.tenant.github.io')).toBe('tenant.github.io');
    expect(parentDomains('a.b.example.com')).toEqual(['b.example.com', 'example.com']);
  });

  it.each([
    ['10.1.2.3', true],
    ['172.31.255.255', true],
    ['172.32.0.0', false],
    ['::1', true],
    ['192.0.2.1', false],
    ['2001:db8::7', false],
  ])('%s is local: %s', (address, local) => {
    expect(isLocalAddress(address)).toBe(local);
  });

  it('reads ranges', () => {
    const range = readAddressRange('192.0.2.77/24');
    expect(range).toEqual({ first: readAddressRange('192.0.2.0')?.first, last: readAddressRange('192.0.2.255')?.last });
    expect(readAddressRange('192.0.2.0/33')).toBeUndefined();
  });
});

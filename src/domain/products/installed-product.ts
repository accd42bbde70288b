import { PackageURL } from 'packageurl-js';
import { applicable, readCpe, versionOfCpe } from './cpe.js';
import { plainWords } from './names/product-name.js';
import { EDITIONS } from './names/vocabulary.js';
import type { VersionScheme } from './versions/order.js';
import { isDistributionBuild } from './versions/package-builds.js';

export type ProductEntry = string | ProductFields;

interface ProductFields {
  vendor?: string;
  product?: string;
  version?: string;
  cpe?: string;
  purl?: string;
}

/** What an inventory calls a product, apart from its version. */
export interface WrittenName {
  readonly name: string;
  readonly vendor?: string;
  /** Other spellings, such as the upstream name of a distribution's package. */
  readonly alternatives?: readonly string[];
  /** The project that a package is one part of. */
  readonly project?: string;
  readonly editions?: readonly string[];
  /** As NVD names it: `node.js`, `python`, `macos`. */
  readonly target?: string;
  /** Of a programming language. */
  readonly isPackage?: boolean;
  /** A distribution's package. */
  readonly isDistributed?: boolean;
}

export interface InstalledProduct {
  readonly written: WrittenName;
  readonly version?: string;
  /** The version is no dotted number, so it may as well name a release: `2019 CU14`, `10 22H2`. */
  readonly mayBeRelease?: boolean;
  /** A machine wrote the version, so it is whole. */
  readonly isExact?: boolean;
  readonly isDistributionBuild?: boolean;
  readonly scheme?: VersionScheme;
}

const DISTRIBUTIONS = new Set(['deb', 'rpm', 'apk', 'alpm']);
const ECOSYSTEMS = new Map<string, readonly [string, VersionScheme?]>([
  ['npm', ['node.js', 'semver']],
  ['pypi', ['python', 'pep440']],
  ['cargo', ['rust', 'semver']],
  ['golang', ['go', 'semver']],
  ['gem', ['ruby']],
  ['composer', ['php']],
  ['cpan', ['perl']],
  ['maven', ['java']],
]);
const DOTTED_VERSION =
  /(?:[\s/@_:=(,-]+|(?<=[a-z]{3})(?=v\d)|(?<=^go))(?:(?:version|ver|build)[\s.:]*)?((?:\d+:)?[vr]?\d+\.[\dx*].*)$/is;
const PLAIN_VERSION =
  /[\s@=]+(?:(?:version|ver|build)[\s.:]*)?((?!365\b)(?:[vr]?\d+(?:u\d+|su\d+[a-z]?|h[12]|esr|[cgi]|p\d+)?(?:[\s.-].*)?|latest|current|unknown|n\/a))$/is;
const AFTERTHOUGHT =
  /\.(?:jar|war|min\.js|js|tar\.gz|tgz|zip|x86_64|noarch)$|\((?:[a-z][a-z ]+(?:32|64)?|\d\d-bit|x64|x86)\)|\b(?:x64|x86|\d\d-bit|(?:enterprise|community) edition)\b|\s(?:on|for|running)\s.*|,\s.*|\s\d\d? [a-z]{3} \d{4}.*/gis;

/** Reads an inventory's entry: free text, a CPE, a purl or fields. */
export function readInstalledProduct(entry: ProductEntry): InstalledProduct {
  if (typeof entry === 'string') return fromCpe(entry) ?? fromPurl(entry) ?? fromText(entry);
  const version = entry.version?.trim();
  const identified = fromPurl(entry.purl ?? '') ?? fromCpe(entry.cpe ?? '');
  if (identified) {
    if (!version) return identified;
    // Two versions that differ are no version, unless one only spells the other out.
    const agrees =
      !identified.version || plainWords(version).join('.').includes(plainWords(identified.version).join('.'));
    const isBuild = identified.isDistributionBuild || isDistributionBuild(version);
    return { ...identified, version: agrees ? version : undefined, isDistributionBuild: isBuild };
  }
  const name = entry.product?.trim() || (entry.vendor ?? '');
  const read = version ? withVersion(name, version) : readInstalledProduct(name);
  return { ...read, written: { ...read.written, vendor: entry.product ? entry.vendor : undefined } };
}

function fromText(written: string): InstalledProduct {
  const text = written
    .normalize('NFKC')
    .replace(/\p{Pd}/gu, '-')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^SSH-\d\.\d+-/, '');
  const match = DOTTED_VERSION.exec(text) ?? PLAIN_VERSION.exec(text);
  if (!match?.[1]) return { written: { name: text } };
  const name = text.slice(0, match.index);
  // "Windows 8.1" and ".NET 8.0 8.0.5" name a release before their version.
  const [, release = '', version = match[1]] =
    /^(\d+\.\d+) (?:\(|version |build )?(\d+\.\d+\.\d.*)$/i.exec(match[1]) ?? [];
  const isBuildOfRelease = version.startsWith(release) || /windows/i.test(name);
  return withVersion(name, isBuildOfRelease ? version : match[1]);
}

function withVersion(name: string, written: string): InstalledProduct {
  const editions = plainWords(written.replace(/(\d)([a-z])/gi, '$1 $2')).flatMap((word) => EDITIONS.get(word) ?? []);
  const version = written
    .replace(AFTERTHOUGHT, ' ')
    .trim()
    .replace(/^([^(]*)\)$/, '$1');
  const isKernelBuild = /kernel|^linux$/i.test(name) && /^\d+\.\d+\.\d+-\d/.test(version);
  return {
    written: { name, editions, isDistributed: isDistributionBuild(written) },
    version,
    mayBeRelease: !/\d[.-]\d/.test(version),
    isDistributionBuild: isKernelBuild || isDistributionBuild(written),
  };
}

function fromCpe(text: string): InstalledProduct | undefined {
  const cpe = readCpe(text);
  if (!cpe) return undefined;
  const edition = applicable(cpe.edition);
  const editions = edition ? [EDITIONS.get(edition) ?? plainWords(edition).join('')] : [];
  const read = withVersion(cpe.product, versionOfCpe(cpe) ?? '');
  return {
    ...read,
    written: {
      name: cpe.product,
      vendor: cpe.vendor,
      editions: [...editions, ...(read.written.editions ?? [])],
      target: applicable(cpe.target),
    },
    version: read.version || undefined,
    isExact: !read.mayBeRelease && (cpe.update !== undefined || /\..*\./.test(cpe.version ?? '')),
  };
}

function fromPurl(text: string): InstalledProduct | undefined {
  const purl = parsePurl(text.trim());
  if (!purl) return undefined;
  const { type, name } = purl;
  const [namespace, version] = [purl.namespace ?? undefined, purl.version ?? undefined];
  if (DISTRIBUTIONS.has(type)) {
    const upstream = name.replace(
      /^(?:python3?|node|ruby)-|-(?:java|utils|libs|server|clients?|common|bin|dev|devel)$/g,
      '',
    );
    const alternatives = [upstream, upstream.replace(/^lib/, '')];
    return { written: { name, alternatives, isDistributed: true }, version, isExact: true, isDistributionBuild: true };
  }
  const [target, scheme] = ECOSYSTEMS.get(type) ?? [];
  const owners = (namespace ?? '').replace(/^(?:org|com|io|net)\.|^(?:github|gitlab)\.com\/|^@/g, '').split(/[./]/);
  const written: WrittenName = {
    // A scoped package is another than the bare one of the same name.
    name: type === 'npm' && namespace ? `${namespace} ${name}` : /^v\d+$/.test(name) ? (owners.at(-1) ?? name) : name,
    vendor: (type !== 'npm' && owners[0]) || undefined,
    alternatives:
      type === 'golang' ? [`${namespace} ${name}`] : type === 'npm' && !namespace ? [`${name}.js`] : undefined,
    project: type === 'maven' ? owners.slice(0, 2).join(' ') : undefined,
    target,
    isPackage: target !== undefined,
  };
  const isBuild = isDistributionBuild(version ?? '');
  return {
    written,
    version: type === 'golang' ? version?.replace(/^v/, '') : version,
    isExact: true,
    isDistributionBuild: isBuild,
    scheme,
  };
}

function parsePurl(text: string): PackageURL | undefined {
  try {
    return /^pkg:/i.test(text) ? PackageURL.fromString(text) : undefined;
  } catch {
    return undefined;
  }
}

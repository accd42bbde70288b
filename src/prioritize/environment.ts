import { abridge, kindredSectors, readGeography, readSectors } from '../domain/index.js';
import { Platforms, type TechniquePlace } from '../knowledge/index.js';
import type { Listed } from './inventory.js';
import type { DescribedEnvironment } from './prioritize.dto.js';
import { type Surface, SURFACES } from './surfaces.js';

const HOSTING: readonly [RegExp, readonly string[]][] = [
  [/hybrid|mixed/, ['cloud', 'saas', 'windows', 'linux', 'network', 'esxi']],
  [/prem|data ?cent|self ?host|colo|private/, ['windows', 'linux', 'network', 'esxi']],
  [/cloud|saas|iaas|paas|serverless/, ['cloud', 'saas']],
];
/** What is left of an exposure without these names a product. */
const GENERAL_WORDS = new Set(
  `vpn ssl remote access gateway gateways firewall firewalls edge perimeter router routers load balancer rdp desktop
   ssh web webmail portal portals api apis http https mail email smtp file transfer ftp sftp app apps application
   applications public internet facing exposed external server servers service services customer patient student
   online banking site sites website websites the and sso login vdi management interface`.split(/\s+/),
);
const EVERYWHERE = /^(?:global|worldwide|international|world)$/;
const LONGEST_ECHO = 80;
const MOST_UNRECOGNISED = 20;

/** A surface, with the caller's words for it. */
interface OwnSurface extends Surface {
  readonly written: string;
  readonly isExposed: boolean;
}

/** What the caller said of itself, as ids. Each leads back to the caller's own words. */
export class Environment {
  readonly sectors = new Map<string, 'own' | 'kindred'>();
  readonly countries = new Map<string, { readonly written: string; readonly isRegion: boolean }>();
  readonly surfaces: OwnSurface[] = [];
  /** Those that it named, or that its products and providers are. */
  readonly platforms: Platforms;
  /** Those that its hosting model implies. */
  readonly hosting: Platforms;
  readonly isOnPremisesOnly: boolean;
  /** Something exposed that is no mere kind of thing may be a product that the caller runs. */
  readonly listed: Listed;
  readonly unrecognised: string[] = [];
  private readonly exposures: readonly { readonly written: string; readonly words: readonly string[] }[];
  private readonly exposed = new Map<string, Map<string, string | undefined>>();
  private readonly surfaceByTechnique = new Map<string, OwnSurface>();

  constructor(described: DescribedEnvironment) {
    const { industry, geography = [], products = [], vendors = [], hosting_model: hosting } = described;
    const { cloud_providers: providers = [], capabilities = [], external_exposure: exposures = [] } = described;
    if (industry?.trim()) this.readIndustry(industry);
    for (const place of geography) this.readPlace(place);
    for (const text of exposures) this.readSurfaces(text, true);
    this.exposures = exposures
      .map((written) => ({ written, words: wordsOfName(written).filter((word) => !GENERAL_WORDS.has(word)) }))
      .filter(({ words }) => words.length > 0);
    const unlisted = this.exposures.filter(({ words }) => !products.some((product) => isNamedBy(words, product)));
    this.listed = { vendors, products: [...products, ...unlisted.map(({ written }) => written)] };
    const unread = new Set([...capabilities, ...providers].filter((text) => !this.readSurfaces(text, false)));
    this.platforms = new Platforms([...providers, ...capabilities, ...exposures, ...products, ...vendors]);
    for (const text of this.platforms.unrecognised) {
      if (unread.delete(text)) this.missed(providers.includes(text) ? 'cloud_providers' : 'capabilities', text);
    }
    const implied = HOSTING.find(([words]) => words.test(plain(hosting ?? '')))?.[1];
    if (hosting && !implied) this.missed('hosting_model', hosting);
    this.hosting = new Platforms(implied ?? []);
    this.isOnPremisesOnly = implied?.includes('cloud') === false && providers.length === 0;
  }

  get isExposed(): boolean {
    return this.exposures.length > 0 || this.surfaces.some(({ isExposed }) => isExposed);
  }

  /** What it operates that a technique attacks, exposed things first. */
  surfaceFor({ number, family }: TechniquePlace): OwnSurface | undefined {
    return this.surfaceByTechnique.get(number) ?? this.surfaceByTechnique.get(family);
  }

  /** The caller's words for the exposure that a product is, by the caller's or a source's name for it, or by its kind. */
  exposureOf(written: string, listed: string): string | undefined {
    let known = this.exposed.get(written);
    if (!known) this.exposed.set(written, (known = new Map<string, string | undefined>()));
    if (!known.has(listed)) {
      const product = `${written} ${listed}`;
      const named = this.exposures.find(({ words }) => isNamedBy(words, product));
      const ofKind = named ?? this.surfaces.find(({ isExposed, products }) => isExposed && products?.test(product));
      known.set(listed, ofKind?.written);
    }
    return known.get(listed);
  }

  private missed(field: string, text: string): void {
    if (text.trim() && this.unrecognised.length < MOST_UNRECOGNISED) this.unrecognised.push(`${field}: ${echo(text)}`);
  }

  private readIndustry(industry: string): void {
    const own = readSectors(industry.replaceAll('_', ' ')).map(({ id }) => id);
    for (const id of own.flatMap((sector) => kindredSectors(sector))) this.sectors.set(id, 'kindred');
    for (const id of own) this.sectors.set(id, 'own');
    if (own.length === 0) this.missed('industry', industry);
  }

  private readPlace(written: string): void {
    const ids = readGeography(written.replaceAll('_', ' '));
    const isRegion = ids.length > 1;
    for (const id of ids) if (!isRegion || !this.countries.has(id)) this.countries.set(id, { written, isRegion });
    if (ids.length === 0 && !EVERYWHERE.test(plain(written))) this.missed('geography', written);
  }

  private readSurfaces(written: string, isExposed: boolean): boolean {
    const text = plain(written);
    const found = SURFACES.filter(({ words }) => words.test(text));
    for (const surface of found) {
      if (this.surfaces.some(({ words }) => words === surface.words)) continue;
      const own = { ...surface, written, isExposed };
      this.surfaces.push(own);
      for (const number of surface.techniques)
        if (!this.surfaceByTechnique.has(number)) this.surfaceByTechnique.set(number, own);
    }
    return found.length > 0;
  }
}

function wordsOfName(text: string): string[] {
  return text.toLowerCase().match(/\p{L}[\p{L}\d]+/gu) ?? [];
}

function isNamedBy(words: readonly string[], product: string): boolean {
  const lowered = product.toLowerCase();
  if (!words.every((word) => lowered.includes(word))) return false;
  const own = wordsOfName(product);
  return words.every((word) => own.includes(word));
}

function plain(text: string): string {
  return text
    .toLowerCase()
    .replace(/[\s_/-]+/g, ' ')
    .trim();
}

/** The caller's own words, short enough to repeat. */
export function echo(text: string): string {
  return abridge(text, LONGEST_ECHO);
}

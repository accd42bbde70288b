import type { InstalledProduct } from './installed-product.js';
import type { ListedProduct } from './listed-product.js';
import type { InstalledName } from './names/installed-name.js';
import { splitName } from './names/product-name.js';
import type { Respelling } from './names/vocabulary.js';
import { readVersion, type Version } from './versions/version.js';

interface ReadVersion {
  readonly text: string;
  readonly respell: Respelling;
  readonly version: Version | undefined;
}

/** An inventory's entry, read once for all the CVEs that it is judged against. */
export class Installation {
  /** The releases named in its name and, where it has no build, in its version. */
  readonly release: readonly string[];
  /** Against a listing of releases, "10 22H2 19045" is a release and a build. */
  private readonly build: string | undefined;
  private readonly versions: ReadVersion[] = [];

  constructor(
    readonly product: InstalledProduct,
    readonly name: InstalledName,
  ) {
    const { version = '', mayBeRelease } = product;
    this.release = mayBeRelease ? [...name.release, ...splitName(`product ${version}`).release] : name.release;
    this.build = /(?:^|\s)(\d{5})$/.exec(version)?.[1];
  }

  versionFor({ name, respell }: ListedProduct): Version | undefined {
    const text = this.product.mayBeRelease && name.release.length > 0 ? this.build : this.product.version;
    if (!text) return undefined;
    for (const read of this.versions) if (read.respell === respell && read.text === text) return read.version;
    const version = readVersion(respell(text));
    this.versions.push({ text, respell, version });
    return version;
  }
}

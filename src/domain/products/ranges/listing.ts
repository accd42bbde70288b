export type Applicability = 'affected' | 'unaffected' | 'unknown';
export const WORST_FIRST: readonly Applicability[] = ['affected', 'unknown', 'unaffected'];

/** Who lists a product: the CVE's numbering authority, another data publisher, NVD's analysts or CISA's catalogue. */
export type Lister = 'cna' | 'adp' | 'nvd' | 'kev';

/** Some versions and their status. With no bound at all, every version. */
export interface Span {
  status: Applicability;
  /** One version, or one branch if it ends in a wildcard. */
  is?: string;
  from?: string;
  after?: string;
  before?: string;
  through?: string;
  /** What the source wrote, where it could not be understood. */
  unreadable?: string;
}

/** What one source says of one product. */
export interface Listing {
  by: Lister;
  vendor?: string;
  product: string;
  /** Further names: a package, or the CPE product that the source gives. */
  aliases?: string[];
  edition?: string;
  /** What it runs in: `node.js`, `wordpress`, `macos`. */
  target?: string;
  /** `release`: listed whole, with no builds (`Exchange Server 2019 CU12`). `build`: a distribution's package. */
  kind?: 'release' | 'build' | 'hardware';
  /** The status of versions that no span holds. */
  otherwise?: Applicability;
  spans: Span[];
}

const PLACEHOLDER = /^(?:n\/?a|-|unspecified|unknown|not applicable|none|various|)$/i;

export function isPlaceholder(text: string | undefined): boolean {
  return PLACEHOLDER.test(text?.trim() ?? '');
}

export function describeSpan(span: Span): string {
  const bounds = [
    span.from && `>=${span.from}`,
    span.after && `>${span.after}`,
    span.before && `<${span.before}`,
    span.through && `<=${span.through}`,
  ];
  return span.unreadable ?? span.is ?? (bounds.filter(Boolean).join(' ') || '*');
}

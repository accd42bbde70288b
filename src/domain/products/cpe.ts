/** The attributes of a CPE name that matter here. "Any" is undefined; "not applicable" stays `-`. */
export interface Cpe {
  readonly part: string;
  readonly vendor: string;
  readonly product: string;
  readonly version?: string;
  readonly update?: string;
  readonly edition?: string;
  readonly target?: string;
}

/** Reads a CPE 2.3 formatted string or a 2.2 URI, whole or cut short. */
export function readCpe(text: string): Cpe | undefined {
  const name = text.trim().toLowerCase();
  let fields: string[];
  if (name.startsWith('cpe:2.3:')) {
    fields = name.slice(8).split(/(?<!\\):/);
    if (name.includes('\\')) fields = fields.map((field) => field.replace(/\\(.)/g, '$1'));
  } else if (name.startsWith('cpe:/')) {
    fields = name.slice(5).split(':').map(unescapeUri);
  } else return undefined;
  const [part, vendor, product, version, update, oldEdition, , edition, target] = fields.map((field) =>
    field === '*' || field === '' ? undefined : field,
  );
  if (!product) return undefined;
  return { part: part ?? 'a', vendor: vendor ?? '', product, version, update, edition: edition ?? oldEdition, target };
}

/** An attribute's value, unless it is "not applicable". */
export function applicable(value: string | undefined): string | undefined {
  return value === '-' ? undefined : value;
}

/** The version with its update (`8.5` and `p1`), or undefined where the name has none. */
export function versionOfCpe({ version, update }: Cpe): string | undefined {
  if (!version || version === '-') return undefined;
  return update && update !== '-' ? `${version}-${update}` : version;
}

function unescapeUri(field: string): string {
  return field.replace(/%([\da-f]{2})/g, (_, code: string) => String.fromCharCode(parseInt(code, 16)));
}

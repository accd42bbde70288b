/** Reports in order of position, each as `position << 2 | prominence`. */
export type Postings = Uint32Array;

export const NO_POSTINGS: Postings = new Uint32Array(0);

/** Where the first posting at or after a position stands, looking from an index onwards. */
export function seek(postings: Postings, position: number, from: number): number {
  let low = from;
  let high = postings.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if ((postings[middle] ?? 0) >>> 2 < position) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** How prominent a term is in the report at a position, if it is there at all. */
export function prominenceIn(postings: Postings, position: number): number | undefined {
  const posting = postings[seek(postings, position, 0)];
  return posting !== undefined && posting >>> 2 === position ? posting & 3 : undefined;
}

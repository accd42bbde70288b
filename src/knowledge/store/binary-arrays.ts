/** Arrays in PostgreSQL's binary form, which spares both sides the escaping and parsing of every value. */

const [BIGINT_TYPE_ID, TEXT_TYPE_ID] = [20, 25];
const HEADER_BYTES = 20;
const LENGTH_GAP = '    ';

function arrayOf(typeId: number, count: number, hasNulls: boolean, bytes: number): [Buffer, DataView] {
  const buffer = Buffer.allocUnsafe(HEADER_BYTES + bytes);
  const view = new DataView(buffer.buffer, buffer.byteOffset, buffer.length);
  [1, Number(hasNulls), typeId, count, 1].forEach((field, position) => view.setInt32(4 * position, field));
  return [buffer, view];
}

export function bigintArray(values: readonly number[]): Buffer {
  const [buffer, view] = arrayOf(BIGINT_TYPE_ID, values.length, false, 12 * values.length);
  let end = HEADER_BYTES;
  for (const value of values) {
    view.setInt32(end, 8);
    view.setInt32(end + 4, Math.floor(value / 2 ** 32));
    view.setUint32(end + 8, value >>> 0);
    end += 12;
  }
  return buffer;
}

export function textArray(values: readonly (string | null)[]): Buffer {
  // One call encodes them all, with room for each one's length before it.
  const text = LENGTH_GAP + values.join(LENGTH_GAP);
  const bytes = Buffer.byteLength(text);
  const [buffer, view] = arrayOf(TEXT_TYPE_ID, values.length, values.includes(null), bytes);
  buffer.write(text, HEADER_BYTES);
  let end = HEADER_BYTES;
  for (const value of values) {
    const length = value === null ? 0 : bytes === text.length ? value.length : Buffer.byteLength(value);
    view.setInt32(end, value === null ? -1 : length);
    end += LENGTH_GAP.length + length;
  }
  return buffer.subarray(0, end);
}

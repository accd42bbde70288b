const SYNC = 'S'.charCodeAt(0);
const SIMPLE_QUERY = 'Q'.charCodeAt(0);

/** Cuts a client's bytes into exchanges: the messages up to and including one that asks for the server's answer. */
export class ExchangeReader {
  private chunks: Buffer[] = [];
  private buffered = 0;
  private needed = 0;
  private messages: Buffer[] = [];

  read(chunk: Buffer): Buffer[] {
    this.chunks.push(chunk);
    this.buffered += chunk.length;
    if (this.buffered < this.needed) return [];

    const exchanges: Buffer[] = [];
    let bytes = Buffer.concat(this.chunks);
    while (bytes.length >= (this.needed = messageLength(bytes))) {
      this.messages.push(bytes.subarray(0, this.needed));
      if (bytes[0] === 0 || bytes[0] === SYNC || bytes[0] === SIMPLE_QUERY) {
        exchanges.push(Buffer.concat(this.messages.splice(0)));
      }
      bytes = bytes.subarray(this.needed);
    }
    this.chunks = [bytes];
    this.buffered = bytes.length;
    return exchanges;
  }
}

/** A message is a type byte and its length, except the first ones, which start with the length's zero high byte. */
function messageLength(bytes: Buffer): number {
  if (bytes.length < 5) return 5;
  return Math.max(5, bytes[0] === 0 ? bytes.readUInt32BE(0) : 1 + bytes.readUInt32BE(1));
}

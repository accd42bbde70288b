import { type InputFile, UnreadableInput } from '../../files/input-file.js';

const [QUOTE, BACKSLASH, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = [...'"\\,[]{}'].map((mark) =>
  mark.charCodeAt(0),
);
const LONGEST_MEMBER = 256 * 1024 * 1024;

/**
 * The members of a top-level object or array, some at a time. The text is cut between members and each piece goes to
 * `JSON.parse`, which is several times quicker than a streaming parser and as strict.
 */
export async function* jsonMembers(file: InputFile): AsyncGenerator<[key: string, value: unknown][]> {
  const [open, close] = file.head.trimStart().startsWith('[') ? ['[', ']'] : ['{', '}'];
  let pending = '';
  let depth = 0;
  let inString = false;
  let escaped = false;
  for await (const chunk of file.chunks()) {
    let cut = -1;
    for (let at = 0; at < chunk.length; at++) {
      const code = chunk.charCodeAt(at);
      if (escaped) escaped = false;
      else if (code === QUOTE) inString = !inString;
      else if (inString) escaped = code === BACKSLASH;
      else if (code === OPEN_ARRAY || code === OPEN_OBJECT) depth++;
      else if (code === CLOSE_ARRAY || code === CLOSE_OBJECT) depth--;
      else if (code === COMMA && depth === 1) cut = at;
    }
    if (cut >= 0) yield membersOf(pending + chunk.slice(0, cut) + close);
    pending = cut >= 0 ? open + chunk.slice(cut + 1) : pending + chunk;
    if (pending.length > LONGEST_MEMBER) throw new UnreadableInput('one JSON value is longer than 256 MiB');
  }
  yield membersOf(pending);
}

function membersOf(text: string): [string, unknown][] {
  try {
    return Object.entries(JSON.parse(text) as object);
  } catch (error) {
    throw new UnreadableInput(`invalid or cut-off JSON: ${(error as Error).message.replace(/ at position.*/, '')}`);
  }
}

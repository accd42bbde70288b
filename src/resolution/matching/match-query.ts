import {
  type EntityType,
  type Identity,
  isOrdinaryWord,
  isStopWord,
  nameKey,
  readCountry,
  readCve,
  readObservable,
  readSector,
  splitId,
  withoutGenericWord,
} from '../../domain/index.js';
import { GRAPH, type Graph, type Holding, type Knowledge, Strength } from '../../knowledge/index.js';
import { ambiguousAmong, matchOf, outcomeOf, type Reading, resolvedAmong } from './holdings.js';
import { matchInText } from './match-in-text.js';
import { matchTypo } from './match-typo.js';
import { type Match, NOT_APPLICABLE, NOT_FOUND, type Outcome, resolvedAs } from './match.js';
import { SPELLINGS } from './spellings.view.js';

export interface MatchOptions {
  readonly types: ReadonlySet<EntityType> | undefined;
  /** No fuzzy or in-text matches. */
  readonly strict: boolean;
}

const SYNTAX_SCORE = 0.95;
const VOCABULARY_SCORE = 0.85;
const ATTACK_PAGE =
  /^(?:https?:\/\/)?(?:www\.)?attack\.mitre\.org\/(?:versions\/v[\d.]+\/)?[a-z]+\/([a-z]{1,3}\d{4}(?:[/.]\d{3})?)\/?(?:\?[^#]*)?(?:#(an\d{4})?.*)?$/i;
const STIX_ID = /^[a-z-]+--[0-9a-f-]{36}$/;

/** Reads a query in each way it could be meant, surest first. CVEs and observables come back as `syntax`, held or not. */
export function matchQuery(written: string, knowledge: Knowledge, { types, strict }: MatchOptions): Outcome {
  const query = written.trim();
  const key = nameKey(query);
  if (!key) return NOT_APPLICABLE;
  const graph = knowledge.view(GRAPH);
  const expected = (identity: Identity | undefined): identity is Identity =>
    identity !== undefined && (types?.has(identity.type) ?? true);

  const identified = matchIdentifier(query, graph, types);
  if (identified) return identified;

  const value = readCve(query) ?? readObservable(query);
  if (value) return matchValue(query, value, expected(value), graph.names.holdings(key, types));

  const named = matchName(query, key, knowledge, types);
  if (named) return named;

  // `no` and `and` are words before they are Norway and Andorra.
  const term = !types && isStopWord(query) ? undefined : [readCountry(query), readSector(query)].find(expected);
  if (term) return resolvedAs(graph.entity(term.id) ?? term, 'normalized', VOCABULARY_SCORE);

  if (strict) return NOT_FOUND;
  return (
    matchTypo(query, graph.names, knowledge.view(SPELLINGS).near, types) ??
    matchInText(query, knowledge, types) ??
    NOT_FOUND
  );
}

/** One of our ids, a STIX id, or the address of an ATT&CK page. */
function matchIdentifier(query: string, graph: Graph, types: MatchOptions['types']): Outcome | undefined {
  const page = ATTACK_PAGE.exec(query);
  if (page) {
    const holdings = graph.names.holdings(nameKey(page[2] ?? page[1] ?? ''), types);
    if (holdings.length > 0) return outcomeOf(holdings, () => 'written');
    return types?.has('url') ? undefined : NOT_FOUND;
  }
  if (!query.includes('--')) return undefined;
  const entity = (STIX_ID.test(query) ? graph.entityOfKey(query) : undefined) ?? graph.follow(query);
  if (entity && (types?.has(entity.type) ?? true))
    return resolvedAs(entity, entity.id === query ? 'exact' : 'external_id');
  const id = splitId(query);
  if (!id || readObservable(query)) return undefined;
  const namesakes = types?.has(id.type) === false ? [] : graph.names.holdings(nameKey(id.slug), new Set([id.type]));
  return namesakes.length > 1 ? outcomeOf(namesakes, () => 'respelt') : NOT_FOUND;
}

/** Some malware is named like a domain. Only a name spelt exactly so competes with the value. */
function matchValue(query: string, value: Identity, isExpected: boolean, holdings: readonly Holding[]): Outcome {
  const namesakes = holdings.filter(({ name, entity }) => entity.id !== value.id && sameSpelling(name, query));
  const [strongest] = namesakes;
  if (strongest && (!isExpected || strongest.strength < Strength.otherName))
    return outcomeOf(namesakes, () => 'written');
  if (!isExpected) return NOT_FOUND;
  const match: Match = { identity: value, type: 'syntax', matchedOn: value.name, score: SYNTAX_SCORE };
  const candidates = [match, ...namesakes.map((holding) => matchOf(holding, 'written'))];
  return strongest?.strength === Strength.otherName ? ambiguousAmong(candidates) : resolvedAmong(candidates);
}

function matchName(
  query: string,
  key: string,
  knowledge: Knowledge,
  types: MatchOptions['types'],
): Outcome | undefined {
  const { names } = knowledge.view(GRAPH);
  const spellings = knowledge.view(SPELLINGS);
  const holdings = names.holdings(key, types);
  const shortened = spellings.shortened.holdings(key, types);
  const [strongest] = holdings;
  const [strongestShortened] = shortened;
  const variants = spellings.platformVariants.holdings(key, types);
  // Another source's word on the bare name doesn't say which of ATT&CK's variants is meant.
  if (variants.length > 1 && (strongest?.strength ?? Infinity) >= Strength.otherName) {
    return ambiguousAmong([...variants, ...holdings, ...shortened].map((holding) => matchOf(holding, 'shortened')));
  }
  if (strongest) {
    const readingOf = ({ name }: Holding): Reading => (sameSpelling(name, query) ? 'written' : 'respelt');
    const outcome = outcomeOf(holdings, readingOf);
    // An obscure family's alias must not outbid the usual short name of something that ATT&CK tracks.
    const rivalled =
      strongest.strength >= Strength.otherAlias &&
      strongestShortened?.strength === Strength.attackName &&
      strongestShortened.entity !== strongest.entity;
    if (rivalled) {
      return ambiguousAmong([
        matchOf(strongestShortened, 'shortened'),
        ...holdings.map((holding) => matchOf(holding, 'respelt')),
      ]);
    }
    if (outcome.status !== 'resolved') return outcome;
    // Whoever writes "Medusa" may mean Medusa Group, and should see that it exists.
    const alsoMeant = shortened.filter(
      ({ entity, strength }) => strength === Strength.attackName && !holdings.some((held) => held.entity === entity),
    );
    if (alsoMeant.length === 0) return outcome;
    return resolvedAmong([
      ...holdings.map((holding) => matchOf(holding, readingOf(holding))),
      ...alsoMeant.map((holding) => matchOf(holding, 'shortened')),
    ]);
  }
  if (strongestShortened && (strongestShortened.strength < Strength.otherName || !isOrdinaryWord(query))) {
    return outcomeOf(shortened, () => 'shortened');
  }

  const generic = withoutGenericWord(query);
  if (!generic || types?.has(generic.type) === false) return undefined;
  const ofType = new Set([generic.type]);
  const stemKey = nameKey(generic.stem);
  const stemHoldings = [names.holdings(stemKey, ofType), spellings.shortened.holdings(stemKey, ofType)].find(
    (found) => found.length > 0,
  );
  return stemHoldings && outcomeOf(stemHoldings, () => 'shortened');
}

function sameSpelling(name: string, query: string): boolean {
  return name.length === query.length && name.toLowerCase() === query.toLowerCase();
}

import { onPostgres } from '../../support/index.js';

/** For tests that concern only one of the databases, or that neither makes a difference to and so run only once. */
export const itOnPostgres = onPostgres ? it : it.skip;
export const itOnEmbedded = onPostgres ? it.skip : it;
export const describeOnPostgres = onPostgres ? describe : describe.skip;
export const describeOnEmbedded = onPostgres ? describe.skip : describe;

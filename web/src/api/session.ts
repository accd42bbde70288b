import { Store } from '../store.js';
import { get, post, signOutReason, token } from './client.js';
import type { Departure, Profile, Session } from './types.js';

const ATTEMPT_KEY = 'tis.sign-in';

export const profile = new Store<Profile | undefined>(undefined);
token.subscribe(() => profile.set(undefined));

export async function loadProfile(): Promise<void> {
  const asked = token.value;
  const loaded = await get<Profile>('/v2/console/me');
  if (asked === token.value) profile.set(loaded);
}

/** After something that changed the balance. The next page that loads will report a failure. */
export function refreshProfile(): void {
  loadProfile().catch(() => undefined);
}

function begin(session: Session): void {
  signOutReason.set(undefined);
  token.set(session.access_token);
}

export async function signIn(email: string, password: string): Promise<void> {
  begin(await post('/v2/console/login', { email, password }));
}

export async function signOut(): Promise<void> {
  await post('/v2/console/logout').catch(() => undefined);
  token.set(null);
}

export async function leaveForProvider(): Promise<void> {
  const { url, attempt } = await post<Departure>('/console/oidc/start');
  sessionStorage.setItem(ATTEMPT_KEY, attempt);
  location.assign(url);
}

/** Finishes a single sign-on, if this tab has just come back from one. */
export async function returnFromProvider(): Promise<void> {
  const [attempt, answer] = [sessionStorage.getItem(ATTEMPT_KEY), location.search];
  if (!attempt || !answer) return;
  sessionStorage.removeItem(ATTEMPT_KEY);
  history.replaceState(null, '', location.pathname);
  begin(await post('/console/oidc/finish', { attempt, answer }));
}

import type { VNode } from 'preact';
import { token } from '../api/client.js';
import { useLoaded } from '../api/hooks.js';
import { loadProfile, profile } from '../api/session.js';
import { useStore } from '../store.js';
import { Failure, Loading } from '../ui/states.js';
import { SignIn } from './sign-in.js';
import { Workspace } from './workspace.js';

function SignedIn({ session }: { session: string }): VNode {
  const { error, reload } = useLoaded(session, loadProfile);
  const user = useStore(profile);
  if (user) return <Workspace user={user} />;
  return <main class="entrance">{error ? <Failure error={error} retry={reload} /> : <Loading />}</main>;
}

export function App(): VNode {
  const session = useStore(token);
  return session ? <SignedIn session={session} /> : <SignIn />;
}

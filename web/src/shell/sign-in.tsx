import type { VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import { ApiFailure, signOutReason } from '../api/client.js';
import { useAction, useResource } from '../api/hooks.js';
import { leaveForProvider, returnFromProvider, signIn } from '../api/session.js';
import { useStore } from '../store.js';
import { type Entries, Field, Form } from '../ui/form.js';
import { Page } from '../ui/layout.js';
import { Failure, Warning } from '../ui/states.js';
import { Brand } from './brand.js';

async function submit(entries: Entries): Promise<void> {
  try {
    await signIn(entries.text('email'), entries.text('password'));
  } catch (error) {
    const refused = error instanceof ApiFailure && error.envelope.error_code === 'invalid_credentials';
    throw refused ? new Error('The email address or the password is wrong.') : error;
  }
}

export function SignIn(): VNode {
  const reason = useStore(signOutReason);
  const offered = useResource<{ enabled: boolean }>('/console/oidc').value?.enabled;
  const provider = useAction();
  useEffect(() => provider.run(returnFromProvider), []);
  return (
    <main class="entrance">
      <Brand />
      <div class="card">
        <Page title="Sign in" />
        {reason && <Warning>{reason}</Warning>}
        <Form submit="Sign in" onSubmit={submit}>
          <Field label="Email" name="email" autocomplete="username" autofocus required />
          <Field label="Password" name="password" type="password" autocomplete="current-password" required />
        </Form>
        {offered && (
          <button type="button" aria-busy={provider.busy} onClick={() => provider.run(leaveForProvider)}>
            Use single sign-on
          </button>
        )}
        <Failure error={provider.error} />
      </div>
      <p class="muted small">Locked out? Ask an operator to reset your password.</p>
    </main>
  );
}

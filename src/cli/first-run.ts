import type { INestApplicationContext } from '@nestjs/common';
import { ApiKeys, UserRepository } from '../auth/index.js';
import { Credits } from '../billing/index.js';
import { Leases, type Platform } from '../platform/index.js';
import { StarterSet } from '../sources/index.js';
import { createOperator, newPassword } from './operators.js';

const FIRST_EMAIL = 'operator@example.com';
const FIRST_CREDITS = 1_000_000;
const FIRST_REQUEST = {
  query: 'Cozy Bear',
  agent_context: {
    objective: 'Try the service',
    requested_outcome: 'A resolved name',
    workflow_stage: 'resolve',
    run_id: 'first-run',
    step_id: '1',
  },
};

/** Creates the operator that the settings name, if there is none. Replicas that start together take turns. */
export async function bootstrapOperator(app: INestApplicationContext, { settings }: Platform): Promise<void> {
  const { bootstrapEmail: email, bootstrapPassword: password } = settings;
  const users = app.get(UserRepository);
  if (!email || !password || (await users.anyOperator())) return;
  await app.get(Leases).hold('first-operator', async () => {
    if (!(await users.anyOperator())) await createOperator(app, email, password);
  });
}

export async function welcomeIfFirstRun(app: INestApplicationContext, platform: Platform, url: string): Promise<void> {
  if (await app.get(UserRepository).anyOperator()) return;
  if (platform.database.embedded) process.stdout.write(await setUpFirstRun(app, url));
  else
    platform.logger.warn(
      'No operator: set TIS_BOOTSTRAP_EMAIL and TIS_BOOTSTRAP_PASSWORD, or run tis admin create-operator',
    );
}

async function setUpFirstRun(app: INestApplicationContext, url: string): Promise<string> {
  await app.get(StarterSet).load();
  const password = newPassword();
  const { user_id, account_id } = await createOperator(app, FIRST_EMAIL, password);
  await app.get(Credits).grant('system', account_id, { amount: FIRST_CREDITS, reason: 'First run' });
  const { token } = await app.get(ApiKeys).create('system', user_id, { name: 'First key' });
  return `
The Threat Investigation Service is running. Keep these credentials: they are shown only once.

  Operator  ${FIRST_EMAIL}
  Password  ${password}
  API key   ${token}
  Console   ${url}/console
  API docs  ${url}/docs

Try it:

curl -s ${url}/v2/entity-resolution -H 'Authorization: ApiKey ${token}' -H 'Content-Type: application/json' -d '${JSON.stringify(FIRST_REQUEST)}'

`;
}

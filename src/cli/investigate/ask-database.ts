import {
  type InvestigationReply,
  InvestigationRequest,
  InvestigationService,
  InvestigationsModule,
} from '../../investigations/index.js';
import { KnowledgeModule, KnowledgeService } from '../../knowledge/index.js';
import { Call, type Caller, readDto, SCOPES, withModules } from '../../platform/index.js';

/** Whoever can open the database can read it all anyway, so there is no key and no charge. */
const LOCAL_CALLER: Caller = {
  scheme: 'apiKey',
  accountId: 'local',
  userId: 'local',
  email: '',
  scopes: SCOPES,
  feedEnabled: false,
  suspended: false,
  rateLimits: { account: null, key: null },
};

/** Shows the reply before the database closes, since the embedded one waits for every process that joined meanwhile. */
export function askDatabase<Shown>(body: object, show: (reply: InvestigationReply) => Shown): Promise<Shown> {
  const request = readDto(InvestigationRequest, body);
  return withModules([KnowledgeModule, InvestigationsModule], async (app) => {
    const call = Object.assign(new Call(), { identity: LOCAL_CALLER, agentContext: request.agent_context });
    return show(await app.get(InvestigationService).investigate(request, app.get(KnowledgeService).inquiry(call)));
  });
}

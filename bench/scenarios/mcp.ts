import type { LoadScenario, Scenario } from '../scenario.js';
import { queriesOf } from './core.js';

const NEWEST = '2026-07-28';

function resolutions(revision: string, _meta?: object): LoadScenario {
  const name = 'entity_resolution';
  const headers = {
    Accept: 'application/json, text/event-stream',
    'MCP-Protocol-Version': revision,
    ...(_meta && { 'Mcp-Method': 'tools/call', 'Mcp-Name': name }),
  };
  return {
    name: `MCP tool call, revision ${revision}`,
    target: 0.25,
    async requests(bench) {
      const query = await queriesOf(bench);
      return Array.from({ length: 5000 }, (_none, id) => ({
        path: '/mcp',
        headers,
        verbatim: true,
        body: { jsonrpc: '2.0', id, method: 'tools/call', params: { name, arguments: { query: query() }, _meta } },
      }));
    },
  };
}

export const scenarios: Scenario[] = [
  resolutions('2025-06-18'),
  resolutions(NEWEST, {
    'io.modelcontextprotocol/protocolVersion': NEWEST,
    'io.modelcontextprotocol/clientCapabilities': {},
  }),
];

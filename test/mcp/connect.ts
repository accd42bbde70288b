import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';

/** The official client. `legacy` begins with the `initialize` handshake; `auto` speaks the newest revision. */
export async function connect(url: string, authorization: string | undefined, mode: 'legacy' | 'auto' = 'auto') {
  const client = new Client({ name: 'test', version: '1' }, { versionNegotiation: { mode } });
  const headers = authorization ? { Authorization: authorization } : undefined;
  await client.connect(new StreamableHTTPClientTransport(new URL(`${url}/mcp`), { requestInit: { headers } }));
  const { tools } = await client.listTools();
  return {
    client,
    tools,
    use: (name: string, args: object = {}): Promise<any> => client.callTool({ name, arguments: { ...args } }),
  };
}

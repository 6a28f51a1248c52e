// The services that tests/run.sh starts for the tests.

import { installedVersion, startN8n } from "./n8n.ts";
import { announce, begin, writePrivate } from "./program.ts";
import { StandIn } from "./standin.ts";

const folders = begin();
const n8n = await startN8n(folders);

async function keyFile(label: string, scopes: RegExp): Promise<string> {
  return writePrivate(folders, `${label}.key`, await n8n.createKey(label, (scope) => scopes.test(scope)));
}

announce(folders, {
  BELAY_TEST_N8N_URL: n8n.url,
  BELAY_TEST_N8N_VERSION: installedVersion(folders),
  BELAY_TEST_N8N_KEY_FILE: await keyFile("all", /./),
  BELAY_TEST_N8N_READ_KEY_FILE: await keyFile("read", /^(execution|workflow):(list|read)$/),
  BELAY_TEST_N8N_WORKFLOWS_KEY_FILE: await keyFile("workflows", /^workflow:/),
  BELAY_TEST_N8N_COOKIE_FILE: writePrivate(folders, "owner.cookie", n8n.cookie),
  BELAY_TEST_STANDIN_URL: await new StandIn().listen(),
});

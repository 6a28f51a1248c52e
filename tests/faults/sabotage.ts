// Does on purpose what each judge looks for. It spoils the run, so it comes last.

import { DatabaseSync } from "node:sqlite";

import { judge } from "./judges.ts";
import type { Stage } from "./stage.ts";

/** Returns the judges that found nothing. */
export async function judgesThatSleep(stage: Stage): Promise<string[]> {
  const { belay, server, flows } = stage;
  const before = await judge(stage);

  // A failure that Belay is not running to see, and n8n's own Retry of a write that the service had taken.
  await server.fire("doubtful-write", stage.newOrder("broken", 1));
  await server.api(`/executions/${await server.newestId()}/retry`, {});
  await server.api(`/workflows/${flows[0]?.id}/unpublish`, {});

  {
    using database = new DatabaseSync(belay.database);
    const triggers = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'trigger' AND tbl_name = 'audit'");
    for (const { name } of triggers.all()) database.exec(`DROP TRIGGER ${String(name)}`);
    database.exec("UPDATE audit SET reason = 'Rewritten' WHERE seq = 2");
  }

  const { child, outcome } = belay.start("belay-cli", ["watch"]);
  if (child.pid) process.kill(child.pid, "SIGKILL");
  await outcome;

  const after = await judge(stage);
  return [...after].filter(([name, found]) => found.length <= (before.get(name)?.length ?? 0)).map(([name]) => name);
}

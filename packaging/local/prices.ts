// Writes resources/prices/models.csv anew from an installed @pydantic/genai-prices. See docs/reference/prices.md.

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";

interface Match {
  or?: Match[];
  equals?: string;
  starts_with?: string;
  ends_with?: string;
  contains?: string;
}
interface Model {
  id: string;
  match: Match;
  prices: object;
}
interface Provider {
  id: string;
  models: Model[];
}

const all = /./;
const wanted: Record<string, RegExp> = {
  anthropic: all,
  aws: /claude|nova|titan|llama/,
  cohere: all,
  deepseek: all,
  google: /^gem/,
  groq: all,
  minimax: all,
  mistral: all,
  moonshotai: all,
  openai: /^(?!gpt-oss|ada|babbage|curie|davinci|text-davinci)/,
  openrouter: /^(deepseek|meta-llama|mistralai|moonshotai|qwen)\/|gpt-oss/,
  perplexity: all,
  voyageai: all,
  "x-ai": all,
  zai: all,
};
// Belay counts tokens of text. Those of sound and pictures cost many times as much.
const notText = /audio|realtime|tts|transcribe|image|-live|voxtral|omni/;

/** A loose match would also take in models that do not exist yet, so only its whole name is kept. */
function wholeNames(match: Match): string[] {
  const name = match.equals ?? match.starts_with ?? match.ends_with ?? match.contains;
  return match.or?.flatMap(wholeNames) ?? (name && /[a-z\d]$/i.test(name) ? [name] : []);
}

function tightened(provider: Provider): Provider {
  const models = provider.models
    .filter(({ id }) => wanted[provider.id]?.test(id) && !notText.test(id))
    .map((model) => {
      // Bedrock's names and those of fine-tuned models have parts that vary.
      if (provider.id === "aws" || /\bft\b/.test(model.id)) return model;
      return { ...model, match: { or: [...new Set([model.id, ...wholeNames(model.match)])].map((equals) => ({ equals })) } };
    });
  return { id: provider.id, models };
}

const [folder, cli, published] = process.argv.slice(2);
if (!folder || !cli || !published) throw new Error("Expected the package's folder, belay-cli and the release's date.");
const { version } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8")) as { version: string };
const source = (await import(pathToFileURL(resolve(folder, "dist/index.js")).href)) as {
  waitForUpdate(): Promise<Provider[]>;
};

const scratch = mkdtempSync(join(tmpdir(), "belay-prices-"));
try {
  const run = (input: string, ...words: string[]) =>
    execFileSync(cli, ["--db", join(scratch, "prices.db"), "prices", ...words], { input, encoding: "utf8" });
  run(JSON.stringify((await source.waitForUpdate()).map(tightened)), "import", "-");
  const title = `# genai-prices ${version} of ${published} by Pydantic Services Inc. (MIT licence)\n`;
  const table = run("", "export", "--added").replaceAll("\r", "");
  writeFileSync(new URL("../../resources/prices/models.csv", import.meta.url), title + table);
} finally {
  rmSync(scratch, { recursive: true });
}

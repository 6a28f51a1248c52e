// Answers in the shape of OpenAI's Chat Completions API.

import { randomUUID } from "node:crypto";

export interface Completion {
  content?: string;
  /** Asks for the first tool on offer, with these arguments. */
  toolArguments?: object;
  /** Both default to one token for every four characters. */
  promptTokens?: number;
  completionTokens?: number;
}

interface ChatRequest {
  model?: string;
  messages?: unknown[];
  tools?: { function: { name: string } }[];
}

const tokensIn = (value: unknown): number => Math.ceil(JSON.stringify(value).length / 4);

export function completionBody(requestBody: string, completion: Completion): object {
  const request = JSON.parse(requestBody) as ChatRequest;
  const toolCall = completion.toolArguments && {
    id: `call_${randomUUID()}`,
    type: "function",
    function: { name: request.tools?.[0]?.function.name, arguments: JSON.stringify(completion.toolArguments) },
  };
  const message = { role: "assistant", content: completion.content ?? null, tool_calls: toolCall && [toolCall] };
  const input = completion.promptTokens ?? tokensIn(request.messages ?? []);
  const output = completion.completionTokens ?? tokensIn(message);
  return {
    id: `chatcmpl-${randomUUID()}`,
    object: "chat.completion",
    created: Math.floor(Date.now() / 1000),
    model: request.model,
    choices: [{ index: 0, message, finish_reason: toolCall ? "tool_calls" : "stop" }],
    usage: { prompt_tokens: input, completion_tokens: output, total_tokens: input + output },
  };
}

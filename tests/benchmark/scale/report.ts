// The tables of the benchmark at scale.

import { milliseconds, printTable, shown, verdict, type Figures } from "../common/figures.ts";

export interface Column {
  database: string;
  executions: number;
  figures: Figures;
}

const frameMs = 16;

type Goal = [
  work: string,
  value: (figures: Figures) => number,
  unit: string,
  limit: { times: number } | { most: number },
];

const slowest = (kind: string) => (figures: Figures) => figures.slowest(kind);
const named = (name: string) => (figures: Figures) => figures.named(name);

const goals: Goal[] = [
  ["Start to first row", slowest("start"), " ms", { times: 2 }],
  ["The slowest filter", slowest("filter"), " ms", { times: 2 }],
  ["Open a failure", slowest("open"), " ms", { times: 2 }],
  ["The slowest jump to a row", slowest("row"), " ms", { most: frameMs }],
  ["The slowest search, to its first results", slowest("search"), " ms", { most: 200 }],
  ["The slowest chart", slowest("chart"), " ms", { most: 200 }],
  ["Memory (PSS), list open", named("With the list open"), " MiB", { times: 1.5 }],
  ["Memory after every filter and search", named("After every filter and search"), " MiB", { times: 1.5 }],
  ["Longest hold during a sync", named("During a sync"), " ms", { most: 50 }],
  ["The same in processor time", named("During a sync, in processor time"), " ms", { most: 50 }],
  ["Longest hold during a bulk replay", named("During a bulk replay"), " ms", { most: 50 }],
  ["Longest hold during an export", named("During an export of the audit log"), " ms", { most: 50 }],
];

/** Compares the first size with the last. */
function printGoals(columns: Column[]): void {
  const rows = goals.flatMap(([work, valueOf, unit, limit]) => {
    const values = columns.map(({ figures }) => valueOf(figures));
    if (values.some(Number.isNaN)) return [];
    const ratio = (values.at(-1) ?? NaN) / (values[0] ?? NaN);
    const goal =
      "times" in limit
        ? [`${limit.times}×`, verdict(ratio <= limit.times)]
        : [limit.most + unit, verdict(Math.max(...values) <= limit.most)];
    return [[work, ...values.map((value) => shown(value, unit)), shown(ratio, "×"), ...goal]];
  });
  const bytes = [
    "Database bytes per execution",
    ...columns.map(({ figures }) => shown(figures.named("bytes"))),
    "",
    "",
    "",
  ];
  const sizes = columns.map(({ executions }) => shown(executions));
  printTable(`Goals on ${columns[0]?.database}`, ["Executions", ...sizes, "Ratio", "Goal", ""], [...rows, bytes]);
}

function printSlowestFirst(title: string, columns: Column[], isListed: (kind: string) => boolean): void {
  const listed = columns.flatMap(({ figures }) => figures.all()).filter(({ kind }) => isListed(kind));
  const names = new Set(listed.sort((a, b) => b.value - a.value).map(({ name }) => name));
  if (names.size === 0) return;
  printTable(
    `${title}, slowest first`,
    ["", ...columns.map(({ database, executions }) => `${database}, ${shown(executions)}`)],
    [...names].map((name) => [name, ...columns.map(({ figures }) => milliseconds(figures.named(name)))]),
  );
}

export function printReport(columns: Column[]): void {
  for (const sizes of Map.groupBy(columns, ({ database }) => database).values()) printGoals(sizes);
  printSlowestFirst("The window", columns, (kind) => !["command", "memory", "size"].includes(kind));
  printSlowestFirst("The commands", columns, (kind) => kind === "command");
}

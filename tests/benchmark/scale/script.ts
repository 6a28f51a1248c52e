// One or more uses of each belay-cli command, in an order in which each finds what it needs.

/** In a line, a word such as `$case` stands for one of these. */
export interface Cast {
  /** Made-up cases and a workflow, of the instance `prod`. */
  case: string;
  other: string;
  cause: string;
  workflow: string;
  /** Of the instance `live`, a real n8n. Their workflow calls only n8n itself, and always fails. */
  liveCase: string;
  liveWorkflow: string;
  n8nUrl: string;
  keyFile: string;
  /** Of a service on loopback that accepts everything. */
  hookFile: string;
  /** A saved execution and a saved workflow. */
  runFile: string;
  workflowFile: string;
  logTable: string;
  /** For what one command writes and the next reads. */
  file: string;
  me: string;
  location: string;
}

export interface Use {
  line: string;
  /** Its output is written to `$file`. */
  saves?: boolean;
  /** It needs a state that the benchmark cannot set up, or PostgreSQL. Without that, its refusal is timed. */
  mayRefuse?: boolean;
  /** It exits with 1 to report what it found, or that the replay failed again. */
  mayFail?: boolean;
}

const lines = (text: string): Use[] =>
  text
    .trim()
    .split(/\s*\n\s*/)
    .map((line) => ({ line }));

const reading = lines(`
  queue
  queue --limit 50
  queue --limit 50 --state all
  queue --limit 50 --class auth --tier L2
  queue --limit 50 --workflow $workflow
  queue --limit 50 --since 1h
  queue --limit 50 --mine
  queue --limit 50 --by-cause
  queue --limit 50 --search token
  queue --limit 50 --search ORD-42424
  queue --limit 50 --search token --by-cause
  show $case
  show prod/1
  approvals
  workflows
  workflow fields $workflow
  workflow nodes $liveWorkflow
  readiness
  overview
  overview --since 30d
  costs
  costs --by workflow
  costs --by model --lost
  report
  breakers
  whoami
  instance list
  data
  drill list
  template
  manual
  database test
  audit list --limit 50
  audit list --case $case
  audit list --limit 50 --search zebra
  audit list --limit 50 --until 40d
  audit list --limit 50 --action tier_set
  audit verify
  audit export
  audit export --since 1s
  explain $runFile
  check $workflowFile
  redact
`);

const acting = [
  ...lines(`
    take-over $case
    release $case
    note $case Seen
    assign $case --me
    snooze $case --for 1h
    wake $case
    resolve $case --reason Done
    reopen $case
    discard $other --reason Obsolete
    resolve --cause $cause --reason Done
    bulk replay --class auth --tier L2
    bulk list
  `),
  { line: "confirm-not-sent $case --reason Checked", mayRefuse: true },
  { line: "stop $case --reason Stuck", mayRefuse: true },
];

const withN8n = [
  ...lines(`
    instance test live
    sync live
    reveal $liveCase
    plan $liveCase
    editable $liveCase
    tier set $liveWorkflow L3
    departures $liveWorkflow
    apply $liveWorkflow
  `),
  { line: "replay $liveCase --accept-risk --reason Again", mayFail: true },
  ...lines(`
    tier set $liveWorkflow L1
    replay $liveCase --accept-risk --reason Request
    reject $liveCase --reason No
    replay $liveCase --accept-risk --reason Second
  `),
  { line: "approve $liveCase --reason Yes", mayFail: true },
  ...lines(`
    tier set $liveWorkflow unassigned
    gate secret live --file $keyFile
    gate template live
    gate add $liveWorkflow Geocode
    gate list live
    instance change live $n8nUrl
  `),
  { line: "instance my-key live", mayRefuse: true },
  { line: "gate remove $liveWorkflow Geocode", mayRefuse: true },
  { line: "bulk show 1", mayFail: true },
  { line: "bulk cancel 999", mayRefuse: true },
  { line: "bulk resume 999", mayRefuse: true },
  { line: "drill show 999", mayRefuse: true },
  { line: "doctor", mayFail: true },
  { line: "watchers", mayFail: true },
];

const settings = [
  ...lines(`
    tier set $workflow L2
    workflow owner $workflow on-call
    workflow key $workflow Webhook /body/batch
    workflow idempotent $liveWorkflow Geocode --reason Keyed
    policy show
    policy set L2 retries.count 2
    policy set $workflow retries.count 1
    policy unset $workflow retries.count
    policy history
    policy diff 1
  `),
  { line: "policy export 1", saves: true },
  ...lines(`
    policy import $file --yes
    policy restore 2
    policy pause
    policy resume
    breaker open $liveWorkflow Geocode
    breaker close $liveWorkflow Geocode
    breaker auto $liveWorkflow Geocode
    prices list
    prices set gpt-4o --input 3 --output 12
  `),
  { line: "prices export --added", saves: true },
  ...lines(`
    prices remove gpt-4o
    prices import $file
    limit set day 500
    limit list
    limit remove day
    health set p95 --each-workflow --over 30s
    health rules
    health remove p95 --each-workflow
    guard hidden-errors $liveWorkflow off
    guard not-zero $liveWorkflow Geocode --runs 5
    guard output $liveWorkflow Geocode /id --required
    guard list
    guard suggest
    watchdog off $liveWorkflow stuck
    watchdog on $liveWorkflow stuck
    watchdog silence $liveWorkflow 2h
    watchdog list
    logtable set live $logTable
    logtable list
    logtable remove live
    channel add hook webhook --url-file $hookFile
    channel edit hook --tiers L1
    channel order hook
    channel test hook
    channel list
    oncall set $me
    oncall handle $me hook on-call
    oncall show
    oncall clear
    channel remove hook
    alerts list
    alerts window 5m
    silence add --cause-of $case --for 1h --reason Known
    silence list
    silence end 1
    retention 90
  `),
  { line: "rules show", saves: true },
  ...lines(`
    rules set $file
    people set $me admin
    people set visitor viewer
    people list
    people remove visitor
    instance remove live
    instance add live $n8nUrl --key-file $keyFile
    database use $location
    database forget
  `),
  { line: "team init", mayRefuse: true },
  { line: "team status", mayRefuse: true },
];

export const script: Use[] = [...reading, ...acting, ...withN8n, ...settings];

/** These go through the whole database, so they are a part of their own. */
export const copying: Use[] = [{ line: "doctor --thorough", mayFail: true }, ...lines("backup $file\nrestore $file")];

export const timedElsewhere: Record<string, string> = {
  watch: "runs until it is stopped; `peer` measures it",
  "drill run": "takes as long as its drills wait",
  move: "is timed when the history is brought to PostgreSQL",
};

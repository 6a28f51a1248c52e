<?xml version="1.0" encoding="utf-8"?>
<!DOCTYPE TS>
<TS version="2.1" language="zh_CN" sourcelanguage="en">
<context>
    <name>ActDialog</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Snooze</source>
        <translation>暂缓</translation>
    </message>
    <message>
        <source>A snoozed case leaves the queue, and comes back by itself at that time.</source>
        <translation>暂缓的工单会离开队列，到时间后自动回来。</translation>
    </message>
    <message>
        <source>Wake</source>
        <translation>唤醒</translation>
    </message>
    <message>
        <source>A snoozed case goes back to the queue now.</source>
        <translation>暂缓的工单会立即回到队列。</translation>
    </message>
    <message>
        <source>Take over</source>
        <translation>接管</translation>
    </message>
    <message>
        <source>Others see that you are working on it, also where one of them was.</source>
        <translation>其他人会看到你正在处理，即使原本有人在处理。</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>释放</translation>
    </message>
    <message>
        <source>A case that you have taken over goes back to the queue.</source>
        <translation>你接管的工单会回到队列。</translation>
    </message>
    <message>
        <source>Resolve</source>
        <translation>解决</translation>
    </message>
    <message>
        <source>For work that was done another way. Nothing is sent to n8n.</source>
        <translation>适用于已用其他方式完成的工作。不会向 n8n 发送任何内容。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>For work that need not be done. Nothing is sent to n8n.</source>
        <translation>适用于无需再做的工作。不会向 n8n 发送任何内容。</translation>
    </message>
    <message>
        <source>Assign</source>
        <translation>指派</translation>
    </message>
    <message>
        <source>Says who should look at it. With no name, that is its workflow&apos;s owner.</source>
        <translation>指明由谁查看。不填姓名则为其工作流的负责人。</translation>
    </message>
    <message>
        <source>To</source>
        <translation>指派给</translation>
    </message>
    <message>
        <source>An hour</source>
        <translation>一小时</translation>
    </message>
    <message>
        <source>Four hours</source>
        <translation>四小时</translation>
    </message>
    <message>
        <source>Until tomorrow morning</source>
        <translation>到明天早上</translation>
    </message>
    <message>
        <source>Until Monday morning</source>
        <translation>到周一早上</translation>
    </message>
    <message>
        <source>A week</source>
        <translation>一周</translation>
    </message>
    <message>
        <source>For</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>Until (%1)</source>
        <translation>截止（%1）</translation>
    </message>
    <message>
        <source>Reason, for the audit log</source>
        <translation>理由（记入审计日志）</translation>
    </message>
    <message>
        <source>Reason, for the audit log (optional)</source>
        <translation>理由（记入审计日志，可选）</translation>
    </message>
    <message>
        <source>Cases dealt with</source>
        <translation>已处理的工单</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>%1 done, %2 refused.</source>
        <translation>完成 %1 个，被拒绝 %2 个。</translation>
    </message>
    <message>
        <source>case</source>
        <translation>个工单</translation>
    </message>
    <message>
        <source>cases</source>
        <translation>个工单</translation>
    </message>
    <message>
        <source>ddd d MMM yyyy HH:mm</source>
        <translation>yyyy年M月d日 ddd HH:mm</translation>
    </message>
    <message>
        <source>%1 this case</source>
        <translation>%1此工单</translation>
    </message>
</context>
<context>
    <name>ChangeDialog</name>
    <message>
        <source>How long a run waits for approval</source>
        <translation>运行等待审批的时长</translation>
    </message>
    <message>
        <source>Wait up to 15 minutes</source>
        <translation>最多等待 15 分钟</translation>
    </message>
    <message>
        <source>Wait up to an hour</source>
        <translation>最多等待一小时</translation>
    </message>
    <message>
        <source>Wait up to a day</source>
        <translation>最多等待一天</translation>
    </message>
    <message>
        <source>Wait up to a week</source>
        <translation>最多等待一周</translation>
    </message>
    <message>
        <source>Add an approval gate</source>
        <translation>添加审批关卡</translation>
    </message>
    <message>
        <source>Add the gate</source>
        <translation>添加关卡</translation>
    </message>
    <message>
        <source>Remove the approval gate</source>
        <translation>移除审批关卡</translation>
    </message>
    <message>
        <source>Remove the gate</source>
        <translation>移除关卡</translation>
    </message>
    <message>
        <source>Apply the policy in n8n</source>
        <translation>在 n8n 中应用策略</translation>
    </message>
    <message>
        <source>Change the workflow</source>
        <translation>修改工作流</translation>
    </message>
    <message>
        <source>Undo the fixes in n8n</source>
        <translation>在 n8n 中撤销修复</translation>
    </message>
    <message>
        <source>Change it back</source>
        <translation>改回去</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Reading the workflow from n8n…</source>
        <translation>正在从 n8n 读取工作流…</translation>
    </message>
    <message>
        <source>Before %1 in %2</source>
        <translation>在 %2 的 %1 之前</translation>
    </message>
    <message>
        <source>Only an admin can change a workflow.</source>
        <translation>只有管理员才能修改工作流。</translation>
    </message>
    <message>
        <source>Look again</source>
        <translation>重新查看</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Saving the workflow… Closing this does not stop it.</source>
        <translation>正在保存工作流…关闭此窗口不会中止保存。</translation>
    </message>
    <message>
        <source>Undo…</source>
        <translation>撤销…</translation>
    </message>
</context>
<context>
    <name>HealthRuleDialog</name>
    <message>
        <source>Change a health rule</source>
        <translation>修改健康规则</translation>
    </message>
    <message>
        <source>Add a health rule</source>
        <translation>添加健康规则</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>each workflow</source>
        <translation>每个工作流</translation>
    </message>
    <message>
        <source>each instance</source>
        <translation>每个实例</translation>
    </message>
    <message>
        <source>each workflow of %1</source>
        <translation>%1 的每个工作流</translation>
    </message>
    <message>
        <source>Measure</source>
        <translation>指标</translation>
    </message>
    <message>
        <source>For</source>
        <translation>适用于</translation>
    </message>
    <message>
        <source>Fires over</source>
        <translation>触发阈值</translation>
    </message>
    <message>
        <source>In the last</source>
        <translation>时间窗口</translation>
    </message>
    <message>
        <source>Once that has lasted</source>
        <translation>持续时间</translation>
    </message>
    <message>
        <source>Least number of runs</source>
        <translation>最少运行次数</translation>
    </message>
    <message>
        <source>A rule for one instance or workflow takes the place of a wider one, also while it is off.</source>
        <translation>单个实例或工作流的规则即使停用，也会取代范围更大的规则。</translation>
    </message>
    <message>
        <source>This rule is on</source>
        <translation>启用此规则</translation>
    </message>
    <message>
        <source>Remove the rule</source>
        <translation>移除规则</translation>
    </message>
</context>
<context>
    <name>LimitsDialog</name>
    <message>
        <source>Limits</source>
        <translation>限额</translation>
    </message>
    <message>
        <source>Passing a limit opens one case; it does not stop n8n. A new limit looks only at runs from now on. Changing them takes an admin.</source>
        <translation>超过限额会创建一个工单，但不会让 n8n 停下。新限额只针对此后的运行。修改限额需要管理员。</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>For</source>
        <translation>适用于</translation>
    </message>
    <message>
        <source>Limit</source>
        <translation>限额</translation>
    </message>
    <message>
        <source>Spent so far</source>
        <translation>目前已花费</translation>
    </message>
    <message>
        <source>Kind of limit</source>
        <translation>限额类型</translation>
    </message>
    <message>
        <source>Cost of a run</source>
        <translation>单次运行成本</translation>
    </message>
    <message>
        <source>Cost of a day</source>
        <translation>每日成本</translation>
    </message>
    <message>
        <source>Cost of a month</source>
        <translation>每月成本</translation>
    </message>
    <message>
        <source>Calls of one tool</source>
        <translation>单个工具的调用次数</translation>
    </message>
    <message>
        <source>What it is for</source>
        <translation>适用对象</translation>
    </message>
    <message>
        <source>The limit</source>
        <translation>限额值</translation>
    </message>
    <message>
        <source>&amp;Set</source>
        <translation>设置(&amp;S)</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>移除(&amp;R)</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>All instances</source>
        <translation>全部实例</translation>
    </message>
    <message>
        <source>All of %1</source>
        <translation>%1 的全部</translation>
    </message>
    <message>
        <source>%1, over</source>
        <translation>%1，已超出</translation>
    </message>
    <message>
        <source>Calls, or off</source>
        <translation>次数，或 off</translation>
    </message>
    <message>
        <source>US dollars</source>
        <translation>美元</translation>
    </message>
</context>
<context>
    <name>Overview</name>
    <message>
        <source>Runs</source>
        <translation>运行次数</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Success</source>
        <translation>成功率</translation>
    </message>
    <message>
        <source>P50</source>
        <translation>P50</translation>
    </message>
    <message>
        <source>P95</source>
        <translation>P95</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>未结</translation>
    </message>
    <message>
        <source>Overdue</source>
        <translation>逾期</translation>
    </message>
    <message>
        <source>To resolve</source>
        <translation>解决耗时</translation>
    </message>
    <message>
        <source>Since %1</source>
        <translation>自 %1</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>不可用</translation>
    </message>
    <message>
        <source>Not ready</source>
        <translation>未就绪</translation>
    </message>
    <message>
        <source>Cannot be synced</source>
        <translation>无法同步</translation>
    </message>
    <message>
        <source>Ready</source>
        <translation>就绪</translation>
    </message>
    <message>
        <source>No health check</source>
        <translation>无健康检查</translation>
    </message>
    <message>
        <source>n8n&apos;s /healthz/readiness is not served at this address.</source>
        <translation>此地址不提供 n8n 的 /healthz/readiness。</translation>
    </message>
    <message>
        <source>Not checked</source>
        <translation>未检查</translation>
    </message>
    <message>
        <source>The queue by tier</source>
        <translation>按等级划分的队列</translation>
    </message>
    <message>
        <source>Queue by tier</source>
        <translation>各等级队列</translation>
    </message>
    <message>
        <source>Next due</source>
        <translation>最近到期</translation>
    </message>
    <message>
        <source>Top causes; Enter opens a case</source>
        <translation>主要故障原因；按 Enter 打开工单</translation>
    </message>
    <message>
        <source>Top causes</source>
        <translation>主要故障原因</translation>
    </message>
    <message>
        <source>Class</source>
        <translation>类别</translation>
    </message>
    <message>
        <source>Failure</source>
        <translation>失败信息</translation>
    </message>
    <message>
        <source>Cases</source>
        <translation>工单数</translation>
    </message>
    <message>
        <source>Nothing failed in this period.</source>
        <translation>此期间没有失败。</translation>
    </message>
    <message>
        <source>Instances; Enter shows one alone</source>
        <translation>实例；按 Enter 单独查看</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>No instance is connected. Add one in Settings.</source>
        <translation>尚未连接实例。请在“设置”中添加。</translation>
    </message>
    <message>
        <source>Workflows; Enter shows one alone</source>
        <translation>工作流；按 Enter 单独查看</translation>
    </message>
    <message>
        <source>Workflow</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>No workflow is published, or has run in this period.</source>
        <translation>没有已发布或在此期间运行过的工作流。</translation>
    </message>
    <message>
        <source>Health rules; Enter changes one</source>
        <translation>健康规则；按 Enter 修改</translation>
    </message>
    <message>
        <source>Health rule for</source>
        <translation>健康规则对象</translation>
    </message>
    <message>
        <source>Fires on</source>
        <translation>触发条件</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>There is no health rule.</source>
        <translation>没有健康规则。</translation>
    </message>
    <message>
        <source>Not firing</source>
        <translation>未触发</translation>
    </message>
    <message>
        <source>Off</source>
        <translation>已关闭</translation>
    </message>
    <message>
        <source>Firing: %1</source>
        <translation>已触发：%1</translation>
    </message>
    <message>
        <source>About to fire: %1</source>
        <translation>即将触发：%1</translation>
    </message>
    <message>
        <source>Runs per hour</source>
        <translation>每小时运行次数</translation>
    </message>
    <message>
        <source>Runs per day</source>
        <translation>每日运行次数</translation>
    </message>
    <message>
        <source>No run ended in this period.</source>
        <translation>此期间没有结束的运行。</translation>
    </message>
    <message>
        <source>Succeeded</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>Succeeded, by /metrics</source>
        <translation>成功（据 /metrics）</translation>
    </message>
    <message>
        <source>Green but broken</source>
        <translation>显示成功但有问题</translation>
    </message>
    <message>
        <source> · without the successes that n8n does not save</source>
        <translation> · 不含 n8n 未保存的成功运行</translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>ddd d MMM HH:mm t</source>
        <translation>M月d日 ddd HH:mm t</translation>
    </message>
    <message>
        <source>ddd d MMM yyyy</source>
        <translation>yyyy年M月d日 ddd</translation>
    </message>
</context>
<context>
    <name>PriceEditor</name>
    <message>
        <source>Edit a price</source>
        <translation>编辑价格</translation>
    </message>
    <message>
        <source>Add a price</source>
        <translation>添加价格</translation>
    </message>
    <message>
        <source>This corrects the price for all calls that it covers, past ones too. If the provider changed it, add a price with a date instead.</source>
        <translation>这会更正它所涵盖的全部调用的价格，包括过去的调用。如果是提供商调了价，请改为添加一条带日期的价格。</translation>
    </message>
    <message>
        <source>In US dollars for a million tokens. Calls before its date keep the price they had.</source>
        <translation>单位为每百万 token 的美元数。其日期之前的调用仍按原价计算。</translation>
    </message>
    <message>
        <source>as input</source>
        <translation>同输入</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Provider or host</source>
        <translation>提供商或主机</translation>
    </message>
    <message>
        <source>any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>From (UTC)</source>
        <translation>生效日期（UTC）</translation>
    </message>
    <message>
        <source>always, or 2027-03-31</source>
        <translation>始终，或 2027-03-31</translation>
    </message>
    <message>
        <source>Hours (UTC)</source>
        <translation>时段（UTC）</translation>
    </message>
    <message>
        <source>all day, or 16:30-00:30</source>
        <translation>全天，或 16:30-00:30</translation>
    </message>
    <message>
        <source>Above input tokens</source>
        <translation>输入 token 超过</translation>
    </message>
    <message>
        <source>any size, or 200000</source>
        <translation>任意规模，或 200000</translation>
    </message>
    <message>
        <source>Other names</source>
        <translation>别名</translation>
    </message>
    <message>
        <source>with spaces between</source>
        <translation>用空格分隔</translation>
    </message>
    <message>
        <source>Name pattern</source>
        <translation>名称模式</translation>
    </message>
    <message>
        <source>a regular expression</source>
        <translation>正则表达式</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Cache read</source>
        <translation>缓存读取</translation>
    </message>
    <message>
        <source>Cache write</source>
        <translation>缓存写入</translation>
    </message>
    <message>
        <source>Cache write, 1 hour</source>
        <translation>缓存写入（1 小时）</translation>
    </message>
    <message>
        <source>as cache write</source>
        <translation>同缓存写入</translation>
    </message>
    <message>
        <source>Reasoning</source>
        <translation>推理</translation>
    </message>
    <message>
        <source>as output</source>
        <translation>同输出</translation>
    </message>
    <message>
        <source>1,000 requests</source>
        <translation>每千次请求</translation>
    </message>
    <message>
        <source>nothing</source>
        <translation>不收费</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Pricing history anew…</source>
        <translation>正在重新计算历史成本…</translation>
    </message>
</context>
<context>
    <name>PricesDialog</name>
    <message>
        <source>Prices</source>
        <translation>价格</translation>
    </message>
    <message>
        <source>US dollars for a million tokens. Your own prices win over imported ones, and those over the shipped ones. Changing them takes an admin.</source>
        <translation>单位为每百万 token 的美元数。自有价格优先于导入的价格，导入的又优先于内置的。修改价格需要管理员。</translation>
    </message>
    <message>
        <source>Search models and providers</source>
        <translation>搜索模型和提供商</translation>
    </message>
    <message>
        <source>&amp;Add…</source>
        <translation>添加(&amp;A)…</translation>
    </message>
    <message>
        <source>&amp;Edit…</source>
        <translation>编辑(&amp;E)…</translation>
    </message>
    <message>
        <source>&amp;Remove</source>
        <translation>移除(&amp;R)</translation>
    </message>
    <message>
        <source>&amp;Import</source>
        <translation>导入(&amp;I)</translation>
    </message>
    <message>
        <source>E&amp;xport…</source>
        <translation>导出(&amp;X)…</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Starts from the selected row: give it a later date, other hours or a size.</source>
        <translation>以选中的行为基础：为它设置更晚的日期、其他时段或规模。</translation>
    </message>
    <message>
        <source>From a CSV or genai-prices file…</source>
        <translation>从 CSV 或 genai-prices 文件…</translation>
    </message>
    <message>
        <source>From an address…</source>
        <translation>从网址…</translation>
    </message>
    <message>
        <source>Remove all from genai-prices files</source>
        <translation>移除所有来自 genai-prices 文件的价格</translation>
    </message>
    <message>
        <source>Shipped prices: %1</source>
        <translation>内置价格：%1</translation>
    </message>
    <message>
        <source>Pricing history anew…</source>
        <translation>正在重新计算历史成本…</translation>
    </message>
    <message>
        <source>Rows removed: %1.</source>
        <translation>已移除 %1 行。</translation>
    </message>
    <message>
        <source>Export prices</source>
        <translation>导出价格</translation>
    </message>
    <message>
        <source>Import prices</source>
        <translation>导入价格</translation>
    </message>
    <message>
        <source>The address of a CSV or genai-prices file, starting with https://</source>
        <translation>CSV 或 genai-prices 文件的网址，以 https:// 开头</translation>
    </message>
    <message>
        <source>An address starts with https:// or http://.</source>
        <translation>网址须以 https:// 或 http:// 开头。</translation>
    </message>
    <message>
        <source>Importing…</source>
        <translation>正在导入…</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Exported to %1</source>
        <translation>已导出到 %1</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
</context>
<context>
    <name>QObject</name>
    <message>
        <source>the input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>In %1, “%2”: %3</source>
        <translation>%1 中的“%2”：%3</translation>
    </message>
    <message>
        <source>This is not a number such as 12 or -0.5.</source>
        <translation>这不是 12 或 -0.5 这样的数字。</translation>
    </message>
    <message>
        <source>n8n would round this number. Give it as text.</source>
        <translation>n8n 会舍入这个数字。请以文本形式给出。</translation>
    </message>
    <message>
        <source>This must stay a list of %1. To drop an item, put null in its place.</source>
        <translation>这里必须仍是含 %1 项的列表。要去掉数据项，请在其位置填 null。</translation>
    </message>
    <message>
        <source>Item %1 must be an object, or null to drop it.</source>
        <translation>数据项 %1 必须是对象，或填 null 以去掉它。</translation>
    </message>
    <message>
        <source>The field “%1” stands there twice.</source>
        <translation>字段“%1”出现了两次。</translation>
    </message>
    <message>
        <source>The list “%1” has changed in length and in content, so its masks cannot be told apart. Add and remove its entries in the tree.</source>
        <translation>列表“%1”的长度和内容都变了，无法区分其中的掩码。请在树视图中增删其条目。</translation>
    </message>
    <message>
        <source>This is %1.</source>
        <translation>此内容%1。</translation>
    </message>
    <message>
        <source>This must stay an object, in braces.</source>
        <translation>这里必须仍是花括号括起的对象。</translation>
    </message>
    <message>
        <source>no deadline</source>
        <translation>无期限</translation>
    </message>
    <message>
        <source>expired</source>
        <translation>已过期</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>剩余 %1</translation>
    </message>
</context>
<context>
    <name>RuleField</name>
    <message>
        <source>Write a number, such as 2 or 1.5.</source>
        <translation>请写一个数字，例如 2 或 1.5。</translation>
    </message>
    <message>
        <source>Write a time with its unit, such as 30 s or 1 h 30 min, or none.</source>
        <translation>请写带单位的时长，例如 30 s 或 1 h 30 min，或填 none。</translation>
    </message>
    <message>
        <source>Retries for %1</source>
        <translation>“%1”的重试次数</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>重试次数</translation>
    </message>
    <message>
        <source>First wait</source>
        <translation>首次等待</translation>
    </message>
    <message>
        <source>Factor</source>
        <translation>倍数</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>Jitter</source>
        <translation>抖动</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>add 0–1 s</source>
        <translation>加 0–1 秒</translation>
    </message>
    <message>
        <source>0 to the wait</source>
        <translation>0 到等待时长</translation>
    </message>
    <message>
        <source>Give up after</source>
        <translation>放弃时限</translation>
    </message>
    <message>
        <source>Stricter instruction</source>
        <translation>更严格的指令</translation>
    </message>
    <message>
        <source>Breaker opens after</source>
        <translation>熔断器打开条件</translation>
    </message>
    <message>
        <source>Breaker probes after</source>
        <translation>熔断器探测间隔</translation>
    </message>
    <message>
        <source>Last resort</source>
        <translation>最终处理</translation>
    </message>
    <message>
        <source>to a person</source>
        <translation>转人工</translation>
    </message>
    <message>
        <source>rerun next day</source>
        <translation>次日重跑</translation>
    </message>
    <message>
        <source>dead letter</source>
        <translation>死信</translation>
    </message>
    <message>
        <source>discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Flow timeout</source>
        <translation>流程超时</translation>
    </message>
    <message>
        <source>Request timeout</source>
        <translation>请求超时</translation>
    </message>
    <message>
        <source>Local model timeout</source>
        <translation>本地模型超时</translation>
    </message>
    <message>
        <source>Alert</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>phone + group</source>
        <translation>电话 + 群</translation>
    </message>
    <message>
        <source>group, @owner</source>
        <translation>群，@负责人</translation>
    </message>
    <message>
        <source>group</source>
        <translation>群</translation>
    </message>
    <message>
        <source>weekly report</source>
        <translation>周报</translation>
    </message>
    <message>
        <source>Respond within</source>
        <translation>响应时限</translation>
    </message>
    <message>
        <source>Amount field</source>
        <translation>金额字段</translation>
    </message>
    <message>
        <source>Amount node</source>
        <translation>金额节点</translation>
    </message>
    <message>
        <source>Amount limit</source>
        <translation>金额上限</translation>
    </message>
    <message>
        <source>Write a whole number.</source>
        <translation>请写一个整数。</translation>
    </message>
    <message>
        <source>Fallbacks: %1</source>
        <translation>降级方案：%1 个</translation>
    </message>
</context>
<context>
    <name>TimeWords</name>
    <message>
        <source>d MMM HH:mm:ss</source>
        <translation>M月d日 HH:mm:ss</translation>
    </message>
    <message>
        <source>d MMM yyyy HH:mm</source>
        <translation>yyyy年M月d日 HH:mm</translation>
    </message>
    <message>
        <source>ddd d MMM yyyy HH:mm:ss t</source>
        <translation>yyyy年M月d日 ddd HH:mm:ss t</translation>
    </message>
    <message>
        <source>%1 s</source>
        <translation>%1 秒</translation>
    </message>
    <message>
        <source>%1 min</source>
        <translation>%1 分钟</translation>
    </message>
    <message>
        <source>%1 h</source>
        <translation>%1 小时</translation>
    </message>
    <message>
        <source>%1 d</source>
        <translation>%1 天</translation>
    </message>
    <message>
        <source>just now</source>
        <translation>刚刚</translation>
    </message>
    <message>
        <source>%1 ago</source>
        <translation>%1前</translation>
    </message>
    <message>
        <source>%1 left</source>
        <translation>剩余 %1</translation>
    </message>
    <message>
        <source>%1 overdue</source>
        <translation>逾期 %1</translation>
    </message>
</context>
<context>
    <name>belay::tables::AuditModel</name>
    <message>
        <source>No.</source>
        <translation>序号</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Actor</source>
        <translation>操作者</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>工单</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>变更</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>理由</translation>
    </message>
</context>
<context>
    <name>belay::tables::CaseActions</name>
    <message>
        <source>This takes the role %1, and you have the role %2.</source>
        <translation>这需要“%1”角色，而你的角色是“%2”。</translation>
    </message>
    <message>
        <source>You asked for this replay, so another approver must approve it.</source>
        <translation>这次重放由你申请，因此必须由另一位审批人批准。</translation>
    </message>
    <message>
        <source>It cannot be replayed. %1</source>
        <translation>无法重放。%1</translation>
    </message>
</context>
<context>
    <name>belay::tables::EditModel</name>
    <message>
        <source>1 entry</source>
        <translation>1 个条目</translation>
    </message>
    <message>
        <source>%1 entries</source>
        <translation>%1 个条目</translation>
    </message>
    <message>
        <source>items</source>
        <translation>数据项</translation>
    </message>
    <message>
        <source>parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>item %1</source>
        <translation>数据项 %1</translation>
    </message>
    <message>
        <source>dropped</source>
        <translation>已去掉</translation>
    </message>
    <message>
        <source>removed</source>
        <translation>已移除</translation>
    </message>
    <message>
        <source>✗ invalid</source>
        <translation>✗ 无效</translation>
    </message>
    <message>
        <source>added</source>
        <translation>已添加</translation>
    </message>
    <message>
        <source>edited</source>
        <translation>已修改</translation>
    </message>
</context>
<context>
    <name>belay::tables::JsonTreeModel</name>
    <message>
        <source>items %1–%2</source>
        <translation>数据项 %1–%2</translation>
    </message>
    <message>
        <source>item %1</source>
        <translation>数据项 %1</translation>
    </message>
    <message>
        <source>1 item</source>
        <translation>1 个数据项</translation>
    </message>
    <message>
        <source>%1 items</source>
        <translation>%1 个数据项</translation>
    </message>
    <message>
        <source>1 field</source>
        <translation>1 个字段</translation>
    </message>
    <message>
        <source>%1 fields</source>
        <translation>%1 个字段</translation>
    </message>
</context>
<context>
    <name>belay::tables::OpenCase</name>
    <message>
        <source>Belay keeps the data of failed runs only.</source>
        <translation>Belay 只保留失败运行的数据。</translation>
    </message>
    <message>
        <source>The evidence of this run has been removed, since its case was closed for longer than Belay keeps it.</source>
        <translation>工单关闭的时间已超过保留期限，这次运行的证据已被删除。</translation>
    </message>
</context>
<context>
    <name>belay::tables::PolicyDraft</name>
    <message>
        <source>Nothing was imported. %1</source>
        <translation>没有导入任何内容。%1</translation>
    </message>
</context>
<context>
    <name>belay::tables::PriceModel</name>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Provider</source>
        <translation>提供商</translation>
    </message>
    <message>
        <source>Holds</source>
        <translation>适用条件</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Cache read</source>
        <translation>缓存读取</translation>
    </message>
    <message>
        <source>Cache write</source>
        <translation>缓存写入</translation>
    </message>
    <message>
        <source>Origin</source>
        <translation>来源</translation>
    </message>
    <message>
        <source>no price</source>
        <translation>无价格</translation>
    </message>
    <message>
        <source>⚠ In use. Give it a price.</source>
        <translation>⚠ 正在使用，请设置价格。</translation>
    </message>
    <message>
        <source>any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>Own</source>
        <translation>自有</translation>
    </message>
    <message>
        <source>Imported</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Shipped</source>
        <translation>内置</translation>
    </message>
    <message>
        <source>from %1</source>
        <translation>%1 起</translation>
    </message>
    <message>
        <source>%1 UTC</source>
        <translation>%1 UTC</translation>
    </message>
    <message>
        <source>above %1 tokens</source>
        <translation>超过 %1 个 token</translation>
    </message>
</context>
<context>
    <name>belay::tables::QueueModel</name>
    <message>
        <source>urgent</source>
        <translation>紧急</translation>
    </message>
    <message>
        <source>assigned to %1</source>
        <translation>已指派给 %1</translation>
    </message>
    <message>
        <source>%1 cases with this cause</source>
        <translation>此故障原因有 %1 个工单</translation>
    </message>
</context>
<context>
    <name>belay::tables::ReplayPlanner</name>
    <message>
        <source>The plan has changed since it was shown, so nothing was sent. Look at it again.</source>
        <translation>计划在显示之后有了变化，因此未发送任何内容。请重新查看。</translation>
    </message>
    <message>
        <source>Stopped. If the replay had been handed over by then, the case shows it.</source>
        <translation>已停止。如果当时重放已经交出，工单中会显示。</translation>
    </message>
    <message>
        <source>Stopped asking n8n.</source>
        <translation>已停止查询 n8n。</translation>
    </message>
    <message>
        <source>This case has been replayed meanwhile. The plan now follows its latest attempt.</source>
        <translation>此工单在此期间已被重放。计划现在基于它最新的尝试。</translation>
    </message>
</context>
<context>
    <name>belay::tables::Session</name>
    <message>
        <source>The database does not answer.</source>
        <translation>数据库没有响应。</translation>
    </message>
</context>
<context>
    <name>belay::tables::WorkflowModel</name>
    <message>
        <source>Workflow</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Tier</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现的问题</translation>
    </message>
    <message>
        <source>Owner</source>
        <translation>负责人</translation>
    </message>
    <message>
        <source>Business key</source>
        <translation>业务键</translation>
    </message>
    <message>
        <source>In n8n</source>
        <translation>n8n 状态</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>未结</translation>
    </message>
</context>
<context>
    <name>belay::views::ActionBar</name>
    <message>
        <source>Goes on from the failed node, with the workflow as it was in this run.</source>
        <translation>从失败的节点继续，使用这次运行当时的工作流。</translation>
    </message>
    <message>
        <source>Goes on from the failed node, with the workflow as it is in n8n&apos;s editor now.</source>
        <translation>从失败的节点继续，使用 n8n 编辑器中现在的工作流。</translation>
    </message>
    <message>
        <source>Changes the input or a node&apos;s parameters, for one replay.</source>
        <translation>修改输入或节点的参数，仅用于一次重放。</translation>
    </message>
    <message>
        <source>Runs the workflow again from its trigger. The plan first lists what that would repeat.</source>
        <translation>从触发器开始重新运行工作流。计划会先列出这会重复什么。</translation>
    </message>
    <message>
        <source>Asks n8n what a replay would do now.</source>
        <translation>向 n8n 查询现在重放会做什么。</translation>
    </message>
    <message>
        <source>Replay from the start…</source>
        <translation>从头重放…</translation>
    </message>
    <message>
        <source>Edit and replay…</source>
        <translation>修改并重放…</translation>
    </message>
    <message>
        <source>With current workflow</source>
        <translation>使用当前工作流</translation>
    </message>
    <message>
        <source>Show the plan…</source>
        <translation>显示计划…</translation>
    </message>
    <message>
        <source>Approve</source>
        <translation>批准</translation>
    </message>
    <message>
        <source>It was not sent</source>
        <translation>它未发出</translation>
    </message>
    <message>
        <source>Wake</source>
        <translation>唤醒</translation>
    </message>
    <message>
        <source>Take over</source>
        <translation>接管</translation>
    </message>
    <message>
        <source>Release</source>
        <translation>释放</translation>
    </message>
    <message>
        <source>Reopen</source>
        <translation>重新打开</translation>
    </message>
    <message>
        <source>Resolve</source>
        <translation>解决</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>All actions</source>
        <translation>全部操作</translation>
    </message>
    <message>
        <source>Request approval to replay</source>
        <translation>申请批准重放</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>Request approval</source>
        <translation>申请审批</translation>
    </message>
    <message>
        <source>%1 with the current workflow</source>
        <translation>%1（使用当前工作流）</translation>
    </message>
    <message>
        <source>Take the request back</source>
        <translation>撤回申请</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>驳回</translation>
    </message>
</context>
<context>
    <name>belay::views::AlertPage</name>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
</context>
<context>
    <name>belay::views::AlertsScreen</name>
    <message>
        <source>Alerts</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>Sent</source>
        <translation>已发送</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>渠道</translation>
    </message>
    <message>
        <source>On call</source>
        <translation>值班</translation>
    </message>
    <message>
        <source>Silences</source>
        <translation>静默</translation>
    </message>
    <message>
        <source>Weekly report</source>
        <translation>周报</translation>
    </message>
    <message>
        <source>Drills</source>
        <translation>演练</translation>
    </message>
    <message>
        <source>Alerts: %1</source>
        <translation>告警：%1</translation>
    </message>
</context>
<context>
    <name>belay::views::ApprovalPane</name>
    <message>
        <source>The plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>Approve…</source>
        <translation>批准…</translation>
    </message>
    <message>
        <source>Approve</source>
        <translation>批准</translation>
    </message>
    <message>
        <source>Reject…</source>
        <translation>驳回…</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>驳回</translation>
    </message>
    <message>
        <source>Open the case</source>
        <translation>打开工单</translation>
    </message>
    <message>
        <source>Reveal the edit</source>
        <translation>查看修改原文</translation>
    </message>
    <message>
        <source>Reveal what was typed for the replay</source>
        <translation>查看为重放输入的原文</translation>
    </message>
    <message>
        <source>%1 · at a gate since %2 · digest %3</source>
        <translation>%1 · 自 %2 起在关卡等待 · 摘要值 %3</translation>
    </message>
    <message>
        <source>%1 · replay asked for at %2 · digest %3</source>
        <translation>%1 · 于 %2 申请重放 · 摘要值 %3</translation>
    </message>
    <message>
        <source>Deciding takes the role approver.</source>
        <translation>审批需要“审批人”角色。</translation>
    </message>
    <message>
        <source>This is your own request, and the log will say so.</source>
        <translation>这是你自己的申请，日志中会注明。</translation>
    </message>
    <message>
        <source>This is your own request, so another approver must approve it.</source>
        <translation>这是你自己的申请，因此必须由另一位审批人批准。</translation>
    </message>
    <message>
        <source>Approve this action</source>
        <translation>批准此操作</translation>
    </message>
    <message>
        <source>Reject this action</source>
        <translation>驳回此操作</translation>
    </message>
    <message>
        <source>The run goes on at once. This cannot be taken back.</source>
        <translation>运行会立即继续。此操作无法撤销。</translation>
    </message>
    <message>
        <source>The run takes the gate&apos;s other branch, and the case is closed.</source>
        <translation>运行会走关卡的另一分支，工单随之关闭。</translation>
    </message>
    <message>
        <source>Approve this replay</source>
        <translation>批准此重放</translation>
    </message>
    <message>
        <source>Reject this replay</source>
        <translation>驳回此重放</translation>
    </message>
</context>
<context>
    <name>belay::views::ApprovalsScreen</name>
    <message>
        <source>The run went on, and then failed: %1</source>
        <translation>运行继续了，但随后失败：%1</translation>
    </message>
    <message>
        <source>Copy the gate template</source>
        <translation>复制关卡模板</translation>
    </message>
    <message>
        <source>Waiting for approval</source>
        <translation>等待审批</translation>
    </message>
    <message>
        <source>Other waiting runs</source>
        <translation>其他等待中的运行</translation>
    </message>
    <message>
        <source>Approvals</source>
        <translation>审批</translation>
    </message>
    <message>
        <source>Replay, asked for by %1</source>
        <translation>重放，由 %1 申请</translation>
    </message>
    <message>
        <source>Waiting in n8n, not at a gate: %1. Belay never resumes or retries these.</source>
        <translation>在 n8n 中等待但不在关卡：%1 个。Belay 从不恢复或重试它们。</translation>
    </message>
    <message>
        <source>Nothing waits for approval</source>
        <translation>没有待审批的事项</translation>
    </message>
    <message>
        <source>Runs that reach an approval gate appear here, and so do replays in L1.

To put a gate before a payment or a message, choose its node under Workflows, or paste the gate template into n8n.</source>
        <translation>到达审批关卡的运行和 L1 的重放都会出现在这里。

要在付款或发消息之前加一道关卡，请在“工作流”中选择相应节点，或把关卡模板粘贴到 n8n 中。</translation>
    </message>
    <message>
        <source>Open the case</source>
        <translation>打开工单</translation>
    </message>
    <message>
        <source>For %1</source>
        <translation>用于 %1</translation>
    </message>
    <message>
        <source>Connect an instance first: the gate needs a credential in it.</source>
        <translation>请先连接实例：关卡需要其中的一个凭证。</translation>
    </message>
    <message>
        <source>Getting the gate&apos;s credential…</source>
        <translation>正在获取关卡的凭证…</translation>
    </message>
    <message>
        <source>Copied. Paste it into n8n&apos;s editor, lead the items into its first node, and lead its true output to the action.</source>
        <translation>已复制。请粘贴到 n8n 编辑器中，把数据项接入它的第一个节点，再把它的 true 输出接到操作节点。</translation>
    </message>
</context>
<context>
    <name>belay::views::AuditFilterBar</name>
    <message>
        <source>People only</source>
        <translation>仅人工操作</translation>
    </message>
    <message>
        <source>Search the log</source>
        <translation>搜索日志</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>工单</translation>
    </message>
    <message>
        <source>Actor</source>
        <translation>操作者</translation>
    </message>
    <message>
        <source>Action</source>
        <translation>操作</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>First day</source>
        <translation>起始日期</translation>
    </message>
    <message>
        <source>Last day</source>
        <translation>结束日期</translation>
    </message>
    <message>
        <source>Search reasons, names, changes…</source>
        <translation>搜索理由、姓名、变更…</translation>
    </message>
    <message>
        <source>Any actor</source>
        <translation>任意操作者</translation>
    </message>
    <message>
        <source>Any action</source>
        <translation>任意操作</translation>
    </message>
    <message>
        <source>Any time</source>
        <translation>任意时间</translation>
    </message>
    <message>
        <source>Last hour</source>
        <translation>最近一小时</translation>
    </message>
    <message>
        <source>Last 24 hours</source>
        <translation>最近 24 小时</translation>
    </message>
    <message>
        <source>Last 7 days</source>
        <translation>最近 7 天</translation>
    </message>
    <message>
        <source>Last 30 days</source>
        <translation>最近 30 天</translation>
    </message>
    <message>
        <source>Between dates</source>
        <translation>指定日期范围</translation>
    </message>
    <message>
        <source>From</source>
        <translation>从</translation>
    </message>
    <message>
        <source>to</source>
        <translation>到</translation>
    </message>
</context>
<context>
    <name>belay::views::AuditScreen</name>
    <message>
        <source>Open the case</source>
        <translation>打开工单</translation>
    </message>
    <message>
        <source>Audit log</source>
        <translation>审计日志</translation>
    </message>
    <message>
        <source>The selected entry</source>
        <translation>选中的条目</translation>
    </message>
    <message>
        <source>The log cannot be read</source>
        <translation>无法读取日志</translation>
    </message>
    <message>
        <source>Nothing is logged yet</source>
        <translation>还没有日志</translation>
    </message>
    <message>
        <source>Each new case, decision and replay will stand here.</source>
        <translation>每个新工单、决定和重放都会记在这里。</translation>
    </message>
    <message>
        <source>No entry matches</source>
        <translation>没有匹配的条目</translation>
    </message>
    <message>
        <source>The filters leave out every entry.</source>
        <translation>筛选条件排除了所有条目。</translation>
    </message>
    <message>
        <source>Clear the filters</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>No. %1 · %2 by %3 · %4</source>
        <translation>第 %1 条 · %2 · 操作者 %3 · %4</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>工单</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>理由</translation>
    </message>
    <message>
        <source>Before</source>
        <translation>之前</translation>
    </message>
    <message>
        <source>After</source>
        <translation>之后</translation>
    </message>
    <message>
        <source>Hash</source>
        <translation>哈希</translation>
    </message>
    <message>
        <source>Previous</source>
        <translation>前一哈希</translation>
    </message>
</context>
<context>
    <name>belay::views::AuditTools</name>
    <message>
        <source>Verify</source>
        <translation>校验</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>A head hash noted earlier</source>
        <translation>此前记下的链头哈希</translation>
    </message>
    <message>
        <source>Head hash noted earlier (optional)</source>
        <translation>此前记下的链头哈希（可选）</translation>
    </message>
    <message>
        <source>With it, Verify also finds a log that was cut short or written anew.</source>
        <translation>有了它，校验还能发现被截断或整体重写的日志。</translation>
    </message>
    <message>
        <source>Exports the entries that the filters let through.</source>
        <translation>导出符合筛选条件的条目。</translation>
    </message>
    <message>
        <source>CSV…</source>
        <translation>CSV…</translation>
    </message>
    <message>
        <source>JSON Lines…</source>
        <translation>JSON Lines…</translation>
    </message>
    <message>
        <source>Audit</source>
        <translation>审计</translation>
    </message>
    <message>
        <source>Exporting: %1 entries so far…</source>
        <translation>正在导出：已导出 %1 条…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Checking each entry…</source>
        <translation>正在逐条校验…</translation>
    </message>
    <message>
        <source>Head: %1</source>
        <translation>链头：%1</translation>
    </message>
    <message>
        <source>Copy the head</source>
        <translation>复制链头</translation>
    </message>
    <message>
        <source>Export the audit log</source>
        <translation>导出审计日志</translation>
    </message>
    <message>
        <source>Exporting…</source>
        <translation>正在导出…</translation>
    </message>
    <message>
        <source>Exported %1 to %2</source>
        <translation>已将 %1导出到 %2</translation>
    </message>
    <message>
        <source>entry</source>
        <translation>条记录</translation>
    </message>
    <message>
        <source>entries</source>
        <translation>条记录</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Verify the log</source>
        <translation>校验日志</translation>
    </message>
</context>
<context>
    <name>belay::views::BatchStrip</name>
    <message>
        <source>Cases dealt with</source>
        <translation>已处理的工单</translation>
    </message>
    <message>
        <source>Started by %1, %2.
%3</source>
        <translation>由 %1 于 %2 启动。
%3</translation>
    </message>
    <message>
        <source>Hover for %1 more.</source>
        <translation>悬停可查看另外 %1 条。</translation>
    </message>
    <message>
        <source>%1 more are running or stopped. They show here as these end.</source>
        <translation>另有 %1 个正在运行或已停止。这些结束后它们会显示在这里。</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
</context>
<context>
    <name>belay::views::BulkPanel</name>
    <message>
        <source>Replay the safe ones</source>
        <translation>重放安全的工单</translation>
    </message>
    <message>
        <source>Request approval for %1</source>
        <translation>为 %1 个申请审批</translation>
    </message>
    <message>
        <source>Replay %1 safe</source>
        <translation>重放 %1 个安全工单</translation>
    </message>
    <message>
        <source>%1, and request %2</source>
        <translation>%1，并申请 %2</translation>
    </message>
    <message>
        <source>Selected cases</source>
        <translation>选中的工单</translation>
    </message>
    <message>
        <source>Preview: %1</source>
        <translation>预览：%1</translation>
    </message>
    <message>
        <source>Edit all…</source>
        <translation>全部修改…</translation>
    </message>
    <message>
        <source>Drop the edit</source>
        <translation>放弃修改</translation>
    </message>
    <message>
        <source>Pace</source>
        <translation>速度</translation>
    </message>
    <message>
        <source>With current workflow</source>
        <translation>使用当前工作流</translation>
    </message>
    <message>
        <source>From the start</source>
        <translation>从头开始</translation>
    </message>
    <message>
        <source>Reason for the replay, for the audit log (optional)</source>
        <translation>重放的理由（记入审计日志，可选）</translation>
    </message>
    <message>
        <source>Reason (optional)</source>
        <translation>理由（可选）</translation>
    </message>
    <message>
        <source>Assign…</source>
        <translation>指派…</translation>
    </message>
    <message>
        <source>Snooze…</source>
        <translation>暂缓…</translation>
    </message>
    <message>
        <source>Wake…</source>
        <translation>唤醒…</translation>
    </message>
    <message>
        <source>Take over…</source>
        <translation>接管…</translation>
    </message>
    <message>
        <source>Release…</source>
        <translation>释放…</translation>
    </message>
    <message>
        <source>Resolve…</source>
        <translation>解决…</translation>
    </message>
    <message>
        <source>Discard…</source>
        <translation>丢弃…</translation>
    </message>
    <message>
        <source>%1 of %2</source>
        <translation>%1，分属 %2</translation>
    </message>
    <message>
        <source>Checking… %1 so far</source>
        <translation>正在检查…已检查 %1 个</translation>
    </message>
    <message>
        <source>Asking n8n for plans…</source>
        <translation>正在向 n8n 查询计划…</translation>
    </message>
    <message>
        <source>There is no preview.</source>
        <translation>没有预览。</translation>
    </message>
    <message>
        <source>Each is replayed with %1.</source>
        <translation>每个工单重放时都带有 %1。</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>approval</source>
        <translation>项审批</translation>
    </message>
    <message>
        <source>approvals</source>
        <translation>项审批</translation>
    </message>
    <message>
        <source>case</source>
        <translation>个工单</translation>
    </message>
    <message>
        <source>cases</source>
        <translation>个工单</translation>
    </message>
    <message>
        <source>cause</source>
        <translation>个故障原因</translation>
    </message>
    <message>
        <source>causes</source>
        <translation>个故障原因</translation>
    </message>
    <message>
        <source>change</source>
        <translation>处修改</translation>
    </message>
    <message>
        <source>changes</source>
        <translation>处修改</translation>
    </message>
</context>
<context>
    <name>belay::views::CaseHeader</name>
    <message>
        <source>Open in n8n ↗</source>
        <translation>在 n8n 中打开 ↗</translation>
    </message>
    <message>
        <source>Pruned in n8n</source>
        <translation>已在 n8n 中清理</translation>
    </message>
    <message>
        <source>n8n no longer has this run. What you see is Belay&apos;s redacted copy.</source>
        <translation>n8n 已没有这次运行。你看到的是 Belay 的脱敏副本。</translation>
    </message>
    <message>
        <source>with %1</source>
        <translation>由 %1 处理</translation>
    </message>
    <message>
        <source>until %1</source>
        <translation>至 %1</translation>
    </message>
    <message>
        <source>assigned to %1</source>
        <translation>已指派给 %1</translation>
    </message>
    <message>
        <source>failed %1</source>
        <translation>失败于 %1</translation>
    </message>
    <message>
        <source>%1 attempts</source>
        <translation>%1 次尝试</translation>
    </message>
    <message>
        <source>first attempt</source>
        <translation>首次尝试</translation>
    </message>
    <message>
        <source>opened %1</source>
        <translation>创建于 %1</translation>
    </message>
    <message>
        <source>token</source>
        <translation>个 token</translation>
    </message>
    <message>
        <source>tokens</source>
        <translation>个 token</translation>
    </message>
    <message>
        <source>manual test run</source>
        <translation>手动测试运行</translation>
    </message>
    <message>
        <source>Cost so far: %1 (estimated).</source>
        <translation>目前成本：%1（估算）。</translation>
    </message>
    <message>
        <source>Cost so far: %1.</source>
        <translation>目前成本：%1。</translation>
    </message>
</context>
<context>
    <name>belay::views::CasePane</name>
    <message>
        <source>Assign…</source>
        <translation>指派…</translation>
    </message>
    <message>
        <source>Snooze…</source>
        <translation>暂缓…</translation>
    </message>
    <message>
        <source>Add a note</source>
        <translation>添加备注</translation>
    </message>
    <message>
        <source>Copy redacted summary</source>
        <translation>复制脱敏摘要</translation>
    </message>
    <message>
        <source>Reveal masked values…</source>
        <translation>查看被掩码的原文…</translation>
    </message>
    <message>
        <source>Open in n8n</source>
        <translation>在 n8n 中打开</translation>
    </message>
    <message>
        <source>Replay a stopped run from the start…</source>
        <translation>从头重放已停止的运行…</translation>
    </message>
    <message>
        <source>Stop the stuck run…</source>
        <translation>停止卡住的运行…</translation>
    </message>
    <message>
        <source>Case</source>
        <translation>工单</translation>
    </message>
    <message>
        <source>Asking n8n whether a replay is safe…</source>
        <translation>正在向 n8n 确认重放是否安全…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>The redacted summary is on the clipboard.</source>
        <translation>脱敏摘要已复制到剪贴板。</translation>
    </message>
    <message>
        <source>This case cannot be shown</source>
        <translation>无法显示此工单</translation>
    </message>
    <message>
        <source>No case is open</source>
        <translation>未选择工单</translation>
    </message>
    <message>
        <source>Choose one in the queue.</source>
        <translation>请在队列中选择一个。</translation>
    </message>
    <message>
        <source>It can only be replayed from the start</source>
        <translation>只能从头重放</translation>
    </message>
    <message>
        <source>n8n no longer has the original.</source>
        <translation>n8n 已没有原始数据。</translation>
    </message>
    <message>
        <source>Fetches the original from n8n, and logs that.</source>
        <translation>从 n8n 获取原始数据，并记入日志。</translation>
    </message>
    <message>
        <source>Stop the run</source>
        <translation>停止运行</translation>
    </message>
    <message>
        <source>Belay asks n8n to stop this run. A request that the run has sent may still go through.</source>
        <translation>Belay 会请求 n8n 停止这次运行。运行已发出的请求仍可能生效。</translation>
    </message>
    <message>
        <source>n8n keeps no record of what a stopped run did, so it cannot go on from where it was.</source>
        <translation>n8n 不保留被停止的运行做过什么的记录，因此它无法从原处继续。</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
</context>
<context>
    <name>belay::views::ChannelForm</name>
    <message>
        <source>Switched on</source>
        <translation>启用</translation>
    </message>
    <message>
        <source>Change a channel</source>
        <translation>修改渠道</translation>
    </message>
    <message>
        <source>Add a channel</source>
        <translation>添加渠道</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Tiers</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Save and send a test</source>
        <translation>保存并发送测试</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Unassigned</source>
        <translation>未分级</translation>
    </message>
    <message>
        <source>Shows a notification while Belay&apos;s window is running.</source>
        <translation>在 Belay 窗口运行期间显示通知。</translation>
    </message>
    <message>
        <source>Optional. %1</source>
        <translation>可选。%1</translation>
    </message>
    <message>
        <source>Where it is: %1</source>
        <translation>所在位置：%1</translation>
    </message>
    <message>
        <source>Paste it</source>
        <translation>直接粘贴</translation>
    </message>
    <message>
        <source>From a variable</source>
        <translation>来自变量</translation>
    </message>
    <message>
        <source>From a file</source>
        <translation>来自文件</translation>
    </message>
    <message>
        <source>As saved</source>
        <translation>沿用已保存的</translation>
    </message>
    <message>
        <source>The name of an environment variable</source>
        <translation>环境变量的名称</translation>
    </message>
    <message>
        <source>The path of a file</source>
        <translation>文件的路径</translation>
    </message>
    <message>
        <source>In %1</source>
        <translation>位于：%1</translation>
    </message>
</context>
<context>
    <name>belay::views::ChannelList</name>
    <message>
        <source>Last error, %1</source>
        <translation>最近的错误，%1</translation>
    </message>
    <message>
        <source>Switched off</source>
        <translation>已关闭</translation>
    </message>
    <message>
        <source>Failed at %1</source>
        <translation>失败于 %1</translation>
    </message>
    <message>
        <source>Not tried yet</source>
        <translation>尚未尝试</translation>
    </message>
    <message>
        <source>Works</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Channels, in the order in which they are tried</source>
        <translation>渠道（按尝试顺序排列）</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>渠道</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>Tiers</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Last delivery</source>
        <translation>最近送达</translation>
    </message>
    <message>
        <source>State</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>Add a channel…</source>
        <translation>添加渠道…</translation>
    </message>
    <message>
        <source>Send a test to the channel</source>
        <translation>向渠道发送测试</translation>
    </message>
    <message>
        <source>Change the channel…</source>
        <translation>修改渠道…</translation>
    </message>
    <message>
        <source>Move the channel up</source>
        <translation>上移渠道</translation>
    </message>
    <message>
        <source>Move the channel down</source>
        <translation>下移渠道</translation>
    </message>
    <message>
        <source>Remove the channel…</source>
        <translation>移除渠道…</translation>
    </message>
    <message>
        <source>Send a test</source>
        <translation>发送测试</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>修改…</translation>
    </message>
    <message>
        <source>Move up</source>
        <translation>上移</translation>
    </message>
    <message>
        <source>Move down</source>
        <translation>下移</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Never</source>
        <translation>从未</translation>
    </message>
    <message>
        <source>Nobody is alerted yet</source>
        <translation>还没有人会收到告警</translation>
    </message>
    <message>
        <source>Add a chat, e-mail, a webhook or a phone call. If one channel fails, the next one in the order gets the alert.</source>
        <translation>请添加聊天、电子邮件、Webhook 或电话渠道。某个渠道失败时，告警会发往顺序中的下一个。</translation>
    </message>
    <message>
        <source>An admin can add a channel.</source>
        <translation>管理员可以添加渠道。</translation>
    </message>
    <message>
        <source>Sending a test to %1…</source>
        <translation>正在向 %1 发送测试…</translation>
    </message>
    <message>
        <source>A test was sent to %1. Check that it arrived.</source>
        <translation>已向 %1 发送测试。请确认是否送达。</translation>
    </message>
    <message>
        <source>Remove a channel</source>
        <translation>移除渠道</translation>
    </message>
    <message>
        <source>Remove %1? No more alerts go there, and Belay forgets the secrets that it kept for it.</source>
        <translation>要移除 %1 吗？告警将不再发往那里，Belay 也会删除为它保存的机密。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
</context>
<context>
    <name>belay::views::CheckDialog</name>
    <message>
        <source>Checking…</source>
        <translation>正在检查…</translation>
    </message>
    <message>
        <source>Readiness of exported workflows</source>
        <translation>导出工作流的就绪情况</translation>
    </message>
    <message>
        <source>Checked workflows</source>
        <translation>已检查的工作流</translation>
    </message>
    <message>
        <source>Workflow</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>File</source>
        <translation>文件</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现的问题</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>⚠ cannot be read</source>
        <translation>⚠ 无法读取</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>%1 checked.</source>
        <translation>已检查 %1。</translation>
    </message>
    <message>
        <source>workflow</source>
        <translation>个工作流</translation>
    </message>
    <message>
        <source>workflows</source>
        <translation>个工作流</translation>
    </message>
    <message>
        <source>%1 cannot be read.</source>
        <translation>%1无法读取。</translation>
    </message>
    <message>
        <source>input</source>
        <translation>个输入</translation>
    </message>
    <message>
        <source>inputs</source>
        <translation>个输入</translation>
    </message>
</context>
<context>
    <name>belay::views::CheckupDialog</name>
    <message>
        <source>Check-up</source>
        <translation>体检</translation>
    </message>
    <message>
        <source>Findings</source>
        <translation>发现的问题</translation>
    </message>
    <message>
        <source>Check again</source>
        <translation>重新检查</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Check this installation…</source>
        <translation>检查此安装…</translation>
    </message>
    <message>
        <source>Checking the database, n8n and the channels…</source>
        <translation>正在检查数据库、n8n 和各渠道…</translation>
    </message>
    <message>
        <source>OK</source>
        <translation>正常</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>Warning</source>
        <translation>警告</translation>
    </message>
    <message>
        <source>Problem</source>
        <translation>问题</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>Instance %1</source>
        <translation>实例 %1</translation>
    </message>
    <message>
        <source>Channel %1</source>
        <translation>渠道 %1</translation>
    </message>
    <message>
        <source>Channels</source>
        <translation>渠道</translation>
    </message>
    <message>
        <source>All is well.</source>
        <translation>一切正常。</translation>
    </message>
    <message>
        <source>Problems: %1. Warnings: %2.</source>
        <translation>问题 %1 个，警告 %2 个。</translation>
    </message>
</context>
<context>
    <name>belay::views::CommandPalette</name>
    <message>
        <source>Commands</source>
        <translation>命令</translation>
    </message>
    <message>
        <source>Find a command</source>
        <translation>查找命令</translation>
    </message>
    <message>
        <source>Type a command, a filter or a workflow</source>
        <translation>输入命令、筛选条件或工作流</translation>
    </message>
    <message>
        <source>Matching commands</source>
        <translation>匹配的命令</translation>
    </message>
    <message>
        <source>No command matches.</source>
        <translation>没有匹配的命令。</translation>
    </message>
</context>
<context>
    <name>belay::views::ConnectForm</name>
    <message>
        <source>Connect to n8n</source>
        <translation>连接到 n8n</translation>
    </message>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Advanced</source>
        <translation>高级</translation>
    </message>
    <message>
        <source>Keep the saved certificate</source>
        <translation>保留已保存的证书</translation>
    </message>
    <message>
        <source>Keep the saved headers</source>
        <translation>保留已保存的请求头</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
    <message>
        <source>Where the API key is</source>
        <translation>API 密钥的位置</translation>
    </message>
    <message>
        <source>Paste it</source>
        <translation>直接粘贴</translation>
    </message>
    <message>
        <source>From a variable</source>
        <translation>来自变量</translation>
    </message>
    <message>
        <source>From a file</source>
        <translation>来自文件</translation>
    </message>
    <message>
        <source>Address</source>
        <translation>地址</translation>
    </message>
    <message>
        <source>The address of any page of n8n&apos;s editor will do.</source>
        <translation>n8n 编辑器任意页面的地址都可以。</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Cases are named after it, as in prod/1234.</source>
        <translation>工单以它命名，例如 prod/1234。</translation>
    </message>
    <message>
        <source>Belay reads failed runs through n8n&apos;s public API. Connecting changes no workflow and replays nothing.</source>
        <translation>Belay 通过 n8n 的公共 API 读取失败的运行。连接不会修改任何工作流，也不会重放任何内容。</translation>
    </message>
    <message>
        <source>The file with the API key</source>
        <translation>存有 API 密钥的文件</translation>
    </message>
    <message>
        <source>Change %1</source>
        <translation>修改 %1</translation>
    </message>
    <message>
        <source>A PEM file, if the system does not trust n8n&apos;s certificate</source>
        <translation>PEM 文件，用于系统不信任 n8n 证书的情况</translation>
    </message>
    <message>
        <source>Private CA</source>
        <translation>私有 CA</translation>
    </message>
    <message>
        <source>Name: value, one a line. They are kept like the key.</source>
        <translation>名称: 值，每行一个。保存方式与密钥相同。</translation>
    </message>
    <message>
        <source>Extra headers for an access proxy</source>
        <translation>访问代理所需的附加请求头</translation>
    </message>
    <message>
        <source>The private CA&apos;s certificate</source>
        <translation>私有 CA 的证书</translation>
    </message>
    <message>
        <source>Create one in n8n under Settings › n8n API. It goes to the system keychain, or else to a file that only you can read.</source>
        <translation>请在 n8n 的 Settings › n8n API 中创建。它会存入系统密钥环，否则存入只有你能读取的文件。</translation>
    </message>
    <message>
        <source>The name of an environment variable that is set wherever Belay starts.</source>
        <translation>环境变量的名称，Belay 启动的每个地方都须设置它。</translation>
    </message>
    <message>
        <source>Belay reads the file each time, and keeps only its path.</source>
        <translation>Belay 每次都读取该文件，只保存其路径。</translation>
    </message>
    <message>
        <source>Leave it empty to keep the key</source>
        <translation>留空则保留原密钥</translation>
    </message>
    <message>
        <source>The key is in %1.</source>
        <translation>密钥位于：%1。</translation>
    </message>
    <message>
        <source>Testing the address and the key…</source>
        <translation>正在测试地址和密钥…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Connected to %1.</source>
        <translation>已连接到 %1。</translation>
    </message>
    <message>
        <source>Continue</source>
        <translation>继续</translation>
    </message>
    <message>
        <source>Test and save</source>
        <translation>测试并保存</translation>
    </message>
    <message>
        <source>Test and connect</source>
        <translation>测试并连接</translation>
    </message>
    <message>
        <source>Join a team&apos;s database…</source>
        <translation>加入团队数据库…</translation>
    </message>
</context>
<context>
    <name>belay::views::CostDetails</name>
    <message>
        <source>Only failed and retried</source>
        <translation>仅失败和重试</translation>
    </message>
    <message>
        <source>Totals</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Dearest runs</source>
        <translation>最贵的运行</translation>
    </message>
    <message>
        <source>Totals or runs</source>
        <translation>合计或运行</translation>
    </message>
    <message>
        <source>Show all runs</source>
        <translation>显示全部运行</translation>
    </message>
    <message>
        <source>Show the dearest runs</source>
        <translation>显示最贵的运行</translation>
    </message>
    <message>
        <source>Show only failed and retried runs</source>
        <translation>只显示失败和重试的运行</translation>
    </message>
    <message>
        <source>Show the totals</source>
        <translation>显示合计</translation>
    </message>
    <message>
        <source>No such run called a model.</source>
        <translation>没有这样的运行调用过模型。</translation>
    </message>
</context>
<context>
    <name>belay::views::CostsScreen</name>
    <message>
        <source>%1 without a price</source>
        <translation>%1没有价格</translation>
    </message>
    <message>
        <source>call</source>
        <translation>次调用</translation>
    </message>
    <message>
        <source>calls</source>
        <translation>次调用</translation>
    </message>
    <message>
        <source>%1 of it rests on n8n&apos;s estimates</source>
        <translation>其中 %1 基于 n8n 的估算</translation>
    </message>
    <message>
        <source>set a monthly one under Limits</source>
        <translation>可在“限额”中设置月度预算</translation>
    </message>
    <message>
        <source>of %1 for %2</source>
        <translation>%2的预算为 %1</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>at least %1</source>
        <translation>至少 %1</translation>
    </message>
    <message>
        <source>24 h</source>
        <translation>24 小时</translation>
    </message>
    <message>
        <source>%1 days</source>
        <translation>%1 天</translation>
    </message>
    <message>
        <source>no calls known in the %1 before</source>
        <translation>此前 %1没有已知的调用</translation>
    </message>
    <message>
        <source>%1 in the %2 before</source>
        <translation>此前 %2为 %1</translation>
    </message>
    <message>
        <source>%1%2% on the %3 before</source>
        <translation>较此前 %3 %1%2%</translation>
    </message>
    <message>
        <source>run</source>
        <translation>次运行</translation>
    </message>
    <message>
        <source>runs</source>
        <translation>次运行</translation>
    </message>
    <message>
        <source>no price</source>
        <translation>无价格</translation>
    </message>
    <message>
        <source>%1 of all, in %2</source>
        <translation>占总额 %1，共 %2</translation>
    </message>
    <message>
        <source>model has no price</source>
        <translation>个模型没有价格</translation>
    </message>
    <message>
        <source>models have no price</source>
        <translation>个模型没有价格</translation>
    </message>
    <message>
        <source>of tokens estimated</source>
        <translation>的 token 为估算</translation>
    </message>
    <message>
        <source>estimated; %1</source>
        <translation>为估算；%1</translation>
    </message>
    <message>
        <source>Per day · click a bar for its runs</source>
        <translation>按天 · 点击柱形查看其运行</translation>
    </message>
    <message>
        <source>Per hour · click a bar for its runs</source>
        <translation>按小时 · 点击柱形查看其运行</translation>
    </message>
    <message>
        <source>Others</source>
        <translation>其他</translation>
    </message>
    <message>
        <source>Failed and retried</source>
        <translation>失败和重试</translation>
    </message>
    <message>
        <source>In all: %1, in %2</source>
        <translation>合计：%1，共 %2</translation>
    </message>
    <message>
        <source>None of the models has a price yet.</source>
        <translation>所有模型都还没有价格。</translation>
    </message>
    <message>
        <source>Workflow</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Tier</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Input from a cache</source>
        <translation>缓存输入占比</translation>
    </message>
    <message>
        <source>Main model</source>
        <translation>主要模型</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行次数</translation>
    </message>
    <message>
        <source>Input tokens</source>
        <translation>输入 token</translation>
    </message>
    <message>
        <source>Output tokens</source>
        <translation>输出 token</translation>
    </message>
    <message>
        <source>Per run</source>
        <translation>每次运行</translation>
    </message>
    <message>
        <source>Lost</source>
        <translation>损失</translation>
    </message>
    <message>
        <source>Total</source>
        <translation>合计</translation>
    </message>
    <message>
        <source>Models</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Calls</source>
        <translation>调用次数</translation>
    </message>
    <message>
        <source>Tokens</source>
        <translation>Token</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>成本</translation>
    </message>
    <message>
        <source>Opens the case %1</source>
        <translation>打开工单 %1</translation>
    </message>
    <message>
        <source>Opens the run in n8n</source>
        <translation>在 n8n 中打开该运行</translation>
    </message>
    <message>
        <source>A row of a log table that names no run</source>
        <translation>未指明运行的日志表记录</translation>
    </message>
    <message>
        <source>retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Export…</source>
        <translation>导出…</translation>
    </message>
    <message>
        <source>Spent</source>
        <translation>已花费</translation>
    </message>
    <message>
        <source>Lost to failures and retries</source>
        <translation>失败和重试的损失</translation>
    </message>
    <message>
        <source>Budget</source>
        <translation>预算</translation>
    </message>
    <message>
        <source>Not exact</source>
        <translation>不精确部分</translation>
    </message>
    <message>
        <source>Costs</source>
        <translation>成本</translation>
    </message>
    <message>
        <source>Costs of</source>
        <translation>成本范围</translation>
    </message>
    <message>
        <source>Prices…</source>
        <translation>价格…</translation>
    </message>
    <message>
        <source>Prices</source>
        <translation>价格</translation>
    </message>
    <message>
        <source>Limits…</source>
        <translation>限额…</translation>
    </message>
    <message>
        <source>Limits</source>
        <translation>限额</translation>
    </message>
    <message>
        <source>Export the costs</source>
        <translation>导出成本</translation>
    </message>
    <message>
        <source>CSV…</source>
        <translation>CSV…</translation>
    </message>
    <message>
        <source>Chart as PNG…</source>
        <translation>图表（PNG）…</translation>
    </message>
    <message>
        <source>Costs of the last %1</source>
        <translation>最近 %1的成本</translation>
    </message>
    <message>
        <source>Split the costs</source>
        <translation>成本分组</translation>
    </message>
    <message>
        <source>By workflow</source>
        <translation>按工作流</translation>
    </message>
    <message>
        <source>By model</source>
        <translation>按模型</translation>
    </message>
    <message>
        <source>By tier</source>
        <translation>按等级</translation>
    </message>
    <message>
        <source>Per day</source>
        <translation>按天</translation>
    </message>
    <message>
        <source>Per hour</source>
        <translation>按小时</translation>
    </message>
    <message>
        <source>All instances</source>
        <translation>全部实例</translation>
    </message>
    <message>
        <source>The costs cannot be read</source>
        <translation>无法读取成本</translation>
    </message>
    <message>
        <source>Set a price…</source>
        <translation>设置价格…</translation>
    </message>
    <message>
        <source>No model calls in the last %1</source>
        <translation>最近 %1没有模型调用</translation>
    </message>
    <message>
        <source>Connect an n8n instance in Settings, and its model calls will stand here.</source>
        <translation>在“设置”中连接 n8n 实例后，其模型调用会显示在这里。</translation>
    </message>
    <message>
        <source>Belay reads tokens from the runs that n8n saves. Run a workflow that calls a model, with “Save successful production executions” on in its settings.</source>
        <translation>Belay 从 n8n 保存的运行中读取 token 用量。请运行一个调用模型的工作流，并在其设置中开启“Save successful production executions”。</translation>
    </message>
    <message>
        <source>Look at the whole year</source>
        <translation>查看全年</translation>
    </message>
    <message>
        <source>Exported to %1</source>
        <translation>已导出到 %1</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Model calls in the %1 to %2: %3</source>
        <translation>截至 %2 的 %1内的模型调用：%3</translation>
    </message>
    <message>
        <source>ddd d MMM yyyy</source>
        <translation>yyyy年M月d日 ddd</translation>
    </message>
    <message>
        <source>ddd d MMM yyyy HH:mm</source>
        <translation>yyyy年M月d日 ddd HH:mm</translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation>M月d日</translation>
    </message>
    <message>
        <source>d MMM HH:mm</source>
        <translation>M月d日 HH:mm</translation>
    </message>
</context>
<context>
    <name>belay::views::DataPanel</name>
    <message>
        <source>Back up now</source>
        <translation>立即备份</translation>
    </message>
    <message>
        <source>Back up to…</source>
        <translation>备份到…</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Days for which a closed case keeps its evidence</source>
        <translation>已关闭工单的证据保留天数</translation>
    </message>
    <message>
        <source>For ever</source>
        <translation>永久</translation>
    </message>
    <message>
        <source>Save the retention</source>
        <translation>保存保留期限</translation>
    </message>
    <message>
        <source>To restore a backup or move to PostgreSQL, close Belay and run “belay-cli restore” or “belay-cli move”.</source>
        <translation>要恢复备份或迁移到 PostgreSQL，请关闭 Belay，然后运行“belay-cli restore”或“belay-cli move”。</translation>
    </message>
    <message>
        <source>Back up the database</source>
        <translation>备份数据库</translation>
    </message>
    <message>
        <source>Set how long evidence is kept</source>
        <translation>设置证据保留期限</translation>
    </message>
    <message>
        <source>The database takes %1, and has never been backed up.</source>
        <translation>数据库占用 %1，从未备份过。</translation>
    </message>
    <message>
        <source>The database takes %1. Last backup: %2.</source>
        <translation>数据库占用 %1。上次备份：%2。</translation>
    </message>
    <message>
        <source>Back up to</source>
        <translation>备份到</translation>
    </message>
    <message>
        <source>Backing up…</source>
        <translation>正在备份…</translation>
    </message>
    <message>
        <source>Backed up to %1</source>
        <translation>已备份到 %1</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Keep evidence for less time</source>
        <translation>缩短证据保留期限</translation>
    </message>
    <message>
        <source>Cases closed more than %1 days ago lose their evidence for good.</source>
        <translation>关闭超过 %1 天的工单，其证据将被永久删除。</translation>
    </message>
</context>
<context>
    <name>belay::views::DatabaseDialog</name>
    <message>
        <source>Browse…</source>
        <translation>浏览…</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Use this database</source>
        <translation>使用此数据库</translation>
    </message>
    <message>
        <source>Choose the database</source>
        <translation>选择数据库</translation>
    </message>
    <message>
        <source>Empty for the saved one, or that of ~/.pgpass</source>
        <translation>留空则使用已保存的密码或 ~/.pgpass 中的密码</translation>
    </message>
    <message>
        <source>Only for a private CA</source>
        <translation>仅私有 CA 需要</translation>
    </message>
    <message>
        <source>My own file</source>
        <translation>我的本地文件</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>A team shares a PostgreSQL database, in which each person has a login role. The choice is remembered, also for belay-cli. No data is copied.</source>
        <translation>团队共用一个 PostgreSQL 数据库，每人在其中有一个登录角色。Belay 会记住此选择，belay-cli 也会沿用。不会复制任何数据。</translation>
    </message>
    <message>
        <source>Address, or the path of a file</source>
        <translation>地址或文件路径</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>CA certificate</source>
        <translation>CA 证书</translation>
    </message>
    <message>
        <source>The password goes to the keychain. A server on another machine is reached over verified TLS.</source>
        <translation>密码保存在密钥环中。连接其他机器上的服务器时，使用经过验证的 TLS。</translation>
    </message>
    <message>
        <source>Connecting…</source>
        <translation>正在连接…</translation>
    </message>
</context>
<context>
    <name>belay::views::DesktopAlerts</name>
    <message>
        <source>Show Belay</source>
        <translation>显示 Belay</translation>
    </message>
    <message>
        <source>Quit Belay</source>
        <translation>退出 Belay</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>打开</translation>
    </message>
    <message>
        <source>This desktop has neither notifications nor a tray.</source>
        <translation>此桌面既没有通知服务，也没有托盘。</translation>
    </message>
</context>
<context>
    <name>belay::views::DiffView</name>
    <message>
        <source>text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>list</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>true or false</source>
        <translation>布尔值</translation>
    </message>
    <message>
        <source>no value</source>
        <translation>空值</translation>
    </message>
    <message>
        <source>number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source> ‹%1 more characters: “Copy all” has them›</source>
        <translation> ‹另有 %1 个字符：“全部复制”中包含›</translation>
    </message>
    <message>
        <source> ‹%1 characters as before› </source>
        <translation> ‹%1 个字符未变› </translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页</translation>
    </message>
    <message>
        <source>Changes, before and after</source>
        <translation>变更前后对比</translation>
    </message>
    <message>
        <source>No changes</source>
        <translation>没有变更</translation>
    </message>
    <message>
        <source>Copy all</source>
        <translation>全部复制</translation>
    </message>
</context>
<context>
    <name>belay::views::DrillPage</name>
    <message>
        <source>Run the drills</source>
        <translation>运行演练</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Tier</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Drills</source>
        <translation>演练</translation>
    </message>
    <message>
        <source>Drill</source>
        <translation>演练</translation>
    </message>
    <message>
        <source>Check</source>
        <translation>检查项</translation>
    </message>
    <message>
        <source>Expected</source>
        <translation>预期</translation>
    </message>
    <message>
        <source>What happened</source>
        <translation>实际情况</translation>
    </message>
    <message>
        <source>No drill has run yet</source>
        <translation>还没有运行过演练</translation>
    </message>
    <message>
        <source>It tries a bad key, a 429, a write and then a failure, zero items, and a duplicate request.</source>
        <translation>它会尝试错误的密钥、429 限流、先写入后失败、零个数据项和重复的请求。</translation>
    </message>
    <message>
        <source>A drill installs harmless workflows that call only n8n itself, makes them fail in five ways, and removes them again. Its alerts really go out, marked as drills; in L1 that includes calls and pages.</source>
        <translation>演练会安装只调用 n8n 自身的无害工作流，让它们以五种方式失败，然后将其移除。它的告警会真实发出，并标明是演练；在 L1 中这包括电话和寻呼。</translation>
    </message>
    <message>
        <source>Copy a template</source>
        <translation>复制模板</translation>
    </message>
    <message>
        <source>Copied. Paste it onto a workflow in n8n&apos;s editor.</source>
        <translation>已复制。请粘贴到 n8n 编辑器的工作流中。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>There is no channel yet, so the drills&apos; alerts would fail.</source>
        <translation>还没有渠道，因此演练的告警会失败。</translation>
    </message>
    <message>
        <source>%1 · %2 in %3, by %4 · %5</source>
        <translation>%1 · %2，%3，由 %4 发起 · %5</translation>
    </message>
    <message>
        <source>d MMM yyyy</source>
        <translation>yyyy年M月d日</translation>
    </message>
    <message>
        <source>%1 on %2.</source>
        <translation>%1日：%2。</translation>
    </message>
</context>
<context>
    <name>belay::views::EditAllDialog</name>
    <message>
        <source>Preview for all</source>
        <translation>预览全部</translation>
    </message>
    <message>
        <source>Edit all</source>
        <translation>全部修改</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Nothing is sent yet. (Ctrl+Enter)</source>
        <translation>现在还不会发送任何内容。（Ctrl+Enter）</translation>
    </message>
    <message>
        <source>This is %1. What you change here is changed in the same place in each selected case, for this replay only. All else stays as each case has it.</source>
        <translation>这是 %1。你在这里所做的修改会应用到每个选中工单的相同位置，且仅用于这次重放。其余内容保持各工单的原样。</translation>
    </message>
    <message>
        <source>Asking n8n for the run…</source>
        <translation>正在向 n8n 获取运行…</translation>
    </message>
</context>
<context>
    <name>belay::views::EditPanel</name>
    <message>
        <source>Input items</source>
        <translation>输入数据项</translation>
    </message>
    <message>
        <source>Parameters of %1</source>
        <translation>%1 的参数</translation>
    </message>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Reset all</source>
        <translation>全部重置</translation>
    </message>
    <message>
        <source>What to edit</source>
        <translation>要修改的内容</translation>
    </message>
    <message>
        <source>View</source>
        <translation>视图</translation>
    </message>
    <message>
        <source>Tree</source>
        <translation>树</translation>
    </message>
    <message>
        <source>JSON</source>
        <translation>JSON</translation>
    </message>
    <message>
        <source>With this choice, these are not as you edited them: %1. Your changes to them are left out, and come back with the earlier choice.</source>
        <translation>在此选择下，以下内容与你修改时不同：%1。你对它们的修改不会生效，改回之前的选择即可恢复。</translation>
    </message>
    <message>
        <source>%1 · edited</source>
        <translation>%1 · 已修改</translation>
    </message>
    <message>
        <source>Go there</source>
        <translation>前往</translation>
    </message>
    <message>
        <source>Correct the mistake first, or undo it.</source>
        <translation>请先更正错误，或撤销。</translation>
    </message>
</context>
<context>
    <name>belay::views::ErrorCard</name>
    <message>
        <source>Policy: %1</source>
        <translation>策略：%1</translation>
    </message>
    <message>
        <source>The next retry is due at %1.</source>
        <translation>下次重试时间为 %1。</translation>
    </message>
</context>
<context>
    <name>belay::views::ExportTools</name>
    <message>
        <source>Check exported files…</source>
        <translation>检查导出的文件…</translation>
    </message>
    <message>
        <source>Check the clipboard</source>
        <translation>检查剪贴板</translation>
    </message>
    <message>
        <source>Export whom to call…</source>
        <translation>导出联系人表…</translation>
    </message>
    <message>
        <source>Check exported workflows</source>
        <translation>检查导出的工作流</translation>
    </message>
    <message>
        <source>Workflows (*.json);;All files (*)</source>
        <translation>工作流 (*.json);;所有文件 (*)</translation>
    </message>
    <message>
        <source>The clipboard</source>
        <translation>剪贴板</translation>
    </message>
    <message>
        <source>Export whom to call for which workflow</source>
        <translation>导出各工作流的联系人</translation>
    </message>
    <message>
        <source>Saved %1.</source>
        <translation>已保存 %1。</translation>
    </message>
</context>
<context>
    <name>belay::views::FallbackDialog</name>
    <message>
        <source>Fallback</source>
        <translation>降级方案</translation>
    </message>
    <message>
        <source>Keep it</source>
        <translation>保留</translation>
    </message>
    <message>
        <source>Name</source>
        <translation>名称</translation>
    </message>
    <message>
        <source>Name, for the case and the log</source>
        <translation>名称，用于工单和日志</translation>
    </message>
    <message>
        <source>Ask another model, in the failed node</source>
        <translation>在失败的节点中改用另一个模型</translation>
    </message>
    <message>
        <source>Model</source>
        <translation>模型</translation>
    </message>
    <message>
        <source>The model&apos;s name at its provider</source>
        <translation>该模型在其提供商处的名称</translation>
    </message>
    <message>
        <source>Apply a stored edit</source>
        <translation>应用预存的修改</translation>
    </message>
    <message>
        <source>+ Add a change</source>
        <translation>+ 添加修改</translation>
    </message>
    <message>
        <source>It is tried once, when the retries are used up. The workflow is left as it was.</source>
        <translation>重试用完之后会尝试一次。工作流保持原样。</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Node; empty for the input</source>
        <translation>节点；留空表示输入</translation>
    </message>
    <message>
        <source>JSON Pointer</source>
        <translation>JSON Pointer</translation>
    </message>
    <message>
        <source>Pointer: /options/timeout</source>
        <translation>指针：/options/timeout</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>JSON: 60000, or &quot;text&quot;</source>
        <translation>JSON：60000 或 &quot;text&quot;</translation>
    </message>
    <message>
        <source>Kind of change</source>
        <translation>修改类型</translation>
    </message>
    <message>
        <source>Set</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Set expression</source>
        <translation>设置表达式</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Take this change out</source>
        <translation>去掉这项修改</translation>
    </message>
</context>
<context>
    <name>belay::views::FallbackList</name>
    <message>
        <source>+ Add a fallback</source>
        <translation>+ 添加降级方案</translation>
    </message>
    <message>
        <source>Add a fallback…</source>
        <translation>添加降级方案…</translation>
    </message>
    <message>
        <source>Asks %1</source>
        <translation>改用 %1</translation>
    </message>
    <message>
        <source>Applies a stored edit</source>
        <translation>应用预存的修改</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Try it earlier</source>
        <translation>提前尝试</translation>
    </message>
    <message>
        <source>Try it later</source>
        <translation>推后尝试</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
</context>
<context>
    <name>belay::views::FilterBar</name>
    <message>
        <source>Clear the filters</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>Cause: %1</source>
        <translation>故障原因：%1</translation>
    </message>
    <message>
        <source>Search cases</source>
        <translation>搜索工单</translation>
    </message>
    <message>
        <source>Search errors, workflows, order numbers…</source>
        <translation>搜索错误、工作流、订单号…</translation>
    </message>
    <message>
        <source>Press / to search. Quote a phrase; prod/1234 finds that run&apos;s case.</source>
        <translation>按 / 搜索。短语请加引号；输入 prod/1234 可找到该运行的工单。</translation>
    </message>
    <message>
        <source>Filter (F)</source>
        <translation>筛选（F）</translation>
    </message>
    <message>
        <source>Filter…</source>
        <translation>筛选…</translation>
    </message>
    <message>
        <source>Group by cause</source>
        <translation>按故障原因分组</translation>
    </message>
    <message>
        <source>By cause</source>
        <translation>按原因</translation>
    </message>
    <message>
        <source>One row for the cases that failed in the same way (G)</source>
        <translation>把以相同方式失败的工单合为一行（G）</translation>
    </message>
    <message>
        <source>Show</source>
        <translation>显示</translation>
    </message>
    <message>
        <source>Open</source>
        <translation>未结</translation>
    </message>
    <message>
        <source>All</source>
        <translation>全部</translation>
    </message>
    <message>
        <source>Other states</source>
        <translation>其他状态</translation>
    </message>
    <message>
        <source>Clear the filter %1</source>
        <translation>清除筛选：%1</translation>
    </message>
</context>
<context>
    <name>belay::views::FilterMenu</name>
    <message>
        <source>Filter by tier</source>
        <translation>按等级筛选</translation>
    </message>
    <message>
        <source>Filter by class</source>
        <translation>按类别筛选</translation>
    </message>
    <message>
        <source>Filter by workflow</source>
        <translation>按工作流筛选</translation>
    </message>
    <message>
        <source>Filter by instance</source>
        <translation>按实例筛选</translation>
    </message>
    <message>
        <source>Filter by time</source>
        <translation>按时间筛选</translation>
    </message>
    <message>
        <source>The last hour</source>
        <translation>最近一小时</translation>
    </message>
    <message>
        <source>The last 24 hours</source>
        <translation>最近 24 小时</translation>
    </message>
    <message>
        <source>The last 7 days</source>
        <translation>最近 7 天</translation>
    </message>
    <message>
        <source>The last 30 days</source>
        <translation>最近 30 天</translation>
    </message>
    <message>
        <source>Older than 7 days</source>
        <translation>7 天以前</translation>
    </message>
    <message>
        <source>Only mine</source>
        <translation>只看我的</translation>
    </message>
    <message>
        <source>Include manual test runs</source>
        <translation>包含手动测试运行</translation>
    </message>
    <message>
        <source>Removed</source>
        <translation>已移除</translation>
    </message>
    <message>
        <source>Since %1</source>
        <translation>自 %1</translation>
    </message>
    <message>
        <source>Before %1</source>
        <translation>%1 之前</translation>
    </message>
    <message>
        <source>Mine</source>
        <translation>我的</translation>
    </message>
    <message>
        <source>With test runs</source>
        <translation>含测试运行</translation>
    </message>
</context>
<context>
    <name>belay::views::FindingList</name>
    <message>
        <source>Readiness</source>
        <translation>就绪情况</translation>
    </message>
    <message>
        <source>No findings.</source>
        <translation>未发现问题。</translation>
    </message>
    <message>
        <source>Suggested tier</source>
        <translation>建议的等级</translation>
    </message>
    <message>
        <source>Take the suggested tier, %1</source>
        <translation>采用建议的等级 %1</translation>
    </message>
    <message>
        <source>%1 (%2)</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>Raise the tier to %1</source>
        <translation>把等级提高到 %1</translation>
    </message>
    <message>
        <source>Set an owner…</source>
        <translation>设置负责人…</translation>
    </message>
    <message>
        <source>Add a gate before %1</source>
        <translation>在 %1 之前添加关卡</translation>
    </message>
</context>
<context>
    <name>belay::views::FixPanel</name>
    <message>
        <source>Apply the policy to the workflow in n8n…</source>
        <translation>把策略应用到 n8n 中的工作流…</translation>
    </message>
    <message>
        <source>Undo the latest fixes in n8n…</source>
        <translation>在 n8n 中撤销最近的修复…</translation>
    </message>
    <message>
        <source>Departures from the tier, to fix</source>
        <translation>与等级不符、待修复的设置</translation>
    </message>
    <message>
        <source>Fix in n8n…</source>
        <translation>在 n8n 中修复…</translation>
    </message>
    <message>
        <source>Undo…</source>
        <translation>撤销…</translation>
    </message>
    <message>
        <source>Reading the workflow from n8n…</source>
        <translation>正在从 n8n 读取工作流…</translation>
    </message>
    <message>
        <source>Its settings in n8n depart from the policy. You see the diff before anything changes.</source>
        <translation>它在 n8n 中的设置与策略不符。修改之前你会先看到差异。</translation>
    </message>
    <message>
        <source>Give it a tier to compare its timeouts in n8n with the policy.</source>
        <translation>请先为它设置等级，才能把它在 n8n 中的超时与策略比较。</translation>
    </message>
    <message>
        <source>Its settings in n8n follow %1.</source>
        <translation>它在 n8n 中的设置符合 %1。</translation>
    </message>
</context>
<context>
    <name>belay::views::GateCard</name>
    <message>
        <source>Amount</source>
        <translation>金额</translation>
    </message>
    <message>
        <source>Recipient</source>
        <translation>收件方</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>%1 items, of which Belay keeps %2. Reveal shows them all.</source>
        <translation>共 %1 个数据项，Belay 保留了其中 %2 个。“查看原文”可显示全部。</translation>
    </message>
    <message>
        <source>%1 items in all. One approval lets them all through.</source>
        <translation>共 %1 个数据项。一次批准即全部放行。</translation>
    </message>
    <message>
        <source>Items and parameters of the action</source>
        <translation>该操作的数据项和参数</translation>
    </message>
    <message>
        <source>Approval gate</source>
        <translation>审批关卡</translation>
    </message>
    <message>
        <source>About to happen</source>
        <translation>即将执行</translation>
    </message>
    <message>
        <source>Nothing is masked now, and that is logged.</source>
        <translation>现在没有任何内容被掩码，此事已记入日志。</translation>
    </message>
    <message>
        <source>Mask again</source>
        <translation>重新掩码</translation>
    </message>
    <message>
        <source>Reveal</source>
        <translation>查看原文</translation>
    </message>
    <message>
        <source>Mask the gate&apos;s values again</source>
        <translation>重新掩码关卡的值</translation>
    </message>
    <message>
        <source>Reveal the gate&apos;s masked values</source>
        <translation>查看关卡中被掩码的原文</translation>
    </message>
    <message>
        <source>, and %1</source>
        <translation>，以及 %1</translation>
    </message>
    <message>
        <source>Nothing follows the gate</source>
        <translation>关卡之后没有节点</translation>
    </message>
    <message>
        <source>Items</source>
        <translation>数据项</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Read from earlier nodes</source>
        <translation>读自前序节点</translation>
    </message>
    <message>
        <source>The evidence of this gate has been removed.</source>
        <translation>此审批关卡的证据已被删除。</translation>
    </message>
    <message>
        <source>%1: %2</source>
        <translation>%1：%2</translation>
    </message>
</context>
<context>
    <name>belay::views::GuardDialog</name>
    <message>
        <source>Change the guard</source>
        <translation>修改守卫</translation>
    </message>
    <message>
        <source>Add a guard</source>
        <translation>添加守卫</translation>
    </message>
    <message>
        <source>Let it hide errors</source>
        <translation>允许它隐藏错误</translation>
    </message>
    <message>
        <source>It must give items</source>
        <translation>它必须输出数据项</translation>
    </message>
    <message>
        <source>Its items must keep a rule</source>
        <translation>它的数据项必须符合规则</translation>
    </message>
    <message>
        <source>Runs</source>
        <translation>运行次数</translation>
    </message>
    <message>
        <source>Days</source>
        <translation>天数</translation>
    </message>
    <message>
        <source>Any</source>
        <translation>任意</translation>
    </message>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>Whole number</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>True or false</source>
        <translation>布尔值</translation>
    </message>
    <message>
        <source>Object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>/order/total, or /lines/*/sku</source>
        <translation>/order/total，或 /lines/*/sku</translation>
    </message>
    <message>
        <source>One a line; empty for any</source>
        <translation>每行一个；留空表示任意</translation>
    </message>
    <message>
        <source>Node</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Guard</source>
        <translation>守卫</translation>
    </message>
    <message>
        <source>Count in</source>
        <translation>计数单位</translation>
    </message>
    <message>
        <source>Without items, in a row</source>
        <translation>连续无输出达到</translation>
    </message>
    <message>
        <source>Field</source>
        <translation>字段</translation>
    </message>
    <message>
        <source>Type</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>At least</source>
        <translation>至少</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>至多</translation>
    </message>
    <message>
        <source>Allowed values</source>
        <translation>允许的值</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Errors that this node passes over open no case.</source>
        <translation>此节点忽略的错误不会创建工单。</translation>
    </message>
    <message>
        <source>From now on, a streak without items opens one case. A run that does not reach the node counts; a manual run does not.</source>
        <translation>从现在起，连续没有数据项会创建一个工单。未到达该节点的运行也计入，手动运行不计入。</translation>
    </message>
    <message>
        <source>From now on, a run whose items break it opens a case. The field can lie in JSON that a text holds.</source>
        <translation>从现在起，数据项违反规则的运行会创建工单。该字段可以位于文本所含的 JSON 中。</translation>
    </message>
    <message>
        <source>Choose a node.</source>
        <translation>请选择节点。</translation>
    </message>
    <message>
        <source>Write each end of the range as a number, such as 0.5.</source>
        <translation>范围的两端都请写成数字，例如 0.5。</translation>
    </message>
    <message>
        <source>Required</source>
        <translation>必填</translation>
    </message>
    <message>
        <source>Not empty</source>
        <translation>非空</translation>
    </message>
    <message>
        <source>Set the guard</source>
        <translation>设置守卫</translation>
    </message>
</context>
<context>
    <name>belay::views::GuardPanel</name>
    <message>
        <source>Hidden errors open a case</source>
        <translation>发现隐藏错误时创建工单</translation>
    </message>
    <message>
        <source>No node is guarded. A guard opens a case when a node gives no items, or items that break a rule.</source>
        <translation>没有节点设置守卫。节点没有输出数据项，或数据项违反规则时，守卫会创建工单。</translation>
    </message>
    <message>
        <source>Turn cases for hidden errors on or off</source>
        <translation>开启或关闭隐藏错误的工单</translation>
    </message>
    <message>
        <source>Add a guard…</source>
        <translation>添加守卫…</translation>
    </message>
    <message>
        <source>Change the guard, or take the suggestion…</source>
        <translation>修改守卫，或采用建议…</translation>
    </message>
    <message>
        <source>Remove the guard</source>
        <translation>移除守卫</translation>
    </message>
    <message>
        <source>Suggest guards from the latest runs</source>
        <translation>根据最近的运行建议守卫</translation>
    </message>
    <message>
        <source>Errors that a node passes over, or sends to an error output that leads nowhere.</source>
        <translation>被节点忽略的错误，或进入未连接的错误输出的错误。</translation>
    </message>
    <message>
        <source>Guards and suggestions</source>
        <translation>守卫和建议</translation>
    </message>
    <message>
        <source>Add…</source>
        <translation>添加…</translation>
    </message>
    <message>
        <source>Suggest</source>
        <translation>建议</translation>
    </message>
    <message>
        <source>Open…</source>
        <translation>打开…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Reading the latest runs…</source>
        <translation>正在读取最近的运行…</translation>
    </message>
    <message>
        <source>The latest runs are read. A node that has stopped giving items is listed.</source>
        <translation>已读取最近的运行。不再输出数据项的节点会被列出。</translation>
    </message>
    <message>
        <source>Suggested: %1
Items in %2 runs, none in the last %3</source>
        <translation>建议：%1
%2 次运行有数据项，最近 %3 次没有</translation>
    </message>
    <message>
        <source>
⚠ It gives none now</source>
        <translation>
⚠ 它现在没有输出</translation>
    </message>
</context>
<context>
    <name>belay::views::HistoryDialog</name>
    <message>
        <source>History of the policy</source>
        <translation>策略的历史</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Versions</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>The version to compare with</source>
        <translation>用于比较的版本</translation>
    </message>
    <message>
        <source>What the selected version has apart from</source>
        <translation>所选版本的差异，相对于</translation>
    </message>
    <message>
        <source>0 · the default policy</source>
        <translation>0 · 默认策略</translation>
    </message>
    <message>
        <source>version %1</source>
        <translation>版本 %1</translation>
    </message>
    <message>
        <source>Restore version %1…</source>
        <translation>恢复版本 %1…</translation>
    </message>
</context>
<context>
    <name>belay::views::HistoryView</name>
    <message>
        <source>Add note</source>
        <translation>添加备注</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>A note for whoever looks at this case next</source>
        <translation>给下一位查看此工单的人留言</translation>
    </message>
</context>
<context>
    <name>belay::views::Inspector</name>
    <message>
        <source>Reveal…</source>
        <translation>查看原文…</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Details</source>
        <translation>详情</translation>
    </message>
    <message>
        <source>In the whole run</source>
        <translation>整次运行中</translation>
    </message>
    <message>
        <source>Input</source>
        <translation>输入</translation>
    </message>
    <message>
        <source>Output</source>
        <translation>输出</translation>
    </message>
    <message>
        <source>Parameters</source>
        <translation>参数</translation>
    </message>
    <message>
        <source>Error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>Model calls</source>
        <translation>模型调用</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>value masked</source>
        <translation>个值已掩码</translation>
    </message>
    <message>
        <source>values masked</source>
        <translation>个值已掩码</translation>
    </message>
    <message>
        <source>Revealed: nothing is masked. This is in the audit log.</source>
        <translation>正在显示原文：没有任何内容被掩码。此事已记入审计日志。</translation>
    </message>
    <message>
        <source>Mask again</source>
        <translation>重新掩码</translation>
    </message>
    <message>
        <source>Fetching the original from n8n…</source>
        <translation>正在从 n8n 获取原始数据…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Loading…</source>
        <translation>正在加载…</translation>
    </message>
    <message>
        <source>No model was called in this run.</source>
        <translation>这次运行没有调用模型。</translation>
    </message>
    <message>
        <source>n8n kept no data of this node.</source>
        <translation>n8n 没有保留此节点的数据。</translation>
    </message>
    <message>
        <source>This node did not run.</source>
        <translation>此节点没有运行。</translation>
    </message>
    <message>
        <source>input %1</source>
        <translation>输入 %1</translation>
    </message>
    <message>
        <source>No items went in.</source>
        <translation>没有输入数据项。</translation>
    </message>
    <message>
        <source>output %1</source>
        <translation>输出 %1</translation>
    </message>
    <message>
        <source>No items came out.</source>
        <translation>没有输出数据项。</translation>
    </message>
    <message>
        <source>This node has only n8n&apos;s default parameters.</source>
        <translation>此节点只有 n8n 的默认参数。</translation>
    </message>
    <message>
        <source>n8n recorded no error.</source>
        <translation>n8n 没有记录错误。</translation>
    </message>
    <message>
        <source>This node had no error.</source>
        <translation>此节点没有错误。</translation>
    </message>
</context>
<context>
    <name>belay::views::InstanceCard</name>
    <message>
        <source>sync fails</source>
        <translation>同步失败</translation>
    </message>
    <message>
        <source>not watched</source>
        <translation>未监控</translation>
    </message>
    <message>
        <source>reading history, %1%</source>
        <translation>正在读取历史，%1%</translation>
    </message>
    <message>
        <source>first sync</source>
        <translation>首次同步</translation>
    </message>
    <message>
        <source>synced %1</source>
        <translation>%1同步</translation>
    </message>
    <message>
        <source>Edit…</source>
        <translation>编辑…</translation>
    </message>
    <message>
        <source>Remove…</source>
        <translation>移除…</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Key in %1</source>
        <translation>密钥位于：%1</translation>
    </message>
    <message>
        <source>extra headers in %1</source>
        <translation>附加请求头位于：%1</translation>
    </message>
    <message>
        <source>private CA</source>
        <translation>私有 CA</translation>
    </message>
    <message>
        <source>Testing the address and the key…</source>
        <translation>正在测试地址和密钥…</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>n8n answers, and accepts the key.</source>
        <translation>n8n 有响应，并接受该密钥。</translation>
    </message>
    <message>
        <source>Remove an instance</source>
        <translation>移除实例</translation>
    </message>
    <message>
        <source>Remove %1? Belay stops watching it, and forgets a key that it kept. Its cases and their log stay, and nothing changes in n8n.</source>
        <translation>要移除 %1 吗？Belay 将停止监控它，并删除为它保存的密钥。它的工单和日志会保留，n8n 中不会有任何变化。</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>My key…</source>
        <translation>我的密钥…</translation>
    </message>
    <message>
        <source>your own key in %1</source>
        <translation>你的个人密钥位于 %1</translation>
    </message>
    <message>
        <source>Set my own key for %1…</source>
        <translation>设置我在 %1 的个人密钥…</translation>
    </message>
</context>
<context>
    <name>belay::views::InstanceList</name>
    <message>
        <source>No n8n is connected.</source>
        <translation>尚未连接 n8n。</translation>
    </message>
    <message>
        <source>Add an instance…</source>
        <translation>添加实例…</translation>
    </message>
    <message>
        <source>Change an instance</source>
        <translation>修改实例</translation>
    </message>
    <message>
        <source>Add an instance</source>
        <translation>添加实例</translation>
    </message>
</context>
<context>
    <name>belay::views::JsonView</name>
    <message>
        <source>Show the whole value</source>
        <translation>显示完整的值</translation>
    </message>
    <message>
        <source>Copy the value</source>
        <translation>复制值</translation>
    </message>
    <message>
        <source>Close</source>
        <translation>关闭</translation>
    </message>
</context>
<context>
    <name>belay::views::KeyDialog</name>
    <message>
        <source>The fields of a run</source>
        <translation>运行的字段</translation>
    </message>
    <message>
        <source>Use this field</source>
        <translation>使用此字段</translation>
    </message>
    <message>
        <source>Pick the business key</source>
        <translation>选择业务键</translation>
    </message>
    <message>
        <source>Use no key</source>
        <translation>不使用业务键</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Click the field that stays the same when the caller sends the same work again, such as the order number. A field of the trigger is best: it is known even while a run is going. Belay keeps only a hash of it.</source>
        <translation>请点击调用方再次发送同一项工作时保持不变的字段，例如订单号。最好选触发器的字段：运行尚未结束时它就已知。Belay 只保存它的哈希。</translation>
    </message>
    <message>
        <source>Fetching a run…</source>
        <translation>正在获取运行…</translation>
    </message>
    <message>
        <source>There is no run to pick from.</source>
        <translation>没有可供选择的运行。</translation>
    </message>
    <message>
        <source>The first item of %1 in execution %2</source>
        <translation>执行 %2 中 %1 的第一个数据项</translation>
    </message>
    <message>
        <source>Choose a field with a text or a number.</source>
        <translation>请选择值为文本或数字的字段。</translation>
    </message>
    <message>
        <source>The first item of each node in execution %1</source>
        <translation>执行 %1 中各节点的第一个数据项</translation>
    </message>
</context>
<context>
    <name>belay::views::LanguageChoice</name>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Language: %1</source>
        <translation>语言：%1</translation>
    </message>
    <message>
        <source>It changes when Belay starts again.</source>
        <translation>Belay 下次启动时生效。</translation>
    </message>
</context>
<context>
    <name>belay::views::LapseCard</name>
    <message>
        <source>And %1 more.</source>
        <translation>另有 %1 项。</translation>
    </message>
    <message>
        <source>Stop the run…</source>
        <translation>停止运行…</translation>
    </message>
</context>
<context>
    <name>belay::views::LiveCard</name>
    <message>
        <source>Open since %1</source>
        <translation>自 %1 起打开</translation>
    </message>
    <message>
        <source>Forced open since %1</source>
        <translation>自 %1 起强制打开</translation>
    </message>
    <message>
        <source>Forced closed since %1</source>
        <translation>自 %1 起强制闭合</translation>
    </message>
    <message>
        <source>case waits</source>
        <translation>个工单在等待</translation>
    </message>
    <message>
        <source>cases wait</source>
        <translation>个工单在等待</translation>
    </message>
    <message>
        <source>next probe %1</source>
        <translation>下次探测 %1</translation>
    </message>
    <message>
        <source>Force open</source>
        <translation>强制打开</translation>
    </message>
    <message>
        <source>No retry and no probe goes to this node, until someone changes that.</source>
        <translation>在有人更改之前，不会有任何重试或探测发往此节点。</translation>
    </message>
    <message>
        <source>Force closed</source>
        <translation>强制闭合</translation>
    </message>
    <message>
        <source>The cases that wait are retried, however often the node fails.</source>
        <translation>无论节点失败多少次，等待中的工单都会被重试。</translation>
    </message>
    <message>
        <source>Automatic</source>
        <translation>自动</translation>
    </message>
    <message>
        <source>The breaker opens and closes by the policy again.</source>
        <translation>熔断器恢复按策略打开和闭合。</translation>
    </message>
    <message>
        <source>Make it %1</source>
        <translation>设为 %1</translation>
    </message>
    <message>
        <source>Its open cases follow it to %1. Only an admin can lower it again.</source>
        <translation>它的未结工单会随之变为 %1。只有管理员才能再把它降低。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Show more (%1)</source>
        <translation>显示更多（%1）</translation>
    </message>
    <message>
        <source>Circuit breakers</source>
        <translation>熔断器</translation>
    </message>
    <message>
        <source>All are closed.</source>
        <translation>全部处于闭合状态。</translation>
    </message>
    <message>
        <source>Tier may be too low</source>
        <translation>等级可能过低</translation>
    </message>
    <message>
        <source>None, among the workflows that Belay has read.</source>
        <translation>已读取的工作流中未发现。</translation>
    </message>
</context>
<context>
    <name>belay::views::LogTableForm</name>
    <message>
        <source>Where the table is</source>
        <translation>表的位置</translation>
    </message>
    <message>
        <source>The table&apos;s name</source>
        <translation>表名</translation>
    </message>
    <message>
        <source>The time zone of created_at</source>
        <translation>created_at 的时区</translation>
    </message>
    <message>
        <source>Connect</source>
        <translation>连接</translation>
    </message>
    <message>
        <source>Disconnect</source>
        <translation>断开</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Table</source>
        <translation>表</translation>
    </message>
    <message>
        <source>Time zone</source>
        <translation>时区</translation>
    </message>
    <message>
        <source>Connect a log table</source>
        <translation>连接日志表</translation>
    </message>
    <message>
        <source>postgresql://role@host/database, or a SQLite file</source>
        <translation>postgresql://role@host/database，或 SQLite 文件</translation>
    </message>
    <message>
        <source>By default the database&apos;s</source>
        <translation>默认为数据库的时区</translation>
    </message>
    <message>
        <source>Change</source>
        <translation>修改</translation>
    </message>
    <message>
        <source>row</source>
        <translation>行</translation>
    </message>
    <message>
        <source>rows</source>
        <translation>行</translation>
    </message>
    <message>
        <source>%1 taken. It cannot be read now. %2</source>
        <translation>已读取 %1。现在无法读取。%2</translation>
    </message>
    <message>
        <source>Reading: %1 so far.</source>
        <translation>正在读取：已读 %1。</translation>
    </message>
    <message>
        <source>%1 taken, last read %2.</source>
        <translation>已读取 %1，最近一次在 %2。</translation>
    </message>
    <message>
        <source>Trying the table…</source>
        <translation>正在尝试连接该表…</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
</context>
<context>
    <name>belay::views::LookBackCard</name>
    <message>
        <source>Reading the failures…</source>
        <translation>正在读取失败记录…</translation>
    </message>
    <message>
        <source>Each workflow counts in the tier that it has now, as if it had always had it. Manual test runs are left out.</source>
        <translation>每个工作流都按它现在的等级计算，视同一直如此。不含手动测试运行。</translation>
    </message>
    <message>
        <source>Saved</source>
        <translation>已保存</translation>
    </message>
    <message>
        <source>Edited</source>
        <translation>修改后</translation>
    </message>
    <message>
        <source>The last 7 days of %1</source>
        <translation>%1 最近 7 天</translation>
    </message>
    <message>
        <source>Nothing failed.</source>
        <translation>没有失败。</translation>
    </message>
    <message>
        <source>%1 by today&apos;s tiers, had each retry failed too.</source>
        <translation>共 %1，按现在的等级计算，并假设每次重试也都失败。</translation>
    </message>
    <message>
        <source>failure</source>
        <translation>次失败</translation>
    </message>
    <message>
        <source>failures</source>
        <translation>次失败</translation>
    </message>
    <message>
        <source>Automatic retries, at most</source>
        <translation>自动重试（至多）</translation>
    </message>
    <message>
        <source>Fallbacks, at most</source>
        <translation>降级（至多）</translation>
    </message>
    <message>
        <source>Their tokens, at most</source>
        <translation>所用 token（至多）</translation>
    </message>
    <message>
        <source>Their cost</source>
        <translation>所需成本</translation>
    </message>
    <message>
        <source>Straight to a person</source>
        <translation>直接转人工</translation>
    </message>
    <message>
        <source>To a person in the end</source>
        <translation>最终转人工</translation>
    </message>
    <message>
        <source>Dead letters</source>
        <translation>死信</translation>
    </message>
    <message>
        <source>Discarded</source>
        <translation>已丢弃</translation>
    </message>
</context>
<context>
    <name>belay::views::MainWindow</name>
    <message>
        <source>Queue</source>
        <translation>队列</translation>
    </message>
    <message>
        <source>Approvals</source>
        <translation>审批</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>Costs</source>
        <translation>成本</translation>
    </message>
    <message>
        <source>Policy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>Workflows</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>Alerts</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>Audit</source>
        <translation>审计</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Go to %1</source>
        <translation>转到%1</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Quit</source>
        <translation>退出</translation>
    </message>
    <message>
        <source>Belay has no database to work with</source>
        <translation>Belay 没有可用的数据库</translation>
    </message>
    <message>
        <source>Check this installation (doctor)</source>
        <translation>检查此安装（doctor）</translation>
    </message>
    <message>
        <source>Choose the database, or join a team…</source>
        <translation>选择数据库或加入团队…</translation>
    </message>
    <message>
        <source>%1

Belay keeps trying.</source>
        <translation>%1

Belay 会继续尝试。</translation>
    </message>
    <message>
        <source>Choose the database…</source>
        <translation>选择数据库…</translation>
    </message>
</context>
<context>
    <name>belay::views::ModelCallsView</name>
    <message>
        <source>Call</source>
        <translation>调用</translation>
    </message>
    <message>
        <source>The model saw</source>
        <translation>模型收到的内容</translation>
    </message>
    <message>
        <source>It answered</source>
        <translation>模型的回答</translation>
    </message>
    <message>
        <source>about %1</source>
        <translation>约 %1</translation>
    </message>
    <message>
        <source>no price</source>
        <translation>无价格</translation>
    </message>
    <message>
        <source>paid by an earlier attempt</source>
        <translation>已计入此前的尝试</translation>
    </message>
    <message>
        <source>about %1 tokens in, %2 out (estimated)</source>
        <translation>输入约 %1 个 token，输出 %2 个（估算）</translation>
    </message>
    <message>
        <source>%1 tokens in, %2 out</source>
        <translation>输入 %1 个 token，输出 %2 个</translation>
    </message>
    <message>
        <source>✗ The call failed: </source>
        <translation>✗ 调用失败：</translation>
    </message>
</context>
<context>
    <name>belay::views::NodeList</name>
    <message>
        <source>no longer there</source>
        <translation>已不存在</translation>
    </message>
    <message>
        <source>approval gate</source>
        <translation>审批关卡</translation>
    </message>
    <message>
        <source>changes nothing</source>
        <translation>不改变任何内容</translation>
    </message>
    <message>
        <source>reads</source>
        <translation>读取</translation>
    </message>
    <message>
        <source>calls a model</source>
        <translation>调用模型</translation>
    </message>
    <message>
        <source>writes</source>
        <translation>写入</translation>
    </message>
    <message>
        <source>sends</source>
        <translation>发送</translation>
    </message>
    <message>
        <source>runs a workflow</source>
        <translation>运行工作流</translation>
    </message>
    <message>
        <source>may write</source>
        <translation>可能写入</translation>
    </message>
    <message>
        <source>gated</source>
        <translation>有关卡</translation>
    </message>
    <message>
        <source>⚠ lapsed</source>
        <translation>⚠ 已失效</translation>
    </message>
    <message>
        <source>✓ idempotent</source>
        <translation>✓ 幂等</translation>
    </message>
    <message>
        <source>Declared idempotent by %1: %2</source>
        <translation>由 %1 声明为幂等：%2</translation>
    </message>
    <message>
        <source>That has lapsed: it was said of %1.</source>
        <translation>该声明已失效：它针对的是 %1。</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Nodes, as n8n has them now</source>
        <translation>节点（n8n 中的现状）</translation>
    </message>
    <message>
        <source>Declare this node idempotent…</source>
        <translation>声明此节点为幂等…</translation>
    </message>
    <message>
        <source>Withdraw the declaration…</source>
        <translation>撤回声明…</translation>
    </message>
    <message>
        <source>Add approval gate before this node…</source>
        <translation>在此节点前添加审批关卡…</translation>
    </message>
    <message>
        <source>Remove gate…</source>
        <translation>移除关卡…</translation>
    </message>
    <message>
        <source>Asking n8n…</source>
        <translation>正在查询 n8n…</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Withdraw the declaration</source>
        <translation>撤回声明</translation>
    </message>
    <message>
        <source>Declare this node idempotent</source>
        <translation>声明此节点为幂等</translation>
    </message>
    <message>
        <source>A replay that may repeat this node&apos;s write is risky again.</source>
        <translation>可能重复此节点写入的重放将重新被视为有风险。</translation>
    </message>
    <message>
        <source>Running it twice with the same input must do no harm. A replay that may repeat its write then counts as safe, for as long as it does what it does now. Say how you know.</source>
        <translation>用相同的输入运行两次必须没有害处。只要它的行为保持不变，可能重复其写入的重放就会被视为安全。请说明你的依据。</translation>
    </message>
    <message>
        <source>Withdraw</source>
        <translation>撤回</translation>
    </message>
    <message>
        <source>Declare idempotent</source>
        <translation>声明为幂等</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
</context>
<context>
    <name>belay::views::Notice</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
</context>
<context>
    <name>belay::views::OnCallPage</name>
    <message>
        <source>The rota</source>
        <translation>值班表</translation>
    </message>
    <message>
        <source>Names with commas between them; the first is on call this week</source>
        <translation>姓名用逗号分隔；第一位本周值班</translation>
    </message>
    <message>
        <source>Who is on call when</source>
        <translation>值班安排</translation>
    </message>
    <message>
        <source>From</source>
        <translation>起始时间</translation>
    </message>
    <message>
        <source>On call</source>
        <translation>值班</translation>
    </message>
    <message>
        <source>Now</source>
        <translation>当前</translation>
    </message>
    <message>
        <source>ddd d MMM HH:mm</source>
        <translation>M月d日 ddd HH:mm</translation>
    </message>
    <message>
        <source>Handles</source>
        <translation>联系方式</translation>
    </message>
    <message>
        <source>Person</source>
        <translation>人员</translation>
    </message>
    <message>
        <source>Channel</source>
        <translation>渠道</translation>
    </message>
    <message>
        <source>Handle</source>
        <translation>联系方式</translation>
    </message>
    <message>
        <source>As in the rota, or as an owner</source>
        <translation>与值班表或负责人中的写法一致</translation>
    </message>
    <message>
        <source>Set the handle</source>
        <translation>设置联系方式</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>No channel</source>
        <translation>没有渠道</translation>
    </message>
    <message>
        <source>Set the rota</source>
        <translation>设置值班表</translation>
    </message>
    <message>
        <source>Rota</source>
        <translation>值班表</translation>
    </message>
    <message>
        <source>People take a week each. A case that nobody takes within its tier&apos;s time goes to its owner, to who is on call, and then to the next in turn.</source>
        <translation>每人轮值一周。在等级时限内无人接手的工单，会依次转给负责人、当前值班人和下一位值班人。</translation>
    </message>
    <message>
        <source>A channel mentions, mails or calls a person by their handle on it.</source>
        <translation>渠道按各人在该渠道上的联系方式来提及、发邮件或打电话。</translation>
    </message>
    <message>
        <source>Change the rota</source>
        <translation>修改值班表</translation>
    </message>
    <message>
        <source>Give a person a handle</source>
        <translation>为人员设置联系方式</translation>
    </message>
</context>
<context>
    <name>belay::views::OutcomeCard</name>
    <message>
        <source>A replay waits for approval</source>
        <translation>重放正在等待审批</translation>
    </message>
    <message>
        <source>The replay is being checked against n8n</source>
        <translation>正在向 n8n 核对重放</translation>
    </message>
    <message>
        <source>The replay is running</source>
        <translation>重放正在运行</translation>
    </message>
    <message>
        <source>The replay&apos;s outcome is unknown</source>
        <translation>重放的结果未知</translation>
    </message>
    <message>
        <source>The replay succeeded</source>
        <translation>重放成功</translation>
    </message>
    <message>
        <source>The replay failed</source>
        <translation>重放失败</translation>
    </message>
    <message>
        <source>The replay was held back, and nothing was sent</source>
        <translation>重放被拦下，未发送任何内容</translation>
    </message>
    <message>
        <source>The replay did not start</source>
        <translation>重放没有启动</translation>
    </message>
    <message>
        <source>The case was closed before the replay&apos;s outcome was known</source>
        <translation>工单在得知重放结果之前已关闭</translation>
    </message>
    <message>
        <source>%1 by %2</source>
        <translation>%1（%2）</translation>
    </message>
    <message>
        <source>The request runs out at %1.</source>
        <translation>申请将于 %1 过期。</translation>
    </message>
    <message>
        <source>Belay keeps looking for the run in n8n, and will not send it again. Check the other side: if the work was done, resolve the case; if nothing arrived, choose “It was not sent”, and it can be replayed.</source>
        <translation>Belay 会继续在 n8n 中查找该运行，且不会再次发送。请向对方系统核实：如果工作已完成，请解决此工单；如果什么都没收到，请选择“它未发出”，之后即可重放。</translation>
    </message>
    <message>
        <source>Requested by %1.</source>
        <translation>由 %1 申请。</translation>
    </message>
    <message>
        <source>Requested by %1: %2</source>
        <translation>由 %1 申请：%2</translation>
    </message>
    <message>
        <source>Accepted risk: %1</source>
        <translation>已接受的风险：%1</translation>
    </message>
    <message>
        <source>The request accepts any risk.</source>
        <translation>该申请接受任何风险。</translation>
    </message>
</context>
<context>
    <name>belay::views::OverridesCard</name>
    <message>
        <source>Each workflow follows its tier.</source>
        <translation>每个工作流都遵循其等级。</translation>
    </message>
    <message>
        <source>Add…</source>
        <translation>添加…</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Overrides</source>
        <translation>覆盖规则</translation>
    </message>
    <message>
        <source>Add an override</source>
        <translation>添加覆盖规则</translation>
    </message>
    <message>
        <source>Remove the selected override</source>
        <translation>移除选中的覆盖规则</translation>
    </message>
    <message>
        <source>Add an override…</source>
        <translation>添加覆盖规则…</translation>
    </message>
    <message>
        <source>No effect: it has no tier</source>
        <translation>不生效：它没有等级</translation>
    </message>
    <message>
        <source>Nothing differs from its tier</source>
        <translation>与其等级没有差别</translation>
    </message>
</context>
<context>
    <name>belay::views::OverviewScreen</name>
    <message>
        <source>In the queue</source>
        <translation>队列中</translation>
    </message>
    <message>
        <source>Success rate</source>
        <translation>成功率</translation>
    </message>
    <message>
        <source>Duration, P95</source>
        <translation>耗时 P95</translation>
    </message>
    <message>
        <source>Time to resolve, median</source>
        <translation>解决耗时中位数</translation>
    </message>
    <message>
        <source>Open a top cause</source>
        <translation>打开一个主要故障原因</translation>
    </message>
    <message>
        <source>Show one workflow&apos;s figures</source>
        <translation>显示单个工作流的数据</translation>
    </message>
    <message>
        <source>Change a health rule</source>
        <translation>修改健康规则</translation>
    </message>
    <message>
        <source>Instance</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>Show all workflows&apos; figures</source>
        <translation>显示全部工作流的数据</translation>
    </message>
    <message>
        <source>Show one instance&apos;s figures</source>
        <translation>显示单个实例的数据</translation>
    </message>
    <message>
        <source>Add a health rule</source>
        <translation>添加健康规则</translation>
    </message>
    <message>
        <source>Overview</source>
        <translation>总览</translation>
    </message>
    <message>
        <source>24 h</source>
        <translation>24 小时</translation>
    </message>
    <message>
        <source>%1 days</source>
        <translation>%1 天</translation>
    </message>
    <message>
        <source>Overview of the last %1</source>
        <translation>最近 %1的总览</translation>
    </message>
    <message>
        <source>Add a rule</source>
        <translation>添加规则</translation>
    </message>
    <message>
        <source>All instances</source>
        <translation>全部实例</translation>
    </message>
    <message>
        <source>%1: n8n has not been ready since %2.</source>
        <translation>%1：n8n 自 %2 起未就绪。</translation>
    </message>
    <message>
        <source>%1, since %2.</source>
        <translation>%1，始于 %2。</translation>
    </message>
    <message>
        <source>And %1 more, under the health rules below.</source>
        <translation>另有 %1 项，见下方的健康规则。</translation>
    </message>
    <message>
        <source>The history is still being counted, so these figures are not whole yet.</source>
        <translation>历史数据仍在统计中，这些数字尚不完整。</translation>
    </message>
    <message>
        <source>%1 overdue</source>
        <translation>%1 个逾期</translation>
    </message>
    <message>
        <source>none overdue</source>
        <translation>没有逾期</translation>
    </message>
    <message>
        <source>half within %1</source>
        <translation>半数在 %1内</translation>
    </message>
    <message>
        <source>no run to go by</source>
        <translation>没有运行可供参考</translation>
    </message>
    <message>
        <source>no case resolved</source>
        <translation>没有已解决的工单</translation>
    </message>
    <message>
        <source>%1 resolved, 95% within %2</source>
        <translation>已解决 %1 个，95% 在 %2内</translation>
    </message>
</context>
<context>
    <name>belay::views::OwnKeyDialog</name>
    <message>
        <source>Your own key for %1</source>
        <translation>你在 %1 的个人密钥</translation>
    </message>
    <message>
        <source>API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>Extra headers</source>
        <translation>额外请求头</translation>
    </message>
    <message>
        <source>Headers for the access proxy, one “Name: value” a line</source>
        <translation>访问代理所需的请求头，每行一个“名称: 值”</translation>
    </message>
    <message>
        <source>Forget my key</source>
        <translation>移除我的密钥</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Test and save</source>
        <translation>测试并保存</translation>
    </message>
    <message>
        <source>Reveal and replay plans read from %1 with this key; the watcher sends with its own. It needs the scopes execution:list, execution:read and workflow:read, and stays in the keychain of this machine.</source>
        <translation>查看原文和生成重放计划时，用此密钥从 %1 读取；监控进程发送时用它自己的密钥。此密钥需要 execution:list、execution:read 和 workflow:read 权限范围，只保存在本机的密钥环中。</translation>
    </message>
    <message>
        <source>Testing the key…</source>
        <translation>正在测试密钥…</translation>
    </message>
</context>
<context>
    <name>belay::views::PauseSwitch</name>
    <message>
        <source>Pause automatic action…</source>
        <translation>暂停自动操作…</translation>
    </message>
    <message>
        <source>Resume automatic action…</source>
        <translation>恢复自动操作…</translation>
    </message>
    <message>
        <source>Automatic action paused by %1</source>
        <translation>自动操作已被 %1 暂停</translation>
    </message>
    <message>
        <source>Pause automatic action</source>
        <translation>暂停自动操作</translation>
    </message>
    <message>
        <source>Resume automatic action</source>
        <translation>恢复自动操作</translation>
    </message>
    <message>
        <source>On every instance, for everyone</source>
        <translation>对所有实例、所有人生效</translation>
    </message>
    <message>
        <source>No retry, fallback or rerun starts until someone resumes. Failures still arrive, and people can still replay them.</source>
        <translation>在有人恢复之前，不会开始任何重试、降级或重跑。失败仍会进入队列，人员仍可手动重放。</translation>
    </message>
    <message>
        <source>The policy acts again, also on the retries that have come due meanwhile.</source>
        <translation>策略将重新生效，包括暂停期间到期的重试。</translation>
    </message>
    <message>
        <source>Pause</source>
        <translation>暂停</translation>
    </message>
    <message>
        <source>Resume</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Pause all…</source>
        <translation>全部暂停…</translation>
    </message>
    <message>
        <source>Paused · Resume…</source>
        <translation>已暂停 · 恢复…</translation>
    </message>
</context>
<context>
    <name>belay::views::PeopleList</name>
    <message>
        <source>reads and exports</source>
        <translation>查看和导出</translation>
    </message>
    <message>
        <source>runs the engine for a team, and decides nothing</source>
        <translation>为团队运行引擎，不作任何决定</translation>
    </message>
    <message>
        <source>works on cases, reveals, and raises tiers</source>
        <translation>处理工单、查看原文、提高等级</translation>
    </message>
    <message>
        <source>approves, and does all that an operator does</source>
        <translation>审批，并可执行操作员的全部操作</translation>
    </message>
    <message>
        <source>does everything, such as lowering tiers and changing settings</source>
        <translation>可执行全部操作，如降低等级和修改设置</translation>
    </message>
    <message>
        <source>Set the role</source>
        <translation>设置角色</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>People and their roles</source>
        <translation>人员及其角色</translation>
    </message>
    <message>
        <source>Account or login role</source>
        <translation>账户或登录角色</translation>
    </message>
    <message>
        <source>Their account, or on PostgreSQL their login role</source>
        <translation>账户名（使用 PostgreSQL 时填登录角色）</translation>
    </message>
    <message>
        <source>Role</source>
        <translation>角色</translation>
    </message>
    <message>
        <source>Give a person a role</source>
        <translation>为人员设置角色</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Nobody is registered, so everyone who can open the database is an admin. Registering the first person also registers you, as an admin.</source>
        <translation>尚未登记任何人，因此能打开数据库的人都是管理员。登记第一个人时，你也会被登记为管理员。</translation>
    </message>
    <message>
        <source>Have PostgreSQL enforce the roles</source>
        <translation>让 PostgreSQL 强制执行角色</translation>
    </message>
    <message>
        <source>PostgreSQL enforces these roles, and lets in nobody else. It does not bind its owner, %1.</source>
        <translation>PostgreSQL 强制执行这些角色，不允许其他人进入。它不约束其所有者 %1。</translation>
    </message>
    <message>
        <source>These roles bind only those who go through Belay. The database&apos;s owner, %1, can have PostgreSQL enforce them. That replaces grants made by hand, and leaves the engine&apos;s work to a watcher.</source>
        <translation>这些角色只约束通过 Belay 操作的人。数据库的所有者 %1 可以让 PostgreSQL 强制执行。这会取代手动授予的权限，并把引擎的工作交给监控进程。</translation>
    </message>
    <message>
        <source>Your role is %1. Whoever is not registered can at most read.</source>
        <translation>你的角色是“%1”。未登记的人最多只能查看。</translation>
    </message>
</context>
<context>
    <name>belay::views::PlanView</name>
    <message>
        <source>item</source>
        <translation>个数据项</translation>
    </message>
    <message>
        <source>items</source>
        <translation>个数据项</translation>
    </message>
    <message>
        <source>%1 old</source>
        <translation>%1前</translation>
    </message>
    <message>
        <source>its write is not repeated</source>
        <translation>其写入不会重复</translation>
    </message>
    <message>
        <source>change</source>
        <translation>处修改</translation>
    </message>
    <message>
        <source>changes</source>
        <translation>处修改</translation>
    </message>
    <message>
        <source>Results that are reused: these nodes do not run again</source>
        <translation>沿用的结果：这些节点不会再次运行</translation>
    </message>
    <message>
        <source>Plan</source>
        <translation>计划</translation>
    </message>
    <message>
        <source>These writes would be done again:</source>
        <translation>以下写入会再次执行：</translation>
    </message>
    <message>
        <source>Edited for this replay only</source>
        <translation>仅为这次重放所做的修改</translation>
    </message>
    <message>
        <source>Changed in the workflow since the run, and used by this replay</source>
        <translation>运行之后工作流的改动，这次重放会使用</translation>
    </message>
    <message>
        <source>Changed in the workflow since the run, and not used by this replay</source>
        <translation>运行之后工作流的改动，这次重放不会使用</translation>
    </message>
</context>
<context>
    <name>belay::views::PolicyDialog</name>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>%1 saved version %2 at %3, while you were editing: %4</source>
        <translation>在你编辑期间，%1 于 %3 保存了版本 %2：%4</translation>
    </message>
    <message>
        <source>Add an override</source>
        <translation>添加覆盖规则</translation>
    </message>
    <message>
        <source>Edit its rule</source>
        <translation>编辑其规则</translation>
    </message>
    <message>
        <source>Find a workflow</source>
        <translation>查找工作流</translation>
    </message>
    <message>
        <source>Workflows with a tier</source>
        <translation>有等级的工作流</translation>
    </message>
    <message>
        <source>No workflow with a tier matches. An override starts from a tier, which the Workflows screen gives.</source>
        <translation>没有匹配的已分级工作流。覆盖规则以等级为基础，等级可在“工作流”页设置。</translation>
    </message>
</context>
<context>
    <name>belay::views::PolicyScreen</name>
    <message>
        <source>Undo</source>
        <translation>撤销</translation>
    </message>
    <message>
        <source>Redo</source>
        <translation>重做</translation>
    </message>
    <message>
        <source>History of the policy…</source>
        <translation>策略的历史…</translation>
    </message>
    <message>
        <source>Import a policy…</source>
        <translation>导入策略…</translation>
    </message>
    <message>
        <source>Export the policy…</source>
        <translation>导出策略…</translation>
    </message>
    <message>
        <source>Revert to the saved policy</source>
        <translation>还原为已保存的策略</translation>
    </message>
    <message>
        <source>Review and save the policy…</source>
        <translation>检查并保存策略…</translation>
    </message>
    <message>
        <source>Edit %1</source>
        <translation>编辑 %1</translation>
    </message>
    <message>
        <source>Policy</source>
        <translation>策略</translation>
    </message>
    <message>
        <source>History</source>
        <translation>历史</translation>
    </message>
    <message>
        <source>Import</source>
        <translation>导入</translation>
    </message>
    <message>
        <source>Export</source>
        <translation>导出</translation>
    </message>
    <message>
        <source>Revert</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>Review and save</source>
        <translation>检查并保存</translation>
    </message>
    <message>
        <source>Version %1 is saved, and holds from the next failure on.</source>
        <translation>版本 %1 已保存，从下一次失败起生效。</translation>
    </message>
    <message>
        <source>Exported to %1, with the unsaved changes.</source>
        <translation>已导出到 %1，包含未保存的修改。</translation>
    </message>
    <message>
        <source>Exported to %1.</source>
        <translation>已导出到 %1。</translation>
    </message>
    <message>
        <source>Imported as an edit: review and save it, or undo.</source>
        <translation>已作为修改导入：请检查并保存，或撤销。</translation>
    </message>
    <message>
        <source>The file holds the saved policy.</source>
        <translation>文件中就是已保存的策略。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>the default</source>
        <translation>默认策略</translation>
    </message>
    <message>
        <source>version %1</source>
        <translation>版本 %1</translation>
    </message>
    <message>
        <source>unsaved change</source>
        <translation>处未保存的修改</translation>
    </message>
    <message>
        <source>unsaved changes</source>
        <translation>处未保存的修改</translation>
    </message>
    <message>
        <source>reading…</source>
        <translation>正在读取…</translation>
    </message>
    <message>
        <source>You can read the policy, but not change it. %1</source>
        <translation>你可以查看策略，但不能修改。%1</translation>
    </message>
    <message>
        <source>Compare, and carry my edits over…</source>
        <translation>比较并合入我的修改…</translation>
    </message>
    <message>
        <source>It cannot be saved yet. %1: %2</source>
        <translation>还不能保存。%1：%2</translation>
    </message>
    <message>
        <source>Go to the field</source>
        <translation>前往该字段</translation>
    </message>
    <message>
        <source>Restore version %1</source>
        <translation>恢复版本 %1</translation>
    </message>
    <message>
        <source>Export the policy</source>
        <translation>导出策略</translation>
    </message>
    <message>
        <source>Import a policy</source>
        <translation>导入策略</translation>
    </message>
    <message>
        <source>The policy has unsaved changes</source>
        <translation>策略有未保存的修改</translation>
    </message>
    <message>
        <source>Discard and close</source>
        <translation>放弃并关闭</translation>
    </message>
    <message>
        <source>They are lost when Belay closes. To keep them, cancel, and save or export them on the Policy screen.</source>
        <translation>关闭 Belay 后这些修改会丢失。要保留它们，请取消，然后在“策略”页保存或导出。</translation>
    </message>
</context>
<context>
    <name>belay::views::PreviewView</name>
    <message>
        <source>%1 safe</source>
        <translation>%1 个安全</translation>
    </message>
    <message>
        <source>%1 for approval</source>
        <translation>%1 个需审批</translation>
    </message>
    <message>
        <source>%1 risky</source>
        <translation>%1 个有风险</translation>
    </message>
    <message>
        <source>%1 blocked</source>
        <translation>%1 个不可重放</translation>
    </message>
    <message>
        <source>Preview by cause</source>
        <translation>按故障原因预览</translation>
    </message>
    <message>
        <source>The edit, on one of the cases</source>
        <translation>修改内容（以其中一个工单为例）</translation>
    </message>
    <message>
        <source>And %1, which the counts above include.</source>
        <translation>另有 %1，已计入上面的数字。</translation>
    </message>
    <message>
        <source>One case of each cause goes first. A cause stops if that fails, or if three of its last five do.</source>
        <translation>每个故障原因先试放一个工单。如果试放失败，或最近五个中有三个失败，该故障原因就会停止。</translation>
    </message>
    <message>
        <source>more cause</source>
        <translation>个故障原因</translation>
    </message>
    <message>
        <source>more causes</source>
        <translation>个故障原因</translation>
    </message>
</context>
<context>
    <name>belay::views::QueueDelegate</name>
    <message>
        <source>Rerun</source>
        <translation>重跑</translation>
    </message>
    <message>
        <source>Retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>%1 due</source>
        <translation>%1已到期</translation>
    </message>
    <message>
        <source>%1 in %2</source>
        <translation>%2后%1</translation>
    </message>
    <message>
        <source>Urgent</source>
        <translation>紧急</translation>
    </message>
    <message>
        <source>Taken by %1</source>
        <translation>%1 已接管</translation>
    </message>
    <message>
        <source>Snoozed, %1</source>
        <translation>已暂缓，%1</translation>
    </message>
    <message>
        <source>Test run</source>
        <translation>测试运行</translation>
    </message>
    <message>
        <source>Failed %1</source>
        <translation>失败于 %1</translation>
    </message>
    <message>
        <source>Due %1</source>
        <translation>到期时间 %1</translation>
    </message>
    <message>
        <source>Urgent: an amount is over the policy&apos;s limit.</source>
        <translation>紧急：金额超过了策略的上限。</translation>
    </message>
    <message>
        <source>Runs again %1, unless a breaker, the rate limit or the pause holds it.</source>
        <translation>将于 %1 再次运行，除非被熔断器、速率限制或暂停拦下。</translation>
    </message>
    <message>
        <source>Assigned to %1</source>
        <translation>已指派给 %1</translation>
    </message>
    <message>
        <source>Snoozed until %1</source>
        <translation>暂缓至 %1</translation>
    </message>
    <message>
        <source>%1 cases share this cause. Enter lists them, and Space selects them.</source>
        <translation>有 %1 个工单属于此故障原因。按 Enter 列出，按空格键选中。</translation>
    </message>
</context>
<context>
    <name>belay::views::QueueScreen</name>
    <message>
        <source>Set the workflow&apos;s tier</source>
        <translation>设置工作流的等级</translation>
    </message>
    <message>
        <source>Select all</source>
        <translation>全选</translation>
    </message>
    <message>
        <source>Ctrl+A. Ctrl+click and Shift+click select some.</source>
        <translation>Ctrl+A。用 Ctrl+点击和 Shift+点击可选择一部分。</translation>
    </message>
    <message>
        <source>Select the whole cause</source>
        <translation>选择整个故障原因</translation>
    </message>
    <message>
        <source>Space</source>
        <translation>空格键</translation>
    </message>
    <message>
        <source>Silence this cause…</source>
        <translation>静默此故障原因…</translation>
    </message>
    <message>
        <source>The list may be out of date.</source>
        <translation>列表可能已过时。</translation>
    </message>
    <message>
        <source>Show %1 in other states</source>
        <translation>显示其他状态的 %1</translation>
    </message>
    <message>
        <source>The queue cannot be read</source>
        <translation>无法读取队列</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>No case matches</source>
        <translation>没有匹配的工单</translation>
    </message>
    <message>
        <source>Take a filter off to see more.</source>
        <translation>去掉一个筛选条件可以看到更多。</translation>
    </message>
    <message>
        <source>Try fewer words. Masked values cannot be searched for.</source>
        <translation>请减少关键词。被掩码的值无法搜索。</translation>
    </message>
    <message>
        <source>Clear the filters</source>
        <translation>清除筛选</translation>
    </message>
    <message>
        <source>%1 cannot be read</source>
        <translation>无法读取 %1</translation>
    </message>
    <message>
        <source>%1
Belay keeps trying. The connection can be changed in Settings.</source>
        <translation>%1
Belay 会继续尝试。可在“设置”中修改连接。</translation>
    </message>
    <message>
        <source>Reading n8n&apos;s history</source>
        <translation>正在读取 n8n 的历史</translation>
    </message>
    <message>
        <source>Failures show here as they are found, newest first.</source>
        <translation>发现的失败会陆续显示在这里，最新的在前。</translation>
    </message>
    <message>
        <source>No case is in this state</source>
        <translation>没有处于此状态的工单</translation>
    </message>
    <message>
        <source>Nothing needs a decision</source>
        <translation>没有需要处理的事项</translation>
    </message>
    <message>
        <source>A run that fails in n8n shows here.</source>
        <translation>在 n8n 中失败的运行会显示在这里。</translation>
    </message>
    <message>
        <source>Select the %1 of this cause</source>
        <translation>选择同一原因的 %1 个工单</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>case</source>
        <translation>个工单</translation>
    </message>
    <message>
        <source>cases</source>
        <translation>个工单</translation>
    </message>
</context>
<context>
    <name>belay::views::QueueView</name>
    <message>
        <source>Cases, most urgent first</source>
        <translation>工单，最紧急的在前</translation>
    </message>
    <message>
        <source>Rows keep their places while the pointer is over the list.</source>
        <translation>指针位于列表上方时，各行的位置保持不变。</translation>
    </message>
    <message>
        <source>%1 new</source>
        <translation>%1 个新工单</translation>
    </message>
</context>
<context>
    <name>belay::views::Rail</name>
    <message>
        <source>Screens</source>
        <translation>页面</translation>
    </message>
</context>
<context>
    <name>belay::views::RawEditor</name>
    <message>
        <source>JSON</source>
        <translation>JSON</translation>
    </message>
    <message>
        <source>This is too large to edit as JSON. Edit it in the tree, or choose a smaller value there.</source>
        <translation>内容太大，无法作为 JSON 编辑。请在树视图中编辑，或在那里选择较小的值。</translation>
    </message>
    <message>
        <source>A mask that you leave in its place goes out as the original.</source>
        <translation>留在原处的掩码会以原始值发出。</translation>
    </message>
    <message>
        <source>The whole is too large, so this is only %1.</source>
        <translation>整体太大，因此这里只是 %1。</translation>
    </message>
    <message>
        <source>To drop an item, put null in its place.</source>
        <translation>要去掉数据项，请在其位置填 null。</translation>
    </message>
    <message>
        <source>An expression stays one; to make a new one, choose that type in the tree.</source>
        <translation>表达式仍是表达式；要新建表达式，请在树视图中选择该类型。</translation>
    </message>
</context>
<context>
    <name>belay::views::ReasonDialog</name>
    <message>
        <source>Reason, for the audit log (optional)</source>
        <translation>理由（记入审计日志，可选）</translation>
    </message>
    <message>
        <source>Reason, for the audit log</source>
        <translation>理由（记入审计日志）</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Approve this action</source>
        <translation>批准此操作</translation>
    </message>
    <message>
        <source>The run goes on at once. This cannot be taken back.</source>
        <translation>运行会立即继续。此操作无法撤销。</translation>
    </message>
    <message>
        <source>Approve</source>
        <translation>批准</translation>
    </message>
    <message>
        <source>Approve this replay</source>
        <translation>批准此重放</translation>
    </message>
    <message>
        <source>Approve and replay</source>
        <translation>批准并重放</translation>
    </message>
    <message>
        <source>Reject this action</source>
        <translation>驳回此操作</translation>
    </message>
    <message>
        <source>The run takes the gate&apos;s other branch.</source>
        <translation>运行会走关卡的另一分支。</translation>
    </message>
    <message>
        <source>Reject</source>
        <translation>驳回</translation>
    </message>
    <message>
        <source>Reject this replay</source>
        <translation>驳回此重放</translation>
    </message>
    <message>
        <source>Take your request back</source>
        <translation>撤回你的申请</translation>
    </message>
    <message>
        <source>Nothing is sent, and the case goes back to the queue.</source>
        <translation>不会发送任何内容，工单会回到队列。</translation>
    </message>
    <message>
        <source>Take it back</source>
        <translation>撤回</translation>
    </message>
    <message>
        <source>The answer was not sent</source>
        <translation>答复未发出</translation>
    </message>
    <message>
        <source>Say how you know that it did not reach the gate.</source>
        <translation>请说明你如何得知它没有到达关卡。</translation>
    </message>
    <message>
        <source>It was not sent</source>
        <translation>它未发出</translation>
    </message>
    <message>
        <source>The replay was not sent</source>
        <translation>重放未发出</translation>
    </message>
    <message>
        <source>The case goes back to the queue, and can be replayed again. If the replay did run, that would do its work twice. Say how you know.</source>
        <translation>工单会回到队列，并可再次重放。如果那次重放其实运行过，工作就会做两遍。请说明你的依据。</translation>
    </message>
    <message>
        <source>Resolve this case</source>
        <translation>解决此工单</translation>
    </message>
    <message>
        <source>For work that was done another way. Nothing is sent to n8n.</source>
        <translation>适用于已用其他方式完成的工作。不会向 n8n 发送任何内容。</translation>
    </message>
    <message>
        <source>Resolve</source>
        <translation>解决</translation>
    </message>
    <message>
        <source>Discard this case</source>
        <translation>丢弃此工单</translation>
    </message>
    <message>
        <source>For work that need not be done. Nothing is sent to n8n.</source>
        <translation>适用于无需再做的工作。不会向 n8n 发送任何内容。</translation>
    </message>
    <message>
        <source>Discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>Reveal masked values</source>
        <translation>查看被掩码的原文</translation>
    </message>
    <message>
        <source>Belay fetches this run from n8n and shows it with its secrets and personal data, until you leave the case. It is not stored, and the audit log records that you looked.</source>
        <translation>Belay 会从 n8n 获取这次运行，连同其中的机密和个人数据一起显示，直到你离开此工单。这些内容不会被存储，审计日志会记录你查看过。</translation>
    </message>
    <message>
        <source>Reveal</source>
        <translation>查看原文</translation>
    </message>
</context>
<context>
    <name>belay::views::ReplayDialog</name>
    <message>
        <source>From the start</source>
        <translation>从头开始</translation>
    </message>
    <message>
        <source>Stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>Edit and replay</source>
        <translation>修改并重放</translation>
    </message>
    <message>
        <source>Plan of the replay</source>
        <translation>重放计划</translation>
    </message>
    <message>
        <source>What you typed has not been sent, and is not kept.</source>
        <translation>你输入的内容尚未发送，也不会保留。</translation>
    </message>
    <message>
        <source>&amp;Discard it and close</source>
        <translation>放弃并关闭(&amp;D)</translation>
    </message>
    <message>
        <source>Which workflow</source>
        <translation>使用哪个工作流</translation>
    </message>
    <message>
        <source>The workflow as it ran</source>
        <translation>当时的工作流</translation>
    </message>
    <message>
        <source>The current workflow</source>
        <translation>当前工作流</translation>
    </message>
    <message>
        <source>From the trigger, with what started the case&apos;s first run. Every node runs again.</source>
        <translation>从触发器开始，使用启动该工单首次运行的数据。每个节点都会再次运行。</translation>
    </message>
    <message>
        <source>Reason, for the audit log</source>
        <translation>理由（记入审计日志）</translation>
    </message>
    <message>
        <source>Ctrl+Enter</source>
        <translation>Ctrl+Enter</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Sending…</source>
        <translation>正在发送…</translation>
    </message>
    <message>
        <source>Asking n8n for the plan…</source>
        <translation>正在向 n8n 查询计划…</translation>
    </message>
    <message>
        <source>The plan waits until the mistake is corrected</source>
        <translation>更正错误之后才会生成计划</translation>
    </message>
    <message>
        <source>What will happen</source>
        <translation>将会发生什么</translation>
    </message>
    <message>
        <source>There is no plan</source>
        <translation>没有计划</translation>
    </message>
    <message>
        <source>Try again</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>Request approval</source>
        <translation>申请审批</translation>
    </message>
    <message>
        <source>Accept risk and replay</source>
        <translation>接受风险并重放</translation>
    </message>
    <message>
        <source>Replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>Reason, for the approver and the audit log</source>
        <translation>理由（供审批人查看并记入审计日志）</translation>
    </message>
    <message>
        <source>Check the other side, then say why it is right to replay</source>
        <translation>请先向对方系统核实，再说明为何应当重放</translation>
    </message>
    <message>
        <source>Reason, for the audit log (optional)</source>
        <translation>理由（记入审计日志，可选）</translation>
    </message>
</context>
<context>
    <name>belay::views::ReportPage</name>
    <message>
        <source>Later</source>
        <translation>后一周</translation>
    </message>
    <message>
        <source>Earlier</source>
        <translation>前一周</translation>
    </message>
    <message>
        <source>Send now</source>
        <translation>立即发送</translation>
    </message>
    <message>
        <source>The weekly report</source>
        <translation>周报</translation>
    </message>
    <message>
        <source>Sent each Monday at 9:00, for the week before.</source>
        <translation>每周一 9:00 发送上一周的报告。</translation>
    </message>
    <message>
        <source>Send this weekly report</source>
        <translation>发送这份周报</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>Alerts a day</source>
        <translation>每日告警数</translation>
    </message>
    <message>
        <source>Weeks before</source>
        <translation>此前几周</translation>
    </message>
    <message>
        <source>This week</source>
        <translation>本周</translation>
    </message>
    <message>
        <source>The report is on its way.</source>
        <translation>报告正在发送。</translation>
    </message>
    <message>
        <source>d MMM</source>
        <translation>M月d日</translation>
    </message>
</context>
<context>
    <name>belay::views::ReviewDialog</name>
    <message>
        <source>Review and save</source>
        <translation>检查并保存</translation>
    </message>
    <message>
        <source>Reason, for the audit log</source>
        <translation>理由（记入审计日志）</translation>
    </message>
    <message>
        <source>Their changes stay, and yours can be done on top of them.</source>
        <translation>对方的修改会保留，你的修改可以叠加在其上。</translation>
    </message>
    <message>
        <source>You both changed %1. Yours would hold there.</source>
        <translation>你们都修改了 %1。这些位置将以你的为准。</translation>
    </message>
    <message>
        <source>Your changes to version %1</source>
        <translation>你对版本 %1 的修改</translation>
    </message>
    <message>
        <source>Carry my edits over</source>
        <translation>合入我的修改</translation>
    </message>
    <message>
        <source>Save</source>
        <translation>保存</translation>
    </message>
    <message>
        <source>Together, the two would not hold. Change yours first.
%1</source>
        <translation>两份修改合在一起不成立。请先调整你的修改。
%1</translation>
    </message>
</context>
<context>
    <name>belay::views::RuleEditor</name>
    <message>
        <source>Retries</source>
        <translation>重试次数</translation>
    </message>
    <message>
        <source>First wait</source>
        <translation>首次等待</translation>
    </message>
    <message>
        <source>Factor</source>
        <translation>倍数</translation>
    </message>
    <message>
        <source>Longest wait</source>
        <translation>最长等待</translation>
    </message>
    <message>
        <source>Jitter</source>
        <translation>抖动</translation>
    </message>
    <message>
        <source>Give up after</source>
        <translation>放弃时限</translation>
    </message>
    <message>
        <source>To retry model output, add to the prompt</source>
        <translation>因模型输出而重试时，在提示词中追加</translation>
    </message>
    <message>
        <source>Circuit breaker, for each workflow and node</source>
        <translation>熔断器（每个工作流的每个节点各一个）</translation>
    </message>
    <message>
        <source>Open after</source>
        <translation>连续</translation>
    </message>
    <message>
        <source>cases in a row (0: never);</source>
        <translation>个工单失败后打开（0：从不）；</translation>
    </message>
    <message>
        <source>try one case after</source>
        <translation>探测间隔</translation>
    </message>
    <message>
        <source>Timeouts, which Workflows applies to n8n</source>
        <translation>超时（可在“工作流”页应用到 n8n）</translation>
    </message>
    <message>
        <source>Flow</source>
        <translation>流程</translation>
    </message>
    <message>
        <source>Request</source>
        <translation>请求</translation>
    </message>
    <message>
        <source>Local model</source>
        <translation>本地模型</translation>
    </message>
    <message>
        <source>People</source>
        <translation>人员</translation>
    </message>
    <message>
        <source>Respond within</source>
        <translation>响应时限</translation>
    </message>
    <message>
        <source>Alert</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>Who is told. The channels and the rota are under Alerts.</source>
        <translation>通知对象。渠道和值班表在“告警”页。</translation>
    </message>
    <message>
        <source>Amount rule</source>
        <translation>金额规则</translation>
    </message>
    <message>
        <source>Urgent where</source>
        <translation>标为紧急的条件：字段</translation>
    </message>
    <message>
        <source>in the output of</source>
        <translation>取自节点</translation>
    </message>
    <message>
        <source>the node before the failure</source>
        <translation>失败节点之前的节点</translation>
    </message>
    <message>
        <source>is over</source>
        <translation>超过</translation>
    </message>
    <message>
        <source>≠ reset</source>
        <translation>≠ 重置</translation>
    </message>
    <message>
        <source>%1 differs from the tier. Reset it</source>
        <translation>“%1”与等级不同。重置它</translation>
    </message>
    <message>
        <source>Retry these errors, where no write can be repeated</source>
        <translation>在不会重复写入的前提下，重试这些错误</translation>
    </message>
    <message>
        <source>+ Add</source>
        <translation>+ 添加</translation>
    </message>
    <message>
        <source>Retry another class of error</source>
        <translation>重试其他类别的错误</translation>
    </message>
    <message>
        <source>Retry also</source>
        <translation>同时重试</translation>
    </message>
    <message>
        <source>Never retry it</source>
        <translation>从不重试</translation>
    </message>
    <message>
        <source>Once</source>
        <translation>一次</translation>
    </message>
    <message>
        <source>At most %1 times</source>
        <translation>最多 %1 次</translation>
    </message>
    <message>
        <source>With all the retries</source>
        <translation>用完全部重试次数</translation>
    </message>
    <message>
        <source>, once</source>
        <translation>，1 次</translation>
    </message>
    <message>
        <source>, %1 times</source>
        <translation>，%1 次</translation>
    </message>
    <message>
        <source>Then, in this order</source>
        <translation>然后依次尝试</translation>
    </message>
    <message>
        <source>Fallbacks</source>
        <translation>降级方案</translation>
    </message>
    <message>
        <source>In the end</source>
        <translation>最终</translation>
    </message>
    <message>
        <source>What was not safe to retry always goes to a person.</source>
        <translation>不能安全重试的总是转人工处理。</translation>
    </message>
    <message>
        <source>Shared by all tiers</source>
        <translation>所有等级共用</translation>
    </message>
    <message>
        <source>Retries a minute</source>
        <translation>每分钟重试次数</translation>
    </message>
    <message>
        <source>At most</source>
        <translation>至多</translation>
    </message>
    <message>
        <source>retries a minute to one service (0: no limit)</source>
        <translation>次重试（每个服务每分钟；0：不限）</translation>
    </message>
    <message>
        <source>%1 · ≠ marks what differs from its tier, %2</source>
        <translation>%1 · ≠ 标出与其等级 %2 不同之处</translation>
    </message>
    <message>
        <source>%1 retries · drag a point or type</source>
        <translation>%1 的重试 · 拖动圆点或直接输入</translation>
    </message>
    <message>
        <source>L1 is never retried automatically, and no override changes that: a second try could send a quote or a payment twice. Each failure goes to a person, and its replay needs a logged approval.</source>
        <translation>L1 从不自动重试，任何覆盖规则都不能改变这一点：再试一次可能把报价或付款发出两遍。每个失败都转人工处理，其重放需要有记录的审批。</translation>
    </message>
    <message>
        <source>This workflow has no tier, so its override has no effect and each failure goes to a person. Give it a tier on the Workflows screen.</source>
        <translation>此工作流没有等级，因此它的覆盖规则不生效，每个失败都转人工处理。请在“工作流”页为它设置等级。</translation>
    </message>
    <message>
        <source>fall back, %1</source>
        <translation>先降级，再%1</translation>
    </message>
</context>
<context>
    <name>belay::views::RulesEditor</name>
    <message>
        <source>Your rules, as JSON</source>
        <translation>你的规则（JSON）</translation>
    </message>
    <message>
        <source>Text to try redaction on</source>
        <translation>用于试验脱敏的文本</translation>
    </message>
    <message>
        <source>The text as Belay would keep it</source>
        <translation>Belay 将保留的文本</translation>
    </message>
    <message>
        <source>Revert</source>
        <translation>还原</translation>
    </message>
    <message>
        <source>Save rules</source>
        <translation>保存规则</translation>
    </message>
    <message>
        <source>Paste some text. It is not stored.</source>
        <translation>粘贴一些文本。它不会被存储。</translation>
    </message>
    <message>
        <source>Try redaction, with the rules as typed</source>
        <translation>用当前输入的规则试验脱敏</translation>
    </message>
    <message>
        <source>What Belay would keep</source>
        <translation>Belay 将保留的内容</translation>
    </message>
    <message>
        <source>Line %1, column %2</source>
        <translation>第 %1 行，第 %2 列</translation>
    </message>
    <message>
        <source>The saved rules have changed meanwhile. Revert shows them; saving replaces them.</source>
        <translation>已保存的规则在此期间有了变化。“还原”可显示它们；保存则会覆盖它们。</translation>
    </message>
    <message>
        <source>Saved. They apply to failures read from now on, and to each replay.</source>
        <translation>已保存。它们适用于此后读取的失败，以及每次重放。</translation>
    </message>
    <message>
        <source>This takes the role admin.</source>
        <translation>这需要“管理员”角色。</translation>
    </message>
</context>
<context>
    <name>belay::views::RunCard</name>
    <message>
        <source>Attempt</source>
        <translation>尝试</translation>
    </message>
    <message>
        <source>Sub-workflow %1</source>
        <translation>子工作流 %1</translation>
    </message>
    <message>
        <source>Attempt %1</source>
        <translation>第 %1 次尝试</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source> · from the start</source>
        <translation> · 从头开始</translation>
    </message>
    <message>
        <source> · in a copy</source>
        <translation> · 在副本中</translation>
    </message>
    <message>
        <source>◆ Already written by %1</source>
        <translation>◆ 已写入：%1</translation>
    </message>
    <message>
        <source>Belay has no record of this run&apos;s nodes.</source>
        <translation>Belay 没有这次运行的节点记录。</translation>
    </message>
    <message>
        <source>No earlier node wrote anything.</source>
        <translation>之前的节点没有写入任何内容。</translation>
    </message>
</context>
<context>
    <name>belay::views::RunGraph</name>
    <message>
        <source>The run&apos;s nodes</source>
        <translation>运行的节点</translation>
    </message>
    <message>
        <source>failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>wrote, then %1</source>
        <translation>已写入，随后%1</translation>
    </message>
    <message>
        <source>wrote</source>
        <translation>已写入</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>not reached</source>
        <translation>未到达</translation>
    </message>
    <message>
        <source>token</source>
        <translation>个 token</translation>
    </message>
    <message>
        <source>tokens</source>
        <translation>个 token</translation>
    </message>
    <message>
        <source>ran</source>
        <translation>已运行</translation>
    </message>
    <message>
        <source>item</source>
        <translation>个数据项</translation>
    </message>
    <message>
        <source>items</source>
        <translation>个数据项</translation>
    </message>
</context>
<context>
    <name>belay::views::SentPage</name>
    <message>
        <source>waits, for %1 or its turn</source>
        <translation>等待中，到 %1 或轮到它时发送</translation>
    </message>
    <message>
        <source>sent at %1</source>
        <translation>已于 %1 发送</translation>
    </message>
    <message>
        <source>no longer needed</source>
        <translation>已不再需要</translation>
    </message>
    <message>
        <source>given up at %1</source>
        <translation>已于 %1 放弃</translation>
    </message>
    <message>
        <source>Tries: %1. The last that failed: %2</source>
        <translation>已尝试 %1 次。最近一次失败：%2</translation>
    </message>
    <message>
        <source>The time in which a cause gets one message</source>
        <translation>同一故障原因只发一条消息的时间窗口</translation>
    </message>
    <message>
        <source>Alerts, newest first</source>
        <translation>告警，最新的在前</translation>
    </message>
    <message>
        <source>Time</source>
        <translation>时间</translation>
    </message>
    <message>
        <source>Kind</source>
        <translation>类型</translation>
    </message>
    <message>
        <source>About</source>
        <translation>内容</translation>
    </message>
    <message>
        <source>Delivery</source>
        <translation>送达情况</translation>
    </message>
    <message>
        <source>Open the case</source>
        <translation>打开工单</translation>
    </message>
    <message>
        <source>The alert&apos;s text and delivery</source>
        <translation>告警的内容和送达情况</translation>
    </message>
    <message>
        <source>One message for a cause in</source>
        <translation>同一原因的合并窗口</translation>
    </message>
    <message>
        <source>Show only the alerts that wait, or all</source>
        <translation>只显示等待中的告警，或显示全部</translation>
    </message>
    <message>
        <source>Set the time in which a cause gets one message</source>
        <translation>设置同一故障原因只发一条消息的时间窗口</translation>
    </message>
    <message>
        <source>Open the alert&apos;s case</source>
        <translation>打开告警的工单</translation>
    </message>
    <message>
        <source>Waiting: %1</source>
        <translation>等待中：%1</translation>
    </message>
    <message>
        <source>No alert waits</source>
        <translation>没有等待中的告警</translation>
    </message>
    <message>
        <source>No alerts yet</source>
        <translation>还没有告警</translation>
    </message>
    <message>
        <source>One goes out when a case needs a person, or an instance cannot be reached.</source>
        <translation>工单需要人工处理或实例无法连接时，就会发出告警。</translation>
    </message>
    <message>
        <source>Nobody hears of failures yet</source>
        <translation>失败目前不会通知任何人</translation>
    </message>
    <message>
        <source>Add a channel, and Belay alerts on what fails from then on.</source>
        <translation>添加渠道后，Belay 会对此后的失败发出告警。</translation>
    </message>
    <message>
        <source>Go to the channels</source>
        <translation>转到渠道</translation>
    </message>
    <message>
        <source>For %1</source>
        <translation>通知 %1</translation>
    </message>
</context>
<context>
    <name>belay::views::SettingsScreen</name>
    <message>
        <source>As the system</source>
        <translation>跟随系统</translation>
    </message>
    <message>
        <source>Light</source>
        <translation>浅色</translation>
    </message>
    <message>
        <source>Dark</source>
        <translation>深色</translation>
    </message>
    <message>
        <source>Database</source>
        <translation>数据库</translation>
    </message>
    <message>
        <source>You act as</source>
        <translation>你的身份</translation>
    </message>
    <message>
        <source>Version</source>
        <translation>版本</translation>
    </message>
    <message>
        <source>Belay %1, on Qt %2</source>
        <translation>Belay %1，基于 Qt %2</translation>
    </message>
    <message>
        <source>Licences</source>
        <translation>许可证</translation>
    </message>
    <message>
        <source>Belay&apos;s source is under the MIT licence. This program links Qt Charts (GPL 3), and so is as a whole under the GPL 3. It also uses Qt (LGPL 3), libcurl (curl licence), QtKeychain, RE2 and Zstandard (BSD), nlohmann/json and Bootstrap Icons (MIT), and tl::expected (CC0). The prices that come with it are taken from Pydantic&apos;s genai-prices (MIT).</source>
        <translation>Belay 的源代码采用 MIT 许可证。本程序链接了 Qt Charts（GPL 3），因此整体上采用 GPL 3。它还使用了 Qt（LGPL 3）、libcurl（curl 许可证）、QtKeychain、RE2 和 Zstandard（BSD）、nlohmann/json 和 Bootstrap Icons（MIT），以及 tl::expected（CC0）。内置的价格取自 Pydantic 的 genai-prices（MIT）。</translation>
    </message>
    <message>
        <source>Settings</source>
        <translation>设置</translation>
    </message>
    <message>
        <source>Instances</source>
        <translation>实例</translation>
    </message>
    <message>
        <source>People</source>
        <translation>人员</translation>
    </message>
    <message>
        <source>Log table</source>
        <translation>日志表</translation>
    </message>
    <message>
        <source>If an error workflow writes failures to a table, Belay can follow it, read-only. Its rows join the cases, and those that n8n no longer has become cases of their own.</source>
        <translation>如果有错误工作流把失败写入某张表，Belay 可以只读地跟踪它。表中的记录会并入工单，n8n 中已不存在的则单独成为工单。</translation>
    </message>
    <message>
        <source>Appearance</source>
        <translation>外观</translation>
    </message>
    <message>
        <source>Your rules</source>
        <translation>你的规则</translation>
    </message>
    <message>
        <source>They add to Belay&apos;s own: “errors” give a failure its class, “effects” say whether a node writes, and “redaction” masks more. Everyone who uses this database shares them, and an admin can change them.</source>
        <translation>它们是对 Belay 自带规则的补充：“errors”为失败指定类别，“effects”说明节点是否写入，“redaction”掩码更多内容。使用此数据库的所有人共用这些规则，管理员可以修改。</translation>
    </message>
    <message>
        <source>About</source>
        <translation>关于</translation>
    </message>
    <message>
        <source>Translation</source>
        <translation>翻译</translation>
    </message>
    <message>
        <source>The Chinese translation was made by a language model, and no person has reviewed it.</source>
        <translation>中文翻译由语言模型完成，未经人工审校。</translation>
    </message>
    <message>
        <source>Language</source>
        <translation>语言</translation>
    </message>
    <message>
        <source>Check-up</source>
        <translation>体检</translation>
    </message>
    <message>
        <source>Checks the database, the keys, n8n and the channels. It changes nothing.</source>
        <translation>检查数据库、密钥、n8n 和各渠道。不会改变任何内容。</translation>
    </message>
    <message>
        <source>Change…</source>
        <translation>修改…</translation>
    </message>
    <message>
        <source>Choose the database</source>
        <translation>选择数据库</translation>
    </message>
    <message>
        <source>Backups and retention</source>
        <translation>备份与保留</translation>
    </message>
</context>
<context>
    <name>belay::views::SilencePage</name>
    <message>
        <source>This cause: %1 › %2</source>
        <translation>此故障原因：%1 › %2</translation>
    </message>
    <message>
        <source>All alerts</source>
        <translation>全部告警</translation>
    </message>
    <message>
        <source>Instance %1</source>
        <translation>实例 %1</translation>
    </message>
    <message>
        <source>Silence alerts</source>
        <translation>静默告警</translation>
    </message>
    <message>
        <source>For how long</source>
        <translation>持续时间</translation>
    </message>
    <message>
        <source>Such as 2 h or 3 d</source>
        <translation>例如 2 h 或 3 d</translation>
    </message>
    <message>
        <source>Reason</source>
        <translation>理由</translation>
    </message>
    <message>
        <source>For the audit log</source>
        <translation>记入审计日志</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>Silence</source>
        <translation>静默</translation>
    </message>
    <message>
        <source>When it ends, the cases that still wait will alert.</source>
        <translation>静默结束时仍需人工处理的工单会在那时告警。</translation>
    </message>
    <message>
        <source>What</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>For</source>
        <translation>时长</translation>
    </message>
    <message>
        <source>What to silence</source>
        <translation>要静默的对象</translation>
    </message>
    <message>
        <source>Give a time with its unit, such as 2 h.</source>
        <translation>请给出带单位的时长，例如 2 h。</translation>
    </message>
    <message>
        <source>Silences in force</source>
        <translation>生效中的静默</translation>
    </message>
    <message>
        <source>Covers</source>
        <translation>范围</translation>
    </message>
    <message>
        <source>Until</source>
        <translation>截止</translation>
    </message>
    <message>
        <source>By</source>
        <translation>设置人</translation>
    </message>
    <message>
        <source>Add a silence…</source>
        <translation>添加静默…</translation>
    </message>
    <message>
        <source>End it now</source>
        <translation>立即结束</translation>
    </message>
    <message>
        <source>Nothing is silenced</source>
        <translation>没有任何静默</translation>
    </message>
    <message>
        <source>A silence holds alerts back until its end, as during planned work.</source>
        <translation>静默会暂缓告警直到其结束，例如在计划内维护期间。</translation>
    </message>
    <message>
        <source>End the silence</source>
        <translation>结束静默</translation>
    </message>
</context>
<context>
    <name>belay::views::StatusBar</name>
    <message>
        <source>Status</source>
        <translation>状态</translation>
    </message>
    <message>
        <source>%1 commands</source>
        <translation>%1 命令</translation>
    </message>
    <message>
        <source>The audit log names you so.
Database: %1</source>
        <translation>审计日志以此名称记录你。
数据库：%1</translation>
    </message>
    <message>
        <source>not synced yet</source>
        <translation>尚未同步</translation>
    </message>
    <message>
        <source>synced just now</source>
        <translation>刚刚同步</translation>
    </message>
    <message>
        <source>synced %1</source>
        <translation>%1同步</translation>
    </message>
    <message>
        <source>Last synced %1</source>
        <translation>上次同步：%1</translation>
    </message>
    <message>
        <source>reading history, %1%</source>
        <translation>正在读取历史，%1%</translation>
    </message>
    <message>
        <source> · not watched</source>
        <translation> · 未监控</translation>
    </message>
    <message>
        <source>History read</source>
        <translation>已读取的历史</translation>
    </message>
    <message>
        <source>What you see may be out of date. %1</source>
        <translation>你看到的内容可能已过时。%1</translation>
    </message>
</context>
<context>
    <name>belay::views::Stepper</name>
    <message>
        <source>Previous</source>
        <translation>上一个</translation>
    </message>
    <message>
        <source>Next</source>
        <translation>下一个</translation>
    </message>
    <message>
        <source>of %1</source>
        <translation>/ %1</translation>
    </message>
</context>
<context>
    <name>belay::views::StoppedRunDialog</name>
    <message>
        <source>Open its case</source>
        <translation>打开其工单</translation>
    </message>
    <message>
        <source>Replay a stopped run from the start</source>
        <translation>从头重放已停止的运行</translation>
    </message>
    <message>
        <source>Instance and execution</source>
        <translation>实例和执行</translation>
    </message>
    <message>
        <source>Cancel</source>
        <translation>取消</translation>
    </message>
    <message>
        <source>A run that a person stopped in n8n is no failure, so it is not in the queue. Name it, as in prod/1234, to give it a case. Nothing is sent yet.</source>
        <translation>在 n8n 中被人停止的运行不算失败，因此不在队列中。请按 prod/1234 的形式指明它，为它创建工单。现在还不会发送任何内容。</translation>
    </message>
    <message>
        <source>Asking n8n…</source>
        <translation>正在查询 n8n…</translation>
    </message>
</context>
<context>
    <name>belay::views::TextPager</name>
    <message>
        <source>Page</source>
        <translation>页</translation>
    </message>
    <message>
        <source>No text</source>
        <translation>没有文本</translation>
    </message>
    <message>
        <source>Copy all</source>
        <translation>全部复制</translation>
    </message>
</context>
<context>
    <name>belay::views::TierTable</name>
    <message>
        <source>never</source>
        <translation>从不</translation>
    </message>
    <message>
        <source>flow %1</source>
        <translation>流程 %1</translation>
    </message>
    <message>
        <source>request %1</source>
        <translation>请求 %1</translation>
    </message>
    <message>
        <source>approval first</source>
        <translation>先审批</translation>
    </message>
    <message>
        <source>fall back, %1</source>
        <translation>先降级，再%1</translation>
    </message>
    <message>
        <source>Tiers</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Tier</source>
        <translation>等级</translation>
    </message>
    <message>
        <source>Retries</source>
        <translation>重试次数</translation>
    </message>
    <message>
        <source>Timeout</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>Alert (not sent)</source>
        <translation>告警（不发送）</translation>
    </message>
    <message>
        <source>Respond within</source>
        <translation>响应时限</translation>
    </message>
    <message>
        <source>Takeover</source>
        <translation>接管方式</translation>
    </message>
    <message>
        <source>Workflows</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>Who is told. The channels and the rota are under Alerts.</source>
        <translation>通知对象。渠道和值班表在“告警”页。</translation>
    </message>
    <message>
        <source>Saved: %1</source>
        <translation>已保存：%1</translation>
    </message>
    <message>
        <source>Double-click, or press Enter, to edit</source>
        <translation>双击或按 Enter 编辑</translation>
    </message>
    <message>
        <source>%1 × · %2</source>
        <translation>%1 次 · %2</translation>
    </message>
    <message>
        <source>, </source>
        <translation>、</translation>
    </message>
</context>
<context>
    <name>belay::views::TimeChart</name>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>From %1 to %2. The arrow keys read the values. The highest is %3</source>
        <translation>从 %1 到 %2。用方向键读取各值。最高的是 %3</translation>
    </message>
</context>
<context>
    <name>belay::views::Timeline</name>
    <message>
        <source>Retry timeline</source>
        <translation>重试时间线</translation>
    </message>
    <message>
        <source>Retry %1, after a wait of %2</source>
        <translation>第 %1 次重试，等待 %2后进行</translation>
    </message>
    <message>
        <source>Drag it, or press Left or Right, to set the first wait.</source>
        <translation>拖动它或按左右方向键，设置首次等待。</translation>
    </message>
    <message>
        <source>Drag it, or press Left or Right, to set the factor.</source>
        <translation>拖动它或按左右方向键，设置倍数。</translation>
    </message>
    <message>
        <source>gives up</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>fails</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>retry %1 · %2</source>
        <translation>重试 %1 · %2</translation>
    </message>
</context>
<context>
    <name>belay::views::TreeEditor</name>
    <message>
        <source>Values. Enter edits one, Delete removes it</source>
        <translation>值。按 Enter 编辑，按 Delete 移除</translation>
    </message>
    <message>
        <source>Name of a new field</source>
        <translation>新字段的名称</translation>
    </message>
    <message>
        <source>Delete</source>
        <translation>删除</translation>
    </message>
    <message>
        <source>Remove</source>
        <translation>移除</translation>
    </message>
    <message>
        <source>Drop items</source>
        <translation>去掉数据项</translation>
    </message>
    <message>
        <source>Drop item</source>
        <translation>去掉数据项</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>Reset</source>
        <translation>重置</translation>
    </message>
    <message>
        <source>Add entry</source>
        <translation>添加条目</translation>
    </message>
    <message>
        <source>Add field</source>
        <translation>添加字段</translation>
    </message>
</context>
<context>
    <name>belay::views::ValueEditor</name>
    <message>
        <source>Text</source>
        <translation>文本</translation>
    </message>
    <message>
        <source>Number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>True or false</source>
        <translation>布尔值</translation>
    </message>
    <message>
        <source>Null</source>
        <translation>空值</translation>
    </message>
    <message>
        <source>Object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>List</source>
        <translation>列表</translation>
    </message>
    <message>
        <source>Expression</source>
        <translation>表达式</translation>
    </message>
    <message>
        <source>true</source>
        <translation>true</translation>
    </message>
    <message>
        <source>Page</source>
        <translation>页</translation>
    </message>
    <message>
        <source>Clear all pages</source>
        <translation>清空所有页</translation>
    </message>
    <message>
        <source>Type of the value</source>
        <translation>值的类型</translation>
    </message>
    <message>
        <source>Value</source>
        <translation>值</translation>
    </message>
    <message>
        <source>n8n evaluates what stands between {{ and }}.</source>
        <translation>n8n 会对 {{ 和 }} 之间的内容求值。</translation>
    </message>
    <message>
        <source>This stays text: n8n does not evaluate it.</source>
        <translation>这仍是文本：n8n 不会对它求值。</translation>
    </message>
    <message>
        <source>It is left out of the replay. Restore brings it back.</source>
        <translation>重放时不包含它。点“恢复”可找回。</translation>
    </message>
    <message>
        <source>Choose a value above to change it.</source>
        <translation>请在上方选择要修改的值。</translation>
    </message>
    <message>
        <source>A mask that you leave in place goes out as the original.</source>
        <translation>留在原处的掩码会以原始值发出。</translation>
    </message>
    <message>
        <source>Shift+Enter starts a new line.</source>
        <translation>按 Shift+Enter 换行。</translation>
    </message>
</context>
<context>
    <name>belay::views::VerdictCard</name>
    <message>
        <source>worth a look</source>
        <translation>值得留意</translation>
    </message>
    <message>
        <source>nothing to decide</source>
        <translation>无需决定</translation>
    </message>
    <message>
        <source>Safe to replay</source>
        <translation>可以安全重放</translation>
    </message>
    <message>
        <source>Risky: a replay may do something twice</source>
        <translation>有风险：重放可能重复某些操作</translation>
    </message>
    <message>
        <source>It cannot be replayed</source>
        <translation>无法重放</translation>
    </message>
</context>
<context>
    <name>belay::views::WaitList</name>
    <message>
        <source>, until %1</source>
        <translation>，截止 %1</translation>
    </message>
</context>
<context>
    <name>belay::views::WarningBar</name>
    <message>
        <source>Alerts do not reach the channel %1. %2</source>
        <translation>告警无法送达渠道 %1。%2</translation>
    </message>
</context>
<context>
    <name>belay::views::WatchdogPanel</name>
    <message>
        <source>And %1 more rules</source>
        <translation>另有 %1 条规则</translation>
    </message>
    <message>
        <source>Its time zone is not known yet, so Belay allows for any.</source>
        <translation>还不知道它的时区，因此 Belay 按任意时区放宽判断。</translation>
    </message>
    <message>
        <source>Time zone: %1</source>
        <translation>时区：%1</translation>
    </message>
    <message>
        <source>Belay has not seen it fire.</source>
        <translation>Belay 还没有见它触发过。</translation>
    </message>
    <message>
        <source>Last fired: %1</source>
        <translation>上次触发：%1</translation>
    </message>
    <message>
        <source>Next due by: %1</source>
        <translation>下次最迟：%1</translation>
    </message>
    <message>
        <source>Its schedule does not fire</source>
        <translation>定时计划没有触发</translation>
    </message>
    <message>
        <source>Switch the schedule watchdog</source>
        <translation>切换定时计划看门狗</translation>
    </message>
    <message>
        <source>It is unpublished</source>
        <translation>被取消发布</translation>
    </message>
    <message>
        <source>Switch the unpublished watchdog</source>
        <translation>切换取消发布看门狗</translation>
    </message>
    <message>
        <source>A run is stuck</source>
        <translation>有运行卡住</translation>
    </message>
    <message>
        <source>Switch the stuck-run watchdog</source>
        <translation>切换运行卡住看门狗</translation>
    </message>
    <message>
        <source>Watchdogs</source>
        <translation>看门狗</translation>
    </message>
    <message>
        <source>Longest silence</source>
        <translation>最长静止时间</translation>
    </message>
    <message>
        <source>such as 2h</source>
        <translation>例如 2h</translation>
    </message>
    <message>
        <source>It has not run for</source>
        <translation>未运行的时间超过</translation>
    </message>
    <message>
        <source>Open a case when</source>
        <translation>出现以下情况时创建工单</translation>
    </message>
    <message>
        <source>Set the workflow&apos;s longest silence</source>
        <translation>设置工作流的最长静止时间</translation>
    </message>
    <message>
        <source>Open a case when: %1</source>
        <translation>创建工单的条件：%1</translation>
    </message>
    <message>
        <source>Or archived, or deleted.</source>
        <translation>或被归档、删除。</translation>
    </message>
    <message>
        <source>%1 So this opens no case.</source>
        <translation>%1因此这不会创建工单。</translation>
    </message>
    <message>
        <source>After %1, not counting its waits.</source>
        <translation>超过 %1即算卡住，不计等待时间。</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
</context>
<context>
    <name>belay::views::WatcherSign</name>
    <message>
        <source>A watcher runs on %1 as %2, since %3.</source>
        <translation>监控进程自 %3 起以 %2 的身份在 %1 上运行。</translation>
    </message>
    <message>
        <source>It watches %1.</source>
        <translation>它正在监控 %1。</translation>
    </message>
    <message>
        <source>It stands by.</source>
        <translation>它正在待命。</translation>
    </message>
    <message>
        <source>It has the key of no instance.</source>
        <translation>它没有任何实例的密钥。</translation>
    </message>
    <message>
        <source>No watcher is alive. “belay-cli watch” syncs, replays and alerts while no window is open.</source>
        <translation>没有正在运行的监控进程。“belay-cli watch”可在窗口未打开时同步、重放和告警。</translation>
    </message>
    <message>
        <source>no watcher</source>
        <translation>无监控进程</translation>
    </message>
    <message>
        <source>watcher on %1</source>
        <translation>监控进程：%1</translation>
    </message>
    <message>
        <source>%1 watchers</source>
        <translation>%1 个监控进程</translation>
    </message>
</context>
<context>
    <name>belay::views::WorkflowSide</name>
    <message>
        <source>%1, by %2</source>
        <translation>%1，由 %2 设定</translation>
    </message>
    <message>
        <source>Tags: %1</source>
        <translation>标签：%1</translation>
    </message>
    <message>
        <source>Business key: %1</source>
        <translation>业务键：%1</translation>
    </message>
    <message>
        <source>No business key, so a second delivery goes unnoticed.</source>
        <translation>没有业务键，因此重复投递不会被发现。</translation>
    </message>
    <message>
        <source>n8n does not save its successes, so a second delivery can go unnoticed.</source>
        <translation>n8n 不保存它的成功运行，因此重复投递可能不被发现。</translation>
    </message>
    <message>
        <source>Show the workflow&apos;s oldest open case</source>
        <translation>显示该工作流最早的未结工单</translation>
    </message>
    <message>
        <source>Oldest open case</source>
        <translation>最早的未结工单</translation>
    </message>
    <message>
        <source>About the workflow</source>
        <translation>关于该工作流</translation>
    </message>
    <message>
        <source>Readiness</source>
        <translation>就绪情况</translation>
    </message>
    <message>
        <source>Show the workflow&apos;s readiness</source>
        <translation>显示工作流的就绪情况</translation>
    </message>
    <message>
        <source>Nodes</source>
        <translation>节点</translation>
    </message>
    <message>
        <source>Show the workflow&apos;s nodes</source>
        <translation>显示工作流的节点</translation>
    </message>
    <message>
        <source>Kinds of guards</source>
        <translation>守卫的种类</translation>
    </message>
    <message>
        <source>Guards</source>
        <translation>守卫</translation>
    </message>
    <message>
        <source>Items</source>
        <translation>数据项</translation>
    </message>
    <message>
        <source>Show the workflow&apos;s guards</source>
        <translation>显示工作流的守卫</translation>
    </message>
    <message>
        <source>Watchdogs</source>
        <translation>看门狗</translation>
    </message>
    <message>
        <source>Show the workflow&apos;s watchdogs</source>
        <translation>显示工作流的看门狗</translation>
    </message>
    <message>
        <source>Apply to n8n</source>
        <translation>应用到 n8n</translation>
    </message>
    <message>
        <source>Show where the workflow departs from its tier</source>
        <translation>显示工作流与其等级不符之处</translation>
    </message>
    <message>
        <source>Select a workflow</source>
        <translation>请选择工作流</translation>
    </message>
    <message>
        <source>Its findings and nodes will stand here. Select several to rate them together.</source>
        <translation>它的问题和节点会显示在这里。选择多个可一并分级。</translation>
    </message>
    <message>
        <source>%1 workflows are selected</source>
        <translation>已选择 %1 个工作流</translation>
    </message>
    <message>
        <source>A tier, an owner or a business key goes to them all.</source>
        <translation>等级、负责人或业务键会应用到全部所选项。</translation>
    </message>
    <message>
        <source>It is archived or deleted, and so is not checked.</source>
        <translation>它已归档或删除，因此不作检查。</translation>
    </message>
    <message>
        <source>Belay has not read it from n8n yet.</source>
        <translation>Belay 尚未从 n8n 读取它。</translation>
    </message>
</context>
<context>
    <name>belay::views::WorkflowTable</name>
    <message>
        <source>by %1</source>
        <translation>%1 设定</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>Workflows</source>
        <translation>工作流</translation>
    </message>
</context>
<context>
    <name>belay::views::WorkflowTools</name>
    <message>
        <source>Set the tier</source>
        <translation>设置等级</translation>
    </message>
    <message>
        <source>Set the owner…</source>
        <translation>设置负责人…</translation>
    </message>
    <message>
        <source>Pick the business key…</source>
        <translation>选择业务键…</translation>
    </message>
    <message>
        <source>The suggested tier, for each that has none</source>
        <translation>未分级的工作流采用建议等级</translation>
    </message>
    <message>
        <source>Tier…</source>
        <translation>等级…</translation>
    </message>
    <message>
        <source>Owner…</source>
        <translation>负责人…</translation>
    </message>
    <message>
        <source>Business key…</source>
        <translation>业务键…</translation>
    </message>
    <message>
        <source>This takes the role operator.</source>
        <translation>这需要“操作员”角色。</translation>
    </message>
    <message>
        <source>%1 and %2 more</source>
        <translation>%1 及另外 %2 个</translation>
    </message>
    <message>
        <source>Lower the tier to %1</source>
        <translation>把等级降低到 %1</translation>
    </message>
    <message>
        <source>This lowers %1, and the audit log records it. A case that is open in L1 stays there, and its replay still needs approval.</source>
        <translation>这会降低 %1的等级，并记入审计日志。L1 中的未结工单仍留在 L1，其重放仍需审批。</translation>
    </message>
    <message>
        <source>workflow</source>
        <translation>个工作流</translation>
    </message>
    <message>
        <source>workflows</source>
        <translation>个工作流</translation>
    </message>
    <message>
        <source>Lower the tier</source>
        <translation>降低等级</translation>
    </message>
    <message>
        <source>Set the owner</source>
        <translation>设置负责人</translation>
    </message>
    <message>
        <source>Who looks after the cases of %1? Leave it empty for nobody.</source>
        <translation>这 %1的工单由谁负责？留空表示无人负责。</translation>
    </message>
</context>
<context>
    <name>belay::views::WorkflowsScreen</name>
    <message>
        <source>Archived and deleted too</source>
        <translation>含已归档和已删除</translation>
    </message>
    <message>
        <source>Search the workflows</source>
        <translation>搜索工作流</translation>
    </message>
    <message>
        <source>Search names, tags, tiers, owners, findings…</source>
        <translation>搜索名称、标签、等级、负责人、问题…</translation>
    </message>
    <message>
        <source>Select all listed workflows</source>
        <translation>选择列出的全部工作流</translation>
    </message>
    <message>
        <source>Show or hide archived and deleted workflows</source>
        <translation>显示或隐藏已归档和已删除的工作流</translation>
    </message>
    <message>
        <source>Workflows</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>Dismiss</source>
        <translation>知道了</translation>
    </message>
    <message>
        <source>%1 listed</source>
        <translation>共 %1 个</translation>
    </message>
    <message>
        <source>%1 listed, %2 without a tier</source>
        <translation>共 %1 个，%2 个未分级</translation>
    </message>
    <message>
        <source>No workflow is known yet</source>
        <translation>还没有已知的工作流</translation>
    </message>
    <message>
        <source>Connect an n8n under Settings.</source>
        <translation>请在“设置”中连接 n8n。</translation>
    </message>
    <message>
        <source>Belay reads n8n&apos;s list about once a minute.</source>
        <translation>Belay 大约每分钟读取一次 n8n 的列表。</translation>
    </message>
    <message>
        <source>No workflow is in use</source>
        <translation>没有使用中的工作流</translation>
    </message>
    <message>
        <source>All are archived or deleted.</source>
        <translation>全部已归档或删除。</translation>
    </message>
    <message>
        <source>Show them</source>
        <translation>显示它们</translation>
    </message>
    <message>
        <source>No workflow matches</source>
        <translation>没有匹配的工作流</translation>
    </message>
    <message>
        <source>The search leaves out every workflow.</source>
        <translation>搜索条件排除了所有工作流。</translation>
    </message>
    <message>
        <source>Clear the search</source>
        <translation>清除搜索</translation>
    </message>
</context>
<context>
    <name>headlines</name>
    <message>
        <source>n8n recorded no message</source>
        <translation>n8n 未记录任何消息</translation>
    </message>
    <message>
        <source>The agent called the tool %1 %L2 times; the limit is %L3</source>
        <translation>智能体调用工具 %1 达 %L2 次；上限为 %L3</translation>
    </message>
    <message>
        <source>Nothing follows the gate</source>
        <translation>关卡之后没有节点</translation>
    </message>
    <message>
        <source>%1 · %L2 items</source>
        <translation>%1 · %L2 个数据项</translation>
    </message>
    <message>
        <source>Approval gate before %1</source>
        <translation>%1 之前的审批关卡</translation>
    </message>
    <message>
        <source>%1 (hidden error, %L2 of %L3 failed)</source>
        <translation>%1（隐藏错误，%L3 项中有 %L2 项失败）</translation>
    </message>
    <message>
        <source>%S1 (output rule, %L2 of %L3 broke one)</source>
        <translation>%S1（输出规则，%L3 项中有 %L2 项违反）</translation>
    </message>
    <message>
        <source>%S1 cost %S2; the limit is %S3</source>
        <translation>%S1 花费了 %S2；限额为 %S3</translation>
    </message>
    <message>
        <source>Gave no items in %L1 run</source>
        <translation>%L1 次运行没有输出数据项</translation>
    </message>
    <message>
        <source>Gave no items in %L1 runs in a row</source>
        <translation>连续 %L1 次运行没有输出数据项</translation>
    </message>
    <message>
        <source>Gave no items for %L1 day</source>
        <translation>%L1 天没有输出数据项</translation>
    </message>
    <message>
        <source>Gave no items for %L1 days in a row</source>
        <translation>连续 %L1 天没有输出数据项</translation>
    </message>
    <message>
        <source>Belay could not read this run. %S1</source>
        <translation>Belay 无法读取这次运行。%S1</translation>
    </message>
    <message>
        <source>No run for longer than %S1</source>
        <translation>超过 %S1 没有运行</translation>
    </message>
    <message>
        <source>The schedule did not fire</source>
        <translation>定时计划没有触发</translation>
    </message>
    <message>
        <source>Still running after %S1</source>
        <translation>%S1 后仍在运行</translation>
    </message>
    <message>
        <source>The workflow was deleted, or hidden from Belay&apos;s key</source>
        <translation>工作流已被删除，或对 Belay 的密钥不可见</translation>
    </message>
    <message>
        <source>The workflow was archived</source>
        <translation>工作流已被归档</translation>
    </message>
    <message>
        <source>The workflow was unpublished</source>
        <translation>工作流已被取消发布</translation>
    </message>
    <message>
        <source>The workflow&apos;s time limit of %L1 s ran out</source>
        <translation>已超过工作流 %L1 秒的时限</translation>
    </message>
    <message>
        <source>n8n cancelled the run, at the instance&apos;s time limit or at a shutdown</source>
        <translation>n8n 因实例时限或关机而取消了运行</translation>
    </message>
    <message>
        <source>n8n crashed during the run</source>
        <translation>n8n 在运行期间崩溃</translation>
    </message>
    <message>
        <source>n8n recorded no error for this failed run</source>
        <translation>n8n 没有为这次失败的运行记录错误</translation>
    </message>
    <message>
        <source>The run was stopped by a person, a time limit or a shutdown; this n8n does not record which</source>
        <translation>运行被人、时限或关机停止了；这个 n8n 不记录是哪一种</translation>
    </message>
</context>
<context>
    <name>sentences</name>
    <message>
        <source>Mon</source>
        <translation>周一</translation>
    </message>
    <message>
        <source>Tue</source>
        <translation>周二</translation>
    </message>
    <message>
        <source>Wed</source>
        <translation>周三</translation>
    </message>
    <message>
        <source>Thu</source>
        <translation>周四</translation>
    </message>
    <message>
        <source>Fri</source>
        <translation>周五</translation>
    </message>
    <message>
        <source>Sat</source>
        <translation>周六</translation>
    </message>
    <message>
        <source>Sun</source>
        <translation>周日</translation>
    </message>
    <message>
        <source>Mon %L1</source>
        <translation>周一 %L1</translation>
    </message>
    <message>
        <source>Tue %L1</source>
        <translation>周二 %L1</translation>
    </message>
    <message>
        <source>Wed %L1</source>
        <translation>周三 %L1</translation>
    </message>
    <message>
        <source>Thu %L1</source>
        <translation>周四 %L1</translation>
    </message>
    <message>
        <source>Fri %L1</source>
        <translation>周五 %L1</translation>
    </message>
    <message>
        <source>Sat %L1</source>
        <translation>周六 %L1</translation>
    </message>
    <message>
        <source>Sun %L1</source>
        <translation>周日 %L1</translation>
    </message>
    <message>
        <source>Jan</source>
        <translation>1 月</translation>
    </message>
    <message>
        <source>Feb</source>
        <translation>2 月</translation>
    </message>
    <message>
        <source>Mar</source>
        <translation>3 月</translation>
    </message>
    <message>
        <source>Apr</source>
        <translation>4 月</translation>
    </message>
    <message>
        <source>May</source>
        <translation>5 月</translation>
    </message>
    <message>
        <source>Jun</source>
        <translation>6 月</translation>
    </message>
    <message>
        <source>Jul</source>
        <translation>7 月</translation>
    </message>
    <message>
        <source>Aug</source>
        <translation>8 月</translation>
    </message>
    <message>
        <source>Sep</source>
        <translation>9 月</translation>
    </message>
    <message>
        <source>Oct</source>
        <translation>10 月</translation>
    </message>
    <message>
        <source>Nov</source>
        <translation>11 月</translation>
    </message>
    <message>
        <source>Dec</source>
        <translation>12 月</translation>
    </message>
    <message>
        <source>pending manual</source>
        <translation>待人工处理</translation>
    </message>
    <message>
        <source>taken over</source>
        <translation>已接管</translation>
    </message>
    <message>
        <source>snoozed</source>
        <translation>已暂缓</translation>
    </message>
    <message>
        <source>retry scheduled</source>
        <translation>已安排重试</translation>
    </message>
    <message>
        <source>deferred</source>
        <translation>已推迟</translation>
    </message>
    <message>
        <source>awaiting approval</source>
        <translation>等待审批</translation>
    </message>
    <message>
        <source>replaying</source>
        <translation>重放中</translation>
    </message>
    <message>
        <source>outcome unknown</source>
        <translation>结果未知</translation>
    </message>
    <message>
        <source>dead letter</source>
        <translation>死信</translation>
    </message>
    <message>
        <source>resolved</source>
        <translation>已解决</translation>
    </message>
    <message>
        <source>discarded</source>
        <translation>已丢弃</translation>
    </message>
    <message>
        <source>rejected</source>
        <translation>已驳回</translation>
    </message>
    <message>
        <source>rate limit</source>
        <translation>限流</translation>
    </message>
    <message>
        <source>quota</source>
        <translation>配额用尽</translation>
    </message>
    <message>
        <source>upstream</source>
        <translation>上游故障</translation>
    </message>
    <message>
        <source>timeout</source>
        <translation>超时</translation>
    </message>
    <message>
        <source>network</source>
        <translation>网络故障</translation>
    </message>
    <message>
        <source>auth</source>
        <translation>认证失败</translation>
    </message>
    <message>
        <source>bad request</source>
        <translation>请求有误</translation>
    </message>
    <message>
        <source>model output</source>
        <translation>模型输出有误</translation>
    </message>
    <message>
        <source>context overflow</source>
        <translation>上下文超长</translation>
    </message>
    <message>
        <source>content policy</source>
        <translation>内容审核</translation>
    </message>
    <message>
        <source>agent loop</source>
        <translation>智能体循环</translation>
    </message>
    <message>
        <source>runner</source>
        <translation>运行器故障</translation>
    </message>
    <message>
        <source>crashed</source>
        <translation>崩溃</translation>
    </message>
    <message>
        <source>workflow bug</source>
        <translation>工作流缺陷</translation>
    </message>
    <message>
        <source>business rule</source>
        <translation>业务规则</translation>
    </message>
    <message>
        <source>silent failure</source>
        <translation>静默失败</translation>
    </message>
    <message>
        <source>unknown</source>
        <translation>未知</translation>
    </message>
    <message>
        <source>viewer</source>
        <translation>查看者</translation>
    </message>
    <message>
        <source>operator</source>
        <translation>操作员</translation>
    </message>
    <message>
        <source>approver</source>
        <translation>审批人</translation>
    </message>
    <message>
        <source>admin</source>
        <translation>管理员</translation>
    </message>
    <message>
        <source>watcher</source>
        <translation>监控进程</translation>
    </message>
    <message>
        <source>unassigned</source>
        <translation>未分级</translation>
    </message>
    <message>
        <source>safe</source>
        <translation>安全</translation>
    </message>
    <message>
        <source>risky</source>
        <translation>有风险</translation>
    </message>
    <message>
        <source>blocked</source>
        <translation>不可重放</translation>
    </message>
    <message>
        <source>high</source>
        <translation>高</translation>
    </message>
    <message>
        <source>medium</source>
        <translation>中</translation>
    </message>
    <message>
        <source>low</source>
        <translation>低</translation>
    </message>
    <message>
        <source>published</source>
        <translation>已发布</translation>
    </message>
    <message>
        <source>unpublished</source>
        <translation>未发布</translation>
    </message>
    <message>
        <source>archived</source>
        <translation>已归档</translation>
    </message>
    <message>
        <source>deleted</source>
        <translation>已删除</translation>
    </message>
    <message>
        <source>none</source>
        <translation>无</translation>
    </message>
    <message>
        <source>new</source>
        <translation>新建</translation>
    </message>
    <message>
        <source>running</source>
        <translation>运行中</translation>
    </message>
    <message>
        <source>waiting</source>
        <translation>等待中</translation>
    </message>
    <message>
        <source>success</source>
        <translation>成功</translation>
    </message>
    <message>
        <source>error</source>
        <translation>错误</translation>
    </message>
    <message>
        <source>canceled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>cancelled</source>
        <translation>已取消</translation>
    </message>
    <message>
        <source>stopped</source>
        <translation>已停止</translation>
    </message>
    <message>
        <source>done</source>
        <translation>已完成</translation>
    </message>
    <message>
        <source>case</source>
        <translation>工单</translation>
    </message>
    <message>
        <source>approval</source>
        <translation>审批</translation>
    </message>
    <message>
        <source>escalation</source>
        <translation>升级</translation>
    </message>
    <message>
        <source>ticket</source>
        <translation>外部工单</translation>
    </message>
    <message>
        <source>retry</source>
        <translation>重试</translation>
    </message>
    <message>
        <source>alert</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>off</source>
        <translation>已关闭</translation>
    </message>
    <message>
        <source>open</source>
        <translation>创建</translation>
    </message>
    <message>
        <source>take over</source>
        <translation>接管</translation>
    </message>
    <message>
        <source>release</source>
        <translation>释放</translation>
    </message>
    <message>
        <source>replay</source>
        <translation>重放</translation>
    </message>
    <message>
        <source>request approval</source>
        <translation>申请审批</translation>
    </message>
    <message>
        <source>approve</source>
        <translation>批准</translation>
    </message>
    <message>
        <source>reject</source>
        <translation>驳回</translation>
    </message>
    <message>
        <source>resolve</source>
        <translation>解决</translation>
    </message>
    <message>
        <source>discard</source>
        <translation>丢弃</translation>
    </message>
    <message>
        <source>reopen</source>
        <translation>重新打开</translation>
    </message>
    <message>
        <source>snooze</source>
        <translation>暂缓</translation>
    </message>
    <message>
        <source>wake</source>
        <translation>唤醒</translation>
    </message>
    <message>
        <source>schedule retry</source>
        <translation>安排重试</translation>
    </message>
    <message>
        <source>defer</source>
        <translation>推迟</translation>
    </message>
    <message>
        <source>give up</source>
        <translation>放弃</translation>
    </message>
    <message>
        <source>retry due</source>
        <translation>重试到期</translation>
    </message>
    <message>
        <source>claim expired</source>
        <translation>接管到期</translation>
    </message>
    <message>
        <source>approval voided</source>
        <translation>审批失效</translation>
    </message>
    <message>
        <source>gate reached</source>
        <translation>到达关卡</translation>
    </message>
    <message>
        <source>gate rejected</source>
        <translation>关卡驳回</translation>
    </message>
    <message>
        <source>gate expired</source>
        <translation>关卡超时</translation>
    </message>
    <message>
        <source>gate passed</source>
        <translation>通过关卡</translation>
    </message>
    <message>
        <source>replay succeeded</source>
        <translation>重放成功</translation>
    </message>
    <message>
        <source>replay failed</source>
        <translation>重放失败</translation>
    </message>
    <message>
        <source>replay not sent</source>
        <translation>重放未发出</translation>
    </message>
    <message>
        <source>confirm not sent</source>
        <translation>确认未发出</translation>
    </message>
    <message>
        <source>replay unanswered</source>
        <translation>重放无答复</translation>
    </message>
    <message>
        <source>replay found</source>
        <translation>找到重放</translation>
    </message>
    <message>
        <source>retried in n8n</source>
        <translation>在 n8n 中重试</translation>
    </message>
    <message>
        <source>assign</source>
        <translation>指派</translation>
    </message>
    <message>
        <source>note</source>
        <translation>备注</translation>
    </message>
    <message>
        <source>merge</source>
        <translation>合并</translation>
    </message>
    <message>
        <source>reveal</source>
        <translation>查看原文</translation>
    </message>
    <message>
        <source>refused</source>
        <translation>已拒绝</translation>
    </message>
    <message>
        <source>stop</source>
        <translation>停止</translation>
    </message>
    <message>
        <source>flagged</source>
        <translation>已标记</translation>
    </message>
    <message>
        <source>flag over</source>
        <translation>标记解除</translation>
    </message>
    <message>
        <source>alert grouped</source>
        <translation>告警已合并</translation>
    </message>
    <message>
        <source>audit export</source>
        <translation>导出审计日志</translation>
    </message>
    <message>
        <source>breaker set</source>
        <translation>设置熔断器</translation>
    </message>
    <message>
        <source>bulk edit erased</source>
        <translation>清除批量修改</translation>
    </message>
    <message>
        <source>bulk started</source>
        <translation>开始批量重放</translation>
    </message>
    <message>
        <source>bulk stopped</source>
        <translation>停止批量重放</translation>
    </message>
    <message>
        <source>drill start</source>
        <translation>开始演练</translation>
    </message>
    <message>
        <source>edit skipped</source>
        <translation>跳过修改</translation>
    </message>
    <message>
        <source>gate secret</source>
        <translation>关卡密钥</translation>
    </message>
    <message>
        <source>health rule remove</source>
        <translation>移除健康规则</translation>
    </message>
    <message>
        <source>health rule set</source>
        <translation>设置健康规则</translation>
    </message>
    <message>
        <source>instance add</source>
        <translation>添加实例</translation>
    </message>
    <message>
        <source>instance remove</source>
        <translation>移除实例</translation>
    </message>
    <message>
        <source>key set</source>
        <translation>设置业务键</translation>
    </message>
    <message>
        <source>log row</source>
        <translation>日志表记录</translation>
    </message>
    <message>
        <source>log table remove</source>
        <translation>移除日志表</translation>
    </message>
    <message>
        <source>log table set</source>
        <translation>设置日志表</translation>
    </message>
    <message>
        <source>other version ran</source>
        <translation>运行了其他版本</translation>
    </message>
    <message>
        <source>owner set</source>
        <translation>设置负责人</translation>
    </message>
    <message>
        <source>policy decided</source>
        <translation>策略决定</translation>
    </message>
    <message>
        <source>policy saved</source>
        <translation>保存策略</translation>
    </message>
    <message>
        <source>read again</source>
        <translation>重新读取</translation>
    </message>
    <message>
        <source>replay sent</source>
        <translation>重放已发出</translation>
    </message>
    <message>
        <source>report send</source>
        <translation>发送报告</translation>
    </message>
    <message>
        <source>rules set</source>
        <translation>设置规则</translation>
    </message>
    <message>
        <source>silence set</source>
        <translation>设置静默</translation>
    </message>
    <message>
        <source>gate add</source>
        <translation>添加关卡</translation>
    </message>
    <message>
        <source>gate remove</source>
        <translation>移除关卡</translation>
    </message>
    <message>
        <source>policy apply</source>
        <translation>应用策略</translation>
    </message>
    <message>
        <source>policy undo</source>
        <translation>撤销策略修复</translation>
    </message>
    <message>
        <source>A case is written INSTANCE/EXECUTION, such as prod/1234.</source>
        <translation>工单写作 实例/执行，例如 prod/1234。</translation>
    </message>
    <message>
        <source>Service address</source>
        <translation>服务地址</translation>
    </message>
    <message>
        <source>For another region, or a proxy</source>
        <translation>用于其他区域或代理</translation>
    </message>
    <message>
        <source>Webhook URL</source>
        <translation>Webhook 地址</translation>
    </message>
    <message>
        <source>The whole address, with its token</source>
        <translation>完整地址，包含其中的令牌</translation>
    </message>
    <message>
        <source>Signing secret</source>
        <translation>签名密钥</translation>
    </message>
    <message>
        <source>Messages are signed if there is one</source>
        <translation>填写后，消息会带上签名</translation>
    </message>
    <message>
        <source>Keyword</source>
        <translation>关键词</translation>
    </message>
    <message>
        <source>Added to each message, for a robot that asks for one</source>
        <translation>附加在每条消息中，供要求关键词的机器人使用</translation>
    </message>
    <message>
        <source>Own CA</source>
        <translation>自有 CA</translation>
    </message>
    <message>
        <source>PEM certificates to trust in place of the system&apos;s</source>
        <translation>要信任的 PEM 证书，取代系统证书</translation>
    </message>
    <message>
        <source>Desktop</source>
        <translation>桌面通知</translation>
    </message>
    <message>
        <source>a mobile number or a user id</source>
        <translation>手机号或用户 ID</translation>
    </message>
    <message>
        <source>Feishu / Lark</source>
        <translation>飞书 / Lark</translation>
    </message>
    <message>
        <source>an open id such as ou_0a1b2c</source>
        <translation>Open ID，例如 ou_0a1b2c</translation>
    </message>
    <message>
        <source>a member id such as U012AB3CD, or a group&apos;s id</source>
        <translation>成员 ID（例如 U012AB3CD）或用户组 ID</translation>
    </message>
    <message>
        <source>a user name or a numeric user id</source>
        <translation>用户名或数字用户 ID</translation>
    </message>
    <message>
        <source>Bot token</source>
        <translation>机器人令牌</translation>
    </message>
    <message>
        <source>From BotFather</source>
        <translation>来自 BotFather</translation>
    </message>
    <message>
        <source>Chat</source>
        <translation>会话</translation>
    </message>
    <message>
        <source>A chat&apos;s id, or @name of a channel</source>
        <translation>会话 ID，或频道的 @名称</translation>
    </message>
    <message>
        <source>Topic</source>
        <translation>话题</translation>
    </message>
    <message>
        <source>A topic&apos;s id, in a group with topics</source>
        <translation>话题 ID，用于启用了话题的群组</translation>
    </message>
    <message>
        <source>an e-mail address</source>
        <translation>电子邮件地址</translation>
    </message>
    <message>
        <source>Server</source>
        <translation>服务器</translation>
    </message>
    <message>
        <source>smtp://host:587 for STARTTLS, or smtps://host:465</source>
        <translation>STARTTLS 用 smtp://host:587，或用 smtps://host:465</translation>
    </message>
    <message>
        <source>From</source>
        <translation>发送方</translation>
    </message>
    <message>
        <source>The sender&apos;s address</source>
        <translation>发件人地址</translation>
    </message>
    <message>
        <source>Addresses, with commas between them</source>
        <translation>多个地址用逗号分隔</translation>
    </message>
    <message>
        <source>User</source>
        <translation>用户名</translation>
    </message>
    <message>
        <source>For the login, if the server asks for one</source>
        <translation>服务器要求登录时使用</translation>
    </message>
    <message>
        <source>Password</source>
        <translation>密码</translation>
    </message>
    <message>
        <source>For the login</source>
        <translation>用于登录</translation>
    </message>
    <message>
        <source>any name that the receiver knows</source>
        <translation>接收方能识别的任意名称</translation>
    </message>
    <message>
        <source>Integration key</source>
        <translation>集成密钥</translation>
    </message>
    <message>
        <source>Of an Events API v2 integration</source>
        <translation>来自 Events API v2 集成</translation>
    </message>
    <message>
        <source>Twilio call</source>
        <translation>Twilio 电话</translation>
    </message>
    <message>
        <source>a phone number such as +15005550006</source>
        <translation>电话号码，例如 +15005550006</translation>
    </message>
    <message>
        <source>Account SID</source>
        <translation>账户 SID</translation>
    </message>
    <message>
        <source>It starts with AC</source>
        <translation>以 AC 开头</translation>
    </message>
    <message>
        <source>Auth token</source>
        <translation>认证令牌</translation>
    </message>
    <message>
        <source>Of that account</source>
        <translation>该账户的认证令牌</translation>
    </message>
    <message>
        <source>One of the account&apos;s numbers</source>
        <translation>该账户的号码之一</translation>
    </message>
    <message>
        <source>Called where an alert names nobody with a number</source>
        <translation>告警未指明有号码的人时，拨打此号码</translation>
    </message>
    <message>
        <source>Notion ticket</source>
        <translation>Notion 工单</translation>
    </message>
    <message>
        <source>a user id</source>
        <translation>用户 ID</translation>
    </message>
    <message>
        <source>Integration token</source>
        <translation>集成令牌</translation>
    </message>
    <message>
        <source>Of an integration that the database is shared with</source>
        <translation>有权访问该数据库的集成的令牌</translation>
    </message>
    <message>
        <source>Data source id</source>
        <translation>数据源 ID</translation>
    </message>
    <message>
        <source>In the database&apos;s settings: Manage data sources</source>
        <translation>位于数据库设置中的“管理数据源”</translation>
    </message>
    <message>
        <source>Urgent column</source>
        <translation>紧急列</translation>
    </message>
    <message>
        <source>A checkbox column to tick on urgent tickets</source>
        <translation>紧急工单要勾选的复选框列</translation>
    </message>
    <message>
        <source>one line of at most 500 characters</source>
        <translation>不超过 500 个字符的一行文本</translation>
    </message>
    <message>
        <source>made of letters, digits and - _ : @ only</source>
        <translation>仅由字母、数字和 - _ : @ 组成的文本</translation>
    </message>
    <message>
        <source>an http or https address</source>
        <translation>http 或 https 地址</translation>
    </message>
    <message>
        <source>an http or https address without login or query</source>
        <translation>不含登录信息和查询参数的 http 或 https 地址</translation>
    </message>
    <message>
        <source>like smtp://host:587 or smtps://host:465, without a login</source>
        <translation>形如 smtp://host:587 或 smtps://host:465 的地址，不含登录信息</translation>
    </message>
    <message>
        <source>an address such as belay@example.com</source>
        <translation>形如 belay@example.com 的地址</translation>
    </message>
    <message>
        <source>up to 50 addresses such as ops@example.com, with commas between them</source>
        <translation>至多 50 个形如 ops@example.com 的地址，用逗号分隔</translation>
    </message>
    <message>
        <source>a number with its country code, such as +15005550006</source>
        <translation>带国家代码的号码，例如 +15005550006</translation>
    </message>
    <message>
        <source>a number</source>
        <translation>数字</translation>
    </message>
    <message>
        <source>PEM certificates, without a private key</source>
        <translation>不含私钥的 PEM 证书</translation>
    </message>
    <message>
        <source>%S1 (%2) must be %S3.</source>
        <translation>%S1（%2）必须是%S3。</translation>
    </message>
    <message>
        <source>DingTalk</source>
        <translation>钉钉</translation>
    </message>
    <message>
        <source>WeCom</source>
        <translation>企业微信</translation>
    </message>
    <message>
        <source>E-mail</source>
        <translation>电子邮件</translation>
    </message>
    <message>
        <source>To</source>
        <translation>接收方</translation>
    </message>
    <message>
        <source>use one of %1</source>
        <translation>请使用以下之一：%1</translation>
    </message>
    <message>
        <source>give text in quotes</source>
        <translation>请给出带引号的文本</translation>
    </message>
    <message>
        <source>give at least one condition: %1</source>
        <translation>请至少给出一个条件：%1</translation>
    </message>
    <message>
        <source>give an object of conditions: %1</source>
        <translation>请给出由条件组成的对象：%1</translation>
    </message>
    <message>
        <source>the list is empty</source>
        <translation>列表为空</translation>
    </message>
    <message>
        <source>give a regular expression, or a list of them</source>
        <translation>请给出一个正则表达式，或它们的列表</translation>
    </message>
    <message>
        <source>not a regular expression: %1</source>
        <translation>不是正则表达式：%1</translation>
    </message>
    <message>
        <source>it matches empty text, and so every failure</source>
        <translation>它能匹配空文本，因而会匹配所有失败</translation>
    </message>
    <message>
        <source>%1: give a list of rules in square brackets</source>
        <translation>%1：请给出方括号括起的规则列表</translation>
    </message>
    <message>
        <source>%1: more than %L2 rules</source>
        <translation>%1：规则超过 %L2 条</translation>
    </message>
    <message>
        <source>a match clause has exactly one key.</source>
        <translation>一个 match 子句只能有一个键。</translation>
    </message>
    <message>
        <source>a match clause is empty.</source>
        <translation>有 match 子句为空。</translation>
    </message>
    <message>
        <source>a match clause is of a kind that Belay does not know.</source>
        <translation>有 Belay 不认识的 match 子句。</translation>
    </message>
    <message>
        <source>a price or a tier&apos;s start is not a number.</source>
        <translation>某个价格或阶梯起点不是数字。</translation>
    </message>
    <message>
        <source>&quot;prices&quot; is missing.</source>
        <translation>缺少“prices”。</translation>
    </message>
    <message>
        <source>it has more than the limit of %L1 prices.</source>
        <translation>其价格数量超过上限 %L1。</translation>
    </message>
    <message>
        <source>a provider has an &quot;id&quot; and a list of &quot;models&quot;.</source>
        <translation>提供商必须有“id”和“models”列表。</translation>
    </message>
    <message>
        <source>It is JSON, but not the list of providers that genai-prices publishes.</source>
        <translation>它是 JSON，但不是 genai-prices 发布的提供商列表。</translation>
    </message>
    <message>
        <source>the limit is %L1 providers.</source>
        <translation>提供商上限为 %L1 个。</translation>
    </message>
    <message>
        <source>the limit is %L1 prices.</source>
        <translation>价格上限为 %L1 条。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a part of the day such as 16:30-00:30.</source>
        <translation>“%1”不是 16:30-00:30 这样的时段。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; has no price for input. Write 0 where it is free.</source>
        <translation>“%1”没有输入价格。免费请写 0。</translation>
    </message>
    <message>
        <source>Line %L1, %S2</source>
        <translation>第 %L1 行，%S2</translation>
    </message>
    <message>
        <source>Lines %L1 and %L2 give &quot;%3&quot; different prices for the same date, hours and size.</source>
        <translation>第 %L1 行和第 %L2 行为“%3”在相同的日期、时段和规模下给出了不同的价格。</translation>
    </message>
    <message>
        <source>Line %L1 has &quot;%2&quot; under &quot;%3&quot;. Prices must be US dollars for a million tokens.</source>
        <translation>第 %L1 行在“%3”列下是“%2”。价格必须是每百万 token 的美元数。</translation>
    </message>
    <message>
        <source>No header row has the columns &quot;model&quot; and &quot;input&quot; (US dollars for a million tokens). The columns are: %1.</source>
        <translation>没有同时含“model”和“input”（每百万 token 的美元数）两列的表头。可用的列：%1。</translation>
    </message>
    <message>
        <source>It has more than the limit of %L1 rows.</source>
        <translation>行数超过上限 %L1。</translation>
    </message>
    <message>
        <source>Two columns stand for &quot;%1&quot;. Remove one.</source>
        <translation>有两列都表示“%1”。请删除其中一列。</translation>
    </message>
    <message>
        <source>It holds no prices.</source>
        <translation>其中没有价格。</translation>
    </message>
    <message>
        <source>model: the name is missing.</source>
        <translation>model：缺少名称。</translation>
    </message>
    <message>
        <source>model: a name is longer than the limit of %L1 characters.</source>
        <translation>model：名称超过 %L1 个字符的上限。</translation>
    </message>
    <message>
        <source>model: a name holds a control character, or bytes that are not UTF-8.</source>
        <translation>model：名称含有控制字符或非 UTF-8 字节。</translation>
    </message>
    <message>
        <source>%1: it is above the limit of %2.</source>
        <translation>%1：超过上限 %2。</translation>
    </message>
    <message>
        <source>pattern: it is longer than the limit of %L1 characters.</source>
        <translation>pattern：超过 %L1 个字符的上限。</translation>
    </message>
    <message>
        <source>See what the tool answered, and lower the agent&apos;s Max Iterations or mend its prompt.</source>
        <translation>请查看工具的返回内容，并调低智能体的最大迭代次数（Max Iterations）或修改其提示词。</translation>
    </message>
    <message>
        <source>Items given to the agent: %L1</source>
        <translation>交给智能体的数据项：%L1</translation>
    </message>
    <message>
        <source>Calls with the same arguments: %L1</source>
        <translation>参数相同的调用：%L1</translation>
    </message>
    <message>
        <source>The run succeeded. A replay would make those calls again.</source>
        <translation>运行已成功。重放会再次发起这些调用。</translation>
    </message>
    <message>
        <source>Line %L1 has more than %L2 cells.</source>
        <translation>第 %L1 行的单元格超过 %L2 个。</translation>
    </message>
    <message>
        <source>Line %L1 opens a quotation mark that is never closed.</source>
        <translation>第 %L1 行的引号没有闭合。</translation>
    </message>
    <message>
        <source>Line %L1 has %L2 cells, and the header has %L3. Put a value that holds the separator in quotation marks.</source>
        <translation>第 %L1 行有 %L2 个单元格，而表头有 %L3 个。含分隔符的值请加上引号。</translation>
    </message>
    <message>
        <source>None of the first %L1 rows is a header.</source>
        <translation>前 %L1 行都不是表头。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; can be read in two ways. Write %2 or %3.</source>
        <translation>“%1”有两种读法。请写成 %2 或 %3。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a date such as 2027-03-31.</source>
        <translation>“%1”不是 2027-03-31 这样的日期。</translation>
    </message>
    <message>
        <source>%1 is not a JSON Pointer, which starts with a slash: /url, or /0/amount for an item</source>
        <translation>%1 不是 JSON Pointer，它应以斜杠开头：/url，数据项则如 /0/amount</translation>
    </message>
    <message>
        <source>%1 cannot be removed as a whole</source>
        <translation>%1 不能整体删除</translation>
    </message>
    <message>
        <source>%1 gets a value that is %S2. Text needs double quotes</source>
        <translation>%1 的新值%S2。文本需要加双引号</translation>
    </message>
    <message>
        <source>%1 gets a whole number that n8n would round. Give it as text, in double quotes</source>
        <translation>%1 的新值是会被 n8n 舍入的整数。请加双引号，以文本形式给出</translation>
    </message>
    <message>
        <source>%1 gets a value that is nested too deep, or has a part left out</source>
        <translation>%1 的新值嵌套过深，或有部分被省略</translation>
    </message>
    <message>
        <source>%1 cannot get an expression: only a parameter can, as text that starts with =</source>
        <translation>%1 不能设为表达式：只有参数可以，且须是以 = 开头的文本</translation>
    </message>
    <message>
        <source>%1 is set, and then changed again</source>
        <translation>%1 被设置后又被再次修改</translation>
    </message>
    <message>
        <source>The edit is longer than %L1 characters.</source>
        <translation>修改内容超过 %L1 个字符。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; leads nowhere.</source>
        <translation>“%1”没有指向任何内容。</translation>
    </message>
    <message>
        <source>A replay from the start makes its own input.</source>
        <translation>从头重放会自行产生输入。</translation>
    </message>
    <message>
        <source>n8n kept no input for the failed node.</source>
        <translation>n8n 没有保留失败节点的输入。</translation>
    </message>
    <message>
        <source>%1 has several inputs.</source>
        <translation>%1 有多个输入。</translation>
    </message>
    <message>
        <source>%1 starts the run, and has no input.</source>
        <translation>%1 是运行的起点，没有输入。</translation>
    </message>
    <message>
        <source>%1 works out a node&apos;s name as it runs, and could read the wrong items.</source>
        <translation>%1 在运行时才算出节点名称，可能读到错误的数据项。</translation>
    </message>
    <message>
        <source>%1 asks which node came before it, and would get another name.</source>
        <translation>%1 会查询它的上一个节点，届时会得到另一个名称。</translation>
    </message>
    <message>
        <source>%1 refers to earlier turns of %2, which it would no longer find.</source>
        <translation>%1 引用了 %2 之前的轮次，届时将无法找到。</translation>
    </message>
    <message>
        <source>The workflow has no node %1. These can be edited: %2.</source>
        <translation>工作流中没有节点 %1。可以编辑的有：%2。</translation>
    </message>
    <message>
        <source>%1 is part of an approval gate.</source>
        <translation>%1 是审批关卡的一部分。</translation>
    </message>
    <message>
        <source>%1 does not run in this replay, so an edit of it would do nothing.</source>
        <translation>%1 在本次重放中不会运行，修改它不起作用。</translation>
    </message>
    <message>
        <source>The input cannot be edited.</source>
        <translation>无法编辑输入。</translation>
    </message>
    <message>
        <source>the whole must stay a list.</source>
        <translation>整体必须仍是列表。</translation>
    </message>
    <message>
        <source>the whole must stay an object.</source>
        <translation>整体必须仍是对象。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a parameter of the node.</source>
        <translation>“%1”不是该节点的参数。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; looks like a credential (%2). Belay neither stores nor sends a typed one. Put it in n8n under Credentials: a replay picks up a repaired credential by itself.</source>
        <translation>“%1”看起来像凭证（%2）。Belay 不会存储或发送手动输入的凭证。请把它放到 n8n 的“凭证”中：重放会自动使用修复后的凭证。</translation>
    </message>
    <message>
        <source>no item is left. Resolve or discard the case instead.</source>
        <translation>没有剩余的数据项。请改为解决或丢弃该工单。</translation>
    </message>
    <message>
        <source>each item must be an object.</source>
        <translation>每个数据项都必须是对象。</translation>
    </message>
    <message>
        <source>an item is new, or too unlike the old ones to tell which it was, so it would lack its files and its link to earlier nodes. Drop items by their place, and change the others field by field.</source>
        <translation>有数据项是新增的，或与原有的差别太大而无法对应，因此会缺少其文件以及与前序节点的关联。请按位置去掉数据项，并逐字段修改其余的。</translation>
    </message>
    <message>
        <source>%1 has a mask, and Belay cannot tell which value it stands for. Leave masks where they are, or type the value</source>
        <translation>%1 含有掩码，Belay 无法判断它代表哪个值。请把掩码留在原处，或直接输入该值</translation>
    </message>
    <message>
        <source>%1 has entries that were moved or look alike, and Belay cannot tell which is which. Remove or change them one by one</source>
        <translation>%1 中有条目被移动过或彼此相似，Belay 无法区分。请逐个删除或修改</translation>
    </message>
    <message>
        <source>%1 has {{ }}, which this node would run. Set it as an expression if you mean that</source>
        <translation>%1 含有 {{ }}，该节点会执行它。如果确有此意，请将其设为表达式</translation>
    </message>
    <message>
        <source>give true or false</source>
        <translation>请给出 true 或 false</translation>
    </message>
    <message>
        <source>give an object of parameter names and regular expressions</source>
        <translation>请给出由参数名和正则表达式组成的对象</translation>
    </message>
    <message>
        <source>name the node type</source>
        <translation>请指明节点类型</translation>
    </message>
    <message>
        <source>(code that may reach outside n8n)</source>
        <translation>（可能访问 n8n 之外的代码）</translation>
    </message>
    <message>
        <source>(runs a sub-workflow)</source>
        <translation>（运行子工作流）</translation>
    </message>
    <message>
        <source>(Belay cannot tell what it does, so it counts as a write)</source>
        <translation>（Belay 无法判断其作用，因此视为写入）</translation>
    </message>
    <message>
        <source>(if it went through)</source>
        <translation>（如果当时已生效）</translation>
    </message>
    <message>
        <source>(changed since the run)</source>
        <translation>（运行之后已有改动）</translation>
    </message>
    <message>
        <source>The run went on as if nothing had failed. Mend the cause, then replay: only the failed items are sent again.</source>
        <translation>运行照常继续，仿佛没有失败。请先排除原因再重放：只有失败的数据项会被重新发送。</translation>
    </message>
    <message>
        <source>The run went on as if nothing had failed. Mend the cause, and make up for the failed items by hand.</source>
        <translation>运行照常继续，仿佛没有失败。请排除原因，并手动补做失败的数据项。</translation>
    </message>
    <message>
        <source>The failed items left by an error output that leads nowhere. Mend the cause, then replay: only the failed items are sent again.</source>
        <translation>失败的数据项进入了未连接任何节点的错误输出。请先排除原因再重放：只有失败的数据项会被重新发送。</translation>
    </message>
    <message>
        <source>The failed items left by an error output that leads nowhere. Mend the cause, and make up for the failed items by hand.</source>
        <translation>失败的数据项进入了未连接任何节点的错误输出。请排除原因，并手动补做失败的数据项。</translation>
    </message>
    <message>
        <source>If its caller handles the error, turn this check off in the workflow&apos;s guards.</source>
        <translation>如果调用方会处理该错误，请在工作流的守卫中关闭此检查。</translation>
    </message>
    <message>
        <source>%1, item %L2: %3</source>
        <translation>%1，数据项 %L2：%3</translation>
    </message>
    <message>
        <source>%1, turn %L2, item %L3: %4</source>
        <translation>%1，第 %L2 轮，数据项 %L3：%4</translation>
    </message>
    <message>
        <source>%1: and %L2 more</source>
        <translation>%1：另有 %L2 项</translation>
    </message>
    <message>
        <source>%1 is missing</source>
        <translation>%1 缺失</translation>
    </message>
    <message>
        <source>%1 is not %S2</source>
        <translation>%1 不是%S2</translation>
    </message>
    <message>
        <source>%1 is empty</source>
        <translation>%1 为空</translation>
    </message>
    <message>
        <source>%1 is below %2</source>
        <translation>%1 小于 %2</translation>
    </message>
    <message>
        <source>%1 is above %2</source>
        <translation>%1 大于 %2</translation>
    </message>
    <message>
        <source>%1 is not an allowed value</source>
        <translation>%1 不是允许的值</translation>
    </message>
    <message>
        <source>%1 is in a text that is not JSON</source>
        <translation>%1 位于非 JSON 的文本中</translation>
    </message>
    <message>
        <source>a string</source>
        <translation>字符串</translation>
    </message>
    <message>
        <source>an integer</source>
        <translation>整数</translation>
    </message>
    <message>
        <source>a boolean</source>
        <translation>布尔值</translation>
    </message>
    <message>
        <source>an object</source>
        <translation>对象</translation>
    </message>
    <message>
        <source>an array</source>
        <translation>数组</translation>
    </message>
    <message>
        <source>required</source>
        <translation>必填</translation>
    </message>
    <message>
        <source>The run went on with these items. Check what the later nodes did with them.</source>
        <translation>运行带着这些数据项继续了。请检查后续节点如何处理了它们。</translation>
    </message>
    <message>
        <source>It ran to its end with these items. It can only be replayed from the start.</source>
        <translation>它带着这些数据项运行到了结束。只能从头重放。</translation>
    </message>
    <message>
        <source>Item %L1: %S2 ← %3</source>
        <translation>数据项 %L1：%S2 ← %3</translation>
    </message>
    <message>
        <source>and %L1 more</source>
        <translation>另有 %L1 项</translation>
    </message>
    <message>
        <source>Hidden errors open no case</source>
        <translation>隐藏错误不创建工单</translation>
    </message>
    <message>
        <source>Must give items each run</source>
        <translation>每次运行都必须输出数据项</translation>
    </message>
    <message>
        <source>Must give items each day</source>
        <translation>每天都必须输出数据项</translation>
    </message>
    <message>
        <source>Must not be without items for %L1 runs in a row</source>
        <translation>不得连续 %L1 次运行没有数据项</translation>
    </message>
    <message>
        <source>Must not be without items for %L1 days in a row</source>
        <translation>不得连续 %L1 天没有数据项</translation>
    </message>
    <message>
        <source>not empty</source>
        <translation>非空</translation>
    </message>
    <message>
        <source>at least %1</source>
        <translation>至少 %1</translation>
    </message>
    <message>
        <source>at most %1</source>
        <translation>至多 %1</translation>
    </message>
    <message>
        <source>one of %1</source>
        <translation>属于 %1</translation>
    </message>
    <message>
        <source>/%1 is %S2</source>
        <translation>/%1 的要求：%S2</translation>
    </message>
    <message>
        <source>The item is %S1</source>
        <translation>数据项的要求：%S1</translation>
    </message>
    <message>
        <source>Name the node to guard.</source>
        <translation>请指明要守卫的节点。</translation>
    </message>
    <message>
        <source>The guard is longer than %L1 characters.</source>
        <translation>守卫的内容超过 %L1 个字符。</translation>
    </message>
    <message>
        <source>Give either 1 to %L1 runs, or 1 to %L2 days.</source>
        <translation>请给出 1 到 %L1 次运行，或 1 到 %L2 天。</translation>
    </message>
    <message>
        <source>Name the field with a JSON Pointer, such as /order/total.</source>
        <translation>请用 JSON Pointer 指明字段，例如 /order/total。</translation>
    </message>
    <message>
        <source>The rule asks nothing of the field.</source>
        <translation>该规则对字段没有任何要求。</translation>
    </message>
    <message>
        <source>No number lies in that range.</source>
        <translation>该范围内没有任何数。</translation>
    </message>
    <message>
        <source>A range is for numbers, and the field is to be %S1.</source>
        <translation>范围只适用于数字，而该字段应为%S1。</translation>
    </message>
    <message>
        <source>Also at %1: %2</source>
        <translation>%1 处也有：%2</translation>
    </message>
    <message>
        <source>%S1, so its failed items cannot be replayed alone. It can only be replayed from the start.</source>
        <translation>%S1，因此无法单独重放其失败的数据项。只能从头重放。</translation>
    </message>
    <message>
        <source>%1 is in a loop, or ran several times</source>
        <translation>%1 位于循环中，或运行了多次</translation>
    </message>
    <message>
        <source>%1 did not record which of its input items failed</source>
        <translation>%1 没有记录哪些输入数据项失败了</translation>
    </message>
    <message>
        <source>%1 joins what %2 gives with another branch</source>
        <translation>%1 把 %2 的输出与另一分支合并</translation>
    </message>
    <message>
        <source>%1 goes by an item&apos;s place among those of %2</source>
        <translation>%1 依赖数据项在 %2 的输出中的位置</translation>
    </message>
    <message>
        <source>Later nodes</source>
        <translation>后续节点</translation>
    </message>
    <message>
        <source>%1 already ran with the error in place of a result, and would write again.</source>
        <translation>%1 已把错误当作结果运行过，将会再次写入。</translation>
    </message>
    <message>
        <source>%1 already ran for the batch as a whole, and would write again.</source>
        <translation>%1 已对整批数据运行过，将会再次写入。</translation>
    </message>
    <message>
        <source>Other errors</source>
        <translation>其他错误</translation>
    </message>
    <message>
        <source>%1 hid errors too. The replay does not send those items again, and closes the case if it succeeds.</source>
        <translation>%1 也隐藏了错误。重放不会重新发送那些数据项，并且成功后会关闭工单。</translation>
    </message>
    <message>
        <source>The threshold is a share under 100%, such as 10%.</source>
        <translation>阈值应是小于 100% 的比例，例如 10%。</translation>
    </message>
    <message>
        <source>The threshold is a time up to a day, such as 30 s.</source>
        <translation>阈值应是不超过一天的时长，例如 30 s。</translation>
    </message>
    <message>
        <source>The window is a time from 10 s to 6 h, such as 5 min.</source>
        <translation>时间窗口应在 10 s 到 6 h 之间，例如 5 min。</translation>
    </message>
    <message>
        <source>The time that it must last is 0 or up to a day, such as 2 min.</source>
        <translation>持续时间应为 0 或不超过一天，例如 2 min。</translation>
    </message>
    <message>
        <source>The least number of runs is a whole number from 1 to 1000000.</source>
        <translation>最少运行次数应是 1 到 1000000 的整数。</translation>
    </message>
    <message>
        <source>P95 duration</source>
        <translation>P95 耗时</translation>
    </message>
    <message>
        <source>Failure rate</source>
        <translation>失败率</translation>
    </message>
    <message>
        <source>%S1 over %S2 in %S3, with at least %S4</source>
        <translation>%S3 内 %S1 超过 %S2，且至少有 %S4</translation>
    </message>
    <message>
        <source>%S1 over %S2 in %S3, for %S4, with at least %S5</source>
        <translation>%S3 内 %S1 超过 %S2，持续 %S4，且至少有 %S5</translation>
    </message>
    <message>
        <source>%S1 (off)</source>
        <translation>%S1（已关闭）</translation>
    </message>
    <message>
        <source>not JSON: it is empty</source>
        <translation>不是 JSON：内容为空</translation>
    </message>
    <message>
        <source>not valid JSON: it ends too early</source>
        <translation>不是有效的 JSON：提前结束</translation>
    </message>
    <message>
        <source>not valid JSON at line %L1, column %L2</source>
        <translation>不是有效的 JSON（第 %L1 行，第 %L2 列）</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is below zero.</source>
        <translation>“%1”小于零。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a number.</source>
        <translation>“%1”不是数字。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is not a whole number.</source>
        <translation>“%1”不是整数。</translation>
    </message>
    <message>
        <source>&quot;%1&quot; is too large.</source>
        <translation>“%1”太大。</translation>
    </message>
    <message>
        <source>%L1 times</source>
        <translation>%L1 次</translation>
    </message>
    <message>
        <source>once</source>
        <translation>1 次</translation>
    </message>
    <message>
        <source>twice</source>
        <translation>2 次</translation>
    </message>
    <message>
        <source>A manual test run is never retried automatically.</source>
        <translation>手动测试运行从不自动重试。</translation>
    </message>
    <message>
        <source>The workflow has no tier, so its failures go to a person.</source>
        <translation>该工作流没有等级，因此其失败转人工处理。</translation>
    </message>
    <message>
        <source>L1 is never retried automatically, so it goes to a person.</source>
        <translation>L1 从不自动重试，因此转人工处理。</translation>
    </message>
    <message>
        <source>It failed before its workflow was put in %1, so it goes to a person.</source>
        <translation>它在工作流被设为 %1 之前就已失败，因此转人工处理。</translation>
    </message>
    <message>
        <source>The amount rule has made it urgent, so it goes to a person.</source>
        <translation>金额规则已将其标为紧急，因此转人工处理。</translation>
    </message>
    <message>
        <source>A retry is not safe, so it goes to a person.</source>
        <translation>重试不安全，因此转人工处理。</translation>
    </message>
    <message>
        <source>This workflow&apos;s override of %1</source>
        <translation>该工作流对 %1 的覆盖规则</translation>
    </message>
    <message>
        <source>%S1, as the service asked</source>
        <translation>%S1（应服务方要求）</translation>
    </message>
    <message>
        <source>up to %S1</source>
        <translation>至多 %S1</translation>
    </message>
    <message>
        <source>%S1 retries %S2 %S3; this is retry %L4, after %S5, with the stricter instruction.</source>
        <translation>%S1 对“%S2”重试 %S3；这是第 %L4 次，等待 %S5 后进行，并附加更严格的指令。</translation>
    </message>
    <message>
        <source>%S1 retries %S2 %S3; this is retry %L4, after %S5.</source>
        <translation>%S1 对“%S2”重试 %S3；这是第 %L4 次，等待 %S5 后进行。</translation>
    </message>
    <message>
        <source>%S1, so it falls back to %2.</source>
        <translation>%S1，因此降级为 %2。</translation>
    </message>
    <message>
        <source>%S1 has rerun it the next day without success</source>
        <translation>%S1 已在次日重跑但未成功</translation>
    </message>
    <message>
        <source>%S1 has tried a fallback without success</source>
        <translation>%S1 已尝试降级方案但未成功</translation>
    </message>
    <message>
        <source>%S1 does not retry %S2</source>
        <translation>%S1 不重试“%S2”</translation>
    </message>
    <message>
        <source>%S1 has retried %S2 %S3 without success</source>
        <translation>%S1 已对“%S2”重试 %S3 但未成功</translation>
    </message>
    <message>
        <source>%S1 has retried it %S2 without success</source>
        <translation>%S1 已重试 %S2 但未成功</translation>
    </message>
    <message>
        <source>%S1 gives up after %S2 and the service asks to wait %S3</source>
        <translation>%S1 在 %S2 后放弃，而服务方要求等待 %S3</translation>
    </message>
    <message>
        <source>%S1 gives up after %S2</source>
        <translation>%S1 在 %S2 后放弃</translation>
    </message>
    <message>
        <source>%S1, so it goes to a person.</source>
        <translation>%S1，因此转人工处理。</translation>
    </message>
    <message>
        <source>%S1, so it goes to the dead letter list.</source>
        <translation>%S1，因此进入死信列表。</translation>
    </message>
    <message>
        <source>%S1, so it is discarded, and stays in the history.</source>
        <translation>%S1，因此将其丢弃，但保留在历史中。</translation>
    </message>
    <message>
        <source>%S1, so it is rerun once, in the batch of %2 at %3.</source>
        <translation>%S1，因此会在 %2 %3 的批次中重跑一次。</translation>
    </message>
    <message>
        <source>Write an object in braces, with a member for each INSTANCE/WORKFLOW_ID.</source>
        <translation>请写一个花括号括起的对象，每个 实例/工作流ID 一个成员。</translation>
    </message>
    <message>
        <source>It stands twice.</source>
        <translation>它出现了两次。</translation>
    </message>
    <message>
        <source>The policy is %S1.</source>
        <translation>该策略%S1。</translation>
    </message>
    <message>
        <source>The policy&apos;s file is longer than the limit of 8 MB.</source>
        <translation>策略文件超过 8 MB 的上限。</translation>
    </message>
    <message>
        <source>Name a tier from L1 to L4, a workflow as INSTANCE/WORKFLOW_ID, or all.</source>
        <translation>请指明 L1 到 L4 中的一个等级、形如 实例/工作流ID 的工作流，或 all。</translation>
    </message>
    <message>
        <source>It must be from 0 to %S1.</source>
        <translation>必须在 0 到 %S1 之间。</translation>
    </message>
    <message>
        <source>It is longer than the limit of %L1 characters.</source>
        <translation>超过 %L1 个字符的上限。</translation>
    </message>
    <message>
        <source>There can be at most %L1.</source>
        <translation>最多只能有 %L1 个。</translation>
    </message>
    <message>
        <source>A fallback has either a model or an edit.</source>
        <translation>降级方案要么指定模型，要么指定修改。</translation>
    </message>
    <message>
        <source>Give it a name.</source>
        <translation>请为它命名。</translation>
    </message>
    <message>
        <source>Write a JSON Pointer into an item, which starts with a slash: /amount.</source>
        <translation>请写一个指向数据项内部的 JSON Pointer，以斜杠开头：/amount。</translation>
    </message>
    <message>
        <source>Write a number without separators or a currency, such as 10000 or 99.50.</source>
        <translation>请写不带分隔符和货币符号的数字，例如 10000 或 99.50。</translation>
    </message>
    <message>
        <source>It must be from 1 to %1.</source>
        <translation>必须在 1 到 %1 之间。</translation>
    </message>
    <message>
        <source>It is shorter than the first wait.</source>
        <translation>它比首次等待还短。</translation>
    </message>
    <message>
        <source>It is shorter than the first wait, so nothing would be retried.</source>
        <translation>它比首次等待还短，因此不会进行任何重试。</translation>
    </message>
    <message>
        <source>Retries, fallbacks and the next day&apos;s rerun come to more than %L1.</source>
        <translation>重试、降级方案和次日重跑合计超过 %L1 次。</translation>
    </message>
    <message>
        <source>This class is never retried: a person has to look at it.</source>
        <translation>此类错误从不重试：必须由人查看。</translation>
    </message>
    <message>
        <source>A breaker needs a time to wait before it probes.</source>
        <translation>熔断器需要设置探测前的等待时间。</translation>
    </message>
    <message>
        <source>L1 is never replayed automatically.</source>
        <translation>L1 从不自动重放。</translation>
    </message>
    <message>
        <source>An L1 failure always goes to a person.</source>
        <translation>L1 的失败总是转人工处理。</translation>
    </message>
    <message>
        <source>Name the workflow as INSTANCE/WORKFLOW_ID.</source>
        <translation>请用 实例/工作流ID 指明工作流。</translation>
    </message>
    <message>
        <source>It holds a credential or personal data. The policy is stored and exported as it is, so keep those in n8n.</source>
        <translation>其中含有凭证或个人数据。策略会原样存储和导出，请把这些内容留在 n8n 中。</translation>
    </message>
    <message>
        <source>Set the header&apos;s or parameter&apos;s name too, so that Belay can tell that its value is no secret.</source>
        <translation>请同时设置请求头或参数的名称，以便 Belay 判断其值不是机密。</translation>
    </message>
    <message>
        <source>The tiers are L1 to L4.</source>
        <translation>等级为 L1 到 L4。</translation>
    </message>
    <message>
        <source>The policy is longer than the limit of 1 MB.</source>
        <translation>策略超过 1 MB 的上限。</translation>
    </message>
    <message>
        <source>And %L1 more.</source>
        <translation>另有 %L1 项。</translation>
    </message>
    <message>
        <source>Write a number, such as 2 or 1.5.</source>
        <translation>请写一个数字，例如 2 或 1.5。</translation>
    </message>
    <message>
        <source>Write text, in double quotes.</source>
        <translation>请写文本，并加双引号。</translation>
    </message>
    <message>
        <source>Write one of %1.</source>
        <translation>请写以下之一：%1。</translation>
    </message>
    <message>
        <source>Write a list, in square brackets.</source>
        <translation>请写一个方括号括起的列表。</translation>
    </message>
    <message>
        <source>Give the value to set, as JSON.</source>
        <translation>请以 JSON 给出要设置的值。</translation>
    </message>
    <message>
        <source>Say what to change, such as /url.</source>
        <translation>请说明要修改什么，例如 /url。</translation>
    </message>
    <message>
        <source>Write an object in braces, with any of %1.</source>
        <translation>请写一个花括号括起的对象，可包含：%1。</translation>
    </message>
    <message>
        <source>There is no such field. Use %1.</source>
        <translation>没有这个字段。请使用：%1。</translation>
    </message>
    <message>
        <source>Write a whole number.</source>
        <translation>请写一个整数。</translation>
    </message>
    <message>
        <source>Send an idempotency key made from the item, such as its order number, or turn Retry On Fail off and let Belay retry where that is safe.</source>
        <translation>请发送由数据项生成的幂等键（如订单号），或关闭“失败时重试”（Retry On Fail），由 Belay 在安全时重试。</translation>
    </message>
    <message>
        <source>Follow it with an If on $json.error, use its error output, or set On Error to Stop Workflow.</source>
        <translation>请在其后接一个判断 $json.error 的 If 节点、使用其错误输出，或把“出错时”（On Error）设为停止工作流。</translation>
    </message>
    <message>
        <source>Leave the loop through an If on $runIndex, or give the workflow a timeout.</source>
        <translation>请用判断 $runIndex 的 If 节点退出循环，或为工作流设置超时。</translation>
    </message>
    <message>
        <source>Add a Structured Output Parser, or an If that checks the answer before it is used.</source>
        <translation>请添加结构化输出解析器（Structured Output Parser），或在使用回答前用 If 节点检查。</translation>
    </message>
    <message>
        <source>Set Options &gt; Timeout to what the service needs.</source>
        <translation>请按服务的需要设置 Options &gt; Timeout。</translation>
    </message>
    <message>
        <source>Add an approval gate before it.</source>
        <translation>请在它之前添加审批关卡。</translation>
    </message>
    <message>
        <source>Set an owner.</source>
        <translation>请设置负责人。</translation>
    </message>
    <message>
        <source>The parameter %1 holds a typed secret (%2). It is in every export and every saved run.</source>
        <translation>参数 %1 中含有直接输入的机密（%2）。每次导出和每条保存的运行中都会有它。</translation>
    </message>
    <message>
        <source>Move it into an n8n credential, and replace it where it was issued.</source>
        <translation>请把它移到 n8n 凭证中，并在签发方更换。</translation>
    </message>
    <message>
        <source>The parameter %1 holds a webhook URL that lets anyone call it. It is in every export and every saved run.</source>
        <translation>参数 %1 中含有任何人都能调用的 Webhook 地址。每次导出和每条保存的运行中都会有它。</translation>
    </message>
    <message>
        <source>Use the service&apos;s own node with a credential, or read the URL from a variable.</source>
        <translation>请使用该服务自己的节点并配上凭证，或从变量读取该地址。</translation>
    </message>
    <message>
        <source>Retry On Fail repeats %1 without an idempotency key, so a timeout can send or pay twice.</source>
        <translation>“失败时重试”会在没有幂等键的情况下重复 %1，因此超时可能导致重复发送或重复付款。</translation>
    </message>
    <message>
        <source>Retry On Fail repeats %1 without an idempotency key, so a timeout can write twice.</source>
        <translation>“失败时重试”会在没有幂等键的情况下重复 %1，因此超时可能导致重复写入。</translation>
    </message>
    <message>
        <source>It continues on error and nothing checks for one, so a write that failed ends as a green run.</source>
        <translation>它出错时继续执行，且没有节点检查错误，因此写入失败的运行也会显示为成功。</translation>
    </message>
    <message>
        <source>It continues on error and nothing checks for one, so the error goes on as if it were data.</source>
        <translation>它出错时继续执行，且没有节点检查错误，因此错误会被当作数据继续传递。</translation>
    </message>
    <message>
        <source>It continues on error and nothing checks for one, so bad items pass unnoticed.</source>
        <translation>它出错时继续执行，且没有节点检查错误，因此有问题的数据项不会被发现。</translation>
    </message>
    <message>
        <source>Its error output leads nowhere, so failed items vanish and the run is green.</source>
        <translation>它的错误输出未连接任何节点，因此失败的数据项会消失，而运行显示为成功。</translation>
    </message>
    <message>
        <source>Connect the error output, to a Stop and Error node at least, or set On Error to Stop Workflow.</source>
        <translation>请连接错误输出（至少连到 Stop and Error 节点），或把“出错时”（On Error）设为停止工作流。</translation>
    </message>
    <message>
        <source>It is in a loop with no condition, which ends only when a node fails or gives no items.</source>
        <translation>它位于没有条件的循环中，只有节点失败或没有输出数据项时才会结束。</translation>
    </message>
    <message>
        <source>It decides on a loop whose rounds nothing counts, so a service that never gives the awaited answer keeps the run going.</source>
        <translation>它控制着一个不计轮数的循环，服务若始终不给出期待的回答，运行就不会结束。</translation>
    </message>
    <message>
        <source>The agent may take %1 iterations, each a paid model call, which is no real bound.</source>
        <translation>智能体最多可迭代 %1 次，每次都是付费的模型调用，等于没有上限。</translation>
    </message>
    <message>
        <source>Lower Options &gt; Max Iterations; n8n&apos;s default is 10.</source>
        <translation>请调低 Options &gt; Max Iterations；n8n 的默认值为 10。</translation>
    </message>
    <message>
        <source>The model&apos;s output reaches “%1”, which moves money, without validation.</source>
        <translation>模型的输出未经校验就到达了涉及资金的“%1”。</translation>
    </message>
    <message>
        <source>The model&apos;s output is written or sent by “%1” without validation.</source>
        <translation>模型的输出未经校验就由“%1”写入或发送。</translation>
    </message>
    <message>
        <source>The model&apos;s output is stored or posted by “%1” without validation.</source>
        <translation>模型的输出未经校验就由“%1”存储或发布。</translation>
    </message>
    <message>
        <source>The webhook answers only after “%1”, which can be slow. A caller that gives up may deliver again.</source>
        <translation>Webhook 要等可能很慢的“%1”完成后才响应。调用方放弃等待后可能再次投递。</translation>
    </message>
    <message>
        <source>Set Respond to Immediately, or put Respond to Webhook before the slow work.</source>
        <translation>请把 Respond 设为 Immediately，或把 Respond to Webhook 节点放在耗时操作之前。</translation>
    </message>
    <message>
        <source>No error workflow is set, so n8n itself tells nobody of a failure.</source>
        <translation>未设置错误工作流，因此 n8n 自身不会把失败通知任何人。</translation>
    </message>
    <message>
        <source>Choose a published error workflow in the workflow&apos;s settings.</source>
        <translation>请在工作流设置中选择一个已发布的错误工作流。</translation>
    </message>
    <message>
        <source>The request has no timeout, and this old version of the node waits for an hour.</source>
        <translation>该请求没有超时设置，而这个旧版节点会等待一小时。</translation>
    </message>
    <message>
        <source>The request has no timeout, so n8n waits for 5 minutes.</source>
        <translation>该请求没有超时设置，因此 n8n 会等待 5 分钟。</translation>
    </message>
    <message>
        <source>It has no fallback model, so it fails whenever its one provider does.</source>
        <translation>它没有备用模型，唯一的提供商一出故障它就会失败。</translation>
    </message>
    <message>
        <source>Turn on Enable Fallback Model and connect another provider&apos;s model. An old node must be replaced first.</source>
        <translation>请开启 Enable Fallback Model 并连接另一家提供商的模型。旧版节点须先替换。</translation>
    </message>
    <message>
        <source>It moves money (%1), but the workflow is %2, where a failure may wait or be dropped.</source>
        <translation>它涉及资金（%1），但工作流是 %2，失败可能被搁置或丢弃。</translation>
    </message>
    <message>
        <source>Raise the tier to L1.</source>
        <translation>请把等级提高到 L1。</translation>
    </message>
    <message>
        <source>It sends outside (%1), but the workflow is %2, where a failure may wait or be dropped.</source>
        <translation>它向外部发送（%1），但工作流是 %2，失败可能被搁置或丢弃。</translation>
    </message>
    <message>
        <source>Raise the tier to L2, or to L1 for quotes, contracts and mass mail.</source>
        <translation>请把等级提高到 L2；报价、合同和群发邮件则提高到 L1。</translation>
    </message>
    <message>
        <source>It sends a notice (%1), but the workflow is %2, where a failure is dropped.</source>
        <translation>它发送通知（%1），但工作流是 %2，失败会被丢弃。</translation>
    </message>
    <message>
        <source>Raise the tier to L3.</source>
        <translation>请把等级提高到 L3。</translation>
    </message>
    <message>
        <source>The workflow is L1, but a run can get to this send (%1) without passing an approval gate.</source>
        <translation>工作流是 L1，但运行可以不经审批关卡就到达这次发送（%1）。</translation>
    </message>
    <message>
        <source>The workflow is L1, but it has no approval gate, and this is what it does outside (%1).</source>
        <translation>工作流是 L1，但没有审批关卡，而这是它对外执行的操作（%1）。</translation>
    </message>
    <message>
        <source>Its error workflow %1 is not published, so n8n does not run it.</source>
        <translation>它的错误工作流 %1 未发布，因此 n8n 不会运行它。</translation>
    </message>
    <message>
        <source>Publish the error workflow.</source>
        <translation>请发布该错误工作流。</translation>
    </message>
    <message>
        <source>Its error workflow %1 is archived or deleted, or Belay&apos;s key may not see it.</source>
        <translation>它的错误工作流 %1 已归档或删除，或 Belay 的密钥无权查看。</translation>
    </message>
    <message>
        <source>The workflow is %1 and has no owner, so there is nobody to call when it fails.</source>
        <translation>工作流是 %1 且没有负责人，失败时无人可找。</translation>
    </message>
    <message>
        <source>The workflow has no owner, so its cases go to nobody in particular.</source>
        <translation>工作流没有负责人，因此它的工单不会交给特定的人。</translation>
    </message>
    <message>
        <source>It changes nothing outside n8n, but its result is awaited.</source>
        <translation>它不改变 n8n 之外的任何内容，但有调用方在等待其结果。</translation>
    </message>
    <message>
        <source>It changes nothing outside n8n.</source>
        <translation>它不改变 n8n 之外的任何内容。</translation>
    </message>
    <message>
        <source>“%1” moves money (%2).</source>
        <translation>“%1”涉及资金（%2）。</translation>
    </message>
    <message>
        <source>“%1” sends what the names call a quote, contract, invoice or mass mail (%2).</source>
        <translation>从名称看，“%1”发送的是报价、合同、发票或群发邮件（%2）。</translation>
    </message>
    <message>
        <source>“%1” sends to people outside (%2).</source>
        <translation>“%1”向外部人员发送（%2）。</translation>
    </message>
    <message>
        <source>“%1” writes to another system (%2).</source>
        <translation>“%1”写入其他系统（%2）。</translation>
    </message>
    <message>
        <source>“%1” may write, for all that Belay can tell (%2).</source>
        <translation>据 Belay 判断，“%1”可能写入（%2）。</translation>
    </message>
    <message>
        <source>“%1” posts an internal notice, and nothing reaches farther (%2).</source>
        <translation>“%1”发布内部通知，此外没有更大的影响（%2）。</translation>
    </message>
    <message>
        <source>“%1” stores data, and nothing reaches farther (%2).</source>
        <translation>“%1”存储数据，此外没有更大的影响（%2）。</translation>
    </message>
    <message>
        <source>Secret typed into a parameter</source>
        <translation>参数中直接写有机密</translation>
    </message>
    <message>
        <source>Tier too low</source>
        <translation>等级过低</translation>
    </message>
    <message>
        <source>L1 send without a gate</source>
        <translation>L1 发送前没有关卡</translation>
    </message>
    <message>
        <source>Write retried without an idempotency key</source>
        <translation>重试写入但没有幂等键</translation>
    </message>
    <message>
        <source>Continues on error, unchecked</source>
        <translation>出错时继续且未检查</translation>
    </message>
    <message>
        <source>Error output leads nowhere</source>
        <translation>错误输出未连接</translation>
    </message>
    <message>
        <source>Loop without a bound</source>
        <translation>循环没有上限</translation>
    </message>
    <message>
        <source>Agent without a bound</source>
        <translation>智能体没有上限</translation>
    </message>
    <message>
        <source>Error workflow cannot run</source>
        <translation>错误工作流无法运行</translation>
    </message>
    <message>
        <source>Model output not validated</source>
        <translation>模型输出未校验</translation>
    </message>
    <message>
        <source>Webhook answers after slow work</source>
        <translation>Webhook 在耗时操作后才响应</translation>
    </message>
    <message>
        <source>No owner</source>
        <translation>没有负责人</translation>
    </message>
    <message>
        <source>Call without a timeout</source>
        <translation>调用没有超时</translation>
    </message>
    <message>
        <source>No fallback model</source>
        <translation>没有备用模型</translation>
    </message>
    <message>
        <source>No error workflow</source>
        <translation>没有错误工作流</translation>
    </message>
    <message>
        <source>Likewise %1.</source>
        <translation>%1 也是如此。</translation>
    </message>
    <message>
        <source>a rule needs one of keys, pattern, prefixes, format or words</source>
        <translation>规则需要 keys、pattern、prefixes、format 或 words 之一</translation>
    </message>
    <message>
        <source>must be a list of texts, none of them empty</source>
        <translation>必须是文本列表，且各项不能为空</translation>
    </message>
    <message>
        <source>must be true, or left out</source>
        <translation>必须为 true，或者省略</translation>
    </message>
    <message>
        <source>must be a text that is not empty</source>
        <translation>必须是非空文本</translation>
    </message>
    <message>
        <source>must have at most 60 bytes, and no quote, backslash, square or angle bracket</source>
        <translation>不得超过 60 字节，且不能含引号、反斜杠、方括号或尖括号</translation>
    </message>
    <message>
        <source>no such check; use %1</source>
        <translation>没有这种校验；请使用 %1</translation>
    </message>
    <message>
        <source>each name needs a letter</source>
        <translation>每个名称都需要含有字母</translation>
    </message>
    <message>
        <source>no such kind of value; use %1</source>
        <translation>没有这种值类型；请使用 %1</translation>
    </message>
    <message>
        <source>no such role; use filler, neutral, trivial, complaint</source>
        <translation>没有这种角色；请使用 filler、neutral、trivial、complaint</translation>
    </message>
    <message>
        <source>not an RE2 expression: %1</source>
        <translation>不是 RE2 表达式：%1</translation>
    </message>
    <message>
        <source>must not match empty text</source>
        <translation>不得匹配空文本</translation>
    </message>
    <message>
        <source>each needs %L1 to %L2 bytes</source>
        <translation>每项须为 %L1 到 %L2 字节</translation>
    </message>
    <message>
        <source>%1: must be a list of rules</source>
        <translation>%1：必须是规则列表</translation>
    </message>
    <message>
        <source>The rules are longer than the limit of 1 MB.</source>
        <translation>规则超过 1 MB 的上限。</translation>
    </message>
    <message>
        <source>The rules are %S1.</source>
        <translation>这些规则%S1。</translation>
    </message>
    <message>
        <source>a rule is an object in braces</source>
        <translation>规则应是花括号括起的对象</translation>
    </message>
    <message>
        <source>no such field; use %1</source>
        <translation>没有这个字段；请使用 %1</translation>
    </message>
    <message>
        <source>n8n lost this run&apos;s items when it crashed.</source>
        <translation>n8n 崩溃时丢失了这次运行的数据项。</translation>
    </message>
    <message>
        <source>%L1 of its items are left out, because Belay keeps at most %L2 MiB of a run.</source>
        <translation>有 %L1 个数据项被省略，因为 Belay 对每次运行最多保留 %L2 MiB。</translation>
    </message>
    <message>
        <source>Run</source>
        <translation>运行</translation>
    </message>
    <message>
        <source>Execution %L1</source>
        <translation>执行 %L1</translation>
    </message>
    <message>
        <source>%S1 retried the sub-workflow alone, and may have written.</source>
        <translation>%S1 单独重试了子工作流，可能已经写入。</translation>
    </message>
    <message>
        <source>%S1 was stopped or is gone, with no record of what it wrote.</source>
        <translation>%S1 已被停止或已不存在，没有其写入内容的记录。</translation>
    </message>
    <message>
        <source>%S1 may already have written.</source>
        <translation>%S1 可能已经写入。</translation>
    </message>
    <message>
        <source>%S1 may already have written at %2.</source>
        <translation>%S1 可能已在 %2 写入。</translation>
    </message>
    <message>
        <source>%S1 was a separate retry, and wrote with %2.</source>
        <translation>%S1 是另一次单独的重试，并已通过 %2 写入。</translation>
    </message>
    <message>
        <source>The first request may have gone through, and its idempotency key may not cover an edited one.</source>
        <translation>第一次请求可能已经生效，而它的幂等键未必适用于修改后的请求。</translation>
    </message>
    <message>
        <source>The first request may have gone through about a day ago or more, and many services forget an idempotency key by then.</source>
        <translation>第一次请求可能在约一天前或更早就已生效，而许多服务到那时已不再保留幂等键。</translation>
    </message>
    <message>
        <source>%1 would run again.</source>
        <translation>%1 会再次运行。</translation>
    </message>
    <message>
        <source>%1 declared %2 idempotent: %3</source>
        <translation>%1 已声明 %2 是幂等的：%3</translation>
    </message>
    <message>
        <source>An earlier replay was sent, and its run was never found.</source>
        <translation>此前发送过一次重放，但始终没有找到它的运行。</translation>
    </message>
    <message>
        <source>Earlier attempts</source>
        <translation>此前的尝试</translation>
    </message>
    <message>
        <source>It can only fail again: %1 is a Stop and Error node, and the nodes that led to it do not run again.</source>
        <translation>它只会再次失败：%1 是 Stop and Error 节点，而通向它的节点不会再次运行。</translation>
    </message>
    <message>
        <source>less than an hour old</source>
        <translation>不到一小时前的</translation>
    </message>
    <message>
        <source>an hour old</source>
        <translation>一小时前的</translation>
    </message>
    <message>
        <source>%L1 hours old</source>
        <translation>%L1 小时前的</translation>
    </message>
    <message>
        <source>%L1 days old</source>
        <translation>%L1 天前的</translation>
    </message>
    <message>
        <source>%L1 replays or more have failed at this node.</source>
        <translation>在此节点已有 %L1 次或更多重放失败。</translation>
    </message>
    <message>
        <source>Replay %L1 of %L2 at this node. Its data is %S3, and may no longer hold.</source>
        <translation>此节点的第 %L1 次重放（上限 %L2 次）。数据是 %S3，可能已经过时。</translation>
    </message>
    <message>
        <source>Replay %L1 of %L2 at this node. Its data is %S3.</source>
        <translation>此节点的第 %L1 次重放（上限 %L2 次）。数据是 %S3。</translation>
    </message>
    <message>
        <source>%S1 has finished the work. Another replay would repeat it.</source>
        <translation>%S1 已完成这项工作。再次重放会重复执行。</translation>
    </message>
    <message>
        <source>%S1, a retry of this case, is waiting.</source>
        <translation>%S1 是此工单的一次重试，正在等待。</translation>
    </message>
    <message>
        <source>%S1, a retry of this case, has not ended.</source>
        <translation>%S1 是此工单的一次重试，尚未结束。</translation>
    </message>
    <message>
        <source>%S1 is waiting.</source>
        <translation>%S1 正在等待。</translation>
    </message>
    <message>
        <source>%S1 has not ended.</source>
        <translation>%S1 尚未结束。</translation>
    </message>
    <message>
        <source>It did not fail, so there is nothing to replay.</source>
        <translation>它没有失败，因此无需重放。</translation>
    </message>
    <message>
        <source>n8n no longer has this run, so it cannot be replayed.</source>
        <translation>n8n 已没有这次运行，因此无法重放。</translation>
    </message>
    <message>
        <source>Not counted on: a key that is made during the run comes out new.</source>
        <translation>不予采信：运行期间生成的键每次都不同。</translation>
    </message>
    <message>
        <source>The verdict does not rest on one.</source>
        <translation>此结论不依赖幂等键。</translation>
    </message>
    <message>
        <source>Compared with the workflow in n8n before anything is sent.</source>
        <translation>发送之前会与 n8n 中的工作流比对。</translation>
    </message>
    <message>
        <source>Belay cannot compare the current workflow with the one that ran.</source>
        <translation>Belay 无法比较当前工作流与当时运行的工作流。</translation>
    </message>
    <message>
        <source>The current workflow has no node %1 to go on from.</source>
        <translation>当前工作流中没有可供继续的节点 %1。</translation>
    </message>
    <message>
        <source>The current workflow has no node %1, which was still to run.</source>
        <translation>当前工作流中没有当时尚待运行的节点 %1。</translation>
    </message>
    <message>
        <source>%1 now comes after %2, and would write a second time.</source>
        <translation>%1 现在位于 %2 之后，将会第二次写入。</translation>
    </message>
    <message>
        <source>%1 has changed, so its idempotency key may no longer stop a second write.</source>
        <translation>%1 已有改动，其幂等键可能无法再阻止第二次写入。</translation>
    </message>
    <message>
        <source>The current workflow repeats no finished write.</source>
        <translation>当前工作流不会重复任何已完成的写入。</translation>
    </message>
    <message>
        <source>The workflow has changes that are saved but not published, and a replay would run them.</source>
        <translation>工作流有已保存但未发布的改动，重放会运行这些改动。</translation>
    </message>
    <message>
        <source>It has no unpublished changes.</source>
        <translation>它没有未发布的改动。</translation>
    </message>
    <message>
        <source>It has not changed since the run.</source>
        <translation>运行之后它没有改动。</translation>
    </message>
    <message>
        <source>It has changed since the run, and the replay runs it as it ran.</source>
        <translation>运行之后它已有改动，而重放按当时的版本运行。</translation>
    </message>
    <message>
        <source>The workflow has been changed at %1 since the run, and a replay as it ran would write the old way. Consider the current workflow.</source>
        <translation>运行之后工作流的 %1 已被修改，按当时的版本重放会以旧方式写入。请考虑使用当前工作流。</translation>
    </message>
    <message>
        <source>Run it again from the start</source>
        <translation>从头重新运行</translation>
    </message>
    <message>
        <source>Go on from the failed node in execution %L1</source>
        <translation>从执行 %L1 的失败节点继续</translation>
    </message>
    <message>
        <source>Go on from %1 in execution %L2</source>
        <translation>从执行 %L2 的 %1 继续</translation>
    </message>
    <message>
        <source>%S1, with the workflow as it ran</source>
        <translation>%S1，使用当时的工作流</translation>
    </message>
    <message>
        <source>%S1, with the current workflow</source>
        <translation>%S1，使用当前工作流</translation>
    </message>
    <message>
        <source>%S1, with %S2 and the workflow as it ran</source>
        <translation>%S1，使用 %S2 和当时的工作流</translation>
    </message>
    <message>
        <source>%S1, with %S2 and the current workflow</source>
        <translation>%S1，使用 %S2 和当前工作流</translation>
    </message>
    <message>
        <source>%S1, edited</source>
        <translation>%S1，含修改</translation>
    </message>
    <message>
        <source>%S1, in a temporary copy</source>
        <translation>%S1，在临时副本中运行</translation>
    </message>
    <message>
        <source>It is waiting. A retry would pass the wait unanswered.</source>
        <translation>它正在等待。重试会在未获答复的情况下越过等待。</translation>
    </message>
    <message>
        <source>It has not ended. A retry would run it a second time alongside.</source>
        <translation>它尚未结束。重试会让它同时再运行一次。</translation>
    </message>
    <message>
        <source>It succeeded, so there is nothing to replay.</source>
        <translation>它已成功，因此无需重放。</translation>
    </message>
    <message>
        <source>A person stopped it. It can only be replayed from the start.</source>
        <translation>有人停止了它。只能从头重放。</translation>
    </message>
    <message>
        <source>n8n cancelled it, and its retry would run nothing. It can only be replayed from the start.</source>
        <translation>n8n 取消了它，其重试不会运行任何节点。只能从头重放。</translation>
    </message>
    <message>
        <source>It crashed, so it can only be replayed from the start, which repeats finished writes.</source>
        <translation>它崩溃了，因此只能从头重放，这会重复已完成的写入。</translation>
    </message>
    <message>
        <source>n8n does not know how it ended, so a retry could start anywhere.</source>
        <translation>n8n 不知道它是如何结束的，因此重试可能从任何位置开始。</translation>
    </message>
    <message>
        <source>n8n kept no place to go on from, so a retry would run nothing. It can only be replayed from the start.</source>
        <translation>n8n 没有保留可供继续的位置，因此重试不会运行任何节点。只能从头重放。</translation>
    </message>
    <message>
        <source>A retry would start at %1, not where it failed.</source>
        <translation>重试会从 %1 开始，而不是从失败处开始。</translation>
    </message>
    <message>
        <source>%1 would send all %L2 items again, and some may have gone through.</source>
        <translation>%1 会重新发送全部 %L2 个数据项，其中一些可能已经生效。</translation>
    </message>
    <message>
        <source>%1 may have gone through, and would be sent again.</source>
        <translation>%1 可能已经生效，且会被再次发送。</translation>
    </message>
    <message>
        <source>%1 writes in several steps, and the first may have gone through.</source>
        <translation>%1 分多步写入，第一步可能已经生效。</translation>
    </message>
    <message>
        <source>%1 was tried several times. The last try was refused, but n8n does not record whether an earlier one went through.</source>
        <translation>%1 被尝试过多次。最后一次被拒绝，但 n8n 没有记录此前的尝试是否生效。</translation>
    </message>
    <message>
        <source>%1 was not taken by the other side, so nothing is repeated.</source>
        <translation>%1 未被对方接受，因此不会造成重复。</translation>
    </message>
    <message>
        <source>%1 would run its sub-workflow again</source>
        <translation>%1 会再次运行其子工作流</translation>
    </message>
    <message>
        <source>%S1, and Belay cannot see what that had already written.</source>
        <translation>%S1，而 Belay 看不到子工作流已经写入了什么。</translation>
    </message>
    <message>
        <source>%S1 from its start, and so repeat %2.</source>
        <translation>%S1，且从头开始，因此会重复 %2。</translation>
    </message>
    <message>
        <source>It may have run before, and written with %1.</source>
        <translation>它此前可能运行过，并已通过 %1 写入。</translation>
    </message>
    <message>
        <source>In it, %S1</source>
        <translation>在其中，%S1</translation>
    </message>
    <message>
        <source>%1 has already called %2, and may do so again.</source>
        <translation>%1 已经调用过 %2，并可能再次调用。</translation>
    </message>
    <message>
        <source>%1 only reads.</source>
        <translation>%1 只进行读取。</translation>
    </message>
    <message>
        <source>%1 only calls a model, which costs tokens again.</source>
        <translation>%1 只调用模型，会再次消耗 token。</translation>
    </message>
    <message>
        <source>%1 changes nothing outside the run.</source>
        <translation>%1 不改变运行之外的任何内容。</translation>
    </message>
    <message>
        <source>%1 is the same on a replay, so the other side can drop a repeat.</source>
        <translation>重放时 %1 保持不变，因此对方可以忽略重复请求。</translation>
    </message>
    <message>
        <source>%1 would be sent again.</source>
        <translation>%1 会被再次发送。</translation>
    </message>
    <message>
        <source>%1 has no idempotency key that stays the same.</source>
        <translation>%1 没有固定的幂等键。</translation>
    </message>
    <message>
        <source>Finished writes</source>
        <translation>已完成的写入</translation>
    </message>
    <message>
        <source>Only what failed is sent again: %L1 of %L2 items.</source>
        <translation>只重新发送失败的部分：%L2 个数据项中的 %L1 个。</translation>
    </message>
    <message>
        <source>No item failed, so there is nothing to replay.</source>
        <translation>没有数据项失败，因此无需重放。</translation>
    </message>
    <message>
        <source>Execution %L1, which called this one, does not get the new results.</source>
        <translation>调用它的执行 %L1 不会得到新的结果。</translation>
    </message>
    <message>
        <source>%1 may have gone through.</source>
        <translation>%1 可能已经生效。</translation>
    </message>
    <message>
        <source>Belay could not read this run, so it cannot tell what a replay would repeat.</source>
        <translation>Belay 无法读取这次运行，因此无法判断重放会重复什么。</translation>
    </message>
    <message>
        <source>Not repeated: %1.</source>
        <translation>不会重复：%1。</translation>
    </message>
    <message>
        <source>A replay does not continue execution %L1, which called this one</source>
        <translation>重放不会继续调用它的执行 %L1</translation>
    </message>
    <message>
        <source>%S1 and may have called it again since.</source>
        <translation>%S1，而该执行此后可能又调用过它。</translation>
    </message>
    <message>
        <source>n8n does not save this workflow&apos;s successes, so a retry made in n8n itself would not show here.</source>
        <translation>n8n 不保存此工作流的成功运行，因此直接在 n8n 中进行的重试不会显示在这里。</translation>
    </message>
    <message>
        <source>There is no record of what execution %L1 wrote.</source>
        <translation>没有执行 %L1 写入内容的记录。</translation>
    </message>
    <message>
        <source>%1 has written, and is declared idempotent.</source>
        <translation>%1 已经写入，且已声明为幂等。</translation>
    </message>
    <message>
        <source>%1 has written.</source>
        <translation>%1 已经写入。</translation>
    </message>
    <message>
        <source>%1 may have written, and is declared idempotent.</source>
        <translation>%1 可能已经写入，且已声明为幂等。</translation>
    </message>
    <message>
        <source>%1 may have written.</source>
        <translation>%1 可能已经写入。</translation>
    </message>
    <message>
        <source>A replay from the start would repeat %1.</source>
        <translation>从头重放会重复 %1。</translation>
    </message>
    <message>
        <source>It repeats no write that could do harm.</source>
        <translation>它不会重复任何可能造成损害的写入。</translation>
    </message>
    <message>
        <source>Side effects</source>
        <translation>副作用</translation>
    </message>
    <message>
        <source>Redelivery</source>
        <translation>重复投递</translation>
    </message>
    <message>
        <source>Idempotency key</source>
        <translation>幂等键</translation>
    </message>
    <message>
        <source>Budget and age</source>
        <translation>次数与时效</translation>
    </message>
    <message>
        <source>Outcome</source>
        <translation>结果</translation>
    </message>
    <message>
        <source>Workflow</source>
        <translation>工作流</translation>
    </message>
    <message>
        <source>every second</source>
        <translation>每秒</translation>
    </message>
    <message>
        <source>every hour</source>
        <translation>每小时</translation>
    </message>
    <message>
        <source>every week</source>
        <translation>每周</translation>
    </message>
    <message>
        <source>every month</source>
        <translation>每月</translation>
    </message>
    <message>
        <source>every %L1 seconds</source>
        <translation>每 %L1 秒</translation>
    </message>
    <message>
        <source>every %L1 minutes</source>
        <translation>每 %L1 分钟</translation>
    </message>
    <message>
        <source>every %L1 hours</source>
        <translation>每 %L1 小时</translation>
    </message>
    <message>
        <source>every %L1 days</source>
        <translation>每 %L1 天</translation>
    </message>
    <message>
        <source>every %L1 weeks</source>
        <translation>每 %L1 周</translation>
    </message>
    <message>
        <source>every %L1 months</source>
        <translation>每 %L1 个月</translation>
    </message>
    <message>
        <source>%S1 at %L2:%L3</source>
        <translation>%S1 %L2:%L3</translation>
    </message>
    <message>
        <source>%S1 on each day</source>
        <translation>%S1的每一天</translation>
    </message>
    <message>
        <source>every week on %S1</source>
        <translation>每周（%S1）</translation>
    </message>
    <message>
        <source>every %L1 weeks on %S2</source>
        <translation>每 %L1 周（%S2）</translation>
    </message>
    <message>
        <source>by the cron expression %1</source>
        <translation>按 cron 表达式 %1</translation>
    </message>
    <message>
        <source>%S1 at minute %L2</source>
        <translation>%S1的第 %L2 分</translation>
    </message>
    <message>
        <source>%S1 on day %L2</source>
        <translation>%S1 %L2 日</translation>
    </message>
    <message>
        <source>every minute</source>
        <translation>每分钟</translation>
    </message>
    <message>
        <source>every day</source>
        <translation>每天</translation>
    </message>
    <message>
        <source>by a rule that Belay cannot read, such as an expression</source>
        <translation>按 Belay 无法读取的规则（如表达式）</translation>
    </message>
    <message>
        <source>ended with no record of what it wrote</source>
        <translation>已结束，但没有其写入内容的记录</translation>
    </message>
    <message>
        <source>has already written with %1</source>
        <translation>已通过 %1 写入</translation>
    </message>
    <message>
        <source>may already have written</source>
        <translation>可能已经写入</translation>
    </message>
    <message>
        <source>may already have written with %1</source>
        <translation>可能已通过 %1 写入</translation>
    </message>
    <message>
        <source>has been replayed with success</source>
        <translation>已重放成功</translation>
    </message>
    <message>
        <source>a replay of it has been sent</source>
        <translation>已发送过它的重放</translation>
    </message>
    <message>
        <source>has not ended</source>
        <translation>尚未结束</translation>
    </message>
    <message>
        <source>its work was done another way</source>
        <translation>其工作已用其他方式完成</translation>
    </message>
    <message>
        <source>Execution %L1 has the same business key, and %S2.</source>
        <translation>执行 %L1 的业务键相同，且%S2。</translation>
    </message>
    <message>
        <source>A name has 1 to %L1 characters, and no comma.</source>
        <translation>姓名应为 1 到 %L1 个字符，且不含逗号。</translation>
    </message>
    <message>
        <source>That name would be masked. Give an address or a number as the person&apos;s handle.</source>
        <translation>该姓名会被掩码。请把地址或号码填为此人的联系方式。</translation>
    </message>
    <message>
        <source>There is no such cause. `belay-cli queue --by-cause` lists them.</source>
        <translation>没有这个故障原因。`belay-cli queue --by-cause` 可列出全部。</translation>
    </message>
    <message>
        <source>Cause %L1: %2</source>
        <translation>故障原因 %L1：%2</translation>
    </message>
    <message>
        <source>All alerts</source>
        <translation>全部告警</translation>
    </message>
    <message>
        <source>Instance %1</source>
        <translation>实例 %1</translation>
    </message>
    <message>
        <source>Workflow %1: %2</source>
        <translation>工作流 %1：%2</translation>
    </message>
    <message>
        <source>Belay knows no such workflow. `belay-cli workflows` lists them.</source>
        <translation>Belay 不知道这个工作流。`belay-cli workflows` 可列出全部。</translation>
    </message>
    <message>
        <source>A silence ends in the future, and within 30 days.</source>
        <translation>静默的结束时间必须在未来 30 天之内。</translation>
    </message>
    <message>
        <source>No silence with that number is in force.</source>
        <translation>没有该编号的静默正在生效。</translation>
    </message>
    <message>
        <source>A rota has at most %L1 weeks.</source>
        <translation>值班表最多 %L1 周。</translation>
    </message>
    <message>
        <source>%1 mentions nobody.</source>
        <translation>%1 不会提及任何人。</translation>
    </message>
    <message>
        <source>A handle on %1 is %S2.</source>
        <translation>%1 上的联系方式应是%S2。</translation>
    </message>
    <message>
        <source>The window is a time from 1 s to 24 h, such as 10m.</source>
        <translation>时间窗口应在 1 s 到 24 h 之间，例如 10m。</translation>
    </message>
    <message>
        <source>Belay cannot reach %1, or read from it</source>
        <translation>Belay 无法连接或读取 %1</translation>
    </message>
    <message>
        <source>Belay reads %1 again</source>
        <translation>Belay 已恢复读取 %1</translation>
    </message>
    <message>
        <source>Check n8n and Belay&apos;s API key. Until then, no failure there is seen or retried.</source>
        <translation>请检查 n8n 和 Belay 的 API 密钥。恢复之前，那里的失败不会被发现或重试。</translation>
    </message>
    <message>
        <source>1 item: %1</source>
        <translation>1 个数据项：%1</translation>
    </message>
    <message>
        <source>%L1 items; the first: %2</source>
        <translation>%L1 个数据项；第一个：%2</translation>
    </message>
    <message>
        <source>What Belay sent for it got no clear answer. Check whether it arrived.</source>
        <translation>Belay 为它发送的请求没有得到明确答复。请核实是否已送达。</translation>
    </message>
    <message>
        <source>The service still fails, so the breaker of %1 holds the retries.</source>
        <translation>服务仍在失败，因此 %1 的熔断器暂停了重试。</translation>
    </message>
    <message>
        <source>Approve or reject it in Belay.</source>
        <translation>请在 Belay 中批准或驳回。</translation>
    </message>
    <message>
        <source>A run waits for approval</source>
        <translation>有运行在等待审批</translation>
    </message>
    <message>
        <source>%1 asks for approval of a replay</source>
        <translation>%1 申请批准一次重放</translation>
    </message>
    <message>
        <source>It is counted in the next summary of its cause.</source>
        <translation>它将计入同一故障原因的下一次汇总。</translation>
    </message>
    <message>
        <source>%1: no case waits any more</source>
        <translation>%1：已没有等待处理的工单</translation>
    </message>
    <message>
        <source>%L1 more asked for approval, %L2 in all; %L3 waiting</source>
        <translation>新增 %L1 个审批申请，共 %L2 个；%L3 个在等待</translation>
    </message>
    <message>
        <source>%L1 more of this cause, %L2 in all; %L3 open</source>
        <translation>同一故障原因新增 %L1 个，共 %L2 个；%L3 个未结</translation>
    </message>
    <message>
        <source>Waiting: %1</source>
        <translation>等待中：%1</translation>
    </message>
    <message>
        <source>Nobody has decided it within %S1</source>
        <translation>%S1 内无人审批</translation>
    </message>
    <message>
        <source>Nobody has decided it within %S1; over to %2</source>
        <translation>%S1 内无人审批；已转给 %2</translation>
    </message>
    <message>
        <source>Nobody has taken it within %S1</source>
        <translation>%S1 内无人接手</translation>
    </message>
    <message>
        <source>Nobody has taken it within %S1; over to %2</source>
        <translation>%S1 内无人接手；已转给 %2</translation>
    </message>
    <message>
        <source>For %1</source>
        <translation>请 %1 处理</translation>
    </message>
    <message>
        <source>The sync of %1 has stalled.</source>
        <translation>%1 的同步已停滞。</translation>
    </message>
    <message>
        <source>Alerts</source>
        <translation>告警</translation>
    </message>
    <message>
        <source>This week %L1. The three weeks before, oldest first: %L2, %L3, %L4.</source>
        <translation>本周 %L1 条。此前三周（由远及近）：%L2、%L3、%L4。</translation>
    </message>
    <message>
        <source>%L1 × other causes</source>
        <translation>%L1 × 其他故障原因</translation>
    </message>
    <message>
        <source>None.</source>
        <translation>无。</translation>
    </message>
    <message>
        <source>Response times</source>
        <translation>响应时间</translation>
    </message>
    <message>
        <source>%S1: %L2 of %L3 taken up</source>
        <translation>%S1：%L3 个中已接手 %L2 个</translation>
    </message>
    <message>
        <source>%S1, half within %S2, the slowest after %S3</source>
        <translation>%S1，半数在 %S2 内，最慢的用了 %S3</translation>
    </message>
    <message>
        <source>%S1; %L2 past the tier&apos;s %S3</source>
        <translation>%S1；%L2 个超出该等级的时限 %S3</translation>
    </message>
    <message>
        <source>No case needed a person.</source>
        <translation>没有工单需要人工处理。</translation>
    </message>
    <message>
        <source>Cost</source>
        <translation>成本</translation>
    </message>
    <message>
        <source>This week %S1; the week before %S2.</source>
        <translation>本周 %S1；上周 %S2。</translation>
    </message>
    <message>
        <source>This week %S1; the week before no calls are known.</source>
        <translation>本周 %S1；上周没有已知的调用。</translation>
    </message>
    <message>
        <source>Failures and retries took %1.</source>
        <translation>失败和重试花费了 %1。</translation>
    </message>
    <message>
        <source>Dearest: %1, %S2.</source>
        <translation>花费最高：%1，%S2。</translation>
    </message>
    <message>
        <source>It is empty.</source>
        <translation>内容为空。</translation>
    </message>
    <message>
        <source>Head at entry %L1: %2</source>
        <translation>链头位于第 %L1 条：%2</translation>
    </message>
    <message>
        <source>Week of %L1 %S2 %L3</source>
        <translation>%L3 年 %S2 %L1 日起的一周</translation>
    </message>
    <message>
        <source>Causes that retries keep hiding</source>
        <translation>一直被重试掩盖的故障原因</translation>
    </message>
    <message>
        <source>Discarded by the policy, as in L4</source>
        <translation>被策略丢弃（如 L4）</translation>
    </message>
    <message>
        <source>Audit log</source>
        <translation>审计日志</translation>
    </message>
    <message>
        <source>No channel takes reports. Add a chat, e-mail or webhook channel.</source>
        <translation>没有渠道接收报告。请添加聊天、电子邮件或 Webhook 渠道。</translation>
    </message>
    <message>
        <source>The monthly test of the alerts is due</source>
        <translation>每月告警测试到期</translation>
    </message>
    <message>
        <source>Send a test to each channel, and see that it arrives.</source>
        <translation>请向每个渠道发送测试消息，并确认送达。</translation>
    </message>
    <message>
        <source>The quarterly drill is due</source>
        <translation>每季度演练到期</translation>
    </message>
    <message>
        <source>Run it under Alerts, or with `belay-cli drill run`.</source>
        <translation>请在“告警”中运行，或使用 `belay-cli drill run`。</translation>
    </message>
    <message>
        <source>Cannot write the export: %1.</source>
        <translation>无法写入导出文件：%1。</translation>
    </message>
    <message>
        <source>The export was cancelled.</source>
        <translation>导出已取消。</translation>
    </message>
    <message>
        <source>is masked, so it may be</source>
        <translation>已被掩码，因此可能</translation>
    </message>
    <message>
        <source>cannot be read as an amount, so it may be</source>
        <translation>无法识别为金额，因此可能</translation>
    </message>
    <message>
        <source>The amount %1 in the failed node&apos;s input is %2, which is over the limit of %3.</source>
        <translation>失败节点输入中的金额 %1 为 %2，超过限额 %3。</translation>
    </message>
    <message>
        <source>The amount %1 in the output of %2 is %3, which is over the limit of %4.</source>
        <translation>%2 输出中的金额 %1 为 %3，超过限额 %4。</translation>
    </message>
    <message>
        <source>is %1, which can be read as</source>
        <translation>为 %1，可能被读作</translation>
    </message>
    <message>
        <source>The amount %1 in the failed node&apos;s input %S2 over the limit of %3.</source>
        <translation>失败节点输入中的金额 %1 %S2超过限额 %3。</translation>
    </message>
    <message>
        <source>The amount %1 in the output of %2 is masked, so it may be over the limit of %3.</source>
        <translation>%2 输出中的金额 %1 已被掩码，因此可能超过限额 %3。</translation>
    </message>
    <message>
        <source>The amount %1 in the output of %2 %S3 over the limit of %4.</source>
        <translation>%2 输出中的金额 %1 %S3超过限额 %4。</translation>
    </message>
    <message>
        <source>Node %1. %S2</source>
        <translation>节点 %1。%S2</translation>
    </message>
    <message>
        <source>Give the name of a node, as n8n&apos;s editor shows it.</source>
        <translation>请给出节点名称，与 n8n 编辑器中显示的一致。</translation>
    </message>
    <message>
        <source>%L1 cases in a row have failed there.</source>
        <translation>已连续有 %L1 个工单在此失败。</translation>
    </message>
    <message>
        <source>A run of the workflow has succeeded.</source>
        <translation>该工作流有一次运行成功了。</translation>
    </message>
    <message>
        <source>%1 has paused all automatic action.</source>
        <translation>%1 已暂停所有自动操作。</translation>
    </message>
    <message>
        <source>The breaker of %1 is forced open, and holds it.</source>
        <translation>%1 的熔断器被强制打开，暂不重试。</translation>
    </message>
    <message>
        <source>The breaker of %1 is open, and holds it until a probe succeeds.</source>
        <translation>%1 的熔断器已打开，探测成功之前暂不重试。</translation>
    </message>
    <message>
        <source>It waits longer, as %1 has asked.</source>
        <translation>应 %1 的要求，它会等待更久。</translation>
    </message>
    <message>
        <source>It waits until the window or `belay-cli watch` runs.</source>
        <translation>它会等到窗口或 `belay-cli watch` 运行时再处理。</translation>
    </message>
    <message>
        <source>The fallback %1 is skipped.</source>
        <translation>已跳过降级方案 %1。</translation>
    </message>
    <message>
        <source>The stricter instruction is left out.</source>
        <translation>未附加更严格的指令。</translation>
    </message>
    <message>
        <source>The breaker of %1 is open, so %2 falls back to %3 at once.</source>
        <translation>%1 的熔断器已打开，因此 %2 立即降级为 %3。</translation>
    </message>
    <message>
        <source>It failed before the policy came into force for this instance, so it goes to a person.</source>
        <translation>它在策略对此实例生效之前就已失败，因此转人工处理。</translation>
    </message>
    <message>
        <source>%1 gives up after %S2, and could not act on it in that time, so it goes to a person.</source>
        <translation>%1 在 %S2 后放弃，而这段时间内未能处理它，因此转人工处理。</translation>
    </message>
    <message>
        <source>Nothing in it has failed.</source>
        <translation>其中没有任何失败。</translation>
    </message>
    <message>
        <source>A person has taken it in hand, so the policy leaves it to them.</source>
        <translation>已有人接手，因此策略不再处理。</translation>
    </message>
    <message>
        <source>Someone has retried it in n8n, so the policy leaves it to them.</source>
        <translation>有人已在 n8n 中重试过它，因此策略不再处理。</translation>
    </message>
    <message>
        <source>It failed in a sub-workflow that has no tier, so it goes to a person.</source>
        <translation>它在没有等级的子工作流中失败，因此转人工处理。</translation>
    </message>
    <message>
        <source>It is a sub-workflow&apos;s run, and a retry would not continue its caller, so it goes to a person.</source>
        <translation>这是子工作流的运行，重试不会继续其调用方，因此转人工处理。</translation>
    </message>
    <message>
        <source>n8n does not save this workflow&apos;s successes, so a retry made there would leave no trace, and a write is still ahead. It goes to a person.</source>
        <translation>n8n 不保存此工作流的成功运行，在那里进行的重试不会留下痕迹，而后面还有写入。因此转人工处理。</translation>
    </message>
    <message>
        <source>A retry can only fail again, since the nodes before %1 do not run again. It goes to a person.</source>
        <translation>重试只会再次失败，因为 %1 之前的节点不会再次运行。因此转人工处理。</translation>
    </message>
    <message>
        <source>It has missed its turn.</source>
        <translation>它错过了预定的时间。</translation>
    </message>
    <message>
        <source>All automatic action has been paused.</source>
        <translation>所有自动操作已暂停。</translation>
    </message>
    <message>
        <source>The breaker of %1 has opened.</source>
        <translation>%1 的熔断器已打开。</translation>
    </message>
    <message>
        <source>%1 has asked for a wait.</source>
        <translation>%1 要求等待。</translation>
    </message>
    <message>
        <source>The failure of its sub-workflow has yet to join it.</source>
        <translation>其子工作流的失败尚未并入。</translation>
    </message>
    <message>
        <source>The policy has changed.</source>
        <translation>策略已变更。</translation>
    </message>
    <message>
        <source>once the window or `belay-cli watch` takes it up</source>
        <translation>在窗口或 `belay-cli watch` 接手后</translation>
    </message>
    <message>
        <source>once the pause that %1 set is over</source>
        <translation>在 %1 设置的暂停结束后</translation>
    </message>
    <message>
        <source>The policy acts on it %S1: %S2</source>
        <translation>策略将%S1处理它：%S2</translation>
    </message>
    <message>
        <source>Belay does not know which node failed.</source>
        <translation>Belay 不知道是哪个节点失败了。</translation>
    </message>
    <message>
        <source>No node %1 runs in this replay.</source>
        <translation>本次重放不会运行节点 %1。</translation>
    </message>
    <message>
        <source>A model&apos;s name cannot be an expression.</source>
        <translation>模型名称不能是表达式。</translation>
    </message>
    <message>
        <source>Belay finds no model among the parameters of %1.</source>
        <translation>Belay 在 %1 的参数中找不到模型。</translation>
    </message>
    <message>
        <source>%1 asks that model already.</source>
        <translation>%1 已经在使用该模型。</translation>
    </message>
    <message>
        <source>Belay finds no prompt among the parameters of %1.</source>
        <translation>Belay 在 %1 的参数中找不到提示词。</translation>
    </message>
    <message>
        <source>It probes the open breaker.</source>
        <translation>它将用于探测已打开的熔断器。</translation>
    </message>
    <message>
        <source>Before that was due, the case was taken out of the policy&apos;s hands.</source>
        <translation>尚未到期，该工单就已不再由策略处理。</translation>
    </message>
    <message>
        <source>The policy has no breaker for it any more.</source>
        <translation>策略中已不再有它的熔断器。</translation>
    </message>
    <message>
        <source>A retry of %1 has succeeded.</source>
        <translation>%1 的重试已成功。</translation>
    </message>
    <message>
        <source>A retry of %1 has got past it, and waits.</source>
        <translation>%1 的重试已通过该节点，正在等待。</translation>
    </message>
    <message>
        <source>A retry of %1 has got past it.</source>
        <translation>%1 的重试已通过该节点。</translation>
    </message>
    <message>
        <source>A retry of %1 has failed in another way.</source>
        <translation>%1 的重试以另一种方式失败了。</translation>
    </message>
    <message>
        <source>The fallback does not fit this run, and is skipped.</source>
        <translation>降级方案不适用于这次运行，已跳过。</translation>
    </message>
    <message>
        <source>The stricter instruction does not fit this run, and is skipped.</source>
        <translation>更严格的指令不适用于这次运行，已跳过。</translation>
    </message>
    <message>
        <source>The retry was held back, so it goes to a person.</source>
        <translation>重试被拦下，因此转人工处理。</translation>
    </message>
    <message>
        <source>The retry could not be sent in %L1 tries, so it goes to a person.</source>
        <translation>尝试 %L1 次仍无法发出重试，因此转人工处理。</translation>
    </message>
    <message>
        <source>The pace is at most %L1 replays a minute.</source>
        <translation>速度最多为每分钟 %L1 次重放。</translation>
    </message>
    <message>
        <source>%S1, with the original workflow</source>
        <translation>%S1，使用当时的工作流</translation>
    </message>
    <message>
        <source>%S1, from the start</source>
        <translation>%S1，从头开始</translation>
    </message>
    <message>
        <source>%S1 was cancelled before this was sent.</source>
        <translation>%S1 在它发出之前已被取消。</translation>
    </message>
    <message>
        <source>as fast as n8n answers</source>
        <translation>n8n 能多快就多快</translation>
    </message>
    <message>
        <source>one a second</source>
        <translation>每秒一个</translation>
    </message>
    <message>
        <source>%L1 a second</source>
        <translation>每秒 %L1 个</translation>
    </message>
    <message>
        <source>one every %L1 seconds</source>
        <translation>每 %L1 秒一个</translation>
    </message>
    <message>
        <source>one a minute</source>
        <translation>每分钟一个</translation>
    </message>
    <message>
        <source>%L1 a minute</source>
        <translation>每分钟 %L1 个</translation>
    </message>
    <message>
        <source>None of these cases is safe to replay.</source>
        <translation>这些工单都不能安全重放。</translation>
    </message>
    <message>
        <source>These cases are in a bulk replay already.</source>
        <translation>这些工单已在批量重放中。</translation>
    </message>
    <message>
        <source>It is %S1 already.</source>
        <translation>它已经是“%S1”状态。</translation>
    </message>
    <message>
        <source>No case of it is left to replay.</source>
        <translation>其中已没有待重放的工单。</translation>
    </message>
    <message>
        <source>Its edit was erased when it ended. Select the cases again, and type the edit anew.</source>
        <translation>它的修改已在结束时清除。请重新选择工单并再次输入修改。</translation>
    </message>
    <message>
        <source>It has joined the case of the workflow that called it.</source>
        <translation>它已并入调用它的工作流的工单。</translation>
    </message>
    <message>
        <source>Belay did not run for over an hour. Resume it if it is still wanted.</source>
        <translation>Belay 有一个多小时没有运行。如果仍有需要，请继续。</translation>
    </message>
    <message>
        <source>It is no longer this case&apos;s turn.</source>
        <translation>已不再轮到此工单。</translation>
    </message>
    <message>
        <source>The workflow has been changed since its trial.</source>
        <translation>试放之后工作流已被修改。</translation>
    </message>
    <message>
        <source>The outcome of the trial is unknown.</source>
        <translation>试放的结果未知。</translation>
    </message>
    <message>
        <source>The trial was not sent.</source>
        <translation>试放未发出。</translation>
    </message>
    <message>
        <source>The trial failed.</source>
        <translation>试放失败。</translation>
    </message>
    <message>
        <source>Bulk replay %L1</source>
        <translation>批量重放 %L1</translation>
    </message>
    <message>
        <source>Nobody has resumed it for a day.</source>
        <translation>一天内无人继续它。</translation>
    </message>
    <message>
        <source>%L1 of the last %L2 replays did not succeed.</source>
        <translation>最近 %L2 次重放中有 %L1 次未成功。</translation>
    </message>
    <message>
        <source>n8n did not take %L1 replays in a row.</source>
        <translation>n8n 连续 %L1 次没有接受重放。</translation>
    </message>
    <message>
        <source>%L1 causes stopped.</source>
        <translation>%L1 个故障原因已停止。</translation>
    </message>
    <message>
        <source>%1 stopped.</source>
        <translation>%1 已停止。</translation>
    </message>
    <message>
        <source>%1 waits for its trial to end.</source>
        <translation>%1 正在等待试放结束。</translation>
    </message>
    <message>
        <source>%L1 succeeded</source>
        <translation>%L1 个成功</translation>
    </message>
    <message>
        <source>%L1 failed</source>
        <translation>%L1 个失败</translation>
    </message>
    <message>
        <source>%L1 with an unknown outcome</source>
        <translation>%L1 个结果未知</translation>
    </message>
    <message>
        <source>%L1 put up for approval</source>
        <translation>%L1 个已提交审批</translation>
    </message>
    <message>
        <source>%L1 not sent</source>
        <translation>%L1 个未发出</translation>
    </message>
    <message>
        <source>%L1 left out</source>
        <translation>%L1 个已略过</translation>
    </message>
    <message>
        <source>%L1 under way</source>
        <translation>%L1 个进行中</translation>
    </message>
    <message>
        <source>%L1 to go</source>
        <translation>%L1 个待处理</translation>
    </message>
    <message>
        <source>%L1 not begun</source>
        <translation>%L1 个未开始</translation>
    </message>
    <message>
        <source>%L1 safe</source>
        <translation>%L1 个安全</translation>
    </message>
    <message>
        <source>%L1 risky</source>
        <translation>%L1 个有风险</translation>
    </message>
    <message>
        <source>%L1 blocked</source>
        <translation>%L1 个不可重放</translation>
    </message>
    <message>
        <source>%L1 needing approval</source>
        <translation>%L1 个需审批</translation>
    </message>
    <message>
        <source>%S1 (%L2 such cases)</source>
        <translation>%S1（此类工单 %L2 个）</translation>
    </message>
    <message>
        <source>That time has passed. Give one in the future.</source>
        <translation>该时间已过。请给出未来的时间。</translation>
    </message>
    <message>
        <source>A case can be snoozed for a year at most. Discard it instead.</source>
        <translation>工单最多暂缓一年。请改为丢弃。</translation>
    </message>
    <message>
        <source>The name is longer than %L1 characters.</source>
        <translation>姓名超过 %L1 个字符。</translation>
    </message>
    <message>
        <source>That name would be masked. Give the person&apos;s account name, or a team&apos;s.</source>
        <translation>该姓名会被掩码。请填写此人的账户名或团队名称。</translation>
    </message>
    <message>
        <source>%1/%L2 is %S3.</source>
        <translation>%1/%L2 的状态是“%S3”。</translation>
    </message>
    <message>
        <source>The preview was interrupted.</source>
        <translation>预览已中断。</translation>
    </message>
    <message>
        <source>It waits for its turn in a bulk replay.</source>
        <translation>它正在批量重放中排队。</translation>
    </message>
    <message>
        <source>This would ask n8n for more than %L1 plans. Select fewer causes.</source>
        <translation>这需要向 n8n 查询超过 %L1 个计划。请少选一些故障原因。</translation>
    </message>
    <message>
        <source>Each is checked against n8n just before its turn, and left out unless it is safe then.</source>
        <translation>每个工单在轮到之前都会向 n8n 核对，届时不安全就略过。</translation>
    </message>
    <message>
        <source>These verdicts are as of the last sync.</source>
        <translation>这些结论以上次同步为准。</translation>
    </message>
    <message>
        <source>n8n was asked for the plan of each case.</source>
        <translation>已向 n8n 查询每个工单的计划。</translation>
    </message>
    <message>
        <source>n8n was asked for the plans of %L1 of %L2 cases. The others have not been checked: they are counted like a case of their cause with the same stored verdict.</source>
        <translation>已向 n8n 查询 %L2 个工单中 %L1 个的计划。其余未经核对：它们按同一故障原因下已存结论相同的工单计数。</translation>
    </message>
    <message>
        <source>Other reasons.</source>
        <translation>其他原因。</translation>
    </message>
    <message>
        <source>Approved by %1.</source>
        <translation>已由 %1 批准。</translation>
    </message>
    <message>
        <source>Rejected by %1.</source>
        <translation>已由 %1 驳回。</translation>
    </message>
    <message>
        <source>%1 confirmed that it was not sent.</source>
        <translation>%1 确认它未发出。</translation>
    </message>
    <message>
        <source>The case was closed while its outcome was unknown.</source>
        <translation>工单在结果未知时被关闭。</translation>
    </message>
    <message>
        <source>The case was closed before it was sent.</source>
        <translation>工单在发出之前已关闭。</translation>
    </message>
    <message>
        <source>%1 waits for approval of something else, with the digest %2.</source>
        <translation>%1 等待审批的是另一项内容，摘要值为 %2。</translation>
    </message>
    <message>
        <source>%1 has asked for approval anew since you decided. Look at it first.</source>
        <translation>在你作出决定之后，%1 重新申请了审批。请先查看。</translation>
    </message>
    <message>
        <source>The time to approve %1 has run out.</source>
        <translation>%1 的审批时限已过。</translation>
    </message>
    <message>
        <source>You asked for this replay, so another approver must approve it.</source>
        <translation>这次重放由你申请，因此必须由另一位审批人批准。</translation>
    </message>
    <message>
        <source>Nothing of it waits for approval.</source>
        <translation>它没有等待审批的内容。</translation>
    </message>
    <message>
        <source>Its last replay has not ended.</source>
        <translation>它的上一次重放尚未结束。</translation>
    </message>
    <message>
        <source>The note is empty.</source>
        <translation>备注为空。</translation>
    </message>
    <message>
        <source>A channel&apos;s name starts with a letter or digit and has at most 40 letters, digits, spaces, dots, hyphens and underscores.</source>
        <translation>渠道名称须以字母或数字开头，最多 40 个字母、数字、空格、点、连字符和下划线。</translation>
    </message>
    <message>
        <source>Choose at least one tier. To pause the channel, switch it off.</source>
        <translation>请至少选择一个等级。要暂停该渠道，请将其关闭。</translation>
    </message>
    <message>
        <source>%S1 (%2) is missing.</source>
        <translation>缺少%S1（%2）。</translation>
    </message>
    <message>
        <source>The saved secret is for the saved address only. Give it again for the new one.</source>
        <translation>已保存的机密仅用于已保存的地址。请为新地址重新填写。</translation>
    </message>
    <message>
        <source>Give both a user and a password, or neither.</source>
        <translation>用户名和密码要么都填，要么都不填。</translation>
    </message>
    <message>
        <source>There can be at most %L1 channels.</source>
        <translation>最多只能有 %L1 个渠道。</translation>
    </message>
    <message>
        <source>There is already a channel named %1.</source>
        <translation>已有名为 %1 的渠道。</translation>
    </message>
    <message>
        <source>Belay&apos;s test of the channel %1</source>
        <translation>Belay 对渠道 %1 的测试</translation>
    </message>
    <message>
        <source>Nothing. Alerts will arrive here.</source>
        <translation>无需处理。告警将发送到这里。</translation>
    </message>
    <message>
        <source>left for a window</source>
        <translation>留待窗口显示</translation>
    </message>
    <message>
        <source>The send was stopped.</source>
        <translation>发送已停止。</translation>
    </message>
    <message>
        <source>The channel&apos;s secret could not be read in time. Is the keychain locked?</source>
        <translation>未能及时读取渠道的机密。密钥环是否已锁定？</translation>
    </message>
    <message>
        <source>about $%1</source>
        <translation>约 $%1</translation>
    </message>
    <message>
        <source>about &lt;$%1</source>
        <translation>约 &lt;$%1</translation>
    </message>
    <message>
        <source>no price</source>
        <translation>无价格</translation>
    </message>
    <message>
        <source>the failed run&apos;s own calls</source>
        <translation>失败运行自身的调用</translation>
    </message>
    <message>
        <source>recent successful runs</source>
        <translation>最近成功的运行</translation>
    </message>
    <message>
        <source>the failed run&apos;s own calls and recent successful runs</source>
        <translation>失败运行自身的调用和最近成功的运行</translation>
    </message>
    <message>
        <source>Likely cost of replaying: %S1.</source>
        <translation>预计重放成本：%S1。</translation>
    </message>
    <message>
        <source>Likely cost of replaying: %S1, by %S2.</source>
        <translation>预计重放成本：%S1，依据是%S2。</translation>
    </message>
    <message>
        <source>A model has no price.</source>
        <translation>有模型没有价格。</translation>
    </message>
    <message>
        <source>No run shows yet what one of the model calls takes.</source>
        <translation>其中一次模型调用的用量还没有运行可供参考。</translation>
    </message>
    <message>
        <source>A limit is above zero. To have none, remove it.</source>
        <translation>限额必须大于零。不需要限额请将其移除。</translation>
    </message>
    <message>
        <source>Give a number of calls from 1 to %L1, or &quot;off&quot;.</source>
        <translation>请给出 1 到 %L1 之间的调用次数，或“off”。</translation>
    </message>
    <message>
        <source>No such limit is set.</source>
        <translation>没有设置这个限额。</translation>
    </message>
    <message>
        <source>This is a limit set in Belay, and nothing was stopped. See on the Costs screen what spent it.</source>
        <translation>这是在 Belay 中设置的限额，没有任何运行被停止。请在“成本”页查看花在了哪里。</translation>
    </message>
    <message>
        <source>Nothing failed. A replay would only cost more.</source>
        <translation>没有任何失败。重放只会增加成本。</translation>
    </message>
    <message>
        <source>The run</source>
        <translation>这次运行</translation>
    </message>
    <message>
        <source>The day %1</source>
        <translation>%1 当天</translation>
    </message>
    <message>
        <source>The month %1</source>
        <translation>%1 当月</translation>
    </message>
    <message>
        <source>%L1 call</source>
        <translation>%L1 次调用</translation>
    </message>
    <message>
        <source>%L1 calls</source>
        <translation>%L1 次调用</translation>
    </message>
    <message>
        <source>all instances</source>
        <translation>全部实例</translation>
    </message>
    <message>
        <source>The table would pass its limit of %L1 rows.</source>
        <translation>价格表将超过 %L1 行的上限。</translation>
    </message>
    <message>
        <source>The address must have a host, and no user or password.</source>
        <translation>地址必须含有主机，且不含用户名或密码。</translation>
    </message>
    <message>
        <source>It is larger than the limit of %L1 MiB.</source>
        <translation>它超过 %L1 MiB 的上限。</translation>
    </message>
    <message>
        <source>It could not be fetched.</source>
        <translation>无法获取。</translation>
    </message>
    <message>
        <source>It has moved to %1</source>
        <translation>它已移至 %1</translation>
    </message>
    <message>
        <source>The server answered with status %L1.</source>
        <translation>服务器返回状态 %L1。</translation>
    </message>
    <message>
        <source>It is a web page. Give the address of the raw file.</source>
        <translation>这是一个网页。请给出原始文件的地址。</translation>
    </message>
    <message>
        <source>No own or imported price fits. To replace a shipped one, set your own.</source>
        <translation>没有匹配的自有或导入的价格。要替换内置价格，请设置自己的价格。</translation>
    </message>
    <message>
        <source>Imported the prices of %L1 model.</source>
        <translation>已导入 %L1 个模型的价格。</translation>
    </message>
    <message>
        <source>Imported the prices of %L1 models.</source>
        <translation>已导入 %L1 个模型的价格。</translation>
    </message>
    <message>
        <source>Already in the table: %L1.</source>
        <translation>表中已有：%L1。</translation>
    </message>
    <message>
        <source>Columns that Belay does not know were left out: %1.</source>
        <translation>已略过 Belay 不认识的列：%1。</translation>
    </message>
    <message>
        <source>Nothing was imported from %1. %S2</source>
        <translation>没有从 %1 导入任何内容。%S2</translation>
    </message>
    <message>
        <source>Cannot write %1: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>A drill runs in L1, L2 or L3.</source>
        <translation>演练只能在 L1、L2 或 L3 中运行。</translation>
    </message>
    <message>
        <source>A drill tests what watches %1, and nothing does. Start the window or `belay-cli watch` first.</source>
        <translation>演练用于检验对 %1 的监控，而现在没有程序在监控它。请先启动窗口或 `belay-cli watch`。</translation>
    </message>
    <message>
        <source>A drill is under way on %1.</source>
        <translation>%1 上正在进行演练。</translation>
    </message>
    <message>
        <source>Installing its workflows…</source>
        <translation>正在安装其工作流…</translation>
    </message>
    <message>
        <source>All five passed.</source>
        <translation>五项全部通过。</translation>
    </message>
    <message>
        <source>It could not be finished.</source>
        <translation>未能完成。</translation>
    </message>
    <message>
        <source>Failed: %S1.</source>
        <translation>未通过：%S1。</translation>
    </message>
    <message>
        <source>The program that ran it has stopped.</source>
        <translation>运行它的程序已停止。</translation>
    </message>
    <message>
        <source>A drill needs the API key scope %1.</source>
        <translation>演练需要 API 密钥的权限范围 %1。</translation>
    </message>
    <message>
        <source>Its workflows could not be made.</source>
        <translation>无法创建其工作流。</translation>
    </message>
    <message>
        <source>Its workflows could not be published.</source>
        <translation>无法发布其工作流。</translation>
    </message>
    <message>
        <source>Its workflows could not be started.</source>
        <translation>无法启动其工作流。</translation>
    </message>
    <message>
        <source>Drill %L1.</source>
        <translation>演练 %L1。</translation>
    </message>
    <message>
        <source>The drill is over.</source>
        <translation>演练已结束。</translation>
    </message>
    <message>
        <source>Its workflows are still in n8n, and Belay tries again each minute.</source>
        <translation>其工作流仍在 n8n 中，Belay 每分钟会再试一次。</translation>
    </message>
    <message>
        <source>One case of %S1</source>
        <translation>一个“%S1”工单</translation>
    </message>
    <message>
        <source>One case of %S1, risky to replay, with its write listed</source>
        <translation>一个“%S1”工单，重放有风险，并列出其写入</translation>
    </message>
    <message>
        <source>One case of %S1, risky to replay since the duplicate succeeded</source>
        <translation>一个“%S1”工单，重复请求已成功，因此重放有风险</translation>
    </message>
    <message>
        <source>No case</source>
        <translation>没有工单</translation>
    </message>
    <message>
        <source>One case of %S1, %S2 to replay: %3</source>
        <translation>一个“%S1”工单，重放结论为“%S2”：%3</translation>
    </message>
    <message>
        <source>Several cases of %S1, %S2 to replay: %3</source>
        <translation>多个“%S1”工单，重放结论为“%S2”：%3</translation>
    </message>
    <message>
        <source>%S1; written once</source>
        <translation>%S1；写入 1 次</translation>
    </message>
    <message>
        <source>%S1; written %L2 times</source>
        <translation>%S1；写入 %L2 次</translation>
    </message>
    <message>
        <source>Retried with success</source>
        <translation>重试成功</translation>
    </message>
    <message>
        <source>No retry</source>
        <translation>不重试</translation>
    </message>
    <message>
        <source>Its case is %S1</source>
        <translation>其工单状态为“%S1”</translation>
    </message>
    <message>
        <source>Retried, and failed again</source>
        <translation>已重试，但再次失败</translation>
    </message>
    <message>
        <source>Sent, as a drill</source>
        <translation>已作为演练发出</translation>
    </message>
    <message>
        <source>No alert</source>
        <translation>不告警</translation>
    </message>
    <message>
        <source>No alert. A channel must take the tier, and no silence cover it</source>
        <translation>没有告警。必须有渠道接收该等级，且未被静默</translation>
    </message>
    <message>
        <source>n8n has not answered for two minutes, and lists no run for it.</source>
        <translation>n8n 两分钟没有响应，也没有列出它的运行。</translation>
    </message>
    <message>
        <source>The program that sent it stopped before it had n8n&apos;s answer.</source>
        <translation>发送它的程序在收到 n8n 的答复之前停止了。</translation>
    </message>
    <message>
        <source>Nobody approved it in time.</source>
        <translation>无人及时批准。</translation>
    </message>
    <message>
        <source>All workflows</source>
        <translation>全部工作流</translation>
    </message>
    <message>
        <source>There is no failed run to replay.</source>
        <translation>没有可重放的失败运行。</translation>
    </message>
    <message>
        <source>A write that a timeout cuts off may have gone through, and a run that the workflow&apos;s limit ends can only be replayed from the start. Both go to a person.</source>
        <translation>被超时中断的写入可能已经生效，被工作流时限终止的运行只能从头重放。这两种情况都转人工处理。</translation>
    </message>
    <message>
        <source>Values that someone has changed since the fix stay as they are.</source>
        <translation>修复之后被他人改过的值保持不变。</translation>
    </message>
    <message>
        <source>New runs go on without approval. Runs that wait at the gate keep waiting, and the tier stays.</source>
        <translation>新的运行无需审批即可继续。已在关卡等待的运行继续等待，等级保持不变。</translation>
    </message>
    <message>
        <source>Each run waits up to %S1 for approval, and the workflow is put in L1.</source>
        <translation>每次运行最多等待审批 %S1，且工作流会被设为 L1。</translation>
    </message>
    <message>
        <source>The node is in a loop: each turn needs its own approval, and a rejection ends the loop unless you lead the gate&apos;s false output back into it.</source>
        <translation>该节点位于循环中：每一轮都需要单独审批；除非把关卡的 false 输出接回循环，否则驳回会结束循环。</translation>
    </message>
    <message>
        <source>The caller of %1 does not get what the workflow answers behind the gate.</source>
        <translation>%1 的调用方收不到工作流在关卡之后给出的响应。</translation>
    </message>
    <message>
        <source>A workflow that calls this one waits too, and goes on after a rejection as well.</source>
        <translation>调用它的工作流也会等待，并且在驳回之后同样会继续。</translation>
    </message>
    <message>
        <source>It has an approval gate.</source>
        <translation>它有审批关卡。</translation>
    </message>
    <message>
        <source>The program that sent it stopped before it had n8n&apos;s reply.</source>
        <translation>发送它的程序在收到 n8n 的回复之前停止了。</translation>
    </message>
    <message>
        <source>The approval was not sent.</source>
        <translation>批准未发出。</translation>
    </message>
    <message>
        <source>The rejection stands, but the run may wait until its time is up.</source>
        <translation>驳回仍然有效，但运行可能会一直等到超时。</translation>
    </message>
    <message>
        <source>The approval got no clear reply, and is not sent again.</source>
        <translation>批准没有得到明确回复，不会再次发送。</translation>
    </message>
    <message>
        <source>The run no longer waits as it was shown.</source>
        <translation>该运行已不再处于所显示的等待状态。</translation>
    </message>
    <message>
        <source>Belay was held up just before sending.</source>
        <translation>Belay 在即将发送时被耽搁了。</translation>
    </message>
    <message>
        <source>No engine took it up within 10 minutes.</source>
        <translation>10 分钟内没有引擎接手。</translation>
    </message>
    <message>
        <source>The approval of %1, to execution %L2.</source>
        <translation>%1 的批准，发往执行 %L2。</translation>
    </message>
    <message>
        <source>The rejection of %1, to execution %L2.</source>
        <translation>%1 的驳回，发往执行 %L2。</translation>
    </message>
    <message>
        <source>n8n took the answer.</source>
        <translation>n8n 已接受答复。</translation>
    </message>
    <message>
        <source>Cancelled.</source>
        <translation>已取消。</translation>
    </message>
    <message>
        <source>A gate waits from 1 to %L1 minutes, which is a year.</source>
        <translation>关卡的等待时间为 1 到 %L1 分钟（即一年）。</translation>
    </message>
    <message>
        <source>n8n no longer has the run.</source>
        <translation>n8n 已没有这次运行。</translation>
    </message>
    <message>
        <source>The run was stopped in n8n.</source>
        <translation>该运行已在 n8n 中被停止。</translation>
    </message>
    <message>
        <source>The run left the gate without a valid approval, and took the other branch.</source>
        <translation>该运行未获有效批准就离开了关卡，走了另一分支。</translation>
    </message>
    <message>
        <source>The run shows a signed approval that this case did not wait for.</source>
        <translation>该运行显示有一个已签名的批准，但它不是此工单所等待的。</translation>
    </message>
    <message>
        <source>The run shows that the approval arrived.</source>
        <translation>该运行显示批准已送达。</translation>
    </message>
    <message>
        <source>Approved, and the run went on: %1</source>
        <translation>已批准，运行已继续：%1</translation>
    </message>
    <message>
        <source>Rejected, and the action did not run.</source>
        <translation>已驳回，操作未执行。</translation>
    </message>
    <message>
        <source>The run has ended, and n8n does not show whether the approval arrived. Check the other side.</source>
        <translation>运行已结束，而 n8n 未显示批准是否送达。请向对方系统核实。</translation>
    </message>
    <message>
        <source>A newer attempt waits at a gate.</source>
        <translation>有更新的尝试正在关卡等待。</translation>
    </message>
    <message>
        <source>%1 confirmed that the approval was not sent.</source>
        <translation>%1 确认批准未发出。</translation>
    </message>
    <message>
        <source>The case was closed before the approval was sent.</source>
        <translation>工单在批准发出之前已关闭。</translation>
    </message>
    <message>
        <source>Say where it is with `belay-cli gate secret`.</source>
        <translation>请用 `belay-cli gate secret` 指明它的位置。</translation>
    </message>
    <message>
        <source>This database knows no secret for the instance&apos;s gates.</source>
        <translation>此数据库没有该实例关卡的密钥。</translation>
    </message>
    <message>
        <source>The program that holds the instance&apos;s lease cannot read what signs its gates.</source>
        <translation>持有该实例租约的程序无法读取其关卡的签名密钥。</translation>
    </message>
    <message>
        <source>Made, to sign the answers to gates.</source>
        <translation>已生成，用于为关卡的答复签名。</translation>
    </message>
    <message>
        <source>Handed to n8n.</source>
        <translation>已交给 n8n。</translation>
    </message>
    <message>
        <source>Give the credential&apos;s id, as it stands in the editor&apos;s address.</source>
        <translation>请给出凭证 ID，与编辑器地址中的一致。</translation>
    </message>
    <message>
        <source>The secret needs at least %L1 characters.</source>
        <translation>密钥至少需要 %L1 个字符。</translation>
    </message>
    <message>
        <source>The workflow is archived.</source>
        <translation>该工作流已归档。</translation>
    </message>
    <message>
        <source>The workflow has changes that are not published, and this would publish them too. Publish or undo them in n8n first.</source>
        <translation>工作流有未发布的改动，此操作会把它们一并发布。请先在 n8n 中发布或撤销这些改动。</translation>
    </message>
    <message>
        <source>Belay stopped before it had n8n&apos;s reply.</source>
        <translation>Belay 在收到 n8n 的回复之前停止了。</translation>
    </message>
    <message>
        <source>Saved. The workflow is not published, and stays so.</source>
        <translation>已保存。工作流未发布，并保持不发布。</translation>
    </message>
    <message>
        <source>Saved and published.</source>
        <translation>已保存并发布。</translation>
    </message>
    <message>
        <source>The workflow has been changed since the diff was shown.</source>
        <translation>显示差异之后工作流已被修改。</translation>
    </message>
    <message>
        <source>The workflow has just been saved again, or cannot be read. Try again.</source>
        <translation>工作流刚被再次保存，或无法读取。请重试。</translation>
    </message>
    <message>
        <source>Belay cannot tell whether the workflow was changed: look at it in n8n.</source>
        <translation>Belay 无法判断工作流是否已被修改：请在 n8n 中查看。</translation>
    </message>
    <message>
        <source>The workflow does not have the change.</source>
        <translation>工作流中没有这项改动。</translation>
    </message>
    <message>
        <source>The change is saved, but n8n has unpublished the workflow: look at it in n8n.</source>
        <translation>改动已保存，但 n8n 取消了工作流的发布：请在 n8n 中查看。</translation>
    </message>
    <message>
        <source>n8n did not publish the change, which takes the scope workflow:activate, so Belay has put the draft back.</source>
        <translation>n8n 没有发布这项改动（需要权限范围 workflow:activate），因此 Belay 已还原草稿。</translation>
    </message>
    <message>
        <source>n8n did not publish the change, and it is still in the draft: look at it in n8n.</source>
        <translation>n8n 没有发布这项改动，它仍在草稿中：请在 n8n 中查看。</translation>
    </message>
    <message>
        <source>The change is published at once.</source>
        <translation>改动会立即发布。</translation>
    </message>
    <message>
        <source>The workflow is not published, and stays so.</source>
        <translation>工作流未发布，并保持不发布。</translation>
    </message>
    <message>
        <source>The change is still queued. The audit log will say how it ended.</source>
        <translation>改动仍在排队。结果将记入审计日志。</translation>
    </message>
    <message>
        <source>Check its source, its filter and its credential, and that the runs still reach it.</source>
        <translation>请检查它的数据来源、过滤条件和凭证，并确认运行仍会到达它。</translation>
    </message>
    <message>
        <source>It has given none since the guard was set.</source>
        <translation>设置守卫以来它从未输出过数据项。</translation>
    </message>
    <message>
        <source>It last gave items at %1.</source>
        <translation>它上次输出数据项是在 %1。</translation>
    </message>
    <message>
        <source>No items in execution %L1, at %2.</source>
        <translation>执行 %L1（%2）没有数据项。</translation>
    </message>
    <message>
        <source>It gave items again, in execution %L1.</source>
        <translation>它在执行 %L1 中恢复输出数据项。</translation>
    </message>
    <message>
        <source>Its guard was changed or removed.</source>
        <translation>它的守卫已被修改或移除。</translation>
    </message>
    <message>
        <source>The workflow has no node of that name. It has: %1.</source>
        <translation>工作流中没有这个名称的节点。现有节点：%1。</translation>
    </message>
    <message>
        <source>The guard names or holds a secret or personal data, which Belay does not store.</source>
        <translation>该守卫的名称或内容含有机密或个人数据，Belay 不会存储。</translation>
    </message>
    <message>
        <source>n8n does not save this workflow&apos;s successful runs, so a guard would see none. Turn that on in its settings first.</source>
        <translation>n8n 不保存此工作流的成功运行，守卫将看不到任何运行。请先在其设置中开启保存。</translation>
    </message>
    <message>
        <source>The workflow has no such guard.</source>
        <translation>工作流没有这个守卫。</translation>
    </message>
    <message>
        <source>The text is longer than %L1 characters.</source>
        <translation>文本超过 %L1 个字符。</translation>
    </message>
    <message>
        <source>Give a reason: it goes into the log.</source>
        <translation>请给出理由：它会记入日志。</translation>
    </message>
    <message>
        <source>This takes the role %S1, and %2 has the role %S3.</source>
        <translation>这需要“%S1”角色，而 %2 的角色是“%S3”。</translation>
    </message>
    <message>
        <source>A run of %1 is at an approval gate, and a replay would not answer it.</source>
        <translation>%1 的运行正在审批关卡等待，重放不能代替审批。</translation>
    </message>
    <message>
        <source>The approval of %1 got no clear reply. Wait until Belay sees its run go on, or confirm that it was not sent.</source>
        <translation>%1 的批准没有得到明确回复。请等 Belay 看到其运行继续，或确认它未发出。</translation>
    </message>
    <message>
        <source>The last replay of %1 got no clear answer. Wait until Belay finds its run, or confirm that it was not sent.</source>
        <translation>%1 的上一次重放没有得到明确答复。请等 Belay 找到其运行，或确认它未发出。</translation>
    </message>
    <message>
        <source>%1 is already %S2.</source>
        <translation>%1 已经是“%S2”状态。</translation>
    </message>
    <message>
        <source>%1 has changed since you looked at it. Look again.</source>
        <translation>在你查看之后 %1 已有变化。请重新查看。</translation>
    </message>
    <message>
        <source>%1 is working on %2. Take it over first.</source>
        <translation>%1 正在处理 %2。请先接管。</translation>
    </message>
    <message>
        <source>The replay is blocked.</source>
        <translation>无法重放。</translation>
    </message>
    <message>
        <source>The replay is risky.</source>
        <translation>重放有风险。</translation>
    </message>
    <message>
        <source>To go on, accept the risk and give a reason.</source>
        <translation>要继续，请接受风险并给出理由。</translation>
    </message>
    <message>
        <source>There is a risk that was not shown when the replay was asked for.</source>
        <translation>有一项风险在申请重放时没有显示。</translation>
    </message>
    <message>
        <source>n8n is ready again.</source>
        <translation>n8n 已恢复就绪。</translation>
    </message>
    <message>
        <source>n8n answers, but says that it is not ready.</source>
        <translation>n8n 有响应，但报告自己尚未就绪。</translation>
    </message>
    <message>
        <source>Check n8n&apos;s log, and its connection to its database.</source>
        <translation>请检查 n8n 的日志及其数据库连接。</translation>
    </message>
    <message>
        <source>%S1 is no longer watched.</source>
        <translation>已不再监控%S1。</translation>
    </message>
    <message>
        <source>%S1 has no recent runs to go by.</source>
        <translation>%S1没有近期的运行可供参考。</translation>
    </message>
    <message>
        <source>%S1; the threshold is %S2.</source>
        <translation>%S1；阈值为 %S2。</translation>
    </message>
    <message>
        <source>The Overview shows the workflows and causes behind it.</source>
        <translation>“总览”页显示了相关的工作流和故障原因。</translation>
    </message>
    <message>
        <source>There is no such rule. `belay-cli health rules` lists them.</source>
        <translation>没有这条规则。`belay-cli health rules` 可列出全部。</translation>
    </message>
    <message>
        <source>Failure rate %1 over %S2</source>
        <translation>失败率 %1（%S2）</translation>
    </message>
    <message>
        <source>P95 duration %S1 over %S2</source>
        <translation>P95 耗时 %S1（%S2）</translation>
    </message>
    <message>
        <source>each workflow</source>
        <translation>每个工作流</translation>
    </message>
    <message>
        <source>each instance</source>
        <translation>每个实例</translation>
    </message>
    <message>
        <source>each workflow of %1</source>
        <translation>%1 的每个工作流</translation>
    </message>
    <message>
        <source>n8n is not seen to save successful runs</source>
        <translation>未见 n8n 保存成功的运行</translation>
    </message>
    <message>
        <source>no runs</source>
        <translation>没有运行</translation>
    </message>
    <message>
        <source>of %L1 run</source>
        <translation>共 %L1 次运行</translation>
    </message>
    <message>
        <source>of %L1 runs</source>
        <translation>共 %L1 次运行</translation>
    </message>
    <message>
        <source>%S1, by n8n&apos;s /metrics</source>
        <translation>%S1，据 n8n 的 /metrics</translation>
    </message>
    <message>
        <source>%S1, without %S2 whose rate is unknown</source>
        <translation>%S1，不含成功率未知的 %S2</translation>
    </message>
    <message>
        <source>There is already an instance named %1. Change it, or choose another name.</source>
        <translation>已有名为 %1 的实例。请修改它，或换一个名称。</translation>
    </message>
    <message>
        <source>That n8n is already connected as %1. Under two names, each of its failures could be replayed twice.</source>
        <translation>该 n8n 已以 %1 的名称连接。若使用两个名称，它的每个失败都可能被重放两次。</translation>
    </message>
    <message>
        <source>The name %1 still holds the cases of %2, which was removed. Choose another name for another address.</source>
        <translation>名称 %1 下仍保留着已移除的 %2 的工单。其他地址请使用其他名称。</translation>
    </message>
    <message>
        <source>Its cases stay, which is right only if this is the same n8n at a new address.</source>
        <translation>它的工单会保留，只有当这是换了地址的同一个 n8n 时才正确。</translation>
    </message>
    <message>
        <source>The instance %1 has the same API key. If both are one n8n, remove one, or each failure could be replayed twice.</source>
        <translation>实例 %1 使用相同的 API 密钥。如果两者是同一个 n8n，请移除其一，否则每个失败都可能被重放两次。</translation>
    </message>
    <message>
        <source>Someone else changed the instance meanwhile. Try again.</source>
        <translation>其他人在此期间修改了该实例。请重试。</translation>
    </message>
    <message>
        <source>Cannot read the API key.</source>
        <translation>无法读取 API 密钥。</translation>
    </message>
    <message>
        <source>Cannot read the extra headers.</source>
        <translation>无法读取附加请求头。</translation>
    </message>
    <message>
        <source>An instance&apos;s name, such as prod, starts with a letter or digit and has at most 40 letters, digits, spaces, dots, hyphens and underscores.</source>
        <translation>实例名称（如 prod）须以字母或数字开头，最多 40 个字母、数字、空格、点、连字符和下划线。</translation>
    </message>
    <message>
        <source>The address has changed: give %S1 again. What was saved for %2 is sent nowhere else.</source>
        <translation>地址已更改：请重新填写 %S1。为 %2 保存的内容不会发往别处。</translation>
    </message>
    <message>
        <source>the API key</source>
        <translation>API 密钥</translation>
    </message>
    <message>
        <source>the extra headers</source>
        <translation>附加请求头</translation>
    </message>
    <message>
        <source>Its new rows wait until n8n can be read again.</source>
        <translation>它的新行要等到能再次读取 n8n 时才处理。</translation>
    </message>
    <message>
        <source>Cannot read the log table.</source>
        <translation>无法读取日志表。</translation>
    </message>
    <message>
        <source>Say where the table is: a SQLite file, or a postgresql:// address.</source>
        <translation>请指明表的位置：SQLite 文件或 postgresql:// 地址。</translation>
    </message>
    <message>
        <source>That instance has no log table.</source>
        <translation>该实例没有日志表。</translation>
    </message>
    <message>
        <source>Left out: it has more than %L1 characters.</source>
        <translation>已省略：超过 %L1 个字符。</translation>
    </message>
    <message>
        <source>Only the log table knows of this failure, so it cannot be replayed.</source>
        <translation>只有日志表记录了这次失败，因此无法重放。</translation>
    </message>
    <message>
        <source>Row %L1 of the log table</source>
        <translation>日志表第 %L1 行</translation>
    </message>
    <message>
        <source>%S1 has the status %2.</source>
        <translation>%S1 的状态为 %2。</translation>
    </message>
    <message>
        <source>Give the time zone as a name such as Asia/Shanghai or UTC, or as +08:00.</source>
        <translation>请用 Asia/Shanghai、UTC 这样的名称或 +08:00 给出时区。</translation>
    </message>
    <message>
        <source>The sync was interrupted. The next one goes on from here.</source>
        <translation>同步已中断。下次同步会从这里继续。</translation>
    </message>
    <message>
        <source>Nobody of that name is registered.</source>
        <translation>没有登记这个名字的人。</translation>
    </message>
    <message>
        <source>That would leave Belay without an admin. Make someone else an admin first.</source>
        <translation>那样 Belay 就没有管理员了。请先把其他人设为管理员。</translation>
    </message>
    <message>
        <source>Give the name of an account or a login role, of at most %L1 characters.</source>
        <translation>请给出账户名或登录角色名，最多 %L1 个字符。</translation>
    </message>
    <message>
        <source>Write it as %1.</source>
        <translation>请写成 %1。</translation>
    </message>
    <message>
        <source>This edit is based on version %L1 of the policy, but the current one is %L2.</source>
        <translation>此修改基于策略的版本 %L1，但当前是版本 %L2。</translation>
    </message>
    <message>
        <source>This edit is based on version %L1 of the policy, but the current one is %L2, saved by %3.</source>
        <translation>此修改基于策略的版本 %L1，但当前是由 %3 保存的版本 %L2。</translation>
    </message>
    <message>
        <source>Nothing was saved.</source>
        <translation>未保存任何内容。</translation>
    </message>
    <message>
        <source>Reading the recent failures was cancelled.</source>
        <translation>读取近期失败的操作已取消。</translation>
    </message>
    <message>
        <source>The workflow has been deleted</source>
        <translation>工作流已被删除</translation>
    </message>
    <message>
        <source>The API key may not read the workflow</source>
        <translation>API 密钥无权读取该工作流</translation>
    </message>
    <message>
        <source>%S1, so it runs as it ran, unchecked.</source>
        <translation>%S1，因此按当时的版本运行，未经核对。</translation>
    </message>
    <message>
        <source>The draft holds an edit that Belay made for another replay. Take it out in n8n first.</source>
        <translation>草稿中留有 Belay 为另一次重放所做的修改。请先在 n8n 中去掉。</translation>
    </message>
    <message>
        <source>It has changed since the run.</source>
        <translation>运行之后它已有改动。</translation>
    </message>
    <message>
        <source>What was edited in %1 for the last replay is not in the current workflow.</source>
        <translation>上次重放对 %1 所做的修改不在当前工作流中。</translation>
    </message>
    <message>
        <source>What was edited in %1 for the last replay stays edited.</source>
        <translation>上次重放对 %1 所做的修改仍然保留。</translation>
    </message>
    <message>
        <source>An approval gate has been added since the run, and the workflow as it ran does not stop there.</source>
        <translation>运行之后添加了审批关卡，而当时的工作流不会在那里停下。</translation>
    </message>
    <message>
        <source>Run as they are published now: %1.</source>
        <translation>按现在发布的版本运行：%1。</translation>
    </message>
    <message>
        <source>n8n has given this id to another run: its database was reset or replaced.</source>
        <translation>n8n 把这个 ID 给了另一次运行：它的数据库已被重置或替换。</translation>
    </message>
    <message>
        <source>Execution %L1, which called this one, has not ended.</source>
        <translation>调用它的执行 %L1 尚未结束。</translation>
    </message>
    <message>
        <source>Edit</source>
        <translation>修改</translation>
    </message>
    <message>
        <source>%1 also reads %2, which the edit does not change.</source>
        <translation>%1 还会读取 %2，此修改不会改变后者。</translation>
    </message>
    <message>
        <source>%1 does not read its input, but %2, which the edit does not change.</source>
        <translation>%1 读取的不是它的输入，而是 %2，此修改不会改变后者。</translation>
    </message>
    <message>
        <source>%1 would send its credential to another host.</source>
        <translation>%1 会把它的凭证发往另一台主机。</translation>
    </message>
    <message>
        <source>Belay could not read this run, so it can only have n8n retry it as it is.</source>
        <translation>Belay 无法读取这次运行，因此只能让 n8n 原样重试。</translation>
    </message>
    <message>
        <source>The failed items cannot be handed over alone.</source>
        <translation>无法单独交付失败的数据项。</translation>
    </message>
    <message>
        <source>n8n did not keep what started the run.</source>
        <translation>n8n 没有保留启动这次运行的数据。</translation>
    </message>
    <message>
        <source>This takes a temporary copy of the workflow, and %1 lets only the workflows on its list call it.</source>
        <translation>这需要工作流的临时副本，而 %1 只允许其名单上的工作流调用它。</translation>
    </message>
    <message>
        <source>It was retried in n8n in the meantime, as execution %L1. Look at that first.</source>
        <translation>其间它已在 n8n 中被重试，即执行 %L1。请先查看该执行。</translation>
    </message>
    <message>
        <source>The case is in L1, and this plan has not been approved.</source>
        <translation>工单属于 L1，而此计划尚未获得批准。</translation>
    </message>
    <message>
        <source>The workflow has been changed since the replay was asked for.</source>
        <translation>申请重放之后工作流已被修改。</translation>
    </message>
    <message>
        <source>The workflow is %S1.</source>
        <translation>工作流的状态是“%S1”。</translation>
    </message>
    <message>
        <source>The plan has changed.</source>
        <translation>计划已变更。</translation>
    </message>
    <message>
        <source>Sent to n8n.</source>
        <translation>已发送给 n8n。</translation>
    </message>
    <message>
        <source>Someone saved the workflow just now. Look at it, and try again.</source>
        <translation>刚刚有人保存了工作流。请查看后重试。</translation>
    </message>
    <message>
        <source>Someone saved the workflow just as the replay started, and execution %L1 ran their version, not the plan. Check in n8n what it did.</source>
        <translation>重放开始时恰好有人保存了工作流，执行 %L1 运行的是对方的版本而不是计划。请在 n8n 中检查它做了什么。</translation>
    </message>
    <message>
        <source>n8n lists no run of the copy yet.</source>
        <translation>n8n 尚未列出该副本的运行。</translation>
    </message>
    <message>
        <source>Nothing was replayed.</source>
        <translation>没有重放任何内容。</translation>
    </message>
    <message>
        <source>Sub-workflow execution %L1</source>
        <translation>子工作流执行 %L1</translation>
    </message>
    <message>
        <source>n8n no longer has %S1.</source>
        <translation>n8n 已没有%S1。</translation>
    </message>
    <message>
        <source>%S1 succeeded.</source>
        <translation>%S1 已成功。</translation>
    </message>
    <message>
        <source>%S1 is running.</source>
        <translation>%S1 正在运行。</translation>
    </message>
    <message>
        <source>%S1 has ended.</source>
        <translation>%S1 已结束。</translation>
    </message>
    <message>
        <source>%S1 was stopped by a person.</source>
        <translation>%S1 被人停止了。</translation>
    </message>
    <message>
        <source>Execution %L1 failed: %2</source>
        <translation>执行 %L1 失败：%2</translation>
    </message>
    <message>
        <source>Execution %L1 failed at %2: %3</source>
        <translation>执行 %L1 在 %2 失败：%3</translation>
    </message>
    <message>
        <source>Sub-workflow execution %L1 failed: %2</source>
        <translation>子工作流执行 %L1 失败：%2</translation>
    </message>
    <message>
        <source>Sub-workflow execution %L1 failed at %2: %3</source>
        <translation>子工作流执行 %L1 在 %2 失败：%3</translation>
    </message>
    <message>
        <source>n8n may not save this workflow&apos;s successful runs.</source>
        <translation>n8n 可能不保存此工作流的成功运行。</translation>
    </message>
    <message>
        <source>It had taken the approval.</source>
        <translation>它此前已接受批准。</translation>
    </message>
    <message>
        <source>It was retried with success in n8n first.</source>
        <translation>它已先在 n8n 中重试成功。</translation>
    </message>
    <message>
        <source>Another retry has finished the work.</source>
        <translation>另一次重试已完成这项工作。</translation>
    </message>
    <message>
        <source>The case has a newer attempt than the plan.</source>
        <translation>工单有比计划更新的尝试。</translation>
    </message>
    <message>
        <source>It said: %1</source>
        <translation>它的回复：%1</translation>
    </message>
    <message>
        <source>The draft of workflow %1 holds the edit until n8n has read it.</source>
        <translation>在 n8n 读取之前，工作流 %1 的草稿中会保留此修改。</translation>
    </message>
    <message>
        <source>It runs in a temporary copy of workflow %1.</source>
        <translation>它在工作流 %1 的临时副本中运行。</translation>
    </message>
    <message>
        <source>The draft was not touched.</source>
        <translation>草稿未被改动。</translation>
    </message>
    <message>
        <source>Someone is changing the workflow just now. Try again.</source>
        <translation>有人正在修改该工作流。请重试。</translation>
    </message>
    <message>
        <source>The edit could not be saved as a draft.</source>
        <translation>无法把修改保存为草稿。</translation>
    </message>
    <message>
        <source>A temporary copy needs the API key scope %1.</source>
        <translation>临时副本需要 API 密钥的权限范围 %1。</translation>
    </message>
    <message>
        <source>No copy was made.</source>
        <translation>没有创建副本。</translation>
    </message>
    <message>
        <source>The temporary copy could not be made.</source>
        <translation>无法创建临时副本。</translation>
    </message>
    <message>
        <source>The temporary copy could not be published.</source>
        <translation>无法发布临时副本。</translation>
    </message>
    <message>
        <source>Someone saved workflow %1 while it held the edit. Their save stays. Take the edit and Belay&apos;s note out of it in n8n.</source>
        <translation>工作流 %1 含有此修改时被人保存了。对方保存的内容保留。请在 n8n 中去掉此修改和 Belay 的便签。</translation>
    </message>
    <message>
        <source>The draft of workflow %1 was saved again without the edit, and stays as it is.</source>
        <translation>工作流 %1 的草稿已被再次保存且不含此修改，保持原样。</translation>
    </message>
    <message>
        <source>The draft of workflow %1 does not hold the edit.</source>
        <translation>工作流 %1 的草稿中没有此修改。</translation>
    </message>
    <message>
        <source>The draft could not be put back.</source>
        <translation>无法还原草稿。</translation>
    </message>
    <message>
        <source>The draft of workflow %1 is as it was.</source>
        <translation>工作流 %1 的草稿已恢复原状。</translation>
    </message>
    <message>
        <source>Someone saved workflow %1 at the same moment as Belay. Their save is the draft again.</source>
        <translation>有人与 Belay 同时保存了工作流 %1。草稿已恢复为对方保存的内容。</translation>
    </message>
    <message>
        <source>Take the edit and Belay&apos;s note out of it in n8n.</source>
        <translation>请在 n8n 中去掉此修改和 Belay 的便签。</translation>
    </message>
    <message>
        <source>The temporary copy could not be archived.</source>
        <translation>无法归档临时副本。</translation>
    </message>
    <message>
        <source>The copy %1 is unpublished, and keeps the replay&apos;s run.</source>
        <translation>副本 %1 已取消发布，并保留着重放的运行。</translation>
    </message>
    <message>
        <source>The copy %1 is deleted.</source>
        <translation>副本 %1 已删除。</translation>
    </message>
    <message>
        <source>The copy %1 is unpublished.</source>
        <translation>副本 %1 已取消发布。</translation>
    </message>
    <message>
        <source>%1 has just been replayed. Look at the result first.</source>
        <translation>%1 刚刚重放过。请先查看结果。</translation>
    </message>
    <message>
        <source>%1 has changed in the meantime. Look again.</source>
        <translation>%1 在此期间已有变化。请重新查看。</translation>
    </message>
    <message>
        <source>Another plan has taken its place.</source>
        <translation>另一个计划已取代它。</translation>
    </message>
    <message>
        <source>n8n no longer has the run, or Belay cannot read its workflow.</source>
        <translation>n8n 已没有这次运行，或 Belay 无法读取其工作流。</translation>
    </message>
    <message>
        <source>There is no case %1: that run was neither stopped nor did it fail, or it is not synced yet.</source>
        <translation>没有工单 %1：该运行既未被停止也未失败，或尚未同步。</translation>
    </message>
    <message>
        <source>Opened a case for this stopped run.</source>
        <translation>已为这次被停止的运行创建工单。</translation>
    </message>
    <message>
        <source>n8n no longer has this run, and Belay keeps only the redacted copy.</source>
        <translation>n8n 已没有这次运行，Belay 只保留了脱敏副本。</translation>
    </message>
    <message>
        <source>The saved rules are not valid.</source>
        <translation>已保存的规则无效。</translation>
    </message>
    <message>
        <source>A run of it waits at an approval gate.</source>
        <translation>它有运行正在审批关卡等待。</translation>
    </message>
    <message>
        <source>The failure of its sub-workflow, %1, joins this case.</source>
        <translation>其子工作流的失败 %1 已并入此工单。</translation>
    </message>
    <message>
        <source>Execution %L1 is not the run that Belay knows by that id: n8n&apos;s database was reset or replaced. Remove this instance, and add it again under a new name.</source>
        <translation>执行 %L1 不是 Belay 所知的那次运行：n8n 的数据库已被重置或替换。请移除此实例，再以新名称添加。</translation>
    </message>
    <message>
        <source>n8n&apos;s list of runs breaks off. Sync first.</source>
        <translation>n8n 的运行列表不完整。请先同步。</translation>
    </message>
    <message>
        <source>It is a folder.</source>
        <translation>这是一个文件夹。</translation>
    </message>
    <message>
        <source>It ran again at %1.</source>
        <translation>它于 %1 恢复运行。</translation>
    </message>
    <message>
        <source>Belay has seen no run since %1.</source>
        <translation>自 %1 起 Belay 没有看到任何运行。</translation>
    </message>
    <message>
        <source>The run before was execution %L1, at %2.</source>
        <translation>上一次运行是执行 %L1，时间为 %2。</translation>
    </message>
    <message>
        <source>Check that whatever starts this workflow still reaches n8n.</source>
        <translation>请检查启动此工作流的来源是否仍能到达 n8n。</translation>
    </message>
    <message>
        <source>Check that n8n was up and that the trigger is live. n8n does not make up for a missed run by default: start it by hand if the work is still needed.</source>
        <translation>请检查当时 n8n 是否在运行、触发器是否生效。n8n 默认不会补跑错过的运行：如果仍有需要，请手动启动。</translation>
    </message>
    <message>
        <source>It is set to run %S1.</source>
        <translation>它的运行计划是：%S1。</translation>
    </message>
    <message>
        <source>A run was due by %1.</source>
        <translation>本应在 %1 之前运行一次。</translation>
    </message>
    <message>
        <source>A run that failed looks the same where n8n does not save failures.</source>
        <translation>在 n8n 不保存失败运行的情况下，失败的运行看起来也是如此。</translation>
    </message>
    <message>
        <source>Belay no longer expects it to run.</source>
        <translation>Belay 不再预期它会运行。</translation>
    </message>
    <message>
        <source>The run was stopped. n8n keeps no record of what it had done: check the other side before you run it again.</source>
        <translation>运行已被停止。n8n 不保留它已做过什么的记录：再次运行之前，请向对方系统核实。</translation>
    </message>
    <message>
        <source>The run has ended, and n8n kept no record of it.</source>
        <translation>运行已结束，n8n 没有保留它的记录。</translation>
    </message>
    <message>
        <source>The run has ended with success.</source>
        <translation>运行已成功结束。</translation>
    </message>
    <message>
        <source>The run went on to a wait.</source>
        <translation>运行已进入等待。</translation>
    </message>
    <message>
        <source>The run has ended with a failure.</source>
        <translation>运行已失败结束。</translation>
    </message>
    <message>
        <source>Look at the services that this workflow calls. A run that will not end can be stopped.</source>
        <translation>请查看此工作流调用的服务。一直不结束的运行可以停止。</translation>
    </message>
    <message>
        <source>n8n does not say which node it is in.</source>
        <translation>n8n 没有说明它停在哪个节点。</translation>
    </message>
    <message>
        <source>n8n keeps nothing of such a run to go on from. Once it is stopped, it can be replayed from the start.</source>
        <translation>n8n 不会为这样的运行保留可供继续的数据。停止之后可以从头重放。</translation>
    </message>
    <message>
        <source>The time before its last wait ended is not counted.</source>
        <translation>上一次等待结束之前的时间不计算在内。</translation>
    </message>
    <message>
        <source>Belay allowed %S1 more for its Wait nodes.</source>
        <translation>Belay 为它的 Wait 节点额外留出了 %S1。</translation>
    </message>
    <message>
        <source>It is not known whether n8n stopped the run.</source>
        <translation>不清楚 n8n 是否已停止该运行。</translation>
    </message>
    <message>
        <source>This n8n cannot stop a run through its API, as n8n 1.x cannot. Stop it in n8n.</source>
        <translation>这个 n8n 无法通过 API 停止运行（n8n 1.x 不支持）。请在 n8n 中停止。</translation>
    </message>
    <message>
        <source>The run had ended before the Stop reached it.</source>
        <translation>停止请求到达之前，运行已经结束。</translation>
    </message>
    <message>
        <source>The run was not stopped.</source>
        <translation>运行未被停止。</translation>
    </message>
    <message>
        <source>Belay ended while it sent the Stop, and does not send it again.</source>
        <translation>Belay 在发送停止请求时退出了，不会再次发送。</translation>
    </message>
    <message>
        <source>Nothing was sent: the run&apos;s status is %S1 by now.</source>
        <translation>未发送任何请求：运行的状态现在是“%S1”。</translation>
    </message>
    <message>
        <source>The Stop is on its way to n8n.</source>
        <translation>停止请求正在发往 n8n。</translation>
    </message>
    <message>
        <source>This case has no stuck run.</source>
        <translation>此工单没有卡住的运行。</translation>
    </message>
    <message>
        <source>Its run is no longer running.</source>
        <translation>它的运行已不在进行。</translation>
    </message>
    <message>
        <source>Its run is being stopped already.</source>
        <translation>它的运行已在停止中。</translation>
    </message>
    <message>
        <source>%1 has taken this case over.</source>
        <translation>%1 已接管此工单。</translation>
    </message>
    <message>
        <source>A Stop has been asked for.</source>
        <translation>已请求停止。</translation>
    </message>
    <message>
        <source>It has no schedule.</source>
        <translation>它没有定时计划。</translation>
    </message>
    <message>
        <source>It is not published.</source>
        <translation>它未发布。</translation>
    </message>
    <message>
        <source>n8n does not save its successful runs, so Belay cannot tell whether it ran.</source>
        <translation>n8n 不保存它的成功运行，因此 Belay 无法判断它是否运行过。</translation>
    </message>
    <message>
        <source>Belay has yet to see that this n8n saves successful runs, so it cannot tell whether it ran.</source>
        <translation>Belay 尚未看到这个 n8n 保存成功的运行，因此无法判断它是否运行过。</translation>
    </message>
    <message>
        <source>It is a sub-workflow.</source>
        <translation>它是子工作流。</translation>
    </message>
    <message>
        <source>It has no tier.</source>
        <translation>它没有等级。</translation>
    </message>
    <message>
        <source>Restore it in n8n, or resolve this case if that was meant.</source>
        <translation>请在 n8n 中恢复它；如果是有意为之，请解决此工单。</translation>
    </message>
    <message>
        <source>Publish it again in n8n, or resolve this case if that was meant.</source>
        <translation>请在 n8n 中重新发布；如果是有意为之，请解决此工单。</translation>
    </message>
    <message>
        <source>It is in tier %1, and was published when Belay last looked.</source>
        <translation>它属于等级 %1，Belay 上次查看时它还是已发布状态。</translation>
    </message>
    <message>
        <source>Its schedules and webhooks start nothing now.</source>
        <translation>它的定时计划和 Webhook 现在不会启动任何运行。</translation>
    </message>
    <message>
        <source>It is published again.</source>
        <translation>它已重新发布。</translation>
    </message>
    <message>
        <source>The longest silence is a time from 10 s to 366 days, such as 90m, 2h or 3d, or none.</source>
        <translation>最长静止时间应在 10 s 到 366 天之间，例如 90m、2h 或 3d，或填 none。</translation>
    </message>
    <message>
        <source>Refused for %L1 of the %L2 workflows.</source>
        <translation>%L2 个工作流中有 %L1 个被拒绝。</translation>
    </message>
    <message>
        <source>The log names the others.</source>
        <translation>其余的见日志。</translation>
    </message>
    <message>
        <source>Give the workflow&apos;s id, as it stands in the editor&apos;s address.</source>
        <translation>请给出工作流 ID，与编辑器地址中的一致。</translation>
    </message>
    <message>
        <source>It is a folder with no .json file in it.</source>
        <translation>这是一个没有 .json 文件的文件夹。</translation>
    </message>
    <message>
        <source>n8n holds no run of this workflow with data. Run it once, and try again.</source>
        <translation>n8n 没有此工作流带数据的运行。请先运行一次再试。</translation>
    </message>
    <message>
        <source>That would lower its tier from %1.</source>
        <translation>那样会把它的等级从 %1 降低。</translation>
    </message>
    <message>
        <source>Its %1 holds it in %2. Remove that first; Belay notices within a minute, or at the next sync.</source>
        <translation>它的 %1 使其保持在 %2。请先去掉；Belay 会在一分钟内或下次同步时发现。</translation>
    </message>
    <message>
        <source>A business key is a node&apos;s name and a JSON Pointer, such as /body/order.</source>
        <translation>业务键由节点名称和 JSON Pointer（如 /body/order）组成。</translation>
    </message>
    <message>
        <source>The key is longer than %L1 characters.</source>
        <translation>业务键超过 %L1 个字符。</translation>
    </message>
    <message>
        <source>The name of that node or field holds a secret or personal data, which Belay does not store. Choose another.</source>
        <translation>该节点或字段的名称含有机密或个人数据，Belay 不会存储。请另选一个。</translation>
    </message>
    <message>
        <source>The workflow has no node of that name.</source>
        <translation>工作流中没有这个名称的节点。</translation>
    </message>
    <message>
        <source>%1 does not write, so running it twice does no harm as it is.</source>
        <translation>%1 不会写入，运行两次本来就没有害处。</translation>
    </message>
    <message>
        <source>No node of that name is declared idempotent.</source>
        <translation>没有这个名称的节点被声明为幂等。</translation>
    </message>
    <message>
        <source>The address is longer than %L1 characters.</source>
        <translation>地址超过 %L1 个字符。</translation>
    </message>
    <message>
        <source>The address must start with https:// or http://.</source>
        <translation>地址必须以 https:// 或 http:// 开头。</translation>
    </message>
    <message>
        <source>The address holds a user name or password, which Belay does not store. Leave it out, and give what a proxy needs as an extra header, such as Authorization: Basic ….</source>
        <translation>地址中含有用户名或密码，Belay 不会存储。请去掉它，并把代理所需的内容填为附加请求头，例如 Authorization: Basic …。</translation>
    </message>
    <message>
        <source>That is not an address. Paste the one at which you open n8n, such as https://n8n.example.com.</source>
        <translation>这不是地址。请粘贴你打开 n8n 时使用的地址，例如 https://n8n.example.com。</translation>
    </message>
    <message>
        <source>n8n refused to retry it (409): the run succeeded, is queued, or has no stored state.</source>
        <translation>n8n 拒绝重试（409）：该运行已成功、正在排队，或没有保存的状态。</translation>
    </message>
    <message>
        <source>%1 answered the webhook call with %L2.</source>
        <translation>%1 对 Webhook 调用返回了 %L2。</translation>
    </message>
    <message>
        <source>is not of the form Name: value</source>
        <translation>不是“名称: 值”的形式</translation>
    </message>
    <message>
        <source>holds a line break or another control character</source>
        <translation>含有换行符或其他控制字符</translation>
    </message>
    <message>
        <source>sets %1, which Belay sets itself</source>
        <translation>设置了 %1，而它由 Belay 自行设置</translation>
    </message>
    <message>
        <source>Line %L1 of the extra headers %S2.</source>
        <translation>附加请求头的第 %L1 行%S2。</translation>
    </message>
    <message>
        <source>The API key is empty. Create one in n8n under Settings &gt; n8n API.</source>
        <translation>API 密钥为空。请在 n8n 的 Settings &gt; n8n API 中创建。</translation>
    </message>
    <message>
        <source>The API key holds a line break or another control character.</source>
        <translation>API 密钥含有换行符或其他控制字符。</translation>
    </message>
    <message>
        <source>An extra header %S1.</source>
        <translation>有附加请求头%S1。</translation>
    </message>
    <message>
        <source>it has more than the limit of %L1 nodes</source>
        <translation>节点数超过上限 %L1</translation>
    </message>
    <message>
        <source>node %L1 has no type</source>
        <translation>第 %L1 个节点没有类型</translation>
    </message>
    <message>
        <source>node %L1 has the same name as an earlier one</source>
        <translation>第 %L1 个节点与前面的节点同名</translation>
    </message>
    <message>
        <source>entry %L1 of the list is %S2</source>
        <translation>列表的第 %L1 项%S2</translation>
    </message>
    <message>
        <source>not an n8n workflow that can be checked: %S1</source>
        <translation>不是可供检查的 n8n 工作流：%S1</translation>
    </message>
    <message>
        <source>If an access proxy stands in front of n8n, give Belay the headers that it needs.</source>
        <translation>如果 n8n 前面有访问代理，请为 Belay 填写它所需的请求头。</translation>
    </message>
    <message>
        <source>Cannot send a request to %1: %2</source>
        <translation>无法向 %1 发送请求：%2</translation>
    </message>
    <message>
        <source>The host name of %1 was not found in DNS. Check its spelling, and your VPN.</source>
        <translation>在 DNS 中找不到 %1 的主机名。请检查拼写和你的 VPN。</translation>
    </message>
    <message>
        <source>Cannot connect to %1: %2. Check the port, and that n8n is running.</source>
        <translation>无法连接 %1：%2。请检查端口，并确认 n8n 正在运行。</translation>
    </message>
    <message>
        <source>The request to %1 timed out: n8n may be overloaded.</source>
        <translation>对 %1 的请求超时：n8n 可能已过载。</translation>
    </message>
    <message>
        <source>Connecting to %1 timed out. Check the address and any firewall.</source>
        <translation>连接 %1 超时。请检查地址和防火墙。</translation>
    </message>
    <message>
        <source>The certificate of %1 is not trusted. If it is self-signed or from a private CA, give Belay that CA&apos;s certificate.</source>
        <translation>%1 的证书不受信任。如果它是自签名的或来自私有 CA，请把该 CA 的证书提供给 Belay。</translation>
    </message>
    <message>
        <source>The certificate of %1 has expired or is not valid yet. Renew it, or check this computer&apos;s clock.</source>
        <translation>%1 的证书已过期或尚未生效。请续期，或检查本机时钟。</translation>
    </message>
    <message>
        <source>The certificate of %1 is for another name. Use the name that it was issued for.</source>
        <translation>%1 的证书属于另一个名称。请使用证书所签发的名称。</translation>
    </message>
    <message>
        <source>The TLS handshake with %1 failed. If it serves only plain HTTP, start the address with http://.</source>
        <translation>与 %1 的 TLS 握手失败。如果它只提供普通 HTTP，请以 http:// 开头。</translation>
    </message>
    <message>
        <source>What answers at %1 is not n8n: it does not speak HTTP.</source>
        <translation>在 %1 响应的不是 n8n：它不使用 HTTP。</translation>
    </message>
    <message>
        <source>%1 closed the connection without an answer.</source>
        <translation>%1 没有响应就关闭了连接。</translation>
    </message>
    <message>
        <source>%1 answered with a redirect, which Belay does not follow with the API key. If n8n is there, use that address. If it leads to a proxy&apos;s login page, give Belay the headers that the proxy needs.</source>
        <translation>%1 返回了重定向，而 Belay 不会带着 API 密钥跟随重定向。如果 n8n 在那里，请使用那个地址。如果它指向代理的登录页，请为 Belay 填写代理所需的请求头。</translation>
    </message>
    <message>
        <source>%1 answered with a redirect to %2, which Belay does not follow with the API key. If n8n is there, use that address. If it leads to a proxy&apos;s login page, give Belay the headers that the proxy needs.</source>
        <translation>%1 返回了指向 %2 的重定向，而 Belay 不会带着 API 密钥跟随重定向。如果 n8n 在那里，请使用那个地址。如果它指向代理的登录页，请为 Belay 填写代理所需的请求头。</translation>
    </message>
    <message>
        <source>%1 rejected the request (400).</source>
        <translation>%1 拒绝了请求（400）。</translation>
    </message>
    <message>
        <source>n8n did not accept the API key (401): it is wrong, expired or of another instance. Create one under Settings &gt; n8n API. If n8n has no such page, its public API is turned off (N8N_PUBLIC_API_DISABLED).</source>
        <translation>n8n 不接受该 API 密钥（401）：密钥有误、已过期或属于另一个实例。请在 Settings &gt; n8n API 中创建。如果 n8n 没有这个页面，说明其公共 API 已关闭（N8N_PUBLIC_API_DISABLED）。</translation>
    </message>
    <message>
        <source>The API key lacks the scope %1 (403). Give it that scope under Settings &gt; n8n API.</source>
        <translation>API 密钥缺少权限范围 %1（403）。请在 Settings &gt; n8n API 中授予。</translation>
    </message>
    <message>
        <source>%1 wants a login (%L2), and the answer is not n8n&apos;s.</source>
        <translation>%1 要求登录（%L2），且该响应不是来自 n8n。</translation>
    </message>
    <message>
        <source>n8n has no %S1: it was pruned or deleted.</source>
        <translation>n8n 中没有%S1：它已被清理或删除。</translation>
    </message>
    <message>
        <source>such workflow</source>
        <translation>该工作流</translation>
    </message>
    <message>
        <source>such credential</source>
        <translation>该凭证</translation>
    </message>
    <message>
        <source>%1 has no n8n API at that address (404): it is not n8n, the path is wrong, or the public API is turned off.</source>
        <translation>%1 在该地址没有 n8n API（404）：它不是 n8n、路径有误，或公共 API 已关闭。</translation>
    </message>
    <message>
        <source>%1 is down or overloaded (%L2).</source>
        <translation>%1 已宕机或过载（%L2）。</translation>
    </message>
    <message>
        <source>%1 answered with the error %L2.</source>
        <translation>%1 返回了错误 %L2。</translation>
    </message>
    <message>
        <source>The answer from %1 is larger than Belay reads at once.</source>
        <translation>%1 的响应超过了 Belay 单次读取的上限。</translation>
    </message>
    <message>
        <source>The answer from %1 was cut short.</source>
        <translation>%1 的响应不完整。</translation>
    </message>
    <message>
        <source>n8n at %1 is still starting up.</source>
        <translation>%1 上的 n8n 仍在启动。</translation>
    </message>
    <message>
        <source>%1 answered with a web page, not n8n&apos;s API: a login page, or a site that is not n8n.</source>
        <translation>%1 返回的是网页而不是 n8n 的 API：可能是登录页，或不是 n8n 的站点。</translation>
    </message>
    <message>
        <source>The answer from %1 is not n8n&apos;s JSON.</source>
        <translation>%1 的响应不是 n8n 的 JSON。</translation>
    </message>
    <message>
        <source>A bad key</source>
        <translation>错误的密钥</translation>
    </message>
    <message>
        <source>A write, then a failure</source>
        <translation>先写入，后失败</translation>
    </message>
    <message>
        <source>Zero items</source>
        <translation>零个数据项</translation>
    </message>
    <message>
        <source>A duplicate request</source>
        <translation>重复的请求</translation>
    </message>
    <message>
        <source>A 429</source>
        <translation>429 限流</translation>
    </message>
    <message>
        <source>%1 has no timeout of its own; %2 gives a local model %S3.</source>
        <translation>%1 没有自己的超时；%2 给本地模型 %S3。</translation>
    </message>
    <message>
        <source>%1 has no timeout of its own; %2 gives a request %S3.</source>
        <translation>%1 没有自己的超时；%2 给每个请求 %S3。</translation>
    </message>
    <message>
        <source>%1 has a timeout of %S2; %3 gives a local model %S4.</source>
        <translation>%1 的超时为 %S2；%3 给本地模型 %S4。</translation>
    </message>
    <message>
        <source>%1 has a timeout of %S2; %3 gives a request %S4.</source>
        <translation>%1 的超时为 %S2；%3 给每个请求 %S4。</translation>
    </message>
    <message>
        <source>%1 has Retry On Fail, so n8n can repeat its write without approval.</source>
        <translation>%1 开启了“失败时重试”，因此 n8n 可能不经审批就重复其写入。</translation>
    </message>
    <message>
        <source>The workflow has no time limit; %1 gives it %S2.</source>
        <translation>工作流没有时限；%1 给它 %S2。</translation>
    </message>
    <message>
        <source>The workflow has a time limit of %S1; %2 gives it %S3.</source>
        <translation>工作流的时限为 %S1；%2 给它 %S3。</translation>
    </message>
    <message>
        <source>n8n does not save its failed runs, so Belay never sees them.</source>
        <translation>n8n 不保存它的失败运行，因此 Belay 永远看不到。</translation>
    </message>
    <message>
        <source>The workflow has been changed since it was looked at.</source>
        <translation>查看之后工作流已被修改。</translation>
    </message>
    <message>
        <source>The workflow has no node &quot;%1&quot;. It has: %2.</source>
        <translation>工作流中没有节点“%1”。现有节点：%2。</translation>
    </message>
    <message>
        <source>%1 is a part of an approval gate.</source>
        <translation>%1 是审批关卡的一部分。</translation>
    </message>
    <message>
        <source>%1 has an approval gate already.</source>
        <translation>%1 已有审批关卡。</translation>
    </message>
    <message>
        <source>%1 gets no items from another node. A trigger cannot be gated; for a tool or a model, gate its agent.</source>
        <translation>%1 不从其他节点接收数据项。触发器不能加关卡；工具或模型请为其智能体加关卡。</translation>
    </message>
    <message>
        <source>%1 has several inputs, and a gate has one output. Gate the node after it.</source>
        <translation>%1 有多个输入，而关卡只有一个输出。请为它之后的节点加关卡。</translation>
    </message>
    <message>
        <source>%1 is fed by several nodes, and in the legacy execution order only the first would wait. Set the workflow&apos;s execution order to v1 first.</source>
        <translation>%1 由多个节点提供输入，在旧版执行顺序下只有第一个会等待。请先把工作流的执行顺序设为 v1。</translation>
    </message>
    <message>
        <source>%1 uses %2, which would then mean the gate. Name the earlier node with $(&apos;…&apos;) first.</source>
        <translation>%1 使用了 %2，加关卡后它将指向关卡。请先用 $(&apos;…&apos;) 指明前面的节点。</translation>
    </message>
    <message>
        <source>%1 is inside a group of nodes, which a gate would split. Take it out of the group first.</source>
        <translation>%1 位于节点分组中，关卡会拆开该分组。请先把它移出分组。</translation>
    </message>
    <message>
        <source>%1 has no approval gate.</source>
        <translation>%1 没有审批关卡。</translation>
    </message>
    <message>
        <source>%1 reads from one of the gate&apos;s nodes. Change that first.</source>
        <translation>%1 读取了关卡中某个节点的数据。请先修改。</translation>
    </message>
    <message>
        <source>Belay could not create the gate&apos;s credential in n8n.</source>
        <translation>Belay 无法在 n8n 中创建关卡的凭证。</translation>
    </message>
    <message>
        <source>Either the gate&apos;s credential does not hold Belay&apos;s secret, or this machine&apos;s clock is more than %L1 s behind n8n&apos;s.</source>
        <translation>要么关卡的凭证中不是 Belay 的密钥，要么本机时钟比 n8n 慢了 %L1 秒以上。</translation>
    </message>
    <message>
        <source>The API key lacks the scope execution:retry: Belay can watch, but not replay with it.</source>
        <translation>API 密钥缺少权限范围 execution:retry：Belay 可以监控，但无法用它重放。</translation>
    </message>
    <message>
        <source>The API key lacks the scope workflow:read: Belay cannot replay with the current workflow.</source>
        <translation>API 密钥缺少权限范围 workflow:read：Belay 无法用当前工作流重放。</translation>
    </message>
    <message>
        <source>n8n answers at %1, but its public API is turned off. Start it without N8N_PUBLIC_API_DISABLED, and let any proxy pass /api/v1 on.</source>
        <translation>n8n 在 %1 有响应，但其公共 API 已关闭。请在不设置 N8N_PUBLIC_API_DISABLED 的情况下启动，并让代理转发 /api/v1。</translation>
    </message>
    <message>
        <source>The API key and the runs&apos; data travel to and from %1 unencrypted. Use https.</source>
        <translation>API 密钥和运行数据与 %1 之间是明文传输的。请使用 https。</translation>
    </message>
    <message>
        <source>n8n left the data out, because the run is too large (%L1 kB)</source>
        <translation>运行过大（%L1 kB），n8n 省略了其数据</translation>
    </message>
    <message>
        <source>The run came without its data</source>
        <translation>这次运行没有附带数据</translation>
    </message>
    <message>
        <source>The workflow has no node %1.</source>
        <translation>工作流中没有节点 %1。</translation>
    </message>
    <message>
        <source>The run&apos;s data is nested deeper than Belay reads.</source>
        <translation>运行数据的嵌套深度超过了 Belay 的读取上限。</translation>
    </message>
    <message>
        <source>%1 gave no items, or gave them on several outputs.</source>
        <translation>%1 没有输出数据项，或从多个输出给出。</translation>
    </message>
    <message>
        <source>%1 ran more than once before the failure.</source>
        <translation>%1 在失败之前运行了不止一次。</translation>
    </message>
    <message>
        <source>The failed node did not get its items from one node.</source>
        <translation>失败节点的数据项不是来自单个节点。</translation>
    </message>
    <message>
        <source>Another branch of the run had not ended.</source>
        <translation>运行的另一分支当时尚未结束。</translation>
    </message>
    <message>
        <source>%1 was in the middle of its work.</source>
        <translation>%1 当时正执行到一半。</translation>
    </message>
    <message>
        <source>A loop through %1 is in mid-turn.</source>
        <translation>经过 %1 的循环正处于一轮的中途。</translation>
    </message>
    <message>
        <source>%1 refers to other nodes in a way that Belay cannot follow.</source>
        <translation>%1 引用其他节点的方式是 Belay 无法追踪的。</translation>
    </message>
    <message>
        <source>A later node reads %1, whose items came in several turns or by several ways.</source>
        <translation>后续节点会读取 %1，而它的数据项来自多个轮次或多条路径。</translation>
    </message>
    <message>
        <source>%1 depends on the workflow that it is in.</source>
        <translation>%1 依赖于它所在的工作流。</translation>
    </message>
    <message>
        <source>The run failed before its copy had started.</source>
        <translation>运行在其副本启动之前就失败了。</translation>
    </message>
    <message>
        <source>The workflow keeps files in a way that n8n&apos;s API cannot set.</source>
        <translation>该工作流保存文件的方式无法通过 n8n 的 API 设置。</translation>
    </message>
    <message>
        <source>This takes a temporary copy of the workflow, which could not reproduce the run.</source>
        <translation>这需要工作流的临时副本，而副本无法重现这次运行。</translation>
    </message>
    <message>
        <source>n8n&apos;s list of workflows breaks off.</source>
        <translation>n8n 的工作流列表不完整。</translation>
    </message>
    <message>
        <source>The mail server answered %L1: %2</source>
        <translation>邮件服务器返回 %L1：%2</translation>
    </message>
    <message>
        <source>The message is of a kind that this version of Belay does not know.</source>
        <translation>此版本的 Belay 不认识这种消息。</translation>
    </message>
    <message>
        <source>Open in n8n</source>
        <translation>在 n8n 中打开</translation>
    </message>
    <message>
        <source>Open in Belay</source>
        <translation>在 Belay 中打开</translation>
    </message>
    <message>
        <source>[Urgent]</source>
        <translation>[紧急]</translation>
    </message>
    <message>
        <source>[Drill]</source>
        <translation>[演练]</translation>
    </message>
    <message>
        <source>This is Belay.</source>
        <translation>这里是 Belay。</translation>
    </message>
    <message>
        <source>The server did not answer in time.</source>
        <translation>服务器没有及时响应。</translation>
    </message>
    <message>
        <source>The server&apos;s name cannot be found.</source>
        <translation>找不到该服务器的名称。</translation>
    </message>
    <message>
        <source>The server&apos;s certificate is not trusted.</source>
        <translation>服务器的证书不受信任。</translation>
    </message>
    <message>
        <source>The server&apos;s certificate has expired, or this machine&apos;s clock is wrong.</source>
        <translation>服务器的证书已过期，或本机时钟有误。</translation>
    </message>
    <message>
        <source>The server&apos;s certificate is for another name.</source>
        <translation>服务器的证书属于另一个名称。</translation>
    </message>
    <message>
        <source>The server offers no TLS that Belay can use, so nothing was sent.</source>
        <translation>服务器没有提供 Belay 可用的 TLS，因此未发送任何内容。</translation>
    </message>
    <message>
        <source>The server cannot be reached: %1.</source>
        <translation>无法连接服务器：%1。</translation>
    </message>
    <message>
        <source>The connection failed: %1.</source>
        <translation>连接失败：%1。</translation>
    </message>
    <message>
        <source>Only Belay&apos;s window can show a desktop notification.</source>
        <translation>只有 Belay 的窗口才能显示桌面通知。</translation>
    </message>
    <message>
        <source>%S1 answered HTTP %L2</source>
        <translation>%S1 返回 HTTP %L2</translation>
    </message>
    <message>
        <source>%S1 answered HTTP %L2: %3</source>
        <translation>%S1 返回 HTTP %L2：%3</translation>
    </message>
    <message>
        <source>%S1, and Belay follows no redirect. Give the final address</source>
        <translation>%S1，而 Belay 不跟随重定向。请给出最终地址</translation>
    </message>
    <message>
        <source>%S1 without confirming the message. Check the address</source>
        <translation>%S1，但没有确认消息。请检查地址</translation>
    </message>
    <message>
        <source>%S1 with an error inside</source>
        <translation>%S1，但其中含有错误</translation>
    </message>
    <message>
        <source>The message may have arrived.</source>
        <translation>消息可能已送达。</translation>
    </message>
    <message>
        <source>the call failed</source>
        <translation>呼叫失败</translation>
    </message>
    <message>
        <source>Failed</source>
        <translation>失败</translation>
    </message>
    <message>
        <source>Waiting for approval</source>
        <translation>等待审批</translation>
    </message>
    <message>
        <source>Summary</source>
        <translation>汇总</translation>
    </message>
    <message>
        <source>Escalated</source>
        <translation>已升级</translation>
    </message>
    <message>
        <source>Down</source>
        <translation>不可用</translation>
    </message>
    <message>
        <source>Recovered</source>
        <translation>已恢复</translation>
    </message>
    <message>
        <source>Report</source>
        <translation>报告</translation>
    </message>
    <message>
        <source>Test</source>
        <translation>测试</translation>
    </message>
    <message>
        <source>Needs a person</source>
        <translation>需人工处理</translation>
    </message>
    <message>
        <source>What to do: %1</source>
        <translation>处理建议：%1</translation>
    </message>
    <message>
        <source>Error: %1</source>
        <translation>错误：%1</translation>
    </message>
    <message>
        <source>Input: %1</source>
        <translation>输入：%1</translation>
    </message>
    <message>
        <source>Execution: %1</source>
        <translation>执行：%1</translation>
    </message>
    <message>
        <source>Time: %1</source>
        <translation>时间：%1</translation>
    </message>
    <message>
        <source>Cost: %1</source>
        <translation>成本：%1</translation>
    </message>
    <message>
        <source>Owner: %1</source>
        <translation>负责人：%1</translation>
    </message>
    <message>
        <source>… %L1 more lines</source>
        <translation>… 另有 %L1 行</translation>
    </message>
    <message>
        <source>Urgent</source>
        <translation>紧急</translation>
    </message>
    <message>
        <source>%L1 failures</source>
        <translation>%L1 次失败</translation>
    </message>
    <message>
        <source>Replay execution %L1.</source>
        <translation>重放执行 %L1。</translation>
    </message>
    <message>
        <source>The name %1 is the engine&apos;s. Use another role.</source>
        <translation>名称 %1 由引擎专用。请使用其他角色。</translation>
    </message>
    <message>
        <source>Entry %L1 was altered: it no longer matches its hash.</source>
        <translation>第 %L1 条被篡改：它与其哈希不再相符。</translation>
    </message>
    <message>
        <source>Entry %L1 was reordered: it now has the number %L2.</source>
        <translation>第 %L1 条被调换了顺序：它现在的编号是 %L2。</translation>
    </message>
    <message>
        <source>Entry %1 was reordered or inserted: it stands before the first.</source>
        <translation>第 %1 条被调换了顺序或是插入的：它排在第一条之前。</translation>
    </message>
    <message>
        <source>Entry %L1 was removed.</source>
        <translation>第 %L1 条被删除。</translation>
    </message>
    <message>
        <source>Entry %L1 was altered and given a new hash, or the entry after it was removed and the rest renumbered: entry %L2 does not follow from it.</source>
        <translation>第 %L1 条被篡改并换了新哈希，或其后一条被删除且其余被重新编号：第 %L2 条与它接不上。</translation>
    </message>
    <message>
        <source>No entry has the head hash given: the log&apos;s tail was cut off or rewritten, or the hash is of another log. Entry %L1 is the first that it lacks.</source>
        <translation>没有条目具有所给的链头哈希：日志末尾被截断或改写，或该哈希属于另一份日志。缺少的第一条是第 %L1 条。</translation>
    </message>
    <message>
        <source>The log is empty.</source>
        <translation>日志为空。</translation>
    </message>
    <message>
        <source>The chain is intact up to entry %L1, the newest.</source>
        <translation>哈希链完好，直到最新的第 %L1 条。</translation>
    </message>
    <message>
        <source>The head hash given is that of entry %L1.</source>
        <translation>所给的链头哈希属于第 %L1 条。</translation>
    </message>
    <message>
        <source>A head hash is 64 hexadecimal digits.</source>
        <translation>链头哈希是 64 位十六进制数。</translation>
    </message>
    <message>
        <source>The check was cancelled.</source>
        <translation>校验已取消。</translation>
    </message>
    <message>
        <source>There is no bulk replay %L1.</source>
        <translation>没有批量重放 %L1。</translation>
    </message>
    <message>
        <source>Its instance has been removed. Add it again to replay its runs.</source>
        <translation>它的实例已被移除。重新添加后才能重放其运行。</translation>
    </message>
    <message>
        <source>This case has joined the case of the workflow that called it.</source>
        <translation>此工单已并入调用它的工作流的工单。</translation>
    </message>
    <message>
        <source>There is no case %1: that run did not fail, or is not synced yet.</source>
        <translation>没有工单 %1：该运行没有失败，或尚未同步。</translation>
    </message>
    <message>
        <source>%1 has changed in the meantime.</source>
        <translation>%1 在此期间已有变化。</translation>
    </message>
    <message>
        <source>There is no channel of that name. Add one first.</source>
        <translation>没有这个名称的渠道。请先添加。</translation>
    </message>
    <message>
        <source>There is no channel of that name. There is: %1.</source>
        <translation>没有这个名称的渠道。现有：%1。</translation>
    </message>
    <message>
        <source>The stored evidence is damaged.</source>
        <translation>存储的证据已损坏。</translation>
    </message>
    <message>
        <source>more than %S1</source>
        <translation>超过 %S1</translation>
    </message>
    <message>
        <source>Left out: the successful runs of %1, which n8n does not save.</source>
        <translation>未计入：%1 的成功运行，n8n 不保存它们。</translation>
    </message>
    <message>
        <source>Left out: the failed runs of %1, which n8n does not save.</source>
        <translation>未计入：%1 的失败运行，n8n 不保存它们。</translation>
    </message>
    <message>
        <source>Perhaps left out: the successful runs of %1. n8n has not been seen to save any.</source>
        <translation>可能未计入：%1 的成功运行。未见 n8n 保存过。</translation>
    </message>
    <message>
        <source>No price for %1: the cost leaves out %S2 with %S3.</source>
        <translation>%1 没有价格：成本未计入 %S2，共 %S3。</translation>
    </message>
    <message>
        <source>Left out: %S1 for which n8n stored no usage.</source>
        <translation>未计入：n8n 未保存用量的 %S1。</translation>
    </message>
    <message>
        <source>Left out: %S1 that n8n had pruned, or whose data could not be read.</source>
        <translation>未计入：已被 n8n 清理或无法读取数据的 %S1。</translation>
    </message>
    <message>
        <source>Left out: %S1 that Belay has not read yet.</source>
        <translation>未计入：Belay 尚未读取的 %S1。</translation>
    </message>
    <message>
        <source>The prices have changed, and some runs still count at the old ones.</source>
        <translation>价格已变更，部分运行仍按旧价格计算。</translation>
    </message>
    <message>
        <source>Database error: %1</source>
        <translation>数据库错误：%1</translation>
    </message>
    <message>
        <source>The database holds a value that this version of Belay does not know.</source>
        <translation>数据库中有此版本的 Belay 不认识的值。</translation>
    </message>
    <message>
        <source>There is no drill %L1.</source>
        <translation>没有演练 %L1。</translation>
    </message>
    <message>
        <source>The gate has changed in the meantime.</source>
        <translation>关卡在此期间已有变化。</translation>
    </message>
    <message>
        <source>There is no instance &quot;%1&quot;. Add one first.</source>
        <translation>没有实例“%1”。请先添加。</translation>
    </message>
    <message>
        <source>There is no instance &quot;%1&quot;. There is: %2.</source>
        <translation>没有实例“%1”。现有：%2。</translation>
    </message>
    <message>
        <source>Its instance has been removed. Add it again to act on its runs.</source>
        <translation>它的实例已被移除。重新添加后才能操作其运行。</translation>
    </message>
    <message>
        <source>Another engine has taken this instance over.</source>
        <translation>另一个引擎已接管此实例。</translation>
    </message>
    <message>
        <source>Write the table&apos;s name as SQL does, such as ai_workflow_logs or ops.&quot;AI logs&quot;.</source>
        <translation>请按 SQL 的写法填写表名，例如 ai_workflow_logs 或 ops.&quot;AI logs&quot;。</translation>
    </message>
    <message>
        <source>There is no such file, and the address of a server starts with postgresql://.</source>
        <translation>没有这个文件；服务器地址则应以 postgresql:// 开头。</translation>
    </message>
    <message>
        <source>The table has no column named %1.</source>
        <translation>表中没有名为 %1 的列。</translation>
    </message>
    <message>
        <source>Its column id must hold whole numbers that grow. On SQLite, that takes INTEGER PRIMARY KEY.</source>
        <translation>它的 id 列必须是递增的整数。在 SQLite 中需要 INTEGER PRIMARY KEY。</translation>
    </message>
    <message>
        <source>The log table of %1 cannot be read.</source>
        <translation>无法读取 %1 的日志表。</translation>
    </message>
    <message>
        <source>Sent to %1</source>
        <translation>已发送至 %1</translation>
    </message>
    <message>
        <source>Waiting for %1</source>
        <translation>等待 %1</translation>
    </message>
    <message>
        <source>Gave up on %1</source>
        <translation>已放弃 %1</translation>
    </message>
    <message>
        <source>Waiting for %1: %S2</source>
        <translation>等待 %1：%S2</translation>
    </message>
    <message>
        <source>Gave up on %1: %S2</source>
        <translation>已放弃 %1：%S2</translation>
    </message>
    <message>
        <source>%1 failed: %S2</source>
        <translation>%1 失败：%S2</translation>
    </message>
    <message>
        <source>No longer needed</source>
        <translation>已不再需要</translation>
    </message>
    <message>
        <source>There is no such alert.</source>
        <translation>没有这条告警。</translation>
    </message>
    <message>
        <source>Version %L1 of the policy cannot be read.</source>
        <translation>无法读取策略的版本 %L1。</translation>
    </message>
    <message>
        <source>The policy has no version %L1. The newest is %L2.</source>
        <translation>策略没有版本 %L1。最新的是 %L2。</translation>
    </message>
    <message>
        <source>More than %L1 cases are selected. Narrow them with a filter.</source>
        <translation>选中的工单超过 %L1 个。请用筛选缩小范围。</translation>
    </message>
    <message>
        <source>More than %L1 other runs have the same business key. Check that the key names one piece of work.</source>
        <translation>业务键相同的其他运行超过 %L1 次。请确认该业务键只标识一项工作。</translation>
    </message>
    <message>
        <source>Execution %L1 has the same business key, and failed too. Once one of them is replayed, a replay of the other is risky.</source>
        <translation>执行 %L1 的业务键相同，且同样失败了。重放其中之一后，再重放另一个就有风险。</translation>
    </message>
    <message>
        <source>Belay has not read this run&apos;s business key. It does so before a replay.</source>
        <translation>Belay 尚未读取这次运行的业务键，会在重放之前读取。</translation>
    </message>
    <message>
        <source>This run has no value for the business key, %1, so Belay cannot tell whether the caller has sent it again.</source>
        <translation>这次运行没有业务键 %1 的值，因此 Belay 无法判断调用方是否已重发。</translation>
    </message>
    <message>
        <source>n8n does not save this workflow&apos;s successes, so a second delivery that succeeded would not show here.</source>
        <translation>n8n 不保存此工作流的成功运行，因此已成功的第二次投递不会显示在这里。</translation>
    </message>
    <message>
        <source>Execution %L1 could not be read, so its business key is not known.</source>
        <translation>无法读取执行 %L1，因此不知道它的业务键。</translation>
    </message>
    <message>
        <source>A run of this workflow has not ended, and its business key is not known yet.</source>
        <translation>此工作流有一次运行尚未结束，其业务键还不知道。</translation>
    </message>
    <message>
        <source>Belay has yet to read the business keys of some runs. It does so before a replay.</source>
        <translation>Belay 尚未读取部分运行的业务键，会在重放之前读取。</translation>
    </message>
    <message>
        <source>The workflow has no business key, so Belay cannot tell whether the caller has sent this again.</source>
        <translation>工作流没有业务键，因此 Belay 无法判断调用方是否已重发。</translation>
    </message>
    <message>
        <source>No other run with the same %1 has done this work or is doing it.</source>
        <translation>没有其他 %1 相同的运行做过或正在做这项工作。</translation>
    </message>
    <message>
        <source>The replay has changed in the meantime.</source>
        <translation>该重放在此期间已有变化。</translation>
    </message>
    <message>
        <source>The case has joined that of the workflow that called it. Replay that one.</source>
        <translation>此工单已并入调用它的工作流的工单。请重放那个工单。</translation>
    </message>
    <message>
        <source>The address is not of the form postgresql://role@host:port/database.</source>
        <translation>地址不是 postgresql://role@host:port/database 的形式。</translation>
    </message>
    <message>
        <source>It is a folder; give the path of a file.</source>
        <translation>这是一个文件夹；请给出文件的路径。</translation>
    </message>
    <message>
        <source>Its folder cannot be created.</source>
        <translation>无法创建它所在的文件夹。</translation>
    </message>
    <message>
        <source>It belongs to another program.</source>
        <translation>它属于另一个程序。</translation>
    </message>
    <message>
        <source>A newer version of Belay wrote it. Upgrade Belay to open it.</source>
        <translation>它由更新版本的 Belay 写入。请升级 Belay 后再打开。</translation>
    </message>
    <message>
        <source>Give the path of a file, or an address that starts with postgresql://.</source>
        <translation>请给出文件路径，或以 postgresql:// 开头的地址。</translation>
    </message>
    <message>
        <source>Cannot open the database %1. %S2</source>
        <translation>无法打开数据库 %1。%S2</translation>
    </message>
    <message>
        <source>Someone saved %2 while it held Belay&apos;s edit for %1. Their save stays. Take the edit and Belay&apos;s note out of it in n8n.</source>
        <translation>%2 含有 Belay 为 %1 所做的修改时被人保存了。对方保存的内容保留。请在 n8n 中去掉此修改和 Belay 的便签。</translation>
    </message>
    <message>
        <source>The draft of %2 still holds Belay&apos;s edit for %1. Do not publish it: Belay keeps trying to put it back.</source>
        <translation>%2 的草稿中仍有 Belay 为 %1 所做的修改。请勿发布：Belay 会继续尝试还原。</translation>
    </message>
    <message>
        <source>The temporary copy of %2 for %1 is still published. Belay keeps trying to archive it.</source>
        <translation>%2 为 %1 创建的临时副本仍处于发布状态。Belay 会继续尝试归档。</translation>
    </message>
    <message>
        <source>Another engine has dealt with this change.</source>
        <translation>另一个引擎已处理这项改动。</translation>
    </message>
    <message>
        <source>The workflows of %1 and their tags cannot be read.</source>
        <translation>无法读取 %1 的工作流及其标签。</translation>
    </message>
    <message>
        <source>Cannot read %1: %2.</source>
        <translation>无法读取 %1：%2。</translation>
    </message>
    <message>
        <source>%1 is not a certificate file: it is empty or over 1 MiB.</source>
        <translation>%1 不是证书文件：它为空或超过 1 MiB。</translation>
    </message>
    <message>
        <source>Belay could not read this run. Open it in n8n to see the cause.</source>
        <translation>Belay 无法读取这次运行。请在 n8n 中打开以查看原因。</translation>
    </message>
    <message>
        <source>n8n shut down during the run. Check what the run had already done.</source>
        <translation>n8n 在运行期间关闭了。请检查这次运行已经做了什么。</translation>
    </message>
    <message>
        <source>The workflow&apos;s time limit ended the run. Check whether the node in flight did its work, and raise the limit.</source>
        <translation>工作流的时限终止了运行。请检查当时正在执行的节点是否已完成工作，并放宽时限。</translation>
    </message>
    <message>
        <source>Somebody stopped this run. Find out why before running it again.</source>
        <translation>有人停止了这次运行。再次运行之前请先弄清原因。</translation>
    </message>
    <message>
        <source>An expression could not be worked out. Fix it in n8n, then replay with the current workflow.</source>
        <translation>有表达式无法求值。请在 n8n 中修正，然后用当前工作流重放。</translation>
    </message>
    <message>
        <source>The code ran past the runner&apos;s time limit. Look for an endless loop, or give it fewer items at a time.</source>
        <translation>代码超过了运行器的时限。请排查死循环，或减少每次处理的数据项。</translation>
    </message>
    <message>
        <source>The node has no usable credential. Choose or reconnect one in n8n, then replay.</source>
        <translation>节点没有可用的凭证。请在 n8n 中选择或重新连接凭证，然后重放。</translation>
    </message>
    <message>
        <source>The node&apos;s code raised an error. Fix the code or the input it met, then replay.</source>
        <translation>节点的代码抛出了错误。请修正代码或它遇到的输入，然后重放。</translation>
    </message>
    <message>
        <source>The command failed. Read its output, and check what it had already done.</source>
        <translation>命令执行失败。请查看其输出，并检查它已经做了什么。</translation>
    </message>
    <message>
        <source>The payment was declined. Ask the customer for another way to pay.</source>
        <translation>付款被拒绝。请让客户换一种付款方式。</translation>
    </message>
    <message>
        <source>The recipient cannot be reached by this bot. Check the chat or drop the message.</source>
        <translation>此机器人无法联系到收件人。请检查会话，或放弃这条消息。</translation>
    </message>
    <message>
        <source>The recipient&apos;s mailbox is full. Reach them another way.</source>
        <translation>收件人的邮箱已满。请换一种方式联系。</translation>
    </message>
    <message>
        <source>There is not enough money for this payment. Check the account that pays.</source>
        <translation>余额不足以支付这笔款项。请检查付款账户。</translation>
    </message>
    <message>
        <source>A daily or monthly allowance is used up. Raise it, or replay after it has been reset.</source>
        <translation>每日或每月的额度已用完。请提高额度，或等重置后再重放。</translation>
    </message>
    <message>
        <source>The limit will not lift for hours. Raise it, or replay after it has been reset.</source>
        <translation>该限制数小时内不会解除。请提高限额，或等重置后再重放。</translation>
    </message>
    <message>
        <source>The mail server put the message off. Replay later.</source>
        <translation>邮件服务器暂缓了这封邮件。请稍后重放。</translation>
    </message>
    <message>
        <source>The mail server rejected the message. Check the sender and the recipients.</source>
        <translation>邮件服务器拒收了这封邮件。请检查发件人和收件人。</translation>
    </message>
    <message>
        <source>The host name was not found. Check its spelling and the DNS that n8n uses.</source>
        <translation>找不到该主机名。请检查拼写以及 n8n 使用的 DNS。</translation>
    </message>
    <message>
        <source>Nothing is listening at that address. Check that the service is up, and its host and port.</source>
        <translation>该地址上没有服务在监听。请确认服务已启动，并检查主机和端口。</translation>
    </message>
    <message>
        <source>The TLS connection could not be set up. Check the server&apos;s certificate and port; waiting seldom helps.</source>
        <translation>无法建立 TLS 连接。请检查服务器的证书和端口；等待通常无济于事。</translation>
    </message>
    <message>
        <source>The file or folder is not as the node expects. Check the path on the machine that runs n8n.</source>
        <translation>文件或文件夹与节点的预期不符。请在运行 n8n 的机器上检查路径。</translation>
    </message>
    <message>
        <source>A disk is full. Free some space, then replay.</source>
        <translation>磁盘已满。请释放空间后重放。</translation>
    </message>
    <message>
        <source>The service does not have what was asked for. Check the id or address, and that the credential can see it.</source>
        <translation>服务中没有所请求的内容。请检查 ID 或地址，并确认凭证有权查看。</translation>
    </message>
    <message>
        <source>Access was refused. Check the credential&apos;s scopes and what its account may reach.</source>
        <translation>访问被拒绝。请检查凭证的权限范围及其账户可访问的内容。</translation>
    </message>
    <message>
        <source>Another transaction was in the way. Replay once it has finished.</source>
        <translation>与另一个事务发生了冲突。请等它结束后重放。</translation>
    </message>
    <message>
        <source>The database rejected the statement and will do so again. Correct the data or the query.</source>
        <translation>数据库拒绝了该语句，再试也是如此。请修正数据或查询。</translation>
    </message>
    <message>
        <source>The system keychain is locked, or no longer holds the secret.</source>
        <translation>系统密钥环已锁定，或其中已没有该机密。</translation>
    </message>
    <message>
        <source>The system keychain cannot be used: %1</source>
        <translation>无法使用系统密钥环：%1</translation>
    </message>
    <message>
        <source>The system keychain cannot be reached outside a desktop session.</source>
        <translation>在桌面会话之外无法访问系统密钥环。</translation>
    </message>
    <message>
        <source>The system keychain did not answer within %L1 seconds.</source>
        <translation>系统密钥环在 %L1 秒内没有响应。</translation>
    </message>
    <message>
        <source>Cannot make the private folder %1.</source>
        <translation>无法创建私有文件夹 %1。</translation>
    </message>
    <message>
        <source>%1 is not a regular file.</source>
        <translation>%1 不是普通文件。</translation>
    </message>
    <message>
        <source>There is no such file. Give the file&apos;s path, not its content.</source>
        <translation>没有这个文件。请给出文件的路径，而不是其内容。</translation>
    </message>
    <message>
        <source>Cannot read the file %1: %2.</source>
        <translation>无法读取文件 %1：%2。</translation>
    </message>
    <message>
        <source>The environment variable %1 is not set.</source>
        <translation>环境变量 %1 未设置。</translation>
    </message>
    <message>
        <source>That is not the name of an environment variable. Give the name, not its value.</source>
        <translation>这不是环境变量的名称。请给出名称，而不是它的值。</translation>
    </message>
    <message>
        <source>The reference does not say where the secret is kept.</source>
        <translation>该引用没有说明机密保存在哪里。</translation>
    </message>
    <message>
        <source>%S1 is larger than %L2 KiB.</source>
        <translation>%S1 超过 %L2 KiB。</translation>
    </message>
    <message>
        <source>The secret is empty.</source>
        <translation>机密为空。</translation>
    </message>
    <message>
        <source>The secret in %S1 is empty.</source>
        <translation>%S1 中的机密为空。</translation>
    </message>
    <message>
        <source>The secret</source>
        <translation>机密</translation>
    </message>
    <message>
        <source>The secret in %S1</source>
        <translation>%S1 中的机密</translation>
    </message>
    <message>
        <source>the environment variable %1</source>
        <translation>环境变量 %1</translation>
    </message>
    <message>
        <source>the file %1</source>
        <translation>文件 %1</translation>
    </message>
    <message>
        <source>the private file %1</source>
        <translation>私有文件 %1</translation>
    </message>
    <message>
        <source>the system keychain</source>
        <translation>系统密钥环</translation>
    </message>
    <message>
        <source>an unknown place</source>
        <translation>未知位置</translation>
    </message>
    <message>
        <source>Idempotency guard on a unique key</source>
        <translation>基于唯一键的幂等守卫</translation>
    </message>
    <message>
        <source>Output validation with a fallback model</source>
        <translation>带备用模型的输出校验</translation>
    </message>
    <message>
        <source>Zero-item guard</source>
        <translation>零数据项守卫</translation>
    </message>
    <message>
        <source>L1 · High risk</source>
        <translation>L1 · 高风险</translation>
    </message>
    <message>
        <source>L2 · Business critical</source>
        <translation>L2 · 业务关键</translation>
    </message>
    <message>
        <source>L3 · Ordinary</source>
        <translation>L3 · 普通</translation>
    </message>
    <message>
        <source>L4 · Low value</source>
        <translation>L4 · 低价值</translation>
    </message>
    <message>
        <source>No tier</source>
        <translation>未分级</translation>
    </message>
    <message>
        <source>%L1 ms</source>
        <translation>%L1 毫秒</translation>
    </message>
    <message>
        <source>%L1 s</source>
        <translation>%L1 秒</translation>
    </message>
    <message>
        <source>%L1 min</source>
        <translation>%L1 分钟</translation>
    </message>
    <message>
        <source>%L1 h</source>
        <translation>%L1 小时</translation>
    </message>
    <message>
        <source>%L1 d</source>
        <translation>%L1 天</translation>
    </message>
    <message>
        <source>%L1 min %L2 s</source>
        <translation>%L1 分 %L2 秒</translation>
    </message>
    <message>
        <source>%L1 h %S2</source>
        <translation>%L1 小时 %S2</translation>
    </message>
    <message>
        <source>%L1 d %S2</source>
        <translation>%L1 天 %S2</translation>
    </message>
    <message>
        <source>%L1 run</source>
        <translation>%L1 次运行</translation>
    </message>
    <message>
        <source>%L1 runs</source>
        <translation>%L1 次运行</translation>
    </message>
    <message>
        <source>%L1 item</source>
        <translation>%L1 个数据项</translation>
    </message>
    <message>
        <source>%L1 items</source>
        <translation>%L1 个数据项</translation>
    </message>
    <message>
        <source>%L1 token</source>
        <translation>%L1 个 token</translation>
    </message>
    <message>
        <source>%L1 tokens</source>
        <translation>%L1 个 token</translation>
    </message>
    <message>
        <source>%L1 workflow</source>
        <translation>%L1 个工作流</translation>
    </message>
    <message>
        <source>%L1 workflows</source>
        <translation>%L1 个工作流</translation>
    </message>
    <message>
        <source>%L1 high</source>
        <translation>%L1 高</translation>
    </message>
    <message>
        <source>%L1 medium</source>
        <translation>%L1 中</translation>
    </message>
    <message>
        <source>%L1 low</source>
        <translation>%L1 低</translation>
    </message>
    <message>
        <source>.</source>
        <translation>。</translation>
    </message>
    <message>
        <source>%S1, %S2</source>
        <translation>%S1，%S2</translation>
    </message>
    <message>
        <source>%S1; %S2</source>
        <translation>%S1；%S2</translation>
    </message>
    <message>
        <source>%S1 · %S2</source>
        <translation>%S1 · %S2</translation>
    </message>
    <message>
        <source>%1: %S2</source>
        <translation>%1：%S2</translation>
    </message>
    <message>
        <source>%S1:</source>
        <translation>%S1：</translation>
    </message>
    <message>
        <source>· %S1</source>
        <translation>· %S1</translation>
    </message>
    <message>
        <source>• %1</source>
        <translation>• %1</translation>
    </message>
    <message>
        <source>The service is limiting requests. Wait, then replay; if it recurs, space the calls out.</source>
        <translation>服务正在限流。请稍等后重放；如果反复出现，请拉开调用间隔。</translation>
    </message>
    <message>
        <source>Credit or a daily or monthly allowance is used up. Top it up or raise the limit; a short wait will not help.</source>
        <translation>余额或每日、每月的额度已用完。请充值或提高限额；短暂等待无济于事。</translation>
    </message>
    <message>
        <source>The service failed on its side. Check its status, and replay once it has recovered.</source>
        <translation>服务方自身出了故障。请查看其状态，恢复后再重放。</translation>
    </message>
    <message>
        <source>No answer came in time. Check whether the work was done anyway, and raise the time limit if it recurs.</source>
        <translation>没有及时收到响应。请核实工作是否其实已经完成；如果反复出现，请放宽时限。</translation>
    </message>
    <message>
        <source>The connection failed. Check that the service is up and that n8n can reach it.</source>
        <translation>连接失败。请确认服务在运行，且 n8n 能够访问它。</translation>
    </message>
    <message>
        <source>The credential was refused or lacks access. Repair it in n8n, then replay.</source>
        <translation>凭证被拒绝或权限不足。请在 n8n 中修复后重放。</translation>
    </message>
    <message>
        <source>The service rejected this request and will do so again. Correct the input or the node&apos;s parameters.</source>
        <translation>服务拒绝了这个请求，再试也是如此。请修正输入或节点的参数。</translation>
    </message>
    <message>
        <source>The model&apos;s answer did not have the required form. Another try may pass; if not, tighten the prompt or the schema.</source>
        <translation>模型的回答不符合要求的格式。再试一次也许能通过；否则请收紧提示词或输出结构。</translation>
    </message>
    <message>
        <source>The input is too long for the model. Shorten or split it, or choose a model that takes more.</source>
        <translation>输入对该模型来说太长。请缩短或拆分，或改用上下文更长的模型。</translation>
    </message>
    <message>
        <source>The provider&apos;s content filter refused the input or the answer. Review the content; unchanged, it will be refused again.</source>
        <translation>提供商的内容审核拒绝了输入或回答。请检查内容；不作修改仍会被拒绝。</translation>
    </message>
    <message>
        <source>The agent did not finish within its limit. Read its tool calls, then fix the prompt or the tool, or raise the limit.</source>
        <translation>智能体没有在上限内完成。请查看它的工具调用，然后修正提示词或工具，或提高上限。</translation>
    </message>
    <message>
        <source>No task runner completed the code. Check that n8n&apos;s runners are up and have capacity.</source>
        <translation>没有任务运行器完成这段代码。请确认 n8n 的运行器在运行且有余量。</translation>
    </message>
    <message>
        <source>n8n or its runner died, often for lack of memory. Check what the run had already done, and process less data at a time.</source>
        <translation>n8n 或其运行器意外退出，多因内存不足。请检查这次运行已经做了什么，并减少每次处理的数据量。</translation>
    </message>
    <message>
        <source>The workflow itself is at fault. Fix the node in n8n, then replay with the current workflow.</source>
        <translation>问题出在工作流本身。请在 n8n 中修正节点，然后用当前工作流重放。</translation>
    </message>
    <message>
        <source>The workflow stopped itself on purpose. Read its message and decide about this input.</source>
        <translation>工作流有意停止了自身。请阅读其消息，并决定如何处理这份输入。</translation>
    </message>
    <message>
        <source>The run ended green without doing its job. Look at the node whose error was passed over.</source>
        <translation>运行显示成功，却没有完成工作。请查看错误被忽略的那个节点。</translation>
    </message>
    <message>
        <source>No rule recognises this failure. Read the error; if it recurs, add a rule for it.</source>
        <translation>没有规则能识别这个失败。请阅读错误信息；如果反复出现，请为它添加规则。</translation>
    </message>
    <message>
        <source>The CA&apos;s certificate must be PEM text, which starts with -----BEGIN CERTIFICATE-----.</source>
        <translation>CA 证书必须是以 -----BEGIN CERTIFICATE----- 开头的 PEM 文本。</translation>
    </message>
    <message>
        <source>A replay may call %1</source>
        <translation>重放可能调用 %1</translation>
    </message>
    <message>
        <source>A newer version of Belay has upgraded the database. Upgrade this one too.</source>
        <translation>更新版本的 Belay 已升级该数据库。请把此程序也升级。</translation>
    </message>
    <message>
        <source>This cannot be checked before the database is upgraded.</source>
        <translation>数据库升级之前无法检查此项。</translation>
    </message>
    <message>
        <source>Mend that. If the database is damaged, restore a backup.</source>
        <translation>请排除该问题。如果数据库已损坏，请恢复备份。</translation>
    </message>
    <message>
        <source>Each process that uses the secret needs it. Provide it here, or run this check where the watcher runs.</source>
        <translation>每个使用该机密的进程都需要它。请在这里提供，或在监控进程运行的地方执行此检查。</translation>
    </message>
    <message>
        <source>Other users may read the secret in %1.</source>
        <translation>其他用户可以读取 %1 中的机密。</translation>
    </message>
    <message>
        <source>Make the file private, with chmod 600.</source>
        <translation>请用 chmod 600 把该文件设为私有。</translation>
    </message>
    <message>
        <source>The clock of %S1 agrees with this machine&apos;s.</source>
        <translation>%S1 的时钟与本机一致。</translation>
    </message>
    <message>
        <source>The clock of %S1 is %L2 s ahead of this machine&apos;s.</source>
        <translation>%S1 的时钟比本机快 %L2 秒。</translation>
    </message>
    <message>
        <source>The clock of %S1 is %L2 s behind this machine&apos;s.</source>
        <translation>%S1 的时钟比本机慢 %L2 秒。</translation>
    </message>
    <message>
        <source>Keep both on network time: deadlines and watchdogs compare them.</source>
        <translation>请让两者都使用网络时间：时限和看门狗会比较它们。</translation>
    </message>
    <message>
        <source>Its files are private to their owner.</source>
        <translation>它的文件仅所有者可访问。</translation>
    </message>
    <message>
        <source>Other users may read or change %1.</source>
        <translation>其他用户可以读取或修改 %1。</translation>
    </message>
    <message>
        <source>Unless you share it on purpose, make each private, with chmod 600.</source>
        <translation>除非是有意共享，请用 chmod 600 把每个文件设为私有。</translation>
    </message>
    <message>
        <source>You may not write to the file, or to its folder.</source>
        <translation>你无权写入该文件或其所在的文件夹。</translation>
    </message>
    <message>
        <source>Run Belay as the file&apos;s owner.</source>
        <translation>请以该文件所有者的身份运行 Belay。</translation>
    </message>
    <message>
        <source>It takes %1, and its disk has %2 free.</source>
        <translation>它占用 %1，所在磁盘剩余 %2。</translation>
    </message>
    <message>
        <source>Free some space. An upgrade needs room for a copy of the database.</source>
        <translation>请释放一些空间。升级需要容纳数据库副本的空间。</translation>
    </message>
    <message>
        <source>The file is too large for a quick search for damage.</source>
        <translation>文件太大，无法快速检查是否损坏。</translation>
    </message>
    <message>
        <source>Run `belay-cli doctor --thorough`.</source>
        <translation>请运行 `belay-cli doctor --thorough`。</translation>
    </message>
    <message>
        <source>The file is damaged: %1</source>
        <translation>文件已损坏：%1</translation>
    </message>
    <message>
        <source>Stop Belay, keep a copy of the file, and restore a backup.</source>
        <translation>请停止 Belay，保留该文件的副本，然后恢复备份。</translation>
    </message>
    <message>
        <source>SQLite finds no damage in the file.</source>
        <translation>SQLite 没有发现文件损坏。</translation>
    </message>
    <message>
        <source>Add sslmode=verify-full to the address, and sslrootcert=FILE for the server&apos;s CA.</source>
        <translation>请在地址中加上 sslmode=verify-full，并用 sslrootcert=FILE 指定服务器的 CA。</translation>
    </message>
    <message>
        <source>The connection does not leave this machine.</source>
        <translation>连接不离开本机。</translation>
    </message>
    <message>
        <source>The connection is not encrypted.</source>
        <translation>连接未加密。</translation>
    </message>
    <message>
        <source>The connection is encrypted, and the server&apos;s certificate is checked.</source>
        <translation>连接已加密，且会校验服务器的证书。</translation>
    </message>
    <message>
        <source>The connection is encrypted, but any server could answer it.</source>
        <translation>连接已加密，但任何服务器都可以冒充应答。</translation>
    </message>
    <message>
        <source>The address holds a password, which a command line shows to other users.</source>
        <translation>地址中含有密码，其他用户可以从命令行看到。</translation>
    </message>
    <message>
        <source>Put the password in ~/.pgpass or PGPASSWORD.</source>
        <translation>请把密码放在 ~/.pgpass 或 PGPASSWORD 中。</translation>
    </message>
    <message>
        <source>You act as %1, with the role %S2.</source>
        <translation>你的身份是 %1，角色是“%S2”。</translation>
    </message>
    <message>
        <source>The roles bind only those who go through Belay.</source>
        <translation>角色只约束通过 Belay 操作的人。</translation>
    </message>
    <message>
        <source>To have PostgreSQL enforce them, run `belay-cli team init` as the database&apos;s owner.</source>
        <translation>要让 PostgreSQL 强制执行，请以数据库所有者的身份运行 `belay-cli team init`。</translation>
    </message>
    <message>
        <source>PostgreSQL enforces the roles.</source>
        <translation>PostgreSQL 正在强制执行角色。</translation>
    </message>
    <message>
        <source>Mend that, and check again with `belay-cli team status`.</source>
        <translation>请排除该问题，再用 `belay-cli team status` 检查。</translation>
    </message>
    <message>
        <source>Run `belay-cli audit verify`, and compare the log with a backup or an export.</source>
        <translation>请运行 `belay-cli audit verify`，并把日志与备份或导出文件比较。</translation>
    </message>
    <message>
        <source>The log&apos;s chain is broken at entry %L1.</source>
        <translation>日志的哈希链在第 %L1 条处断开。</translation>
    </message>
    <message>
        <source>The log&apos;s last %L1 entries are intact.</source>
        <translation>日志的最后 %L1 条完好。</translation>
    </message>
    <message>
        <source>Open the window or run `belay-cli instance add` to begin, or name another with --db.</source>
        <translation>请打开窗口或运行 `belay-cli instance add` 开始使用，或用 --db 指定另一个数据库。</translation>
    </message>
    <message>
        <source>There is no database at %1.</source>
        <translation>%1 处没有数据库。</translation>
    </message>
    <message>
        <source>Check what --db or BELAY_DB names, and your right to it. If it is damaged, restore a backup.</source>
        <translation>请检查 --db 或 BELAY_DB 指向的位置以及你的权限。如果它已损坏，请恢复备份。</translation>
    </message>
    <message>
        <source>The database %1 is empty.</source>
        <translation>数据库 %1 为空。</translation>
    </message>
    <message>
        <source>%1 opens, and has this version&apos;s format.</source>
        <translation>%1 可以打开，且是此版本的格式。</translation>
    </message>
    <message>
        <source>%1 has the format of an older Belay.</source>
        <translation>%1 是旧版 Belay 的格式。</translation>
    </message>
    <message>
        <source>Upgrade Belay for all who use it. The next command of its owner then upgrades the database.</source>
        <translation>请为所有使用者升级 Belay。之后其所有者的下一条命令会升级数据库。</translation>
    </message>
    <message>
        <source>A window or a watcher is at work on it.</source>
        <translation>有窗口或监控进程正在处理它。</translation>
    </message>
    <message>
        <source>Nothing watches it, so there are no alerts and no automatic retries.</source>
        <translation>没有程序在监控它，因此没有告警，也没有自动重试。</translation>
    </message>
    <message>
        <source>Keep the window open, or run `belay-cli watch`.</source>
        <translation>请保持窗口打开，或运行 `belay-cli watch`。</translation>
    </message>
    <message>
        <source>The last sync failed, at %1. %S2</source>
        <translation>上次同步于 %1 失败。%S2</translation>
    </message>
    <message>
        <source>Mend that where the watcher runs, or try again with `belay-cli sync`.</source>
        <translation>请在监控进程运行的地方排除该问题，或用 `belay-cli sync` 重试。</translation>
    </message>
    <message>
        <source>Its history has not been read to the end yet.</source>
        <translation>它的历史尚未读完。</translation>
    </message>
    <message>
        <source>Its runs have been read up to %1.</source>
        <translation>它的运行已读取到 %1。</translation>
    </message>
    <message>
        <source>It is switched off.</source>
        <translation>它已关闭。</translation>
    </message>
    <message>
        <source>Its secrets can be read.</source>
        <translation>它的机密可以读取。</translation>
    </message>
    <message>
        <source>The last message did not arrive, at %1. %S2</source>
        <translation>上一条消息（%1）没有送达。%S2</translation>
    </message>
    <message>
        <source>Mend that, then send a test with `belay-cli channel test`.</source>
        <translation>请排除该问题，再用 `belay-cli channel test` 发送测试。</translation>
    </message>
    <message>
        <source>Nothing has been sent to it yet.</source>
        <translation>还没有向它发送过任何内容。</translation>
    </message>
    <message>
        <source>Send a test with `belay-cli channel test`.</source>
        <translation>请用 `belay-cli channel test` 发送测试。</translation>
    </message>
    <message>
        <source>The last message arrived at %1.</source>
        <translation>上一条消息于 %1 送达。</translation>
    </message>
    <message>
        <source>No instance is connected.</source>
        <translation>尚未连接实例。</translation>
    </message>
    <message>
        <source>Add one in Settings, or with `belay-cli instance add`.</source>
        <translation>请在“设置”中添加，或使用 `belay-cli instance add`。</translation>
    </message>
    <message>
        <source>Run `belay-cli sync`, which tries again to tidy up.</source>
        <translation>请运行 `belay-cli sync`，它会再次尝试清理。</translation>
    </message>
    <message>
        <source>Mend that, or disconnect the table in Settings.</source>
        <translation>请排除该问题，或在“设置”中断开该表。</translation>
    </message>
    <message>
        <source>No channel is switched on, so nobody is alerted.</source>
        <translation>没有启用任何渠道，因此没有人会收到告警。</translation>
    </message>
    <message>
        <source>Add one under Alerts, or with `belay-cli channel add`.</source>
        <translation>请在“告警”中添加，或使用 `belay-cli channel add`。</translation>
    </message>
    <message>
        <source>Create a key in n8n under Settings &gt; n8n API, and give it to `belay-cli instance change`.</source>
        <translation>请在 n8n 的 Settings &gt; n8n API 中创建密钥，并交给 `belay-cli instance change`。</translation>
    </message>
    <message>
        <source>The key lacks %1: Belay can watch, but not replay.</source>
        <translation>密钥缺少 %1：Belay 可以监控，但无法重放。</translation>
    </message>
    <message>
        <source>The key lacks %1: no replay with the current workflow.</source>
        <translation>密钥缺少 %1：无法用当前工作流重放。</translation>
    </message>
    <message>
        <source>The key lacks %1: Belay knows only the workflows that have run.</source>
        <translation>密钥缺少 %1：Belay 只知道运行过的工作流。</translation>
    </message>
    <message>
        <source>The key lacks %1: no edited replay, and no approval gate.</source>
        <translation>密钥缺少 %1：无法修改后重放，也无法添加审批关卡。</translation>
    </message>
    <message>
        <source>The key lacks %1: no replay from the start, and no drill.</source>
        <translation>密钥缺少 %1：无法从头重放，也无法演练。</translation>
    </message>
    <message>
        <source>The key lacks %1: no first approval gate.</source>
        <translation>密钥缺少 %1：无法添加第一个审批关卡。</translation>
    </message>
    <message>
        <source>The key lacks %1: a stuck run cannot be stopped.</source>
        <translation>密钥缺少 %1：无法停止卡住的运行。</translation>
    </message>
    <message>
        <source>This n8n does not list a key&apos;s scopes, so one that is missing shows when it is first needed.</source>
        <translation>这个 n8n 不列出密钥的权限范围，缺少的权限要到首次用到时才会显现。</translation>
    </message>
    <message>
        <source>The key has the scopes for replays, edits and gates.</source>
        <translation>密钥具有重放、修改和关卡所需的权限范围。</translation>
    </message>
    <message>
        <source>n8n&apos;s version is not known: its editor and its metrics are out of reach.</source>
        <translation>不知道 n8n 的版本：无法访问它的编辑器和指标。</translation>
    </message>
    <message>
        <source>It is n8n %1, with which Belay has not been tried.</source>
        <translation>它是 n8n %1，Belay 没有在该版本上试过。</translation>
    </message>
    <message>
        <source>See docs/versions.md for the versions that have.</source>
        <translation>试过的版本见 docs/versions.md。</translation>
    </message>
    <message>
        <source>It is n8n %1, which has no drafts and does not list waiting runs.</source>
        <translation>它是 n8n %1，该版本没有草稿，也不列出等待中的运行。</translation>
    </message>
    <message>
        <source>See docs/versions.md for what differs.</source>
        <translation>差异见 docs/versions.md。</translation>
    </message>
    <message>
        <source>It is n8n %1.</source>
        <translation>它是 n8n %1。</translation>
    </message>
    <message>
        <source>Belay cannot see the failures of these published workflows, which do not save them: %1.</source>
        <translation>以下已发布的工作流不保存失败的运行，Belay 看不到它们的失败：%1。</translation>
    </message>
    <message>
        <source>n8n holds no failed run: none has failed, or it does not save them.</source>
        <translation>n8n 中没有失败的运行：要么没有失败过，要么不保存。</translation>
    </message>
    <message>
        <source>n8n holds failed runs.</source>
        <translation>n8n 中有失败的运行。</translation>
    </message>
    <message>
        <source>Save failed executions in each workflow&apos;s settings, and keep EXECUTIONS_DATA_SAVE_ON_ERROR=all.</source>
        <translation>请在每个工作流的设置中保存失败的执行，并保持 EXECUTIONS_DATA_SAVE_ON_ERROR=all。</translation>
    </message>
    <message>
        <source>These published workflows do not save successful runs, so their costs and hidden errors are missed: %1.</source>
        <translation>以下已发布的工作流不保存成功的运行，其成本和隐藏错误会被漏掉：%1。</translation>
    </message>
    <message>
        <source>n8n holds no successful run: none has succeeded, or it does not save them.</source>
        <translation>n8n 中没有成功的运行：要么没有成功过，要么不保存。</translation>
    </message>
    <message>
        <source>n8n holds successful runs.</source>
        <translation>n8n 中有成功的运行。</translation>
    </message>
    <message>
        <source>Save successful executions in each workflow&apos;s settings, and keep EXECUTIONS_DATA_SAVE_ON_SUCCESS=all.</source>
        <translation>请在每个工作流的设置中保存成功的执行，并保持 EXECUTIONS_DATA_SAVE_ON_SUCCESS=all。</translation>
    </message>
    <message>
        <source>The workflows&apos; own settings were not checked.</source>
        <translation>没有检查各工作流自身的设置。</translation>
    </message>
    <message>
        <source>The oldest run that n8n holds is of %1.</source>
        <translation>n8n 保留的运行最早可追溯到 %1。</translation>
    </message>
    <message>
        <source>A pruned run cannot be replayed. Raise EXECUTIONS_DATA_MAX_AGE and EXECUTIONS_DATA_PRUNE_MAX_COUNT.</source>
        <translation>已清理的运行无法重放。请调高 EXECUTIONS_DATA_MAX_AGE 和 EXECUTIONS_DATA_PRUNE_MAX_COUNT。</translation>
    </message>
    <message>
        <source>Its time zone is not known until a scheduled run shows it.</source>
        <translation>在出现定时运行之前，无法得知它的时区。</translation>
    </message>
    <message>
        <source>Its schedules go by America/New_York, which is n8n&apos;s default.</source>
        <translation>它的定时计划按 America/New_York 计时，这是 n8n 的默认值。</translation>
    </message>
    <message>
        <source>If that is not meant, set GENERIC_TIMEZONE.</source>
        <translation>如果不是有意如此，请设置 GENERIC_TIMEZONE。</translation>
    </message>
    <message>
        <source>Its schedules go by %1.</source>
        <translation>它的定时计划按 %1 计时。</translation>
    </message>
    <message>
        <source>The key expired at %1.</source>
        <translation>密钥已于 %1 过期。</translation>
    </message>
    <message>
        <source>The key expires at %1.</source>
        <translation>密钥将于 %1 过期。</translation>
    </message>
    <message>
        <source>Mend that in n8n, or give another address or key with `belay-cli instance change`.</source>
        <translation>请在 n8n 中排除该问题，或用 `belay-cli instance change` 更换地址或密钥。</translation>
    </message>
    <message>
        <source>%1 accepts the key in %S2.</source>
        <translation>%1 接受 %S2 中的密钥。</translation>
    </message>
    <message>
        <source>The key and the runs&apos; data travel unencrypted.</source>
        <translation>密钥和运行数据是明文传输的。</translation>
    </message>
    <message>
        <source>Use an https address.</source>
        <translation>请使用 https 地址。</translation>
    </message>
    <message>
        <source>A watcher needs a login role of its own.</source>
        <translation>监控进程需要自己的登录角色。</translation>
    </message>
    <message>
        <source>A team needs PostgreSQL. Name it with --db postgresql://….</source>
        <translation>团队需要 PostgreSQL。请用 --db postgresql://… 指定。</translation>
    </message>
    <message>
        <source>This takes the database&apos;s owner, %1.</source>
        <translation>这需要数据库的所有者 %1。</translation>
    </message>
    <message>
        <source>It would not do what its approver was shown. Ask for it again.</source>
        <translation>它将要做的与审批人看到的不一致。请重新申请。</translation>
    </message>
    <message>
        <source>Only a watcher opens cases, and none watches %1. Start `belay-cli watch` first.</source>
        <translation>只有监控进程才能创建工单，而现在没有进程监控 %1。请先启动 `belay-cli watch`。</translation>
    </message>
    <message>
        <source>Asked for a case for this stopped run.</source>
        <translation>已申请为这次被停止的运行创建工单。</translation>
    </message>
    <message>
        <source>The watcher has opened no case for %1. If it could not, the log says why.</source>
        <translation>监控进程没有为 %1 创建工单。如果是无法创建，日志中有原因。</translation>
    </message>
    <message>
        <source>The login role %1 has no rights in it. Ask an admin for a role: `belay-cli people set %2 viewer`.</source>
        <translation>登录角色 %1 在其中没有任何权限。请向管理员申请角色：`belay-cli people set %2 viewer`。</translation>
    </message>
    <message>
        <source>It is of an older version of Belay, and only its owner upgrades it. Open it once as %1.</source>
        <translation>它属于旧版 Belay，只有其所有者才能升级。请以 %1 的身份打开一次。</translation>
    </message>
    <message>
        <source>Give a read-only key of your own, in Settings or with `belay-cli instance my-key`.</source>
        <translation>请在“设置”中或用 `belay-cli instance my-key` 提供你自己的只读密钥。</translation>
    </message>
    <message>
        <source>A password or a CA goes with an address that starts with postgresql://.</source>
        <translation>密码或 CA 只适用于以 postgresql:// 开头的地址。</translation>
    </message>
    <message>
        <source>The password starts or ends with a space. Give such a one in ~/.pgpass.</source>
        <translation>密码以空格开头或结尾。这样的密码请写在 ~/.pgpass 中。</translation>
    </message>
    <message>
        <source>It is a file on this machine.</source>
        <translation>它是本机上的文件。</translation>
    </message>
    <message>
        <source>The connection is encrypted, but the server&apos;s name is not checked.</source>
        <translation>连接已加密，但不校验服务器的名称。</translation>
    </message>
    <message>
        <source>You act as %1.</source>
        <translation>你的身份是 %1。</translation>
    </message>
    <message>
        <source>It is empty: using it sets Belay up there.</source>
        <translation>它是空的：使用它会在那里初始化 Belay。</translation>
    </message>
    <message>
        <source>This role may not do a watcher&apos;s work.</source>
        <translation>此角色无权执行监控进程的工作。</translation>
    </message>
    <message>
        <source>No watcher is alive for %1.</source>
        <translation>没有监控 %1 的存活进程。</translation>
    </message>
    <message>
        <source>What you asked for stays queued.</source>
        <translation>你的请求会继续排队。</translation>
    </message>
    <message>
        <source>The sync starts afresh.</source>
        <translation>同步将重新开始。</translation>
    </message>
    <message>
        <source>The database of %1 was reset or restored, and gives out the ids from %L2 again. The runs that it lost (%L3) now have ~%L4 after their ids, and cannot be replayed.</source>
        <translation>%1 的数据库已被重置或恢复，正从 %L2 起重新分配 ID。它丢失的运行（%L3 次）的 ID 后面现在带有 ~%L4，且无法重放。</translation>
    </message>
    <message>
        <source>The clock was put back by %L1 seconds.</source>
        <translation>时钟被回拨了 %L1 秒。</translation>
    </message>
    <message>
        <source>n8n lost this run when its database was reset.</source>
        <translation>n8n 在数据库重置时丢失了这次运行。</translation>
    </message>
    <message>
        <source>Belay could not make sure that it still holds the lease.</source>
        <translation>Belay 无法确认自己仍持有租约。</translation>
    </message>
    <message>
        <source>Its workflow has more than the %L1 nodes that Belay reads.</source>
        <translation>其工作流的节点数超过了 Belay 的读取上限 %L1。</translation>
    </message>
    <message>
        <source>The database has been locked by another write for 30 seconds. Try again.</source>
        <translation>数据库已被另一个写入锁定 30 秒。请重试。</translation>
    </message>
    <message>
        <source>Cannot write the settings in %1.</source>
        <translation>无法写入 %1 中的设置。</translation>
    </message>
    <message>
        <source>An address with a password in it is not remembered.</source>
        <translation>含有密码的地址不会被记住。</translation>
    </message>
    <message>
        <source>Cannot read the password.</source>
        <translation>无法读取密码。</translation>
    </message>
    <message>
        <source>Turn TLS on in the server or, on a network that you trust, add sslmode=disable to the address.</source>
        <translation>请在服务器上开启 TLS；如果网络可信，也可以在地址中加上 sslmode=disable。</translation>
    </message>
    <message>
        <source>If the server&apos;s certificate is from a private CA, name that CA&apos;s file with sslrootcert in the address.</source>
        <translation>如果服务器的证书来自私有 CA，请在地址中用 sslrootcert 指明该 CA 的文件。</translation>
    </message>
    <message>
        <source>Use the name that the certificate was issued for.</source>
        <translation>请使用证书所签发的名称。</translation>
    </message>
    <message>
        <source>Give the password in Settings, to `belay-cli database use`, or in ~/.pgpass.</source>
        <translation>请在“设置”中、通过 `belay-cli database use` 或在 ~/.pgpass 中提供密码。</translation>
    </message>
    <message>
        <source>It failed before the database was restored from a backup, so it goes to a person.</source>
        <translation>它在数据库从备份恢复之前就已失败，因此转人工处理。</translation>
    </message>
    <message>
        <source>No backup was made.</source>
        <translation>没有生成备份。</translation>
    </message>
    <message>
        <source>Up to entry %L1, to %2</source>
        <translation>截至第 %L1 条，备份到 %2</translation>
    </message>
    <message>
        <source>Belay is running on this database. Close its windows and stop its watchers first.</source>
        <translation>Belay 正在此数据库上运行。请先关闭它的窗口并停止其监控进程。</translation>
    </message>
    <message>
        <source>The audit log does not verify.</source>
        <translation>审计日志未通过校验。</translation>
    </message>
    <message>
        <source>%1 has been made an admin. Check the others with `belay-cli people list`.</source>
        <translation>%1 已被设为管理员。请用 `belay-cli people list` 检查其他人。</translation>
    </message>
    <message>
        <source>The database at that address holds data. Give an empty one.</source>
        <translation>该地址的数据库中已有数据。请提供一个空数据库。</translation>
    </message>
    <message>
        <source>The log did not arrive as it was.</source>
        <translation>日志没有原样到达。</translation>
    </message>
    <message>
        <source>These secrets stay on this machine, and Belay on another needs its own: %1.</source>
        <translation>以下机密留在本机，其他机器上的 Belay 需要另行提供：%1。</translation>
    </message>
    <message>
        <source>A move goes from a SQLite file to a postgresql:// address.</source>
        <translation>迁移只能从 SQLite 文件迁往 postgresql:// 地址。</translation>
    </message>
    <message>
        <source>The move failed.</source>
        <translation>迁移失败。</translation>
    </message>
    <message>
        <source>The damaged file is now %1.</source>
        <translation>损坏的文件现在是 %1。</translation>
    </message>
    <message>
        <source>Only the role that owns the database can restore it.</source>
        <translation>只有拥有该数据库的角色才能恢复它。</translation>
    </message>
    <message>
        <source>%1 is damaged, or is no backup.</source>
        <translation>%1 已损坏，或不是备份。</translation>
    </message>
    <message>
        <source>%1 cannot be copied.</source>
        <translation>无法复制 %1。</translation>
    </message>
    <message>
        <source>Up to entry %L1, from %2</source>
        <translation>截至第 %L1 条，来自 %2</translation>
    </message>
    <message>
        <source>Cases whose replay, retry or answer was withdrawn: %L1.</source>
        <translation>重放、重试或答复被撤回的工单：%L1 个。</translation>
    </message>
    <message>
        <source>Cases known to have been replayed since the backup: %L1.</source>
        <translation>已知在备份之后重放过的工单：%L1 个。</translation>
    </message>
    <message>
        <source>No log tells what was replayed after the backup, so a replay of whatever has failed until now is risky.</source>
        <translation>没有日志记录备份之后重放过什么，因此重放截至目前的任何失败都有风险。</translation>
    </message>
    <message>
        <source>There is no file at %1.</source>
        <translation>%1 处没有文件。</translation>
    </message>
    <message>
        <source>Nothing was restored.</source>
        <translation>没有恢复任何内容。</translation>
    </message>
    <message>
        <source>Cases closed more than %L1 days ago: %L2.</source>
        <translation>关闭超过 %L1 天的工单：%L2 个。</translation>
    </message>
    <message>
        <source>Give from 1 to %L1 days.</source>
        <translation>请给出 1 到 %L1 天。</translation>
    </message>
    <message>
        <source>Withdrawn: the database was restored from a backup.</source>
        <translation>已撤回：数据库已从备份恢复。</translation>
    </message>
    <message>
        <source>%1 exists, and a backup replaces nothing.</source>
        <translation>%1 已存在，而备份不会覆盖任何文件。</translation>
    </message>
    <message>
        <source>The folder of %1 cannot be created.</source>
        <translation>无法创建 %1 所在的文件夹。</translation>
    </message>
    <message>
        <source>%1 cannot be written: %2.</source>
        <translation>无法写入 %1：%2。</translation>
    </message>
    <message>
        <source>The copy of the table %1 is not whole.</source>
        <translation>表 %1 的副本不完整。</translation>
    </message>
    <message>
        <source>It needs an upgrade, and the backup before that failed.</source>
        <translation>它需要升级，而升级前的备份失败了。</translation>
    </message>
    <message>
        <source>It needs an upgrade, and an older Belay is running on it. Close that window or stop that watcher first.</source>
        <translation>它需要升级，而有旧版 Belay 正在使用它。请先关闭那个窗口或停止那个监控进程。</translation>
    </message>
    <message>
        <source>Restore</source>
        <translation>恢复</translation>
    </message>
    <message>
        <source>It was replayed with success after the backup that this database was restored from.</source>
        <translation>在此数据库所恢复的备份生成之后，它已重放成功。</translation>
    </message>
    <message>
        <source>A replay of it was sent after the backup that this database was restored from.</source>
        <translation>在此数据库所恢复的备份生成之后，发送过它的重放。</translation>
    </message>
    <message>
        <source>This database was restored from a backup, and no log tells whether the case was replayed after that was made.</source>
        <translation>此数据库是从备份恢复的，没有日志记录该工单在备份之后是否重放过。</translation>
    </message>
    <message>
        <source>This is a backup of %1, which cannot be changed. To work with it, run `belay-cli restore` with its path.</source>
        <translation>这是 %1 的备份，不能修改。要使用它，请以其路径运行 `belay-cli restore`。</translation>
    </message>
    <message>
        <source>This database is being moved to %1. If that was interrupted, run `belay-cli move` again.</source>
        <translation>此数据库正在迁往 %1。如果迁移被中断，请再次运行 `belay-cli move`。</translation>
    </message>
    <message>
        <source>This database has moved to %1, and can only be read here.</source>
        <translation>此数据库已迁往 %1，在这里只能读取。</translation>
    </message>
    <message>
        <source>The disk is full. Free some space, and try again.</source>
        <translation>磁盘已满。请释放一些空间后重试。</translation>
    </message>
    <message>
        <source>Another program keeps the database locked. Close that program, and try again.</source>
        <translation>另一个程序锁定了数据库。请关闭该程序后重试。</translation>
    </message>
    <message>
        <source>The file is damaged, or is no database. `belay-cli restore BACKUP` puts a backup in its place.</source>
        <translation>文件已损坏，或不是数据库。`belay-cli restore BACKUP` 可以用备份替换它。</translation>
    </message>
    <message>
        <source>The database is read-only. Check the permissions of the file and of its folder.</source>
        <translation>数据库是只读的。请检查文件及其文件夹的权限。</translation>
    </message>
    <message>
        <source>The file cannot be read or written. The disk may be full, over its quota or failing.</source>
        <translation>无法读写该文件。磁盘可能已满、超出配额或出现故障。</translation>
    </message>
    <message>
        <source>This n8n does not list the runs that wait. Where it saves few runs, one at the gate may be found late: see docs/versions.md.</source>
        <translation>这个 n8n 不列出等待中的运行。如果它保存的运行很少，停在关卡的运行可能较晚才被发现：见 docs/versions.md。</translation>
    </message>
    <message>
        <source>This n8n hides the runs that wait, and a retry may be among them. Sync first.</source>
        <translation>这个 n8n 会隐藏等待中的运行，其中可能有重试。请先同步。</translation>
    </message>
    <message>
        <source>Name the database that is in use with --db or BELAY_DB.</source>
        <translation>请用 --db 或 BELAY_DB 指定正在使用的数据库。</translation>
    </message>
    <message>
        <source>workflow_bug: %1</source>
        <translation>工作流缺陷：%1</translation>
    </message>
    <message>
        <source>The database file has been removed, moved or replaced. Move it back, or start Belay anew.</source>
        <translation>数据库文件已被删除、移动或替换。请将其移回原处，或重新启动 Belay。</translation>
    </message>
    <message>
        <source>It is missing, and %1-wal beside it holds its newest changes. Move the database back, restore a backup, or remove that file to start empty.</source>
        <translation>该文件不存在，而旁边的 %1-wal 保存着它的最新更改。请将数据库移回原处、恢复备份，或删除那个文件以从空数据库开始。</translation>
    </message>
    <message>
        <source>%1 cannot be set aside: %2</source>
        <translation>无法移开 %1：%2</translation>
    </message>
</context>
</TS>

// Workflows that fail because of a service they call.

import * as fake from "./fake.ts";
import { executeWorkflow, get, post, splitOut, webhook, whenCalled } from "./nodes.ts";
import type { MakeScenario } from "./scenario.ts";

const bearer = (token: string) => ({ headers: { Authorization: `Bearer ${token}` } });

const supplierPayment: MakeScenario = ({ service }) => {
  const invoice = "$('Invoice approved').item.json.body";
  const ledger = service("/ledger/entries", () => ({ status: 201, body: { entryId: fake.reference("JE") } }));
  // The bank screens large transfers, which takes longer than the workflow waits.
  const bank = service("/bank/transfers", ({ body }) => ({
    delayMs: (JSON.parse(body) as { amount: number }).amount > 10_000 ? 6000 : 100,
    body: { transferId: fake.reference("TR"), status: "accepted" },
  }));
  return {
    name: "Supplier payments",
    tier: "L1",
    nodes: [
      webhook("Invoice approved", "supplier-payments"),
      post("Write ledger entry", ledger, invoice),
      post("Send bank transfer", bank, invoice, { ...bearer(fake.token("sk_live_")), timeout: 3000 }),
      post("Email remittance advice", service("/mail/send"), `{ to: ${invoice}.contact, transfer: $json.transferId }`),
    ],
    payload: (troubled) => ({
      invoice: fake.reference("INV"),
      supplier: fake.company(),
      iban: fake.iban(),
      amount: troubled ? fake.amount(10_001, 48_000) : fake.amount(200, 9000),
      currency: "EUR",
      contact: fake.email(),
    }),
  };
};

const payout: MakeScenario = ({ service }) => {
  const bank = service("/bank/payouts", () => ({ body: { payoutId: fake.reference("PO"), status: "accepted" } }));
  return {
    name: "Partner payouts",
    gateBefore: "Send payout",
    nodes: [webhook("Payout due", "partner-payouts"), post("Send payout", bank, "$json.body", bearer(fake.token()))],
    payload: () => ({
      recipient: fake.company(),
      iban: fake.iban(),
      amount: fake.amount(500, 20_000),
      currency: "EUR",
      memo: `Commission, statement ${fake.reference("ST")}`,
    }),
  };
};

const crmSync: MakeScenario = ({ service }) => {
  const crm = service("/crm/contacts", ({ body }) => {
    const { country } = JSON.parse(body) as { country: string };
    return country.length === 2
      ? { status: 201, body: { id: fake.reference("CT") } }
      : { status: 422, body: { message: `country must be a two-letter code, got "${country}"` } };
  });
  const lead = (country: string) => ({ company: fake.company(), email: fake.email(), phone: fake.phone(), country });
  return {
    name: "CRM contact sync",
    tier: "L3",
    nodes: [
      webhook("New leads", "crm-sync"),
      splitOut("One item a lead", "body.leads"),
      post("Create contact", crm, "$json", { headers: { "X-Api-Key": fake.token() } }),
    ],
    payload: (troubled) => ({ leads: ["DE", "VN", troubled ? "Netherlands" : "NL", "GB"].map(lead) }),
  };
};

const expiredToken: MakeScenario = ({ service }) => {
  const token = fake.token();
  const erp = service("/erp/orders", () => ({ status: 401, body: { message: `Access token ${token} has expired` } }));
  return {
    name: "订单同步到 ERP",
    tier: "L2",
    nodes: [webhook("收到订单", "erp-orders"), post("创建销售订单", erp, "$json.body", bearer(token))],
    payload: () => ({
      orderId: fake.reference("SO"),
      product: fake.pick(["无线键盘", "不锈钢保温杯", "办公椅"]),
      city: fake.pick(["上海", "深圳", "成都"]),
      phone: fake.phone(),
      total: fake.amount(80, 2400),
    }),
  };
};

const rateLimit: MakeScenario = ({ service }) => {
  let lastCall = 0;
  const list = service("/newsletter/subscribers", () => {
    if (Date.now() - lastCall < 10_000) {
      return { status: 429, headers: { "retry-after": "10" }, body: { message: "Rate limit exceeded" } };
    }
    lastCall = Date.now();
    return { status: 201 };
  });
  return {
    name: "Newsletter sign-ups",
    tier: "L4",
    nodes: [
      webhook("Form submitted", "newsletter"),
      post("Add subscriber", `${list}?api_key=${fake.token()}`, "$json.body"),
    ],
    payload: () => ({ email: fake.email(), list: "product-news", language: fake.pick(["en", "de", "vi", "fa"]) }),
  };
};

const outage: MakeScenario = ({ service, warehouseIsUp }) => {
  const order = "$('Order paid').item.json.body";
  const stock = service("/warehouse/stock", () =>
    warehouseIsUp()
      ? { body: { available: 42, bin: "A-17" } }
      : { status: 503, body: { message: "The warehouse system is down for maintenance" } },
  );
  return {
    name: "Order fulfilment",
    tier: "L2",
    followsWarehouse: true,
    nodes: [
      webhook("Order paid", "order-fulfilment"),
      post("Record order", service("/shop/orders"), order),
      get("Check stock", `=${stock}?sku={{ ${order}.sku }}`),
      post("Create shipment", service("/carrier/shipments"), `{ order: ${order}.orderId, bin: $json.bin }`),
    ],
    payload: () => ({
      orderId: fake.reference("ORD"),
      sku: fake.reference("SKU"),
      total: fake.amount(15, 400),
      customer: { email: fake.email(), phone: fake.phone() },
    }),
  };
};

const failingSubWorkflow: MakeScenario = async ({ service, publish }) => {
  const billing = service("/billing/subscriptions", ({ body }) =>
    body.includes("enterprise") ? { status: 500, body: { message: "Internal error in the tax service" } } : {},
  );
  const customer = "$('When called').item.json.body";
  const child = await publish({
    name: "Provision account",
    nodes: [
      whenCalled("When called"),
      post("Create login", service("/identity/users"), customer),
      post("Start subscription", billing, `{ company: ${customer}.company, plan: ${customer}.plan }`),
    ],
  });
  return {
    name: "Customer onboarding",
    tier: "L2",
    nodes: [
      webhook("Contract signed", "onboarding"),
      executeWorkflow("Provision account", child),
      post("Send welcome email", service("/mail/send"), "{ to: $('Contract signed').item.json.body.email }"),
    ],
    payload: (troubled) => ({
      company: fake.company(),
      plan: troubled ? "enterprise" : "team",
      email: fake.email(),
      password: fake.token().slice(0, 14),
    }),
  };
};

const timeLimit: MakeScenario = ({ service }) => {
  const sales = service("/analytics/sales", ({ query }) => ({
    delayMs: query.includes("year") ? 8000 : 100,
    body: { orders: 1284, revenue: fake.amount(40_000, 90_000) },
  }));
  return {
    name: "Sales report export",
    nodes: [
      webhook("Report requested", "sales-report"),
      get("Query sales", `=${sales}?period={{ $json.body.period }}`),
      post("Upload report", service("/drive/files"), "$json"),
    ],
    settings: { executionTimeout: 5 },
    payload: (troubled) => ({ period: troubled ? "year" : "week", requestedBy: fake.email() }),
  };
};

export const serviceScenarios = [
  outage,
  supplierPayment,
  payout,
  crmSync,
  expiredToken,
  rateLimit,
  failingSubWorkflow,
  timeLimit,
];

// Workflows that fail by their own logic.

import * as fake from "./fake.ts";
import { code, onlyIf, post, stopAndError, webhook } from "./nodes.ts";
import type { MakeScenario } from "./scenario.ts";

const codeBug: MakeScenario = ({ service }) => ({
  name: "Shipping labels",
  tier: "L3",
  nodes: [
    webhook("Parcel packed", "shipping-labels"),
    code("Format address", [
      "return $input.all().map(({ json: { body } }) => {",
      "  const { street, city, postcode } = body.address;",
      "  return { json: { parcel: body.parcel, label: `${street}\\n${postcode.trim()} ${city}` } };",
      "});",
    ]),
    post("Print label", service("/carrier/labels"), "$json"),
  ],
  payload: (troubled) => ({
    parcel: fake.reference("PCL"),
    phone: fake.phone(),
    address: {
      ...fake.pick([
        { street: "12 Đường Hoa Sữa, Phường Bến Nghé", city: "Thành phố Hồ Chí Minh", note: "Giao giờ hành chính" },
        { street: "خیابان بهار، پلاک ۲۴", city: "اصفهان", note: "لطفاً پیش از تحویل تماس بگیرید" },
      ]),
      postcode: troubled ? undefined : "70000",
    },
  }),
});

const businessRule: MakeScenario = ({ service }) => ({
  name: "Refund requests",
  tier: "L1",
  nodes: [
    webhook("Refund requested", "refunds"),
    onlyIf("Within the limit?", "$json.body.amount <= 500"),
    post("Refund card", service("/payments/refunds"), "$json.body"),
  ],
  otherwise: stopAndError(
    "Needs a manager",
    "=The refund of {{ $json.body.amount }} EUR for {{ $json.body.orderId }} is over the limit of 500 EUR",
  ),
  payload: (troubled) => ({
    orderId: fake.reference("ORD"),
    amount: troubled ? fake.amount(501, 1900) : fake.amount(10, 499),
    card: fake.cardNumber(),
    email: fake.email(),
    reason: fake.pick(["Arrived damaged", "Wrong size", "Never delivered"]),
  }),
});

export const logicScenarios = [codeBug, businessRule];

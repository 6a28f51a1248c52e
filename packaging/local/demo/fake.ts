// Made-up secrets and personal data, in the shapes of real ones.

import { randomBytes, randomInt } from "node:crypto";

export function pick<T>(choices: readonly [T, ...T[]]): T {
  return choices[randomInt(choices.length)] ?? choices[0];
}

const digits = (count: number): string => Array.from({ length: count }, () => randomInt(10)).join("");

export const reference = (prefix: string): string => `${prefix}-${randomInt(10_000, 100_000)}`;

export const amount = (from: number, to: number): number => randomInt(from * 100, to * 100) / 100;

export const token = (prefix = ""): string => prefix + randomBytes(20).toString("hex");

export const email = (): string =>
  `${pick(["billing", "orders", "office", "purchasing"])}${digits(2)}@example.${pick(["com", "org", "net"])}`;

/** From the range that the United Kingdom reserves for fiction. */
export const phone = (): string => `+44 7700 900${digits(3)}`;

export const company = (): string =>
  `Example ${pick(["Packaging GmbH", "Logistics BV", "Textiles Ltd", "Components SA", "Foods Oy"])}`;

/** Valid check digits, and a bank code that no bank has. */
export function iban(): string {
  const account = `00000000${digits(10)}`;
  const check = 98n - (BigInt(`${account}131400`) % 97n);
  return `DE${String(check).padStart(2, "0")}${account}`;
}

/** Passes the Luhn check. */
export function cardNumber(): string {
  const start = `400000${digits(9)}`;
  const sum = [...start]
    .map((digit, index) => Number(digit) * (index % 2 === 0 ? 2 : 1))
    .reduce((total, value) => total + (value > 9 ? value - 9 : value), 0);
  return `${start}${(10 - (sum % 10)) % 10}`;
}

import { expect, test } from "vitest";
import { type DocumentLocation, documentUrl, resolveSpans } from "./addresses";

const site = { origin: "billing/refunds.md", url: null, baseUrl: "https://docs.example.com/handbook" };
const resolved = (href: string, location: DocumentLocation) =>
  resolveSpans([{ kind: "link", start: 0, end: 1, href }], location)[0]?.href;

test.each<[Partial<DocumentLocation>, string | null]>([
  [{}, "https://docs.example.com/handbook/billing/refunds"],
  [{ origin: "billing/index.md" }, "https://docs.example.com/handbook/billing/"],
  [{ origin: "C# & more?.pdf" }, "https://docs.example.com/handbook/C%23%20%26%20more%3F.pdf"],
  [
    { baseUrl: "https://example.com/team/docs/blob/main/" },
    "https://example.com/team/docs/blob/main/billing/refunds.md",
  ],
  [{ url: "/refund-policy/" }, "https://docs.example.com/refund-policy/"],
  [{ url: "https://other.example.com/a", baseUrl: null }, "https://other.example.com/a"],
  [{ baseUrl: null }, null],
  [{ origin: "doc-1", url: "" }, null],
])("the address of %j is %s", (location, address) => {
  expect(documentUrl({ ...site, ...location })).toBe(address);
});

test.each([
  ["../terms/index.md#fees", "https://docs.example.com/handbook/terms/#fees"],
  ["pictures/flow.png", "https://docs.example.com/handbook/billing/pictures/flow.png"],
  ["/status", "https://docs.example.com/status"],
  ["#annual", "https://docs.example.com/handbook/billing/refunds#annual"],
  ["mailto:help@example.com", "mailto:help@example.com"],
  ["javascript:alert(1)", undefined],
  [" JavaScript:void(0).md", undefined],
  ["data:text/html,x", undefined],
  ["file:///notes.md", undefined],
])("the link %s leads to %s", (href, address) => {
  expect(resolved(href, site)).toBe(address);
});

test.each([
  ["../terms.md#fees", "/terms.md#fees"],
  ["/docs/plans/", "/docs/plans/"],
  ["#annual", "/billing/refunds.md#annual"],
  ["https://example.com/", "https://example.com/"],
  ["//example.com/a", undefined],
  ["/.//example.com/a", undefined],
  ["javascript:alert(1)", undefined],
  ["%7B%7B%20site.email%20%7D%7D", undefined],
])("without an address to resolve against, the link %s is %s", (href, address) => {
  expect(resolved(href, { ...site, baseUrl: null })).toBe(address);
});

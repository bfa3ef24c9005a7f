"use server";

import { refresh } from "next/cache";
import { redirect } from "next/navigation";
import type { Outcome } from "#lib/domain/problem";
import { jobHref } from "#lib/domain/verification/job";
import { type InputOf, type OperationName, operationNamed, type ValueOf } from "#lib/operations/index";
import { withAccess } from "./access";

const NEXT_PAGE: { [Name in OperationName]?: (value: ValueOf<Name>, input: InputOf<Name>) => string } = {
  "answers.remove": () => "/ask",
  "answers.trySample": (id) => `/answers/${id}`,
  "editing.restore": (number, { articleId }) => `/articles/${articleId}/history?revision=${number}`,
  "gaps.trySample": (id) => `/gaps/${id}`,
  "library.addSample": (id) => `/library/${id}`,
  "library.createCollection": (id) => `/library/${id}`,
  "library.deleteCollection": () => "/library",
  "library.erase": (_, { collectionId }) => `/library/${collectionId}`,
  "library.fetchAgain": ({ documentId, status }) => `/library/documents/${documentId}?result=${status}`,
  "verification.again": jobHref,
  "verification.discard": () => "/verify",
  "verification.remove": () => "/verify",
  "verification.trySample": jobHref,
};

/** These send the page's new state with the answer. After a refusal too, whose cause is often someone else's change. */
const REFRESHING = /^(review\.|mending\.|staleness\.update)/;

/** The server action behind `act`. Every argument comes from the browser, and the operation trusts none. */
export async function perform(
  name: OperationName,
  fixed: object,
  fields: string[],
  ...values: unknown[]
): Promise<Outcome<unknown>> {
  return withAccess("read", async (member) => {
    const given = fields.flatMap((field, at) =>
      field === "form" ? [...(values[at] as FormData)] : [[field, values[at]]],
    );
    const input = { ...Object.fromEntries(given), ...fixed };
    const operation = await operationNamed(name);
    const value = await operation(member, input).finally(() => REFRESHING.test(name) && refresh());
    const nextPage = NEXT_PAGE[name]?.(value as never, input);
    return nextPage ? redirect(nextPage) : value;
  });
}

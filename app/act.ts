import type { Outcome } from "#lib/domain/problem";
import type { InputOf, OperationName, ValueOf } from "#lib/operations/index";
import { perform } from "./actions";

type Values<Input, Fields> = { [At in keyof Fields]: Fields[At] extends keyof Input ? Input[Fields[At]] : FormData };

/**
 * An operation as a component's prop. The page gives `fixed`, and the component's arguments fill `fields` in order.
 * The field "form" takes a form, whose entries go in by name.
 */
export function act<Name extends OperationName, Fields extends ((keyof InputOf<Name> & string) | "form")[]>(
  name: Name,
  fixed: NoInfer<"form" extends Fields[number] ? Partial<InputOf<Name>> : Omit<InputOf<Name>, Fields[number]>>,
  ...fields: Fields
): NoInfer<(...values: Values<InputOf<Name>, Fields>) => Promise<Outcome<ValueOf<Name>>>> {
  return perform.bind(null, name, fixed, fields) as never;
}

import { type AnyNode, isTag, isText } from "domhandler";
import { fraction, grouped, index, power } from "../formula";

/** A formula on one line. Its bare text would make 12 of a half. */
export function mathText(node: AnyNode): string {
  if (isText(node)) return node.data.trim();
  if (!isTag(node) || /^(?:annotation|mphantom)/.test(node.name)) return "";
  const parts = node.children.filter((child) => isTag(child) || mathText(child)).map(mathText);
  const [first = "", second = "", third = ""] = parts;
  switch (node.name) {
    case "mfrac":
      return fraction(first, second);
    case "msup":
      return first + power(second);
    case "msub":
    case "munder":
      return first + index(second);
    case "msubsup":
    case "munderover":
      return first + index(second) + power(third);
    case "mroot":
      return `${power(second)}√${grouped(first)}`;
    case "msqrt":
      return `√${grouped(parts.join(""))}`;
    case "mfenced":
      return `(${parts.join(", ")})`;
    default:
      return parts.join({ mtable: "; ", mtr: " " }[node.name] ?? "");
  }
}

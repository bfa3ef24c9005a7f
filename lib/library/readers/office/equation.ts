import { type Element, isTag } from "domhandler";
import { DomUtils } from "htmlparser2";
import { fraction, grouped, index, power } from "../formula";
import { childOf, localName } from "./package";

/** An equation of Word or PowerPoint on one line, such as "(a+b)/2". */
export function equationText(element: Element | undefined): string {
  if (!element || /^(?:\w*Pr|del)$/.test(localName(element))) return "";
  const name = localName(element);
  const part = (wanted: string) => equationText(childOf(element, wanted));
  const parts = () =>
    element.children
      .filter(isTag)
      .filter((child) => !/Pr$/.test(child.name))
      .map(equationText);
  const sign = (wanted: string) => childOf(childOf(element, `${name}Pr`), wanted)?.attribs["m:val"];
  const script = (wanted: string, write: (text: string) => string) => {
    const text = part(wanted);
    return text && write(text);
  };
  switch (name) {
    case "t":
      return DomUtils.textContent(element);
    case "f":
      return fraction(part("num"), part("den"));
    case "sSup":
    case "sSub":
    case "sSubSup":
      return part("e") + script("sub", index) + script("sup", power);
    case "sPre":
      return script("sub", index) + script("sup", power) + part("e");
    case "rad":
      return `${script("deg", power)}√${grouped(part("e"))}`;
    case "nary":
      return `${sign("chr") ?? "∫"}${script("sub", index)}${script("sup", power)} ${part("e")}`;
    case "d":
      return `${sign("begChr") ?? "("}${parts().join(sign("sepChr") ?? "|")}${sign("endChr") ?? ")"}`;
    case "func":
      return `${part("fName")} ${part("e")}`;
    case "limLow":
      return part("e") + script("lim", index);
    case "limUpp":
      return part("e") + script("lim", power);
    case "acc":
      return part("e") + (sign("chr") ?? "\u0302");
    case "m":
    case "eqArr":
    case "oMathPara":
      return parts().join("; ");
    case "mr":
      return parts().join(", ");
    default: {
      // A whole number before a fraction, or a factor after it, must not run into it.
      const children = element.children.filter(isTag);
      return children
        .map((child) => (localName(child) === "f" ? ` ${equationText(child)} ` : equationText(child)))
        .join("")
        .trim();
    }
  }
}

import { seededRandom } from "#lib/search/expansion/random";

const random = seededRandom(1);
const words = (text: string) => text.split(" ");
const QUALITIES = words(
  "archived shared private signed weekly regional external pending manual primary secure public draft nightly annual temporary verified hosted mobile internal",
);
const THINGS = words(
  "invoice backup report token cluster ticket domain export receipt snapshot webhook contract certificate volume queue dashboard mailbox licence gateway workspace alert bucket survey template voucher",
);
const PEOPLE = words("owners auditors members partners operators guests editors resellers analysts trainees");
const ACTIONS = words("restore download approve transfer renew inspect rename cancel publish delete");

const pick = (list: string[]) => list[Math.floor(random() * list.length)];
const thing = () => `${pick(QUALITIES)} ${pick(THINGS)}`;

/** A made-up rule, as its source states it and in other words. */
export type Rule = { source: string; reworded: string };

export function newRule(): Rule {
  const [who, act, what, where] = [pick(PEOPLE), pick(ACTIONS), thing(), thing()];
  const days = 2 + Math.floor(random() * 300);
  return {
    source: `The ${who} of each ${where} can ${act} the ${what} within ${days} days.`,
    reworded: `Within ${days} days, it is possible for the ${who} of each ${where} to ${act} the ${what}.`,
  };
}

/** A page with a heading for every eight sentences, which make one passage. */
export function pageOf(sentences: string[]): string {
  const sections = Array.from({ length: Math.ceil(sentences.length / 8) }, (_, at) =>
    sentences.slice(at * 8, at * 8 + 8).join(" "),
  );
  return `# The ${thing()}\n\n${sections.map((text, at) => `## Part ${at + 1}\n\n${text}\n`).join("\n")}`;
}
